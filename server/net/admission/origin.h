/* Which web pages may open a socket here, or change something. */
#pragma once

#include "base/error.h"

/* Checks a list such as "https://example.org, http://localhost:3000", or "*". Fails with "usage".
 */
bool origins_check(const char *list, struct error *error);

/* Whether an Origin header names the site in the Host header, or one in the list. */
bool origin_is_allowed(const char *origin, const char *host, const char *list);
