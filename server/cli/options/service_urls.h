/* Checks of --store and --nats. Either may be NULL. They fail with "usage", and never quote the
   value, which may hold a password. */
#pragma once

#include "base/error.h"

bool check_store_url(const char *url, struct error *error);
bool check_nats_urls(const char *urls, struct error *error);
