#include "sim/scenes/trees.h"

#include "base/numbers.h"

static void draw_trunk(struct canvas *canvas, int x, int y, int height, int width)
{
    draw_area(canvas, "wood", (struct area){x - width / 2, y - height, width, height + 1});
}

/* A round bunch of leaves, with smaller ones about it for a ragged edge. */
static void draw_foliage(struct canvas *canvas, int x, int y, int radius)
{
    draw_oval(canvas, "leaf",
              (struct area){x - radius, y - radius * 3 / 4, 2 * radius + 1, radius * 3 / 2 + 1});
    for (int i = 0; i < 9; i++) {
        const int left = x + canvas_roll(canvas, -radius, radius / 3);
        const int top = y + canvas_roll(canvas, -radius, radius / 6);
        draw_oval(canvas, "leaf", (struct area){left, top, radius * 3 / 4, radius * 2 / 3});
    }
}

void draw_oak(struct canvas *canvas, int x, int y, int height)
{
    const int fork = y - height * 35 / 100;
    draw_trunk(canvas, x, y, height * 70 / 100, max_int(height / 14, 1));
    for (int side = -1; side <= 1; side += 2) {
        const int across = side * height * canvas_roll(canvas, 18, 27) / 100;
        const int up = height * canvas_roll(canvas, 20, 34) / 100;
        draw_stroke(canvas, "wood", height / 45, (struct area){x, fork, across, -up});
        draw_foliage(canvas, x + across, fork - up, height / 6);
    }
    draw_foliage(canvas, x, y - height * 78 / 100, height / 5);
}

void draw_pine(struct canvas *canvas, int x, int y, int height)
{
    const int crown = height * 82 / 100;
    const int tier = max_int(crown / 5, 2);
    draw_trunk(canvas, x, y, height / 4, max_int(height / 16, 1));
    for (int row = 0; row < crown; row++) {
        const int reach = (row + 2 * (row % tier)) / 5;
        draw_area(canvas, "leaf", (struct area){x - reach, y - height + row, 2 * reach + 1, 1});
    }
}
