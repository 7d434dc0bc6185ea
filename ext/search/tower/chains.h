/* The moves of the search. A chain leads through deferrable nodes to the first that is not
** deferrable. A purchase is a chain of one link. */
#ifndef DUNGEON_SEARCH_TOWER_CHAINS_H
#define DUNGEON_SEARCH_TOWER_CHAINS_H

#include "search/tower/state.h"

/* The last node of a chain, or of a prefix of one. */
typedef struct {
  Node node;
  int32_t before;     /* the previous link, or -1 */
  int32_t last_trade; /* the last earlier link that changes the inventory, or -1 */
  i64 toll;           /* the tolls on the way to it */
  i64 hp;             /* the health after it */
  i64 lack;           /* the health that has to be bought on credit first: see purchases.c */
  bool is_optimal;    /* the chain is the only way here, and will never be cheaper */
} ChainLink;

typedef struct {
  /* The caller sets these before each use. */
  i64 alive_at;
  i64 max_paths; /* the most chains that are followed through one node */
  /* The results. */
  int32_t *ends; /* the last link of each chain */
  i64 count;
  bool is_partial; /* some chains were left out */
  i64 gap;         /* the least health that a chain lacked, or INT64_MAX */

  const TowerState *from;
  Credit credit;
  ChainLink *links;
  Heap heap;
  i64 link_count, link_capacity;
  ShortestPaths paths;
  i64 *inventory;
  struct NodeMark *marks;
  i64 listing, stamp; /* these count up, so that the marks need no clearing */
} Chains;

INTERNAL bool chains_create(Call *call, const Tower *tower, Chains *chains);

/* Lists the chains from a state, always in the same order. Returns false if the search must
** stop. */
INTERNAL bool chains_list(Chains *chains, const TowerState *from);

/* Moves a copy of that state along the chain that ends at a link. Unless that is a goal, it then
** applies rule 1. Returns false if the hero cannot pay both for credit and for the chain. */
INTERNAL bool chains_follow(const Chains *chains, int32_t end, TowerState *state);

#endif
