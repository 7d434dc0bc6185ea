/*
** Among many monsters there are countless equally good ways, and a search over sets tries them
** all. But with no cap, health is lowest just before a potion or the goal, and there it depends
** only on the potions drunk and the harm taken so far. So a play is an itinerary of potions, and a
** tree that grows to reach each in turn. It wins if at each stop the harm is within the allowance:
** the starting health and the earlier potions, less what he has to keep.
**
** The tree so far is no cheaper than the Steiner tree of its stops. That rules out nearly every
** itinerary that loses, and gives a shortfall that is nearly always the whole of it. One tree may
** not be the least for all stops at once, so branches.c decides on the itineraries that are left.
** A potion that a tree passes before its turn only helps.
*/
#include "search/plain/itinerary.h"
#include "search/plain/branches.h"

typedef struct {
  const Probe *probe;
  Steiner *steiner;
  i64 *shortfalls; /* for each set of potions drunk, the least of any way on from there */
} Planner;

static i64 allowance_for(const Planner *planner, Terminals drunk, int stop) {
  const Probe *probe = planner->probe;
  const Steiner *steiner = planner->steiner;
  i64 hp = probe->hp + probe->graph->values[START_NODE];
  for (; drunk; drunk &= drunk - 1)
    hp += probe->graph->values[steiner->terminals[lowest_bit(drunk)]];
  return hp - (stop == steiner->potions ? goal_need(probe) : probe->limits.alive_at);
}

/* By the Steiner trees, the least shortfall of any itinerary that goes on to `stop`. */
static i64 shortfall_by(const Planner *planner, Terminals drunk, int stop) {
  Terminals so_far = drunk | 1U << stop;
  bool is_goal = stop == planner->steiner->potions;
  i64 margin =
      allowance_for(planner, drunk, stop) - steiner_harm(planner->steiner, so_far, START_NODE);
  return greatest(shortfall_of(planner->probe, margin, is_goal),
                  is_goal ? 0 : planner->shortfalls[so_far]);
}

static bool tabulate_shortfalls(const Planner *planner) {
  int potions = planner->steiner->potions;
  if (!steiner_tabulate(planner->steiner, planner->probe->budget,
                        start_terminal(planner->steiner) - 1))
    return false;
  for (Terminals drunk = 1U << potions; drunk-- > 0;) {
    i64 shortfall = HOPELESS;
    for (int stop = 0; stop <= potions; stop++)
      if (!(drunk >> stop & 1)) shortfall = least(shortfall, shortfall_by(planner, drunk, stop));
    planner->shortfalls[drunk] = shortfall;
    if (!budget_spend(planner->probe->budget, (i64)potions * potions)) return false;
  }
  return true;
}

/* Every branch has a stop, and asks for the tree from the start to the others. */
static bool try_itinerary(const Planner *planner, const Itinerary *itinerary, Finding *finding) {
  Terminals all = itinerary->so_far[itinerary->count - 1] | start_terminal(planner->steiner);
  for (int i = 0; i < itinerary->count; i++)
    if (!steiner_tabulate(planner->steiner, planner->probe->budget,
                          all ^ 1U << itinerary->stops[i]))
      return false;
  return find_tree(planner->probe, planner->steiner, itinerary, finding);
}

/* Changes the last stop to the next that is not drunk yet, the goal first and then the potions.
** Where there is none, it drops that stop and changes the one before. False at the end. */
static bool advance_itinerary(const Planner *planner, Itinerary *itinerary, Terminals *drunk) {
  while (itinerary->count > 0) {
    int last = itinerary->count - 1;
    int stop = --itinerary->stops[last];
    *drunk = last > 0 ? itinerary->so_far[last - 1] : 0;
    if (stop < 0) {
      itinerary->count--;
    } else if (!(*drunk >> stop & 1)) {
      itinerary->so_far[last] = *drunk | 1U << stop;
      itinerary->allowances[last] = allowance_for(planner, *drunk, stop);
      return true;
    }
  }
  return false;
}

/* Depth first. False means stop. */
static bool try_itineraries(const Planner *planner, Finding *finding) {
  int goal = planner->steiner->potions;
  Itinerary itinerary = {.count = 1, .stops = {goal + 1}};
  Terminals drunk;
  while (finding->verdict != WINS && advance_itinerary(planner, &itinerary, &drunk)) {
    if (!budget_spend(planner->probe->budget, goal + 4)) return false;
    int stop = itinerary.stops[itinerary.count - 1];
    i64 shortfall = shortfall_by(planner, drunk, stop);
    if (shortfall > 0)
      note_shortfall(finding, shortfall);
    else if (stop != goal)
      itinerary.stops[itinerary.count++] = goal + 1;
    else if (!try_itinerary(planner, &itinerary, finding))
      return false;
  }
  return true;
}

bool itinerary_probe(Steiner *steiner, const Probe *probe, Order room, Finding *finding) {
  Call *call = probe->budget->call;
  *finding = (Finding){.verdict = GAVE_UP, .order = room, .shortfall = HOPELESS};
  Planner planner = {probe, steiner, arena_alloc(call, 1LL << steiner->potions, sizeof(i64))};
  bool is_decided =
      planner.shortfalls && tabulate_shortfalls(&planner) && try_itineraries(&planner, finding);
  if (is_decided && finding->verdict != WINS) finding->verdict = LOSES;
  arena_free(call, planner.shortfalls);
  return !call->fault;
}
