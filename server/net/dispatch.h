/* Sets libwebsockets up, and hands each of its events to the exchange or client that it concerns.
 */
#pragma once

#include "net/state.h"

/* Makes the net's context, which takes over the listener's socket whether this succeeds or not. */
bool events_start(struct net *net, const struct net_options *options, struct error *error);
