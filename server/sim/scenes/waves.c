/* A lock lets a wave into a bay, over and over, and a raised tank squirts into it. */
#include "base/numbers.h"
#include "sim/scenes/builders.h"

enum { SEA_LEVEL = 850, WEIR_TOP = 885, SEA_BED = 965, LOCK_END = 150, WEIR = 900 };

/* The gate is open at first. Then it shuts, and the lock is filled from above. */
static void draw_lock(struct canvas *canvas)
{
    enum { OPEN_STEPS = 4 * SECOND, GATE_STEPS = 20 };
    const struct area lock = canvas_area(canvas, 0, 430, LOCK_END, SEA_BED);
    const struct area gate = {lock.width, lock.y - 2, canvas_length(canvas, 14), lock.height + 2};
    const int filling = 3 * lock.height + SECOND;
    const int period = OPEN_STEPS + filling + 2 * SECOND;
    const struct duty shutting = {period, OPEN_STEPS, GATE_STEPS};
    draw_area(canvas, "water", lock);
    draw_area(canvas, "red_wall", gate);
    canvas_turn(canvas, gate, "red_wall", "empty", 1, (struct duty){period, 0, GATE_STEPS});
    canvas_turn(canvas, gate, "empty", "red_wall", 1, shutting);
    canvas_turn(canvas, gate, "water", "red_wall", 1, shutting);
    canvas_turn(canvas, (struct area){0, lock.y, lock.width, 1}, "empty", "water", 2,
                (struct duty){period, OPEN_STEPS + GATE_STEPS, filling});
    draw_box(canvas, "brown_wall", 0, 400, LOCK_END + 25, 422);
}

/* The deeper a hole, the faster its jet. */
static void draw_tank(struct canvas *canvas)
{
    const struct area tank = canvas_area(canvas, 850, 130, 970, 560);
    draw_line(canvas, "brown_wall", 850, 565, WHOLE, 565);
    draw_line(canvas, "brown_wall", 900, 565, WHOLE, 680);
    draw_basin(canvas, "white_wall", tank, "water", 900);
    const int side = canvas_length(canvas, 12);
    for (int tenths = 3; tenths <= 9; tenths += 3) {
        draw_area(canvas, "empty",
                  (struct area){tank.x, tank.y + tank.height * tenths / 10, side,
                                canvas_length(canvas, 5)});
    }
    canvas_turn(canvas,
                (struct area){tank.x + side, tank.y + tank.height / 10, tank.width - 2 * side,
                              canvas_length(canvas, 15)},
                "empty", "water", 1, ALWAYS);
}

void build_waves(struct canvas *canvas)
{
    draw_box(canvas, "water", 0, SEA_LEVEL, WEIR, SEA_BED);
    for (int x = 280; x < 700; x += 130) {
        const int top = canvas_roll(canvas, 900, 945);
        const int width = canvas_roll(canvas, 70, 150);
        draw_oval(canvas, "stone", canvas_area(canvas, x, top, x + width, 2 * SEA_BED - top));
    }
    draw_oval(canvas, "stone", canvas_area(canvas, 740, WEIR_TOP, 1040, 2 * SEA_BED - WEIR_TOP));
    draw_box(canvas, "stone", 0, SEA_BED, WHOLE, WHOLE);
    draw_box(canvas, "pit", WEIR, WEIR_TOP, WHOLE, SEA_BED);
    draw_lock(canvas);
    draw_tank(canvas);
}
