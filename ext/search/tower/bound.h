/*
** An upper bound on the health that can still be gained in a tower, from any state.
**
** It is the exact answer to a relaxed game, played on the dominator tree, in which the hero cannot
** die and keys can be bought and sold. A *gem* is a node that adds to a stat. The table
** doubles with each gem, so it *follows* only the most valuable. The *spine* is the
** nodes on the way to a followed gem or to a goal, and everything else is a *side branch*. The hero
** takes the gems in the best order, fights on the way to each with the stats of that moment, and
** leaves all other fights to the end.
**
**     gems.c           which gems are followed, and the stats that each set of them gives
**     lagrangian.c     a Lagrangian relaxation of the keys, which gives each a price in health,
**                      and with those prices the best that the shops can add
**     passages.c       a charge for nodes with several ways in, which the tree leaves out
**     blocks.c         a further charge for crossing a loop
**     bound.c          the table, by dynamic programming over sets of gems
**     bound_lookup.c   reads the table for a real state
*/
#ifndef DUNGEON_SEARCH_TOWER_BOUND_H
#define DUNGEON_SEARCH_TOWER_BOUND_H

#include "base/heap.h"
#include "search/tower/state.h"
#include "search/tower/tower.h"

/* The table has an entry for each set of gems and each rank. Each gem adds a rank, so the entries
** reach their limit before the gems do. */
#define MAX_BOUND_ENTRIES (8LL << 20)
enum { MAX_GEMS = 20, NO_RANK = -1 };
typedef uint32_t GemSet;

typedef struct {
  i64 at[STAT_COUNT];
} Stats;

/* A *rank* is the stats that some set of the followed gems adds up to. The hero is assumed to have
** all other gems from the start. */
typedef struct {
  int count;
  bool are_all; /* no gem is left out */
  Node nodes[MAX_GEMS];
  GemSet above[MAX_GEMS]; /* the gems that dominate each */
  GemSet *beneath;        /* for each node, the gems that it is or dominates */
  int32_t *ranks;         /* the rank of each set; NO_RANK if no play can have that set */
  i64 rank_count;
  Stats *sums; /* of each rank */
  i64 *values; /* for each rank, the best effect of each node on health */
} Gems;

/* Follows the most valuable gems, as many as keep the table to about `max_entries` entries, which
** must be at most MAX_BOUND_ENTRIES. Returns false if the search must stop. */
INTERNAL bool gems_choose(const Tower *tower, Budget *budget, i64 max_entries, Gems *gems);

enum { NO_PASSAGE = -1 };

/* The nodes that are not junctions form *passages*, each of which is a connected set between
** junctions. */
typedef struct {
  const Tower *tower;
  int32_t *passages; /* the passage of each node; NO_PASSAGE for a junction */
  int32_t *shares;   /* for each passage, how many junctions it can serve at once */
  int32_t count;
  Order indirect; /* the junctions that only passages lead to, and the exits of blocks */
  Node *blocks;   /* for each node, the first of its block */
  u64 *exits;
  /* Working memory. */
  i64 *stamps, stamp;
  Heap heap;
} Passages;

HOT bool is_junction(const Passages *passages, Node node) {
  return passages->passages[node] == NO_PASSAGE;
}

/* These two return false if the search must stop. The first calls the second. */
INTERNAL bool passages_find(const Tower *tower, Budget *budget, Passages *passages);
INTERNAL bool blocks_find(Passages *passages, Budget *budget);

/* Returns the least share of the passages to an indirect junction that any play pays. No cost may
** be negative. */
INTERNAL i64 passage_charge(Passages *passages, Budget *budget, const i64 *costs, Node junction);

/* Whether a play can enter a junction from this neighbour. */
HOT bool leads_into(const Tower *tower, Node node, Node junction) {
  return !SHORTCUT("no entry from beyond", tower->dominators[node] == junction) &&
         !SHORTCUT("no entry from a goal", has_trait(tower, node, TRAIT_GOAL));
}

typedef struct {
  i64 name;
  i64 price, highest; /* the limit keeps all sums from overflowing */
  /* An item that no node takes counts as spent on the one junction that needs most of it. */
  Node spender; /* or NO_NODE */
  i64 spent;
} Multiplier;

typedef struct {
  Multiplier *at;
  i64 count;
  i64 *by_name;        /* the price of each item, as of the last call to price_nodes() */
  i64 *purchase_gains; /* from each count of each counter, the most that further purchases gain */
} Multipliers;

INTERNAL bool multipliers_create(Call *call, const Passages *passages, Multipliers *multipliers);

/* Computes for each node the worth of what it gives, less that of what it takes. It also fills
** `purchase_gains`. */
INTERNAL bool price_nodes(const Tower *tower, Budget *budget, const Multipliers *multipliers,
                          i64 *worths);

HOT i64 inventory_worth(const Multipliers *multipliers, const i64 *inventory, const u64 *cleared) {
  i64 worth = 0;
  for (const Multiplier *multiplier = multipliers->at;
       multiplier < multipliers->at + multipliers->count; multiplier++) {
    bool is_spent = multiplier->spender != NO_NODE && has_node(cleared, multiplier->spender);
    /* A spender that was left behind counts as cleared, though its need was never met. */
    worth += multiplier->price *
             greatest(0, inventory[multiplier->name] - (is_spent ? multiplier->spent : 0));
  }
  return worth;
}

/* The most that the rest of the purchases can gain, on the counters whose homes are cleared. */
HOT i64 purchases_worth(const Multipliers *multipliers, const TowerState *state) {
  const Tower *tower = state->tower;
  i64 worth = 0;
  for (i64 i = 0; i < tower->shops.counter_count; i++) {
    const Counter *counter = &tower->shops.counters[i];
    const i64 *gains = multipliers->purchase_gains + counter->offset;
    if (has_node(state->cleared, counter->home))
      worth += SHORTCUT_VALUE("purchases to come", gains[state->inventory[tower->name_count + i]],
                              gains[0]);
  }
  return worth;
}

#define NO_GAIN (-2 * MAX_WALK_SUM) /* below any real gain */

typedef struct {
  const Tower *tower;
  Budget *budget;
  Passages passages;
  Multipliers multipliers;
  Gems gems;
  Order spine; /* by rising number */
  u64 *on_spine;
  /* These are indexed by rank, and then by node. */
  i64 *gains;      /* the effect of entering it: health, plus the worth of items, less its charge */
  i64 *side_gains; /* the most that the side branches directly below it can give */
  /* These by rank, and then by indirect junction. */
  i64 *charges;
  i64 *surcharges; /* the most by which that exceeds its passage's charge, at this rank or above */
  /* For each set of gems, and then for each final rank: the most that can be gained from the moment
  ** when just the way to those gems is cleared, side branches included. */
  i64 *table;
  /* Working memory. */
  i64 *worths, *costs;
  struct Subtree *subtrees;
} TowerBound;

INTERNAL bool bound_create(const Tower *tower, Budget *budget, TowerBound *bound);

/* Rebuilds the tables with about `max_entries` entries, spending about `work` on tuning the
** multipliers. Returns false if the search must stop, which leaves the bound unusable. */
INTERNAL bool bound_refine(TowerBound *bound, i64 max_entries, i64 work);

/* Returns the charge of a block's exit. `costs` must hold the cost of each node of a passage, and
** the charge of each junction. */
INTERNAL i64 exit_charge(TowerBound *bound, Node exit);

/* A possible final rank, and the correction for the cleared side branches at that rank. */
typedef struct {
  i64 rank, change;
} CandidateRank;

typedef struct {
  const TowerBound *bound;
  CandidateRank *candidates;
  i64 count;
  struct Payment *by_passage, *by_block;
  i64 stamp;
  u64 *in_passages, *on_sides;
  const u64 *cleared; /* by the last parent */
} BoundLookup;

/* A lookup is valid until the bound is refined. */
INTERNAL bool lookup_create(Call *call, const TowerBound *bound, BoundLookup *lookup);

/* Keeps the ranks with which a state may still gain `wanted`. Returns the most that it can gain
** with any other, or NO_GAIN. */
INTERNAL i64 lookup_parent(BoundLookup *lookup, const TowerState *state, i64 wanted);

/* Returns the most that a child of that state, which has cleared more nodes, can gain with one of
** those ranks. */
INTERNAL i64 lookup_child(BoundLookup *lookup, const TowerState *state);

#endif
