/* Finds a tree that serves the stops of an itinerary, each within its allowance of harm. */
#ifndef DUNGEON_SEARCH_PLAIN_BRANCHES_H
#define DUNGEON_SEARCH_PLAIN_BRANCHES_H

#include "search/plain/steiner.h"
#include "search/probe.h"

/* Potions in the order of drinking, and last the goal. */
typedef struct {
  int count;
  int stops[MOST_TERMINALS];        /* terminals, by number */
  Terminals so_far[MOST_TERMINALS]; /* the stops up to and with each */
  i64 allowances[MOST_TERMINALS];   /* the most harm that he survives on the way to those */
} Itinerary;

/* Changes `finding` to a win, with its order in the room that that has, or notes a shortfall.
** False means stop: see budget_spend(). */
INTERNAL bool find_tree(const Probe *probe, const Steiner *steiner, const Itinerary *itinerary,
                        Finding *finding);

#endif
