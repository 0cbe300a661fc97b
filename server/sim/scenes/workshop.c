/* Seven working machines, to take apart. Each is a list of the strokes that a player would draw. */
#include "base/memory.h"
#include "sim/pieces/handling.h"
#include "sim/scenes/builders.h"

/* Parts must keep touching, so places are in a frame of this size, which is scaled as a whole. */
enum { FRAME_WIDTH = 640, FRAME_HEIGHT = 360 };

/* It is a dab if it has no second place. */
struct stroke {
    const char *material;
    int radius;
    struct point from;
    struct point to;
};

/* clang-format off */
static const struct stroke chasing_lights[] = {
    {"wire", 1, {30, 50}, {290, 50}}, {"wire", 1, {290, 50}, {290, 95}},
    {"wire", 1, {290, 95}, {30, 95}}, {"wire", 1, {30, 95}, {30, 50}},
    {"not_gate", 8, {160, 95}, {0}}, {"output", 4, {149, 95}, {0}},
    {"lamp", 9, {50, 50}, {0}}, {"delay", 7, {84, 50}, {0}}, {"output", 4, {94, 50}, {0}},
    {"lamp", 9, {123, 50}, {0}}, {"delay", 7, {157, 50}, {0}}, {"output", 4, {167, 50}, {0}},
    {"lamp", 9, {196, 50}, {0}}, {"delay", 7, {230, 50}, {0}}, {"output", 4, {240, 50}, {0}},
    {"lamp", 9, {269, 50}, {0}},
};

static const struct stroke half_adder[] = {
    {"wire", 1, {350, 30}, {350, 115}}, {"battery", 7, {350, 66}, {350, 79}},
    {"wire", 1, {350, 30}, {530, 30}}, {"wire", 1, {530, 30}, {530, 45}},
    {"wire", 1, {350, 115}, {530, 115}}, {"wire", 1, {530, 115}, {530, 100}},
    {"wire", 1, {420, 30}, {490, 100}}, {"wire", 1, {490, 100}, {600, 100}},
    {"wire", 1, {420, 115}, {490, 45}}, {"wire", 1, {490, 45}, {600, 45}},
    {"switch_on", 8, {385, 30}, {0}}, {"switch", 8, {385, 115}, {0}},
    {"crossing", 8, {462, 72}, {0}},
    {"xor_gate", 9, {530, 47}, {0}}, {"output", 4, {542, 45}, {0}}, {"lamp", 9, {600, 45}, {0}},
    {"and_gate", 9, {530, 98}, {0}}, {"output", 4, {542, 100}, {0}}, {"lamp", 9, {600, 100}, {0}},
};

static const struct stroke loader[] = {
    {"battery", 6, {22, 195}, {0}}, {"wire", 1, {30, 195}, {70, 195}},
    {"switch_on", 7, {46, 195}, {0}}, {"conveyor", 2, {70, 195}, {190, 195}},
    {"wall", 4, {88, 147}, {96, 147}}, {"sand_spout", 0, {91, 152}, {93, 152}},
    {"pit", 3, {175, 235}, {250, 235}},
};

static const struct stroke blower[] = {
    {"battery", 6, {255, 195}, {0}}, {"wire", 1, {262, 195}, {305, 195}},
    {"switch_on", 7, {280, 195}, {0}}, {"fan", 3, {305, 180}, {305, 210}},
    {"wall", 3, {320, 226}, {336, 226}}, {"smoke_spout", 1, {322, 222}, {334, 222}},
};

static const struct stroke mill[] = {
    {"battery", 6, {465, 195}, {0}}, {"wire", 1, {472, 195}, {520, 195}},
    {"switch_on", 7, {490, 195}, {0}}, {"motor", 8, {524, 195}, {0}},
    {"wood", 2, {545, 195}, {621, 195}}, {"wood", 2, {583, 157}, {583, 233}},
    {"metal", 5, {583, 195}, {0}},
};

static const struct stroke fountain[] = {
    {"water", 11, {112, 341}, {268, 341}},
    {"blue_wall", 2, {100, 318}, {100, 352}}, {"blue_wall", 2, {280, 318}, {280, 352}},
    {"wall", 4, {0, 356}, {640, 356}},
    {"battery", 6, {22, 340}, {0}}, {"wire", 1, {30, 340}, {80, 340}},
    {"wire", 1, {80, 340}, {90, 351}}, {"wire", 1, {90, 351}, {190, 351}},
    {"switch_on", 7, {52, 340}, {0}}, {"pump", 7, {190, 343}, {0}},
};

static const struct stroke thermostat[] = {
    {"water", 12, {466, 326}, {504, 326}},
    {"glass", 2, {453, 300}, {453, 340}}, {"glass", 2, {517, 300}, {517, 340}},
    {"glass", 2, {453, 340}, {517, 340}}, {"heating_coil", 3, {473, 341}, {497, 341}},
    {"wire", 1, {485, 300}, {485, 275}}, {"wire", 1, {485, 275}, {370, 275}},
    {"wire", 1, {370, 275}, {370, 346}}, {"wire", 1, {370, 346}, {480, 346}},
    {"heat_sensor", 2, {485, 300}, {485, 326}},
    {"not_gate", 8, {370, 300}, {0}}, {"output", 4, {370, 311}, {0}}, {"lamp", 5, {410, 344}, {0}},
};
/* clang-format on */

static struct point cell_at(const struct canvas *canvas, struct point place)
{
    const int x = canvas->width / 2 + (place.x - FRAME_WIDTH / 2) * canvas->scale / FRAME_HEIGHT;
    const int y = canvas->height - (FRAME_HEIGHT - place.y) * canvas->scale / FRAME_HEIGHT;
    return (struct point){(int16_t)x, (int16_t)y};
}

static void draw_machine(struct canvas *canvas, const struct stroke *strokes, size_t count)
{
    for (const struct stroke *it = strokes; it < strokes + count; it++) {
        const struct point from = cell_at(canvas, it->from);
        const struct point to = it->to.x == 0 ? from : cell_at(canvas, it->to);
        const int radius = (it->radius * canvas->scale + FRAME_HEIGHT / 2) / FRAME_HEIGHT;
        draw_stroke(canvas, it->material, radius,
                    (struct area){from.x, from.y, to.x - from.x, to.y - from.y});
    }
}

static void put_on_an_axle(struct world *world, struct point hub)
{
    struct error error;
    if (pieces_loosen(world, hub, &error) && piece_at(world, hub.x, hub.y) != NULL) {
        pieces_pin(world, piece_at(world, hub.x, hub.y), hub);
    }
}

void build_workshop(struct canvas *canvas)
{
    draw_machine(canvas, chasing_lights, COUNT_OF(chasing_lights));
    draw_machine(canvas, half_adder, COUNT_OF(half_adder));
    draw_machine(canvas, loader, COUNT_OF(loader));
    draw_machine(canvas, blower, COUNT_OF(blower));
    draw_machine(canvas, mill, COUNT_OF(mill));
    put_on_an_axle(canvas->world, cell_at(canvas, mill[COUNT_OF(mill) - 1].from));
    draw_machine(canvas, fountain, COUNT_OF(fountain));
    draw_machine(canvas, thermostat, COUNT_OF(thermostat));
}
