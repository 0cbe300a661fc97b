/* libsandtable in use: plays a script from standard input, and prints the last picture's checksum.

     cc example.c $(pkg-config --cflags --libs sandtable) -o example
     ./example 600 < script.jsonl */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <sandtable/sandtable.h>

static bool apply_script(struct st_world *world, FILE *script)
{
    char line[16384];
    for (int number = 1; fgets(line, sizeof line, script) != NULL; number++) {
        const bool is_blank = line[strspn(line, " \t\r\n")] == '\0';
        struct st_error error;
        if (!is_blank && !st_world_apply(world, line, &error)) {
            fprintf(stderr, "line %d: %s (%s)\n", number, error.message, error.code);
            return false;
        }
    }
    return true;
}

int main(int argc, char **argv)
{
    if (argc != 2) {
        fprintf(stderr, "usage: example TICKS < SCRIPT\n");
        return 2;
    }
    struct st_error error;
    struct st_world *world = st_world_create(NULL, &error);
    if (world == NULL) {
        fprintf(stderr, "%s\n", error.message);
        return 1;
    }
    const bool is_applied = apply_script(world, stdin);
    if (is_applied) {
        st_world_step(world, strtoull(argv[1], NULL, 10));
        const struct st_picture picture = st_world_picture(world);
        printf("%016" PRIx64 "\n", st_picture_checksum(&picture));
    }
    st_world_destroy(world);
    return is_applied ? 0 : 1;
}
