/* Answers a probe with no cap, on a level with few potions, however many monsters it has. */
#ifndef DUNGEON_SEARCH_PLAIN_ITINERARY_H
#define DUNGEON_SEARCH_PLAIN_ITINERARY_H

#include "search/plain/steiner.h"
#include "search/probe.h"

/* `room` holds every node, and receives the order of a win. False only on a fault. */
INTERNAL bool itinerary_probe(Steiner *steiner, const Probe *probe, Order room, Finding *finding);

#endif
