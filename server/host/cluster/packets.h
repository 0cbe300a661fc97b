/* What nodes say to each other. A packet starts with a byte that gives its kind. */
#pragma once

enum packet_kind {
    PACKET_LETTERS = 1, /* the rooms' messages: see line.h */
    PACKET_REPORT,      /* how the sender's rooms stand, for the lobby: see mirror.h */
    PACKET_ERRAND,      /* these three: see errands.h */
    PACKET_RECEIPT,
    PACKET_ANSWER,
};
