/* This node's dealings with the others: the relay, and the thread that runs the multiplexer. Any
   thread may call these. */
#pragma once

#include "host/cluster/rpc.h"

struct cluster;

/* NULL if NATS cannot be reached. From now on the registry's rooms speak through it. */
struct cluster *cluster_open(const struct relay_options *options, struct registry *registry,
                             struct registry_sync *sync, struct request_handler handler,
                             struct error *error);

/* Passes on what it has been given, and breaks every channel. Later messages are dropped. */
void cluster_stop(struct cluster *cluster);

/* It must have been stopped, and no other thread may still be using it. */
void cluster_destroy(struct cluster *cluster);

struct relay *cluster_relay(const struct cluster *cluster);
struct rpc *cluster_rpc(const struct cluster *cluster);

/* Takes the message. False if its sender should hold off. */
bool cluster_from_net(struct cluster *cluster, struct message *message);
