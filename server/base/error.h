/* A failure that a person can act on: a stable code for programs, and a sentence. */
#pragma once

#include <stdbool.h>

enum { ERROR_MESSAGE_SIZE = 320 };

struct error {
    const char *code;                 /* a literal in snake_case, such as "unknown_material" */
    char message[ERROR_MESSAGE_SIZE]; /* what was wrong, where, and what would be right */
};

__attribute__((format(printf, 3, 4))) void error_set(struct error *error, const char *code,
                                                     const char *format, ...);

/* Puts a place in front of the message: "line 4: ...". */
__attribute__((format(printf, 2, 3))) void error_prefix(struct error *error, const char *format,
                                                        ...);

/* The same two as expressions that are false, for `return FAIL(...)`. */
#define FAIL(...) (error_set(__VA_ARGS__), false)
#define FAIL_AT(...) (error_prefix(__VA_ARGS__), false)
