/*
** The gems that the forecast follows, and the ranks that they give. A gem is a node that adds to a
** stat, and a rank is the stats that some set of the followed gems adds up to. The hero is taken
** to have all other gems from the start.
*/
#ifndef DUNGEON_SEARCH_TOWER_BOUND_H
#define DUNGEON_SEARCH_TOWER_BOUND_H

#include "base/heap.h"
#include "search/tower/state.h"
#include "search/tower/tower.h"

/* The forecast has an entry for each set of gems and each rank. Each gem adds a rank, so the
** entries reach their limit before the gems do. */
#define MOST_BOUND_ENTRIES (8LL << 20)
enum { MOST_GEMS = 20, NO_RANK = -1 };
typedef uint32_t GemSet;

typedef struct {
  i64 at[STAT_COUNT];
} Stats;

typedef struct {
  int count;
  bool are_all; /* no gem is left out */
  Node nodes[MOST_GEMS];
  GemSet above[MOST_GEMS]; /* the gems that every way to each passes */
  GemSet *beneath;         /* of each node: the gems that it is or dominates */
  int32_t *ranks;          /* of each set; NO_RANK for one that no play can have */
  i64 rank_count;
  i64 *values; /* for each rank, what each node does to health at best */
} Gems;

/* Follows the weightiest gems, as many as keep the forecast's tables to about `room` entries.
** That is at most MOST_BOUND_ENTRIES. False means stop: see budget_spend(). */
INTERNAL bool gems_choose(const Tower *tower, Budget *budget, i64 room, Gems *gems);

/*
** What a node with several ways in costs to reach. The dominator tree hangs it from where those
** ways part, and leaves them out.
*/

enum { NO_PASSAGE = -1 };

/* A junction is a node that is not barren, or that dominates one. The others form passages: each
** is a connected set of them, between junctions. */
typedef struct {
  const Tower *tower;
  int32_t *passages; /* of each node; NO_PASSAGE for a junction */
  int32_t *shares;   /* of each passage: how many junctions it can serve at once */
  int32_t count;
  Order indirect; /* the junctions that only passages lead to */
  /* Room to work in. */
  i64 *stamps, stamp;
  Heap heap;
} Passages;

INTERNAL bool passages_find(const Tower *tower, Budget *budget, Passages *passages);

/* The least share of the passages to a remote junction that a play pays. No cost is negative. */
INTERNAL i64 passage_charge(Passages *passages, Budget *budget, const i64 *costs, Node junction);

/* Whether a node is the first of a way from a junction back to the start. */
HOT bool leads_into(const Tower *tower, Node node, Node junction) {
  return tower->dominators[node] != junction && !has_trait(tower, node, TRAIT_GOAL);
}

/*
** Prices turn keys into health, so that the forecast need not count them. No play ends with less
** than none of a thing, so adding what he has left, at any price from 0 up, can only raise a bound.
*/

typedef struct {
  i64 name;
  i64 price, highest; /* the latter keeps all sums from overflowing */
  /* A thing that no node takes is as good as spent on the one junction that needs most of it. */
  Node spender; /* or NO_NODE */
  i64 spent;
} Multiplier;

typedef struct {
  Multiplier *at;
  i64 count;
  i64 *by_name; /* the price of each name, as of the last call to price_nodes() */
} Multipliers;

INTERNAL bool multipliers_create(Call *call, const Passages *passages, Multipliers *multipliers);

/* For each node, the worth of what it gives less that of what it takes. */
INTERNAL bool price_nodes(const Tower *tower, Budget *budget, const Multipliers *multipliers,
                          i64 *worths);

HOT i64 inventory_worth(const Multipliers *multipliers, const i64 *inventory, const u64 *cleared) {
  i64 worth = 0;
  for (const Multiplier *multiplier = multipliers->at;
       multiplier < multipliers->at + multipliers->count; multiplier++) {
    bool is_spent = multiplier->spender != NO_NODE && has_node(cleared, multiplier->spender);
    worth += multiplier->price * (inventory[multiplier->name] - (is_spent ? multiplier->spent : 0));
  }
  return worth;
}

/*
** How much health can at best still be gained in a tower, from any position.
**
** It is the answer to an easier game, played on the dominator tree, in which he cannot die and
** keys are bought and sold. The spine is the nodes on the way to a followed gem or to a goal, and
** all else is a side branch. There he takes the gems in the best order, fighting on the way to
** each with the stats of that time, and leaves all other fights to the end.
*/

#define NO_GAIN (-2 * MAX_WALK_SUM) /* below any real one */

typedef struct {
  const Tower *tower;
  Budget *budget;
  Passages passages;
  Multipliers multipliers;
  Gems gems;
  Order spine; /* by rising number */
  u64 *on_spine;
  /* For each rank, and in it for each node. */
  i64 *gains;      /* what entering it does: health and the worth of things, less its charge */
  i64 *side_gains; /* the most that the side branches right below it give */
  i64 *charges;    /* and in each rank for each remote junction */
  /* For each set of gems, and in it for each rank that he may end with: the most that he gains
  ** from the moment when he has cleared just the way to those gems, side branches included. */
  i64 *table;
  /* Room to work in. */
  i64 *worths, *costs;
  struct Subtree *subtrees;
} TowerBound;

INTERNAL bool bound_create(const Tower *tower, Budget *budget, TowerBound *bound);

/* Makes the tables anew with about `room` entries, at prices that it takes about `work` to tune.
** False means stop (see budget_spend()), and leaves it unusable. */
INTERNAL bool bound_refine(TowerBound *bound, i64 room, i64 work);

/* Reads the forecast for a position, and for those that are one move on. */

/* A rank that he may end with, and what the side branches that he has cleared change there. */
typedef struct {
  i64 rank, change;
} CandidateRank;

typedef struct {
  const TowerBound *bound;
  CandidateRank *candidates;
  i64 count;
  i64 *stamps, stamp; /* of each passage: when it was last seen to have a cleared node */
  u64 *in_passages, *on_sides;
} BoundLookup;

/* It serves until the forecast is sharpened. */
INTERNAL bool lookup_create(Call *call, const TowerBound *bound, BoundLookup *lookup);

/* Keeps the ranks with which a climber may still gain `wanted`. Returns the most that he can gain
** with any other, or NO_GAIN. */
INTERNAL i64 lookup_parent(BoundLookup *lookup, const TowerState *state, i64 wanted);

/* The most that he can gain with one of those ranks, having moved on and `entered` more nodes. */
INTERNAL i64 lookup_child(BoundLookup *lookup, const TowerState *state);

#endif
