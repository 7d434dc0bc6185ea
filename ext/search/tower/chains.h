/* The moves of the search. A chain leads through patient nodes to the first that is not. */
#ifndef DUNGEON_SEARCH_TOWER_CHAINS_H
#define DUNGEON_SEARCH_TOWER_CHAINS_H

#include "search/tower/tolls.h"

/* The last node of a chain, or of the beginning of one. */
typedef struct {
  Node node;
  int32_t before;     /* the link, or -1 */
  int32_t last_trade; /* the last link before it that changes what he holds, or -1 */
  i64 toll;           /* on the way to it */
  i64 hp;             /* after it */
  bool is_optimal;    /* see rule 3 */
} ChainLink;

typedef struct {
  /* The caller sets these before each use. */
  i64 alive_at;
  i64 most_paths; /* that are followed through one node */
  /* The results. */
  int32_t *ends; /* the last link of each chain */
  i64 count;
  bool is_partial; /* there were more ways */
  i64 gap;         /* the least health that a chain lacked, or INT64_MAX */

  const TowerState *from;
  ChainLink *links;
  Heap heap;
  i64 link_count, link_capacity;
  TollPaths paths;
  i64 *inventory;
  struct NodeMark *marks;
  i64 listing, stamp; /* count up, so that marks need no clearing */
} Chains;

INTERNAL bool chains_create(Call *call, const Tower *tower, Chains *chains);

/* The same climber gets the same list. False means stop: see budget_spend(). */
INTERNAL bool chains_list(Chains *chains, const TowerState *from);

/* Moves a copy of that climber along the chain that ends at a link. Unless that is on a goal, he
** then takes what is free. */
INTERNAL void chains_follow(const Chains *chains, int32_t end, TowerState *state);

#endif
