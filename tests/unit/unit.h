/* cmocka, with the headers that it needs before it. */
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

/* Defines a test that needs no fixture. */
#define TEST(name) static void name(void **unused __attribute__((unused)))

/* What a program gives that needs a service which it has not been told of. */
enum { EXIT_SKIPPED = 77 };
