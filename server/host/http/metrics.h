/* /healthz, and /metrics in Prometheus' text format. Anyone may ask, so there are only totals: no
   room, player or address is named. Both answer from the network's thread, and so even when the
   queue of slow requests is full. */
#pragma once

#include "host/http/route_call.h"

route_handler get_health, get_metrics;
