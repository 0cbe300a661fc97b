#include <stdio.h>
#include <string.h>

#include "base/memory.h"
#include "cli/subcommands.h"

static const struct subcommand {
    const char *name;
    const char *summary;
    enum exit_status (*main)(int argc, char **argv);
} subcommands[] = {
    {"serve", "host rooms that people draw in from their browsers", serve_main},
    {"run", "step a world with no network or clock, and report on it", run_main},
    {"replay", "verify a recording, or export it as a picture, GIF or video", replay_main},
    {"backup", "copy a server's rooms, while it runs", backup_main},
    {"check", "look for damage in a server's rooms", check_main},
    {"salvage", "copy what damage has spared into a sound store", salvage_main},
    {"migrate", "copy a server's rooms into PostgreSQL or back, and verify them", migrate_main},
    {"reset-admin", "void the admin's link, so that the next start gives a new one",
     reset_admin_main},
};

static void print_help(FILE *out)
{
    fputs("Sandtable, a multiplayer falling-sand server.\n\n"
          "usage: sandtable COMMAND [flags]\n\n",
          out);
    for (size_t i = 0; i < COUNT_OF(subcommands); i++) {
        fprintf(out, "  %-12s %s\n", subcommands[i].name, subcommands[i].summary);
    }
    fputs("\n\"sandtable COMMAND --help\" lists a command's flags, and\n"
          "\"sandtable --version\" names this release.\n\n"
          "To begin, run \"sandtable serve\" and open the address that it prints.\n",
          out);
}

int main(int argc, char **argv)
{
    const char *name = argc > 1 ? argv[1] : "";
    for (size_t i = 0; i < COUNT_OF(subcommands); i++) {
        if (strcmp(name, subcommands[i].name) == 0) {
            return (int)subcommands[i].main(argc - 1, argv + 1);
        }
    }
    if (strcmp(name, "--version") == 0) {
        puts("sandtable " SANDTABLE_VERSION);
        return EXIT_DONE;
    }
    if (strcmp(name, "--help") == 0 || strcmp(name, "-h") == 0) {
        print_help(stdout);
        return EXIT_DONE;
    }
    if (argc > 1) {
        fprintf(stderr, "sandtable: unknown command \"%s\"\n\n", name);
    }
    print_help(stderr);
    return EXIT_USAGE;
}
