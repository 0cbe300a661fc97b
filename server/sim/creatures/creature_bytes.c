/* The creatures' section of a snapshot. docs/formats.md has the layout. A step checks for itself
   that each still has its cells, and shares none. */
#include "sim/cells/cell_bytes.h"
#include "sim/creatures/creature.h"

static void put_creature(struct buffer *out, const struct creature *it)
{
    const int numbers[] = {it->material, it->heading,       it->vigour,   it->effort,
                           it->moves,    it->stranded,      it->rest,     it->spell,
                           it->load,     it->load_material, it->has_goal, it->cell_count};
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        put_varint(out, (uint64_t)numbers[i]);
    }
    put_cell(out, it->goal);
    put_cell(out, it->at);
    for (int i = 0; i < it->cell_count; i++) {
        put_cell(out, it->cells[i]);
    }
}

static struct creature get_creature(struct reader *in, const struct world *world)
{
    struct creature it = {.material = (uint8_t)get_at_most(in, MATERIAL_IDS - 1)};
    const struct habits *habits = &world->rules.habits[it.material];
    it.heading = get_at_most(in, HEADINGS - 1);
    it.vigour = get_at_most(in, MOST_VIGOUR);
    it.effort = get_at_most(in, MOVE_EFFORT - 1);
    it.moves = get_at_most(in, MOVES_A_ROUND - 1);
    it.stranded = get_at_most(in, MAX_SURVIVAL + 1);
    it.rest = get_at_most(in, LONGEST_WAIT);
    it.spell = get_at_most(in, LONGEST_WAIT);
    it.load = get_at_most(in, HEAVIEST_LOAD);
    it.load_material = (uint8_t)get_at_most(in, MATERIAL_IDS - 1);
    it.has_goal = get_at_most(in, 1) != 0;
    it.cell_count = get_at_most(in, habits->length);
    it.goal = get_cell(in, &world->grid);
    it.at = get_cell(in, &world->grid);
    for (int i = 0; i < it.cell_count; i++) {
        it.cells[i] = get_cell(in, &world->grid);
    }
    in->failed |= !suits_habits(&it, habits) || !rules_has(&world->rules, it.load_material);
    return it;
}

static void write_creatures(struct buffer *out, const struct world *world)
{
    for (int i = 0; i < world->creatures.count; i++) {
        put_creature(out, &world->creatures.all[i]);
    }
}

static void read_creatures(struct reader *in, struct world *world)
{
    struct creatures *it = &world->creatures;
    while (in->rest.size > 0 && !in->failed && it->count < MAX_CREATURES) {
        const struct creature creature = get_creature(in, world);
        creatures_add(it, &creature);
    }
}

const struct state_section creatures_section = {12, "creatures", write_creatures, read_creatures};
