/* The scene that shows springs, and what is made of them. */
#include "sim/bodies/springs.h"
#include "base/numbers.h"
#include "sim/scenes/builders.h"

static struct point point_at(const struct canvas *canvas, int x, int y)
{
    return (struct point){(int16_t)canvas_x(canvas, x), (int16_t)canvas_y(canvas, y)};
}

/* A scene's few bodies are stable and always fit, so there is no error to pass on. */
static void add_body(struct canvas *canvas, enum spring_kind kind, struct body_command body)
{
    struct error error;
    body_build(canvas->world, kind, &body, &error);
}

static void hang_oscillator(struct canvas *canvas, int x, int damping)
{
    const int stiffness = 20;
    const int sag = canvas->world->settings[SETTING_GRAVITY] / stiffness;
    add_body(canvas, SPRING_COIL,
             (struct body_command){.from = point_at(canvas, x, 100),
                                   .to = point_at(canvas, x, 660),
                                   .rest = (canvas_y(canvas, 360) - sag) * ONE,
                                   .stiffness = stiffness * ONE,
                                   .damping = damping,
                                   .mass = ONE});
}

static void hang_pendulum(struct canvas *canvas)
{
    struct body_command ball = {.from = point_at(canvas, 340, 100),
                                .to = point_at(canvas, 440, 330),
                                .stiffness = 300 * ONE,
                                .mass = ONE};
    ball.rest = (int)distance_between(place_of(ball.from), place_of(ball.to)) * ONE;
    add_body(canvas, SPRING_COIL, ball);
}

/* Sand falls on the bridge in bursts. A classic one sags and springs back. Where it holds the sand
   it is shorter, so that what spills over its posts still falls into the pit. */
static void build_bridge(struct canvas *canvas)
{
    const bool holds_sand = canvas->world->rules.version >= slings_system.since_version;
    const int left = holds_sand ? 400 : 310;
    const int right = WHOLE - left;
    const int post_width = holds_sand ? 15 : 40;
    draw_box(canvas, "stone", left - post_width, 620, left, 970);
    draw_box(canvas, "stone", right, 620, right + post_width, 970);
    draw_box(canvas, "pit", 310, 970, 690, WHOLE);
    add_body(canvas, SPRING_ROPE,
             (struct body_command){.from = point_at(canvas, left - 2, 610),
                                   .to = point_at(canvas, right + 2, 610),
                                   .node_count = 20,
                                   .pinned = PINNED_BOTH,
                                   .stiffness = 2500 * ONE,
                                   .damping = 200,
                                   .mass = 100});
    const int x = canvas_roll(canvas, 490, 520);
    draw_box(canvas, "brown_wall", x - 10, 70, x + 50, 125);
    canvas_add(canvas, (struct actor){.kind = ACTOR_SPRINKLE,
                                      .area = {canvas_x(canvas, x), canvas_y(canvas, 125) + 1,
                                               canvas_x(canvas, 40), 1},
                                      .duty = {6 * SECOND, 0, 2 * SECOND},
                                      .material = canvas_material(canvas, "sand"),
                                      .target = EMPTY,
                                      .chance = CERTAIN / 2});
}

static void add_cloth_and_jelly(struct canvas *canvas)
{
    const int spacing = max_int(max_int(canvas->width / 64, canvas->height / 36), 4);
    add_body(canvas, SPRING_CLOTH,
             (struct body_command){.from = point_at(canvas, 620, 100),
                                   .to = point_at(canvas, 770, 380),
                                   .spacing = spacing,
                                   .pinned = PINNED_BOTH,
                                   .stiffness = 150 * ONE,
                                   .damping = 100,
                                   .mass = 100});
    draw_basin(canvas, "glass", canvas_area(canvas, 770, 680, 970, 970), "water", 750);
    add_body(canvas, SPRING_JELLY,
             (struct body_command){.from = point_at(canvas, 830, 300),
                                   .to = point_at(canvas, 910, 420),
                                   .spacing = spacing,
                                   .stiffness = 2000 * ONE,
                                   .damping = 300,
                                   .mass = 300});
}

void build_springs(struct canvas *canvas)
{
    draw_box(canvas, "brown_wall", 40, 70, 800, 95);
    draw_box(canvas, "wall", 0, 970, WHOLE, WHOLE);
    hang_oscillator(canvas, 90, 0);
    hang_oscillator(canvas, 170, ONE / 2);
    hang_pendulum(canvas);
    build_bridge(canvas);
    add_cloth_and_jelly(canvas);
}
