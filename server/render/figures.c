#include "render/figures.h"

#include <stdlib.h>

#include "base/memory.h"
#include "render/cloth_and_jelly.h"
#include "sim/sine.h"

/* A direction, one cell long. */
struct axis {
    float x;
    float y;
};

/* The spot that lies `ahead` along the axis and `aside` to its right. */
static struct spot offset_from(struct spot origin, struct axis axis, float ahead, float aside)
{
    const struct spot offset =
        spot_near(ahead * axis.x - aside * axis.y, ahead * axis.y + aside * axis.x);
    return (struct spot){origin.x + offset.x, origin.y + offset.y};
}

static struct spot spot_of(const struct figure_node *node)
{
    return (struct spot){node->x, node->y};
}

/* The number of turns is fixed, so they spread as the spring stretches. */
static void draw_coil(const struct surface *surface, struct spot from, struct spot to)
{
    enum { HALF_TURNS = 18, FRONT = 0xdfe6f2, BACK = 0x77839c };
    const float across = (float)(to.x - from.x);
    const float down = (float)(to.y - from.y);
    const float length = __builtin_sqrtf(across * across + down * down);
    if (length == 0) {
        return;
    }
    const struct axis axis = {across / length, down / length};
    const float lead = length < 40 ? length / 5 : 8;
    const float pitch = (length - 2 * lead) / HALF_TURNS;
    struct spot bends[HALF_TURNS + 4] = {from, offset_from(from, axis, lead, 0)};
    for (int i = 0; i < HALF_TURNS; i++) {
        bends[i + 2] = offset_from(from, axis, lead + pitch * ((float)i + 0.5F), i % 2 ? 4 : -4);
    }
    bends[HALF_TURNS + 2] = offset_from(from, axis, length - lead, 0);
    bends[HALF_TURNS + 3] = to;
    for (size_t i = 1; i + 1 < COUNT_OF(bends); i += 2) {
        plot_line(surface, bends[i], bends[i + 1], BACK);
    }
    for (size_t i = 0; i + 1 < COUNT_OF(bends); i += 2) {
        plot_line(surface, bends[i], bends[i + 1], FRONT);
    }
}

/* Two strands, with their shades a step apart: that reads as a twist. */
static void draw_rope(const struct surface *surface, struct spot from, struct spot to)
{
    static const uint32_t shades[] = {0xf0d9a8, 0xcfa566, 0x8a6236, 0xcfa566};
    const bool is_steep = abs(to.y - from.y) > abs(to.x - from.x);
    for (int step = line_steps(from, to); step >= 0; step--) {
        const struct spot at = line_spot(from, to, step);
        const struct spot beside = {at.x - is_steep, at.y - !is_steep};
        plot_dot(surface, at, shades[(size_t)(step + 1) % COUNT_OF(shades)]);
        plot_dot(surface, beside, shades[(size_t)step % COUNT_OF(shades)]);
    }
}

static void draw_link(const struct surface *surface, const struct figure_node *first,
                      const struct figure_node *second)
{
    if (first->kind == FIGURE_SPRING) {
        draw_coil(surface, spot_of(first), spot_of(second));
    } else if (first->kind == FIGURE_ROPE) {
        draw_rope(surface, spot_of(first), spot_of(second));
    }
}

static void draw_node(const struct surface *surface, const struct figure_node *node)
{
    /* clang-format off */
    static const char *const ball[] = {
        "   111   ",
        " 1111111 ",
        " 1001112 ",
        "110111112",
        "111111112",
        "111111122",
        " 1111122 ",
        " 1122222 ",
        "   222   "};
    static const char *const pin[] = {
        " 111 ",
        "10012",
        "10312",
        "11122",
        " 222 "};
    static const char *const grip[] = {
        "  000  ",
        " 0   0 ",
        "0     0",
        "0     0",
        "0     0",
        " 0   0 ",
        "  000  "};
    /* clang-format on */
    static const uint32_t ball_colors[TINTS][3] = {{0xffe1d6, 0xf2634f, 0xb03a38},
                                                   {0xdcf1ff, 0x4aa3f0, 0x2d66b0},
                                                   {0xfff6d1, 0xf5c13d, 0xb8821f},
                                                   {0xf1e3ff, 0xa97af0, 0x6f49b3}};
    static const uint32_t pin_colors[] = {0xffffff, 0xbcc6d9, 0x6e7a94, 0x2b3245};
    if (node->is_ball) {
        plot_sprite(surface, spot_of(node), ball, COUNT_OF(ball), ball_colors[node->tint]);
    }
    if (node->is_pinned) {
        plot_sprite(surface, spot_of(node), pin, COUNT_OF(pin), pin_colors);
    }
    if (node->is_held) {
        plot_sprite(surface, spot_of(node), grip, COUNT_OF(grip), pin_colors);
    }
}

static struct axis axis_of(int heading)
{
    enum { UNIT = 1024 };
    const uint32_t angle = (uint32_t)heading * (FULL_TURN / HEADINGS);
    return (struct axis){(float)sine(angle + FULL_TURN / 4, UNIT) / UNIT,
                         (float)sine(angle, UNIT) / UNIT};
}

/* Seen from above, so that any heading looks right. */
static void draw_bird(const struct surface *surface, const struct figure_bird *bird, size_t number)
{
    enum { BODY = 0xf7f9ff, BEAK = 0xffb454 };
    static const uint32_t plumages[] = {0xcdd8ee, 0xa9c4ea, 0xe3dccf};
    static const struct axis wing_tips[WING_POSES] = {{-3, 2}, {-2, 3}, {-0.6F, 3.4F}, {1, 3}};
    const struct spot at = {bird->x, bird->y};
    const struct axis axis = axis_of(bird->heading);
    const struct axis tip = wing_tips[bird->wing];
    const uint32_t plumage = plumages[number % COUNT_OF(plumages)];
    plot_line(surface, at, offset_from(at, axis, tip.x, tip.y), plumage);
    plot_line(surface, at, offset_from(at, axis, tip.x, -tip.y), plumage);
    plot_dot(surface, offset_from(at, axis, 2, 0), BEAK);
    plot_line(surface, offset_from(at, axis, -2, 0), offset_from(at, axis, 1, 0), BODY);
}

void draw_figures(const struct surface *surface, const struct figures *figures)
{
    draw_cloth_and_jelly(surface, figures);
    for (size_t i = 0; i < figures->link_count; i++) {
        const struct figure_link link = figures->links[i];
        draw_link(surface, &figures->nodes[link.first], &figures->nodes[link.second]);
    }
    for (size_t i = 0; i < figures->node_count; i++) {
        draw_node(surface, &figures->nodes[i]);
    }
    for (size_t i = 0; i < figures->hold_count; i++) {
        const struct figure_hold hold = figures->holds[i];
        draw_node(surface, &(struct figure_node){hold.x, hold.y, .is_pinned = !hold.is_hand,
                                                 .is_held = hold.is_hand});
    }
    for (size_t i = 0; i < figures->bird_count; i++) {
        draw_bird(surface, &figures->birds[i], i);
    }
}
