/* The most entries that one answer lists. The web client pages by these too. */
#pragma once

enum { MAX_PAGE_ROOMS = 240, ROSTER_PAGE_PLAYERS = 100 };
