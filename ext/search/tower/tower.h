/*
** A level as the beam search sees it: a graph whose nodes are tiles, each with the traits that the
** pruning rules rest on. It is called a tower after the game Magic Tower, but any level with locks,
** tolls or one-way steps becomes one. docs/tower-search.md lists the nine rules.
**
**     rooms.c            contracts a level without tolls to this graph
**     triggers.c         makes a large thing act once, if it lies in several nodes
**     traits.c           classifies the nodes, with dominators.c
**     state.c            a search state, with rules 1 and 4
**     undirected.c       pairs the edges, if there are one-way steps
**     one_way.c          the hero's zone on such a level
**     shortest_paths.c   the ways between the nodes, if there are those or tolls
**     shops.c            the purchases that a play can make
**     purchases.c        which of them are worth making, with rules 7 to 9
**     chains.c           the moves from a state, with rules 2, 3 and 6
**     bound.c            an upper bound on what can still be gained; bound.h lists its parts
**     beam.c             one pass of the beam search; beam_layer.c has rule 5
**     widening.c         repeats the passes with ever wider beams
**     menus.c            repeats that for each choice of the first purchases
**     tower.c            the strategies, one for each model of health
*/
#ifndef DUNGEON_SEARCH_TOWER_TOWER_H
#define DUNGEON_SEARCH_TOWER_TOWER_H

#include "game/step.h"
#include "search/problem.h"

enum {
  TRAIT_GOAL = 1,
  TRAIT_NO_REWARD = 2,  /* it is of no use to the hero, except to get past it */
  TRAIT_DEFERRABLE = 4, /* it has no reward, and putting it off never makes it dearer or locks it */
  TRAIT_SAFE =
      8 /* it takes nothing, and except under a cap its rewards are never worse for coming early */
};

/* How a search treats health. Each of the first two is a relaxation of the next. The last drinks
** every potion that the cap does not waste, which finds good plays quickly but proves nothing. */
typedef enum { HEALTH_IGNORED, HEALTH_UNCAPPED, HEALTH_CAPPED, HEALTH_GREEDY } HealthModel;

#define NO_DISTANCE INT64_MAX

/* A node that has a shop. */
typedef struct {
  Node node;
  const Shop *terms;
  i64 counter;
  i64 stock;                     /* no play buys here once the counter has reached this */
  int32_t next;                  /* the next shop of that counter, or NO_SHOP */
  int32_t original;              /* the first shop with the same terms */
  int32_t first_twin, next_twin; /* the list of rule 9 that it is on, in this model */
} TowerShop;
enum { NO_SHOP = -1 };

enum { MAX_MENU = 3 };

/* What shares one count of purchases: a group of shops, or one shop. */
typedef struct {
  int32_t first_shop; /* or NO_SHOP */
  Node home;          /* the last node that dominates all its shops, or the start */
  i64 limit;          /* the highest count that a play can reach */
  i64 offset;         /* of its figures in a table that has one for each count of each counter */
  bool is_endless;    /* its terms are the same at every count, and no play can empty its stock */
  bool may_improve;   /* in this model, a later purchase may be better than an earlier one */
  i64 menu_length, menu[MAX_MENU]; /* the only offers allowed at the first counts; see menus.c */
} Counter;

HOT bool is_on_menu(const Counter *counter, i64 count, i64 offer) {
  return count >= counter->menu_length || counter->menu[count] == offer;
}

/* In an order, the offers of the shops are numbered as if they were further nodes. */
typedef struct {
  TowerShop *at;
  Counter *counters;
  i64 count, counter_count;
  int32_t *of_nodes; /* the shop of each node, or NO_SHOP; NULL if there is none at all */
  i64 *ceilings;     /* for each item, the amount beyond which more is of no use in this model */
  const Counter *credit; /* the counter of rule 8, or NULL */
  i64 credit_offer;
} Shops;

typedef struct Tower {
  /* The contraction sets these, and marks the goals in `traits`. Every node but the start has a
  ** neighbour with a lower number that is not a goal. */
  Graph graph;
  const Tile **tiles; /* of each node; its hp is in the graph instead */
  u8 *traits;
  i64 name_count;
  const i64 *start_inventory, *max_inventory; /* the second is the most of each item */
  bool defence_can_hurt;
  Shops shops;
  const Node *triggers; /* of each node, or NO_NODE; NULL if none has one */
  /* With tolls, ground makes no nodes. Otherwise this is NULL. */
  const i64 *tolls; /* of each node, when it is entered again */
  /* With tolls or one-way steps, each edge has a length, and another for the way back: the tolls
  ** between its ends, or NO_DISTANCE if it cannot be taken that way. */
  i64 *lengths, *back_lengths;
  bool is_one_way; /* the two lengths of some edge differ, goals aside */

  HealthModel model;
  Node *dominators; /* the immediate dominator of each node, which has a lower number */
  bool *is_spent;   /* for each item: some node takes it */
  bool *is_useful;  /* some node takes it, needs it, or is fought with it */
  u64 *rewards;     /* the set of nodes that have a reward */
  u64 *junctions;   /* the nodes that have a reward, or dominate one that has */
  u64 *bargains;    /* the nodes that take nothing, and at best do no harm */
  u64 *main_ways;   /* the goals, the gems, the shops, and the nodes that dominate one */
  u64 *milestones;  /* a set of nodes of which every move clears at least one */
  i64 *best_values; /* the best effect on health that each node can have */
  i64 *entry_costs, *goal_distances; /* with tolls; see state.h */
  i64 healing; /* the sum of all potions, and of all healing that can be bought */
  i64 words;   /* the number of words in a set of nodes */
} Tower;

/* Rooms of ground and pickups, and every other cell by itself. The game must have no tolls. */
INTERNAL const Contraction *room_graph(void);

/* The strategies: a beam search in each model of health. They return false only on a fault. */
INTERNAL bool beam_without_health(Problem *problem, Budget *budget);
INTERNAL bool beam_without_cap(Problem *problem, Budget *budget);
INTERNAL bool beam_greedily(Problem *problem, Budget *budget);
INTERNAL bool beam_exactly(Problem *problem, Budget *budget);

/* Finds an order that gets through the locks to a goal, whatever it does to health. It is empty if
** there is none, or if the budget runs out. Returns false only on a fault. */
INTERNAL bool find_unlocking_order(Problem *problem, Budget *budget, Order *order);

/* A contraction begins a tower with the hero's inventory, adds its graph, and then prepares the
** problem for the strategies. */
INTERNAL bool begin_tower(Call *call, const Game *game, Tower *tower);
INTERNAL bool prepare_tower(Problem *problem, Budget *budget, Tower *tower);

/* Gives a tower that has been begun its graph, tiles and goals. The caller sets the first three
** fields of the map. Returns false if the search must stop. */
INTERNAL bool contract_rooms(const Game *game, GameGraph *map, Budget *budget, Tower *tower);

/* triggers.c. Comes first after a contraction, and extends the map's `cells`. */
INTERNAL bool add_triggers(Call *call, const Game *game, GameGraph *map, Tower *tower);

/* undirected.c */

/* Adds the missing direction of each edge, and gives all of them lengths. Returns false if the
** search must stop. */
INTERNAL bool make_undirected(Budget *budget, Tower *tower);

/* traps.c */

/* Adds to a set the queued nodes, and all that they lead to by edges with one of these `lengths`.
** It keeps to the nodes of `within`, unless that is NULL. Returns the work. */
INTERNAL i64 flood_nodes(const Graph *graph, const i64 *lengths, const u64 *within, Order *queue,
                         u64 *set);
/* Returns the set of nodes from which a path leads to a goal, or NULL on a fault. */
INTERNAL u64 *find_ways_to_goals(Call *call, const Tower *tower, Order *by_distance);
INTERNAL bool bar_traps(Call *call, const Tower *tower);

/* shops.c */

/* Finds the shops among the nodes. `cells` has a cell of each node. */
INTERNAL bool list_shops(Call *call, const Game *game, const Cell *cells, Tower *tower);
/* Lowers the stocks and `max_inventory` to what the hero can afford, and sets `graph.purchases`.
** Returns false if the search must stop. */
INTERNAL bool limit_purchases(Budget *budget, Tower *tower);

/* purchases.c. Prepares rules 7 to 9, after the tower's model has been set. */
INTERNAL bool classify_purchases(Call *call, Tower *tower);

INTERNAL bool find_dominators(Call *call, Tower *tower);
/* Returns the last node that is or dominates both. */
INTERNAL Node common_dominator(Call *call, const Tower *tower, Node a, Node b);
/* tower_analyse() fills in the other fields, once. tower_set_model() sets the traits for a
** model. */
INTERNAL bool tower_analyse(Call *call, Tower *tower);
INTERNAL bool tower_set_model(Call *call, Tower *tower, HealthModel model);

/* Whether more defence, within what the level offers, could make a fight more costly. */
INTERNAL bool defence_hurts_in(const Monster *monster, const i64 *start, const i64 *largest);

/* The least damage of a fight, and the best effect of a node on health, for a hero with at most
** these stats. Both are monotonic in the stats. A monster that cannot be hurt counts as one that
** just can. */
INTERNAL i64 min_damage(const Tower *tower, const Monster *monster, const i64 *stats);
INTERNAL i64 max_value(const Tower *tower, Node node, const i64 *stats);

/* Returns the node that does what a cell's first entry does. */
HOT Node acting_node(const Tower *tower, Node node) {
  return tower->triggers && tower->triggers[node] != NO_NODE ? tower->triggers[node] : node;
}

HOT bool has_trait(const Tower *tower, Node node, int trait) { return tower->traits[node] & trait; }

static inline bool counts_tolls(const Tower *tower) {
  return tower->tolls && tower->model != HEALTH_IGNORED;
}

/* Whether it matters on which node the hero stands. */
static inline bool has_position(const Tower *tower) {
  return counts_tolls(tower) || tower->is_one_way;
}

/* Whether only the zone of that node matters: see one_way.c. */
static inline bool has_zones(const Tower *tower) {
  return tower->is_one_way && !counts_tolls(tower);
}

HOT bool is_passable(const Tower *tower, i64 edge) {
  return !tower->is_one_way || tower->lengths[edge] != NO_DISTANCE;
}

HOT bool is_passable_backwards(const Tower *tower, i64 edge) {
  return !tower->is_one_way || tower->back_lengths[edge] != NO_DISTANCE;
}

/* Returns the shop that a node of the graph has, or NULL. */
HOT const TowerShop *shop_at(const Tower *tower, Node node) {
  const Shops *shops = &tower->shops;
  return shops->of_nodes && shops->of_nodes[node] != NO_SHOP ? &shops->at[shops->of_nodes[node]]
                                                             : NULL;
}

static inline Node purchase_node(const Tower *tower, Node shop, i64 offer) {
  return (Node)(tower->graph.count + (i64)MAX_OFFERS * tower->shops.of_nodes[shop] + offer);
}

HOT const TowerShop *seller_of(const Tower *tower, Node purchase) {
  return &tower->shops.at[(purchase - tower->graph.count) / MAX_OFFERS];
}

HOT i64 offer_of(const Tower *tower, Node purchase) {
  return (purchase - tower->graph.count) % MAX_OFFERS;
}

static inline Cell stop_of_purchase(const Problem *problem, Node purchase) {
  return purchase_stop(problem->map.cells[seller_of(problem->tower, purchase)->node],
                       (Direction)(BUY_A + offer_of(problem->tower, purchase)));
}

/* Returns the node on which the hero stands for a node or a purchase. */
HOT Node site_of(const Tower *tower, Node node) {
  return is_purchase(&tower->graph, node) ? seller_of(tower, node)->node : node;
}

/* This one takes a purchase too. */
HOT bool is_goal_node(const Tower *tower, Node node) {
  return !is_purchase(&tower->graph, node) && has_trait(tower, node, TRAIT_GOAL);
}

/* The size of an inventory, with its counts of purchases. */
HOT i64 inventory_slots(const Tower *tower) {
  return tower->name_count + tower->shops.counter_count;
}

HOT i64 count_at(const Tower *tower, const TowerShop *shop, const i64 *inventory) {
  return inventory[tower->name_count + shop->counter];
}

/* Returns what a purchase is now, or NULL if it is sold out or the hero cannot pay for it. */
HOT const Tile *affordable_purchase(const Tower *tower, Node purchase, const i64 *inventory) {
  const TowerShop *shop = seller_of(tower, purchase);
  const Tile *tile =
      purchase_of(shop->terms, offer_of(tower, purchase), count_at(tower, shop, inventory));
  return tile && tile_admits(tile, inventory) ? tile : NULL;
}

HOT i64 purchase_value(const Tower *tower, const Tile *purchase) {
  return tower->model == HEALTH_IGNORED ? 0 : purchase->hp;
}

/* Applies a purchase that the hero can afford to an inventory, and returns its tile. */
HOT const Tile *trade_purchase(const Tower *tower, Node purchase, i64 *inventory) {
  const TowerShop *shop = seller_of(tower, purchase);
  const Tile *tile = purchase_of(shop->terms, offer_of(tower, purchase),
                                 inventory[tower->name_count + shop->counter]++);
  tile_trade(tile, inventory);
  return tile;
}

HOT i64 healing_of(const Tower *tower, Node node) {
  return has_trait(tower, node, TRAIT_GOAL) ? 0 : greatest(0, tower->graph.values[node]);
}

/* Returns a node's effect on health. The node must admit the hero. */
HOT i64 node_value(const Tower *tower, Node node, const i64 *inventory) {
  if (tower->model == HEALTH_IGNORED) return 0;
  return tower->graph.values[node] - fight_damage(&tower->tiles[node]->monster, inventory);
}

/* Sets of nodes. */
HOT bool has_node(const u64 *set, Node node) { return set[node >> 6] >> (node & 63) & 1; }
HOT void put_node(u64 *set, Node node) { set[node >> 6] |= 1ULL << (node & 63); }
HOT void drop_node(u64 *set, Node node) { set[node >> 6] &= ~(1ULL << (node & 63)); }

/* The set must not be empty. */
HOT Node first_node(const u64 *set) {
  i64 word = 0;
  while (set[word] == 0) word++;
  return (Node)(64 * word + lowest_bit(set[word]));
}

/* Removes and returns the first node of `bits`, which is word number `word` of a set. */
HOT Node take_node(u64 *bits, i64 word) {
  Node node = (Node)(64 * word + lowest_bit(*bits));
  *bits &= *bits - 1;
  return node;
}

#endif
