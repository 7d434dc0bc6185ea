/*
** The positions of a hero who cannot die. A position is a TowerState without health: the inventory,
** the cleared nodes, and the zone in which he stands (see search/tower/one_way.c). Every move
** clears a node, leaves the zone or is a purchase, so no play comes back to a position.
*/
#ifndef DUNGEON_ANALYSIS_CHECK_POSITIONS_H
#define DUNGEON_ANALYSIS_CHECK_POSITIONS_H

#include "search/tower/state.h"

/* What some nodes ask of one item. */
typedef struct {
  i64 taken;         /* in all, but at most MAX_WALK_SUM + 1 */
  i64 needed;        /* the most at one node */
  bool is_for_entry; /* a node asks for it, and not only a purchase */
} Demand;

typedef enum {
  BECOMES_GROUND, /* see 3 in positions.c */
  IS_ENTERED,
  IS_PICKED_UP /* by a free trip that needs nothing, so that a run of them may come in any order */
} EventKind;

typedef struct {
  Node node;
  EventKind kind;
} Event;

typedef struct {
  Event *at;
  i64 count, capacity;
  Node *real_nodes; /* what each node of the normal form stands for: see the twins in positions.c */
} Events;

typedef struct {
  const Game *game;
  Budget budget;
  GameGraph map;
  Tower tower;
  Order by_distance;  /* the nodes from which a path leads to a goal, the nearest first */
  u64 *leads_to_goal; /* the same, as a set */
  Order first_twins;
  Node *next_twins; /* START_NODE after the last */

  TowerState state; /* the present position, with its zone */
  u64 *ahead;       /* the nodes that a path leads to from there, locks aside */
  Demand *demands;  /* for each item, of those nodes that are not cleared */
  Events *log;      /* if not NULL, this receives what happens */
} Positions;

/* The game must have no cap, and its start must admit the hero and not be a goal. This and the
** other functions that change something return false if the search must stop, which here is also
** because the level is too large. */
INTERNAL bool positions_create(Call *call, const Game *game, i64 work, Positions *positions);

/* Each of these three sets the present position. */
INTERNAL bool position_at_start(Positions *positions);
/* `bytes` are those of an earlier position, from its inventory on. */
INTERNAL bool position_load(Positions *positions, const void *bytes);
/* Moves on from such a position, by a node or purchase for which can_move_to() holds and that is no
** goal. */
INTERNAL bool position_move(Positions *positions, const void *bytes, Node node);

/* Whether one step leads out of the zone to a node that admits the hero, or whether he can make a
** purchase in the zone. */
INTERNAL bool can_move_to(const Positions *positions, Node node);

/* One past the last purchase. The numbers of offers that a shop lacks are never moves. */
static inline Node end_of_purchases(const Tower *tower) {
  return (Node)(tower->graph.count + MAX_OFFERS * tower->shops.count);
}

static inline i64 stock_left(const Positions *positions, const TowerShop *shop) {
  return greatest(0, shop->stock - count_at(&positions->tower, shop, positions->state.inventory));
}

/* Whether a node is a *free trip*: a round trip that takes nothing that matters, and will always
** admit the hero. Entering it never changes whether he can win. */
INTERNAL bool is_free_trip(const Positions *positions, Node node);

/* Whether a tile takes an item that can still run short. */
INTERNAL bool takes_scarce_item(const Positions *positions, const Tile *tile);

/* Whether a tile gives an item that is not plentiful, and for which there are `demands`. Those may
** be NULL. */
INTERNAL bool gives_demanded_item(const Positions *positions, const Tile *tile,
                                  const Demand *demands);

/* Makes all free trips, and those that they open, except to nodes that give an item for which there
** are `later_demands`. Those may be NULL. */
INTERNAL bool make_free_trips(Positions *positions, const Demand *later_demands);

/* Adds up what the nodes of a set that are not cleared, and its shops, ask of each item. */
INTERNAL void sum_demands(const Positions *positions, const u64 *nodes, Demand *demands);

/* Whether every item is plentiful, so that only the directions still hold the hero. */
INTERNAL bool is_past_all_locks(const Positions *positions);

/* greedy_play.c */

typedef struct {
  u8 *cells;   /* if not NULL, gets a bit for each cell that the hero could enter on the way */
  Cell locked; /* the nearest to a goal of those that keep him out in the end, or NO_CELL */
  Amount lack; /* what that asks for */
} GreedyResult;

/* The start must admit the hero, and not be a goal. Returns false only on a fault. */
INTERNAL bool play_greedily(Call *call, const Game *game, i64 work, GreedyResult *result);

#endif
