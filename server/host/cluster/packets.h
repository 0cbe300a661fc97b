/* What nodes say to each other. A packet starts with a byte that gives its kind. */
#pragma once

enum packet_kind {
    PACKET_ENVELOPES = 1, /* the rooms' messages: see channel.h */
    PACKET_REPORT,        /* how the sender's rooms stand, for the lobby: see registry_sync.h */
    PACKET_RPC,           /* these three: see rpc.h */
    PACKET_RECEIPT,
    PACKET_ANSWER,
};
