/* cmocka, with the headers that it needs before it. */
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

/* Defines a test that needs no fixture. */
#define TEST(name) static void name(void **unused __attribute__((unused)))

/* A test of many seeds takes every one in a plain build, and a share under the slow sanitizers. */
#ifdef SANITIZED
enum { SEED_STRIDE = 3 };
#else
enum { SEED_STRIDE = 1 };
#endif

/* What a program gives that needs a service which it has not been told of. */
enum { EXIT_SKIPPED = 77 };
