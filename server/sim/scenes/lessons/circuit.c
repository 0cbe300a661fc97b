/* The lesson on circuits. docs/lessons has what it should show. */
#include "sim/scenes/lessons/apparatus.h"

enum { WIRE = 4, BATTERY_X = 70, LAMP_X = 540, SWITCH = 28, LAMP = 40 };

static struct area square_round(int x, int y, int side)
{
    return (struct area){x - side / 2, y - side / 2, side, side};
}

/* From its left or its top. */
static void draw_wire(struct canvas *canvas, int x, int y, int across, int down)
{
    draw_part(canvas, "wire",
              (struct area){x - WIRE / 2, y - WIRE / 2, across + WIRE, down + WIRE});
}

static void draw_switch(struct canvas *canvas, int x, int y, bool is_closed)
{
    draw_part(canvas, is_closed ? "switch_on" : "switch", square_round(x, y, SWITCH));
}

static void draw_battery_and_lamp(struct canvas *canvas, const char *name, int y)
{
    draw_part(canvas, "battery", square_round(BATTERY_X, y, LAMP));
    draw_part(canvas, "lamp", square_round(LAMP_X, y, LAMP));
    place_counter(canvas, name, "lamp_on",
                  apparatus_area(canvas, square_round(LAMP_X, y, 2 * LAMP)));
}

void build_circuit(struct canvas *canvas)
{
    enum { SINGLE = 60, SERIES = 160, PARALLEL = 280, FORK = 200, JOIN = 420, APART = 34 };
    draw_wire(canvas, BATTERY_X, SINGLE, LAMP_X - BATTERY_X, 0);
    draw_switch(canvas, 310, SINGLE, true);
    draw_battery_and_lamp(canvas, "One switch", SINGLE);

    draw_wire(canvas, BATTERY_X, SERIES, LAMP_X - BATTERY_X, 0);
    draw_switch(canvas, 250, SERIES, false);
    draw_switch(canvas, 370, SERIES, false);
    draw_battery_and_lamp(canvas, "In series", SERIES);

    draw_wire(canvas, BATTERY_X, PARALLEL, FORK - BATTERY_X, 0);
    draw_wire(canvas, JOIN, PARALLEL, LAMP_X - JOIN, 0);
    draw_wire(canvas, FORK, PARALLEL - APART, 0, 2 * APART);
    draw_wire(canvas, JOIN, PARALLEL - APART, 0, 2 * APART);
    for (int y = PARALLEL - APART; y <= PARALLEL + APART; y += 2 * APART) {
        draw_wire(canvas, FORK, y, JOIN - FORK, 0);
        draw_switch(canvas, 310, y, false);
    }
    draw_battery_and_lamp(canvas, "In parallel", PARALLEL);
}
