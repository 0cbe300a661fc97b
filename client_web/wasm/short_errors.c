/* For the modules of a room's page, which answer any error with a resync. The C library's formatter
   would be a sixth of their weight, so an error's message is left as its format, and a failed
   assertion just traps. */
#include <assert.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

int vsnprintf(char *restrict text, size_t size, const char *restrict format,
              va_list arguments __attribute__((unused)))
{
    return (int)strlcpy(text, format, size);
}

void __assert_fail(const char *condition __attribute__((unused)),
                   const char *file __attribute__((unused)), int line __attribute__((unused)),
                   const char *function __attribute__((unused)))
{
    __builtin_trap();
}
