#include "guest_commands.h"

#include <stdio.h>
#include <string.h>

#include "base/memory.h"
#include "sim/dice.h"
#include "sim/rules/rules.h"

#define BRUSH "'type':'brush','points':[[$X,$Y]],'radius':$I,'material':"
#define RECT "'type':'rect','x':$X,'y':$Y,'material':"
#define STAMP "'type':'stamp','x':$X,'y':$Y,'replace':true,'materials':"

/* In `members`, $X and $Y are a cell, $P is any place along a side, $N a number within 200 of zero,
   and $I one from 1 to 3. */
static const struct kind_of_command {
    int weight;
    const char *target; /* the material of that cell, if the world has any; or NULL for any */
    const char *members;
} kinds[] = {
    {6, NULL, BRUSH "'sand'"},
    {3, NULL, BRUSH "'water'"},
    {2, NULL, BRUSH "'fire'"},
    {1, NULL, BRUSH "'oil'"},
    {1, NULL, BRUSH "'acid'"},
    {1, NULL, BRUSH "'honey'"},
    {6, NULL, "'type':'brush','points':[[$X,$Y],[$P,$P]],'radius':8,'material':'empty'"},
    {6, NULL, "'type':'rect','x':0,'y':56,'w':64,'h':8,'material':'empty'"},
    {2, NULL, BRUSH "'sand','density':100,'velocity':[$N,$N],'temperature':$N"},
    {1, NULL, RECT "'water','w':$I,'h':3,'velocity':[$N,$N],'temperature':$N"},
    {4, NULL, RECT "'wood','w':7,'h':$I,'displace':true"},
    {1, NULL, RECT "'gunpowder','w':2,'h':2,'temperature':400"},
    {1, NULL, RECT "'ant','w':1,'h':1"},
    {1, "sand", "'type':'fill','x':$X,'y':$Y,'material':'ice','reach':$I,'temperature':$N"},
    {1, NULL, STAMP "['battery','switch','delay','output','door'],'rows':['0123444','0','044444']"},
    {1, NULL, STAMP "['wall','water','heater'],'rows':['00000','0...0','01110','02220']"},
    {3, "switch", "'type':'poke','x':$X,'y':$Y"},
    {1, "water", "'type':'heat','points':[[$X,$Y]],'amount':900"},
    {1, "wood", "'type':'heat','points':[[$X,$Y]],'amount':$N"},
    {1, "wood", "'type':'blast','x':$X,'y':$Y,'radius':5"},
    {1, "sand", "'type':'push','points':[[$X,$Y]],'velocity':[$N,$N]"},
    {3, "wood", "'type':'loosen','x':$X,'y':$Y"},
    {1, "wood", "'type':'fix','x':$X,'y':$Y"},
    {1, "wood", "'type':'pin','x':$X,'y':$Y"},
    {2, "wood", "'type':'grab','x':$X,'y':$Y"},
    {3, NULL, "'type':'drag','x':$X,'y':$Y"},
    {1, NULL, "'type':'release'"},
    {1, "wood", "'type':'cut','from':[$X,$Y],'to':[$P,$P]"},
    {1, NULL, "'type':'birds','x':$X,'y':$Y,'count':1"},
    {1, "wood", "'type':'spring','from':[$P,4],'to':[$X,$Y]"},
    {1, "wood", "'type':'rope','from':[$P,4],'to':[$X,$Y],'nodes':3"},
    {1, NULL, "'type':'cloth','from':[$P,48],'to':[$P,58],'spacing':64"},
    {1, NULL, "'type':'jelly','from':[$P,48],'to':[$P,58],'spacing':64"},
    {1, "sand", "'type':'thermometer','x':$X,'y':$Y"},
    {1, NULL, "'type':'counter','x':$X,'y':$Y,'w':20,'h':20,'material':'sand'"},
    {1, NULL, "'type':'rename_instrument','instrument':$I,'name':'Number $N'"},
    {2, NULL, "'type':'remove_instrument','instrument':$I"},
    {1, NULL, "'type':'clear_readings'"},
    {1, NULL, "'type':'question','text':'Why $N?'"},
    {1, NULL, "'type':'set','ambient':$P,'collapse':false"},
    {2, NULL, "'type':'set','ambient':20,'collapse':true"},
};

static int roll(uint32_t *seed, int limit)
{
    *seed = dice_mix(*seed, 1);
    return dice_below(*seed, limit);
}

static const struct kind_of_command *choose_kind(uint32_t *seed)
{
    int total = 0;
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        total += kinds[i].weight;
    }
    const struct kind_of_command *kind = kinds;
    for (int left = roll(seed, total); left >= kind->weight; kind++) {
        left -= kind->weight;
    }
    return kind;
}

/* The first cell of that material from a random one on, or else the random one. */
static int choose_cell(struct world *world, const char *material, uint32_t *seed)
{
    const int count = world_cell_count(world);
    const int start = roll(seed, count);
    const int id = material != NULL ? rules_find(world_rules(world), material) : -1;
    const uint8_t *cells = world_picture(world)->cells;
    for (int i = 0; id >= 0 && i < count; i++) {
        if (cells[(start + i) % count] == id) {
            return (start + i) % count;
        }
    }
    return start;
}

static int value_of(char letter, int cell, int width, uint32_t *seed)
{
    switch (letter) {
    case 'X':
        return cell % width;
    case 'Y':
        return cell / width;
    case 'P':
        return roll(seed, width);
    case 'N':
        return roll(seed, 401) - 200;
    default:
        return 1 + roll(seed, 3);
    }
}

void spell_guest_command(char members[GUEST_COMMAND_SIZE], struct world *world, uint32_t seed)
{
    const struct kind_of_command *kind = choose_kind(&seed);
    const int cell = choose_cell(world, kind->target, &seed);
    const int width = world_picture(world)->width;
    size_t length = 0;
    for (const char *it = kind->members; *it != '\0'; it++) {
        if (*it == '$') {
            length += (size_t)snprintf(members + length, GUEST_COMMAND_SIZE - length, "%d",
                                       value_of(*++it, cell, width, &seed));
        } else {
            members[length++] = *it;
        }
    }
    members[length] = '\0';
}
