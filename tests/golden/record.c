/* Writes the golden recordings into the working folder. */
#include <stdarg.h>
#include <stdio.h>

#include "base/memory.h"
#include "codec/recording/recording_writer.h"
#include "codec/snapshot/snapshot.h"
#include "sim/scenes/scene.h"
#include "sim/state.h"
#include "text/command_json.h"
#include "text/pack.h"

enum { WIDTH = 160, HEIGHT = 90, SECOND = TICKS_PER_SECOND, LINE_SIZE = 256 };

struct take {
    struct rules *rules;
    struct world *world;
    struct recording_writer writer;
    struct error error;
    int64_t seq;
};

static void require(bool is_well, const struct error *error)
{
    if (!is_well) {
        fprintf(stderr, "%s\n", error->message);
        exit(EXIT_FAILURE);
    }
}

static struct world *create_world(struct take *take, const char *scene)
{
    const struct world_options options = {WIDTH, HEIGHT, DEFAULT_SEED, scene, .rules = take->rules};
    struct world *world = world_create(&options, &take->error);
    require(world != NULL, &take->error);
    return world;
}

static void end_tick(struct take *take)
{
    require(recording_follow(&take->writer, take->world, &take->error), &take->error);
}

static void play(struct take *take, int ticks)
{
    for (int i = 0; i < ticks; i++) {
        world_step(take->world);
        end_tick(take);
    }
}

static void log_event(struct take *take, struct event event)
{
    event.tick = world_tick(take->world) + 1;
    recording_add_event(&take->writer, &event);
}

/* Sends the JSON command that `format` spells, in which ' stands for ". */
__attribute__((format(printf, 3, 4))) static void send(struct take *take, int player,
                                                       const char *format, ...)
{
    char line[LINE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    for (char *letter = line; *letter != '\0'; letter++) {
        *letter = (char)(*letter == '\'' ? '"' : *letter);
    }
    struct event event = {EVENT_COMMAND, .player = player, .seq = ++take->seq};
    event.stroke = player == 0 ? NO_STROKE : player;
    cJSON *json = json_parse_object(bytes_of_string(line), &take->error);
    require(json != NULL && command_from_json(json, take->rules, &event.command, &take->error) &&
                world_apply(take->world, &event.command, world_tick(take->world) + 1, &take->error),
            &take->error);
    cJSON_Delete(json);
    log_event(take, event);
}

/* Takes `world`, and spends a tick on putting it in the place of the take's. */
static void restore(struct take *take, struct world *world, struct restore restore)
{
    log_event(take, (struct event){EVENT_RESTORE, .player = 1, .restore = restore});
    world->tick = world_tick(take->world) + 1;
    world_destroy(take->world);
    take->world = world;
    recording_add_world(&take->writer, world, true);
    end_tick(take);
}

static struct world *copy_world(struct take *take)
{
    struct buffer snapshot = {0};
    snapshot_write(&snapshot, take->world);
    struct world *copy = snapshot_read(buffer_bytes(&snapshot), &take->error);
    require(copy != NULL, &take->error);
    buffer_free(&snapshot);
    return copy;
}

/* A patch of every material, with fire, water and acid then poured over all of them. */
static void every_material(struct take *take)
{
    static const char *const poured[] = {"fire", "water", "acid"};
    enum { COLUMNS = 16, PITCH = WIDTH / COLUMNS };
    for (int id = 0, place = 0; id < MATERIAL_IDS; id++) {
        if (rules_has(take->rules, id)) {
            send(take, 0, "{'type':'rect','material':'%s','x':%d,'y':%d,'w':7,'h':7}",
                 take->rules->materials[id].name, place % COLUMNS * PITCH,
                 HEIGHT - (place / COLUMNS + 1) * PITCH);
            place++;
        }
    }
    for (size_t i = 0; i < COUNT_OF(poured); i++) {
        play(take, 2 * SECOND);
        send(take, 0,
             "{'type':'brush','material':'%s','radius':3,'density':60,'replace':true,"
             "'points':[[-5,50],[80,85],[170,50]]}",
             poured[i]);
    }
    play(take, 2 * SECOND);
    send(take, 0, "{'type':'set','fall':3,'slide':40,'spread':8,'wind':80}");
}

/* A stamped jar is filled, changed and emptied, and a fill in the open stops at its reach. */
static void fills_and_stamps(struct take *take)
{
    send(take, 1,
         "{'type':'stamp','x':-1,'y':80,'materials':['wall','sand'],"
         "'rows':['.00000000','.0......0','.0..11..0','.0......0','..000000']}");
    send(take, 1, "{'type':'fill','material':'water','x':1,'y':81}");
    send(take, 1, "{'type':'fill','material':'sand','x':80,'y':20,'reach':12}");
    play(take, SECOND);
    send(take, 2,
         "{'type':'stamp','x':2,'y':79,'materials':['oil','empty'],'replace':true,"
         "'rows':['000','000','1.1']}");
    send(take, 2, "{'type':'fill','material':'empty','x':0,'y':80}");
}

static void every_body(struct take *take)
{
    send(take, 1, "{'type':'rect','material':'water','x':0,'y':75,'w':160,'h':15}");
    send(take, 1, "{'type':'spring','from':[15,5],'to':[35,5],'rest':15}");
    send(take, 1, "{'type':'rope','from':[40,10],'to':[80,10],'nodes':6,'pinned':'both'}");
    send(take, 1, "{'type':'cloth','from':[90,5],'to':[120,35]}");
    send(take, 1, "{'type':'jelly','from':[130,10],'to':[150,30]}");
    send(take, 1, "{'type':'birds','x':60,'y':45,'radius':20,'count':30}");
    play(take, SECOND);
    send(take, 2, "{'type':'grab','x':105,'y':35,'radius':30,'hand':3}");
    for (int x = 105; x > 75; x--) {
        send(take, 2, "{'type':'drag','x':%d,'y':40,'hand':3}", x);
        play(take, 2);
    }
    send(take, 2, "{'type':'release','hand':3}");
    send(take, 2, "{'type':'pin','x':80,'y':10,'pinned':false}");
    send(take, 1, "{'type':'set','paused':true,'steps':2}");
    play(take, SECOND);
    send(take, 1,
         "{'type':'set','paused':false,'gravity':150,'wind':60,'separation':80,'alignment':20,"
         "'cohesion':70,'carry':100}");
    send(take, 2, "{'type':'cut','from':[85,10],'to':[110,12]}");
    play(take, SECOND);
    send(take, 1, "{'type':'set','slow':7}");
    send(take, 2, "{'type':'brush','material':'empty','radius':5,'points':[[10,20],[60,45]]}");
}

/* Two named players draw, and each stroke is taken back in another way. */
static void every_restore(struct take *take)
{
    static const enum restore_cause causes[] = {RESTORE_UNDO, RESTORE_REVERT, RESTORE_REWIND};
    log_event(take, (struct event){EVENT_NAME, .player = 1, .name = "host"});
    log_event(take, (struct event){EVENT_NAME, .player = 2, .name = "invité"});
    for (size_t i = 0; i < COUNT_OF(causes); i++) {
        struct world *before = copy_world(take);
        const uint64_t from_tick = world_tick(before) + (causes[i] != RESTORE_REWIND);
        const int64_t first_seq = take->seq + 1;
        for (int16_t x = 20; x < 140; x += 4) {
            send(take, 2, "{'type':'brush','material':'sand','points':[[%d,20],[%d,20]]}", x,
                 x + 4);
            log_event(take, (struct event){EVENT_CURSOR, .player = 1, .cursor = {x, 60}});
            play(take, 4);
        }
        while (causes[i] != RESTORE_REWIND && world_tick(before) <= world_tick(take->world)) {
            world_step(before);
        }
        restore(take, before,
                (struct restore){causes[i], from_tick, 2, first_seq, take->seq,
                                 causes[i] == RESTORE_UNDO ? 2 : NO_STROKE});
        send(take, 1, "{'type':'brush','material':'water','points':[[80,10]]}");
        play(take, SECOND - 1);
    }
    log_event(take, (struct event){EVENT_NAME, .player = 2});
}

/* Scenes bring the actors. Each is loaded just after a check, so that all its steps count. */
static void every_scene(struct take *take)
{
    for (const struct scene *scene = scenes; scene->name != NULL; scene++) {
        restore(take, create_world(take, scene->name),
                (struct restore){RESTORE_SCENE, world_tick(take->world) + 1, .stroke = NO_STROKE});
        play(take, 4 * SECOND - 1);
    }
}

static void record(const char *path, int seconds, void (*perform)(struct take *take))
{
    struct take take = {.writer = recording_writer_create(0, (uint64_t)seconds * SECOND)};
    take.rules = pack_compile(NULL, &take.error);
    require(take.rules != NULL, &take.error);
    take.world = create_world(&take, "empty");
    end_tick(&take);
    perform(&take);
    const int ticks_left = seconds * SECOND - (int)world_tick(take.world);
    require(ticks_left > 0 || FAIL(&take.error, "bug", "%s needs more seconds", path), &take.error);
    play(&take, ticks_left);

    const struct buffer *out = &take.writer.out;
    FILE *file = fopen(path, "wb");
    require((file != NULL && fwrite(out->data, out->size, 1, file) == 1 && fclose(file) == 0) ||
                FAIL(&take.error, "io", "cannot write %s", path),
            &take.error);
    recording_writer_free(&take.writer);
    world_destroy(take.world);
    free(take.rules);
}

int main(void)
{
    record("materials.sandrec", 25, every_material);
    record("stamps.sandrec", 3, fills_and_stamps);
    record("bodies.sandrec", 8, every_body);
    record("restores.sandrec", 10, every_restore);
    record("scenes.sandrec", 80, every_scene);
    return 0;
}
