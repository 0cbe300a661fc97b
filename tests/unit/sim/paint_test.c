/* Brushes and rectangles, against the plainest reading of docs/commands.md. */
#include <math.h>
#include <stdlib.h>

#include "base/numbers.h"
#include "sim/chaos.h"

enum { WIDTH = 45, HEIGHT = 31 };

static bool segment_covers(struct point from, struct point to, int radius, int x, int y)
{
    const int steps = max_int(max_int(abs(to.x - from.x), abs(to.y - from.y)), 1);
    for (int i = 0; i <= steps; i++) {
        const long dx = from.x + lround((double)(to.x - from.x) * i / steps) - x;
        const long dy = from.y + lround((double)(to.y - from.y) * i / steps) - y;
        if (dx * dx + dy * dy <= (long)radius * radius) {
            return true;
        }
    }
    return false;
}

static bool covers(const struct command *command, int x, int y)
{
    if (command->type == COMMAND_RECT) {
        const struct rect_command *it = &command->rect;
        return x >= it->corner.x && x < it->corner.x + it->width && y >= it->corner.y &&
               y < it->corner.y + it->height;
    }
    const struct brush_command *it = &command->brush;
    for (int i = 0; i < it->point_count; i++) {
        if (segment_covers(it->points[max_int(i - 1, 0)], it->points[i], it->radius, x, y)) {
            return true;
        }
    }
    return false;
}

static void assert_paints_as_defined(struct world *world, const struct command *command)
{
    const struct paint paint =
        command->type == COMMAND_RECT ? command->rect.paint : command->brush.paint;
    /* The dice do not depend on the shape, so covering a whole empty world shows them. */
    struct error error;
    struct world *dice = world_allocate(WIDTH, HEIGHT, world_seed(world), world_rules(world));
    fill(dice, paint.material == EMPTY ? "wall" : "empty", 0, 0, WIDTH, HEIGHT);
    const struct command all = {.type = COMMAND_RECT,
                                .rect = {paint, {0, 0}, WIDTH, .height = HEIGHT}};
    assert_true(world_apply(dice, &all, 7, &error));

    struct picture before = picture_clone(world_picture(world));
    assert_true(world_apply(world, command, 7, &error));
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        const bool is_painted =
            covers(command, i % WIDTH, i / WIDTH) &&
            world_picture(dice)->cells[i] == paint.material &&
            (before.cells[i] == EMPTY || paint.replace || paint.material == EMPTY);
        if (world_picture(world)->cells[i] != (is_painted ? paint.material : before.cells[i])) {
            fail_msg("seed %u: cell (%d, %d) is wrong", world_seed(world), i % WIDTH, i / WIDTH);
        }
    }
    picture_free(&before);
    world_destroy(dice);
}

TEST(random_shapes_cover_exactly_their_cells)
{
    for (uint32_t seed = 0; seed < 300; seed++) {
        struct world *world = random_world(2 * seed, WIDTH, HEIGHT);
        struct chaos chaos = {.seed = ~seed};
        const struct command command = random_command(&chaos, world);
        if (command.type == COMMAND_BRUSH || command.type == COMMAND_RECT) {
            assert_paints_as_defined(world, &command);
        }
        world_destroy(world);
    }
}

TEST(the_largest_brush_is_clipped_exactly)
{
    for (uint32_t seed = 0; seed < 40; seed++) {
        struct world *world = empty_world(WIDTH, HEIGHT, seed, NULL);
        struct chaos chaos = {.seed = seed};
        const struct paint wall = {world->rules.wall, .density = 100};
        struct command command = {.type = COMMAND_BRUSH,
                                  .brush = {wall, .radius = MAX_BRUSH_RADIUS, .point_count = 2}};
        for (int i = 0; i < 2; i++) {
            command.brush.points[i].x = (int16_t)draw(&chaos, -200, 200);
            command.brush.points[i].y = (int16_t)(draw(&chaos, 100, 170) * (seed % 2 ? 1 : -1));
        }
        assert_paints_as_defined(world, &command);
        world_destroy(world);
    }
}

TEST(shapes_reach_from_the_furthest_coordinates)
{
    struct world *world = empty_world(4, 3, 1, NULL);
    apply(world, "{'type':'brush','material':'wall','radius':0,"
                 "'points':[[-32767,-32767],[32767,32767]]}");
    fill(world, "sand", -32767, 2, MAX_COORDINATE, 1);
    fill(world, "water", 3, 1, MAX_COORDINATE, MAX_COORDINATE);
    assert_art(world, "#...\n"
                      ".#.~\n"
                      "..#~\n");
    world_destroy(world);
}

TEST(density_is_rolled_once_a_command_and_anew_each_tick)
{
    struct world *world = empty_world(100, 100, 1, NULL);
    const char *scribble = "{'type':'brush','material':'wall','density':30,'radius':128,"
                           "'points':[[50,50],[51,50],[50,51],[50,50]]}";
    apply(world, "%s", scribble);
    const int once = count_of(world, "wall");
    assert_in_range(once, 2850, 3150);
    apply(world, "%s", scribble);
    assert_int_equal(count_of(world, "wall"), once);
    world_step(world);
    apply(world, "%s", scribble);
    assert_in_range(count_of(world, "wall"), 4900, 5300);
    world_destroy(world);
}

TEST(a_material_that_the_world_lacks_is_refused)
{
    struct error error;
    struct world *world = empty_world(2, 1, 1, NULL);
    const struct command command = {.type = COMMAND_RECT,
                                    .rect = {{SPARE_ID, 100, false}, {0, 0}, 2, .height = 1}};
    assert_false(world_apply(world, &command, 0, &error));
    assert_error(&error, "unknown_material", "no material 1");
    assert_art(world, "..\n");
    world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_shapes_cover_exactly_their_cells),
        cmocka_unit_test(the_largest_brush_is_clipped_exactly),
        cmocka_unit_test(shapes_reach_from_the_furthest_coordinates),
        cmocka_unit_test(density_is_rolled_once_a_command_and_anew_each_tick),
        cmocka_unit_test(a_material_that_the_world_lacks_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
