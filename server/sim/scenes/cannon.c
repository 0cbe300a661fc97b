/* A firing range: a cannon on a rampart, a charge under sand, and another under water. */
#include "base/numbers.h"
#include "sim/scenes/builders.h"

enum { GROUND = 780, BEDROCK = 970, SAND_START = 230, SAND_END = 580, LAKE_START = 600 };

/* Everything goes off once in a round, which is longer where things have further to fly. */
static struct duty once_a_round(const struct canvas *canvas, int percent, int steps)
{
    const int period = 8 * SECOND + canvas->scale / 2;
    return (struct duty){period, period * percent / 100, steps};
}

/* The part of the barrel's line between two lengths from the breech. */
static struct area along_barrel(const struct canvas *canvas, struct point breech, int from, int to)
{
    const int start = canvas->scale * from / WHOLE;
    const int length = canvas->scale * (to - from) / WHOLE;
    return (struct area){breech.x + start, breech.y - start * 3 / 5, length, -length * 3 / 5};
}

static void draw_cannon(struct canvas *canvas)
{
    enum { RAMPART = 700, LENGTH = 170 };
    const int bore = canvas_length(canvas, 16);
    const int side = max_int(canvas_length(canvas, 12), 2);
    const int wheel = canvas_length(canvas, 85);
    const int ground = canvas_y(canvas, RAMPART);
    const struct point breech = {(int16_t)canvas_x(canvas, 70), (int16_t)(ground - bore - side)};
    draw_box(canvas, "brick", 0, RAMPART, 150, GROUND);
    draw_oval(canvas, "brown_wall", (struct area){breech.x + bore, ground - wheel, wheel, wheel});
    draw_stroke(canvas, "metal", bore + side, along_barrel(canvas, breech, 0, LENGTH));
    draw_stroke(canvas, "empty", bore, along_barrel(canvas, breech, 0, LENGTH + 60));
    draw_stroke(canvas, "red_sand", bore, along_barrel(canvas, breech, 0, 65));
    draw_stroke(canvas, "gunpowder", bore, along_barrel(canvas, breech, 0, 5));
    const int fuse = min_int(breech.x - bore, bore + side + 6);
    const struct area tip = {breech.x - bore - fuse, breech.y, 1, 1};
    draw_area(canvas, "fuse", (struct area){tip.x, tip.y, fuse, 1});

    const int reach = canvas_length(canvas, LENGTH) + bore + side;
    const struct area all = {tip.x, breech.y - reach, breech.x - tip.x + reach,
                             reach + bore + side};
    canvas_turn(canvas, tip, "fuse", "burning_fuse", 1, once_a_round(canvas, 0, 1));
    canvas_turn(canvas, all, "red_sand", "empty", 2, once_a_round(canvas, 75, SECOND / 2));
    canvas_turn(canvas, all, "smoke", "empty", 2, once_a_round(canvas, 75, SECOND / 2));
    canvas_add_with_pattern(canvas, (struct actor){.kind = ACTOR_REGROW,
                                                   .area = all,
                                                   .duty = once_a_round(canvas, 85, SECOND / 2),
                                                   .material = canvas_material(canvas, "metal"),
                                                   .target = canvas_material(canvas, "fire"),
                                                   .chance = CERTAIN});
}

/* A bed of `filling` with a charge in it, which goes off at `percent` of each round. Later the bed
   is topped up, and gets a new charge. */
static void draw_mine(struct canvas *canvas, const char *filling, struct area bed, int percent)
{
    const int side = max_int(canvas_length(canvas, 42), 2);
    const int x = bed.x + bed.width * canvas_roll(canvas, 400, 600) / WHOLE;
    const struct area charge = {x, bed.y + min_int(side, bed.height / 3), side, side};
    draw_area(canvas, filling, bed);
    draw_area(canvas, "dynamite", charge);
    canvas_turn(canvas, (struct area){charge.x + side / 2, charge.y + side / 2, 1, 1}, "dynamite",
                "blast", 1, once_a_round(canvas, percent, 1));
    canvas_turn(canvas, bed, "empty", filling, 12,
                once_a_round(canvas, (percent + 55) % 100, 2 * SECOND));
    canvas_turn(canvas, charge, filling, "dynamite", 1,
                once_a_round(canvas, (percent + 80) % 100, SECOND / 4));
}

void build_cannon(struct canvas *canvas)
{
    draw_box(canvas, "wall", 0, GROUND, WHOLE, WHOLE);
    draw_box(canvas, "empty", LAKE_START, GROUND, 990, BEDROCK);
    draw_cannon(canvas);
    draw_mine(canvas, "sand", canvas_area(canvas, SAND_START, GROUND, SAND_END, BEDROCK), 30);
    draw_mine(canvas, "water", canvas_area(canvas, LAKE_START, GROUND + 20, 990, BEDROCK), 60);

    /* What has flown out of its place goes, slowly enough to be seen landing. */
    canvas_weather(canvas, canvas_area(canvas, SAND_START, 650, WHOLE, BEDROCK), "red_sand",
                   3 * SECOND);
    canvas_weather(canvas, canvas_area(canvas, 0, 650, SAND_END, GROUND), "sand", 4 * SECOND);
    canvas_weather(canvas, canvas_area(canvas, SAND_END, 650, WHOLE, BEDROCK), "sand", 2 * SECOND);
    canvas_weather(canvas, canvas_area(canvas, 0, 650, LAKE_START, BEDROCK), "water", SECOND);
    canvas_turn(canvas, canvas_area(canvas, 0, 0, SAND_START, GROUND), "sand", "empty", 2,
                once_a_round(canvas, 75, SECOND / 2));
}
