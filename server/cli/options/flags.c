#include "cli/options/flags.h"

#include <ctype.h>
#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/suggest.h"

enum { FIRST_FLAG_CODE = 256, LABEL_SIZE = 64 };

static void print_flag(const struct flag *flag)
{
    if (flag->heading != NULL) {
        printf("\n%s:\n", flag->heading);
    }
    char label[LABEL_SIZE];
    snprintf(label, sizeof label, "--%s %s", flag->name, flag->placeholder);
    printf("  %-26s %s", label, flag->help);
    flag_print_default(flag);
    putchar('\n');
}

static void print_name(FILE *out, const struct usage *usage)
{
    if (usage->program != NULL) {
        fputs(usage->program, out);
    } else {
        fprintf(out, "sandtable %s", usage->subcommand);
    }
}

static void print_help(const struct usage *usage)
{
    fputs("usage: ", stdout);
    print_name(stdout, usage);
    printf(" %s[flags]\n\n%s\n%s", usage->file != NULL ? "FILE " : "", usage->summary,
           usage->flags[0].heading == NULL ? "\n" : "");
    for (const struct flag *flag = usage->flags; flag->name != NULL; flag++) {
        print_flag(flag);
    }
    if (usage->print_more != NULL) {
        usage->print_more();
    }
    if (usage->from_environment) {
        puts("\nEach flag is also a variable: --data is SANDTABLE_DATA, and a - becomes _.");
    }
}

static const char *from_environment(const struct flag *flag)
{
    char variable[LABEL_SIZE];
    snprintf(variable, sizeof variable, "SANDTABLE_%s", flag->name);
    for (char *letter = variable; *letter != '\0'; letter++) {
        *letter = (char)(*letter == '-' ? '_' : toupper(*letter));
    }
    const char *value = getenv(variable);
    return value != NULL && value[0] != '\0' ? value : NULL;
}

/* Fills `given`, by flag, and leaves the defaults alone: the help shows them. */
static bool read_flags(const struct usage *usage, int argc, char **argv, const char **given,
                       bool *wants_help, struct error *error)
{
    struct option options[MAX_FLAGS + 2] = {{"help", no_argument, NULL, 'h'}};
    const char *names[MAX_FLAGS + 1] = {NULL};
    for (int i = 0; usage->flags[i].name != NULL; i++) {
        names[i] = usage->flags[i].name;
        options[i + 1] = (struct option){names[i], required_argument, NULL, FIRST_FLAG_CODE + i};
        given[i] = usage->from_environment ? from_environment(&usage->flags[i]) : NULL;
    }
    for (int code = 0; (code = getopt_long(argc, argv, ":h", options, NULL)) != -1;) {
        const char *word = argv[optind - 1];
        if (code >= FIRST_FLAG_CODE) {
            given[code - FIRST_FLAG_CODE] = optarg;
        } else if (code == 'h') {
            *wants_help = true;
        } else if (code == ':') {
            return FAIL(error, "usage", "%s needs a value", word);
        } else if (optopt != 0) {
            return FAIL(error, "usage", "unknown flag \"-%c\"; flags start with --", optopt);
        } else {
            char name[LABEL_SIZE]; /* without its value, which may be a secret */
            snprintf(name, sizeof name, "%.*s", (int)strcspn(word + 2, "="), word + 2);
            return fail_unknown(error, "usage", "flag", name, names);
        }
    }
    if (usage->file != NULL && !*wants_help && optind == argc) {
        return FAIL(error, "usage", "%s needs a FILE", usage->subcommand);
    }
    if (usage->file != NULL && optind < argc) {
        *usage->file = argv[optind++];
    }
    return optind == argc ||
           (strstr(argv[optind], "://") != NULL
                ? FAIL(error, "usage", "unexpected argument: a URL needs a flag before it")
                : FAIL(error, "usage", "unexpected argument \"%s\"", argv[optind]));
}

bool flags_parse(const struct usage *usage, int argc, char **argv, enum exit_status *status)
{
    const char *given[MAX_FLAGS] = {NULL};
    bool wants_help = false;
    struct error error;
    if (!read_flags(usage, argc, argv, given, &wants_help, &error)) {
        *status = report_usage(usage, &error);
        return false;
    }
    if (wants_help) {
        print_help(usage);
        *status = EXIT_DONE;
        return false;
    }
    for (int i = 0; usage->flags[i].name != NULL; i++) {
        if (given[i] != NULL && !flag_set(&usage->flags[i], given[i], &error)) {
            *status = report_usage(usage, &error);
            return false;
        }
    }
    return true;
}

enum exit_status report_usage(const struct usage *usage, const struct error *error)
{
    fprintf(stderr, "sandtable: %s\nSee \"", error->message);
    print_name(stderr, usage);
    fputs(" --help\".\n", stderr);
    return EXIT_USAGE;
}

enum exit_status report_failure(const struct error *error)
{
    fprintf(stderr, "sandtable: %s\n", error->message);
    return EXIT_FAILED;
}
