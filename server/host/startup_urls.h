/* Tells whoever starts the server how other people can reach it. */
#pragma once

#include <stdio.h>
#include <uv.h>

/* `url` is as net_url() gives it. */
void print_startup_urls(FILE *out, const char *url);

/* The same, for a machine with these interfaces. */
void print_startup_urls_of(FILE *out, const char *url, const uv_interface_address_t *interfaces,
                           int count);
