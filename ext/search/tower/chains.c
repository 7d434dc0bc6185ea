/*
** Lists the moves from one state, by three more pruning rules.
**
** Rule 2: deferrable nodes are entered only in a chain. Take the next node of a play that is not
** deferrable. The deferrable nodes before it that it does not need can be put off, since fights
** only get cheaper and keys are as good later. What remains is a chain in which each node is opened
** by the one before it and by no other. A node that `needs` what another `takes` is not deferrable.
**
** Rule 3: a chain that pays for itself is forced, if it is the only way to its end, each of its
** fights is as cheap as it will ever be, and the hero has no less of anything after it. A play that
** takes its end pays for the whole chain, so until then the hero is better off for having taken it,
** and from then on no worse. With tolls, it must also be free to go to and to come back from.
**
** Rule 6: under a cap, harm makes room for a potion. Putting off harm until after a potion that the
** cap does not waste changes nothing, so rule 2 fails only just before a potion that would spill.
** There a chain may stop short, and any single step is a move.
**
** With one-way steps, a node opens
** another only if a step leads there, and only cleared nodes that the hero can get to open any. A
** chain may also end on a *way back*: a node that leads to a cleared one that he could not get to.
** A forced chain must be a round trip. And since a potion that spills may lie beyond a point of no
** return, any single step is a move as long as one could.
**
** For all three rules, a purchase is a node that is not deferrable, and that its shop opens.
**
** Chains are listed with the least harm first. Where harm is dense there are very many, so only the
** first few through each node are followed. With one, this is Dijkstra's algorithm.
*/
#include "search/tower/chains.h"

#define MAX_CHAIN_LINKS 2000000

typedef struct NodeMark {
  i64 listing, paths; /* the listing that last passed it, and with how many chains */
  i64 stamp;          /* when it was last on the current chain */
} NodeMark;

bool chains_create(Call *call, const Tower *tower, Chains *chains) {
  *chains = (Chains){.inventory = arena_alloc(call, inventory_slots(tower), sizeof(i64)),
                     .marks = arena_zeroed(call, tower->graph.count, sizeof(NodeMark))};
  return chains->inventory && chains->marks &&
         (!tower->lengths || shortest_paths_create(call, tower, &chains->paths));
}

static bool reserve_link(Chains *chains) {
  Call *call = chains->from->budget->call;
  i64 count = chains->link_count + 1;
  if (count <= chains->link_capacity) return true;
  chains->links = arena_grow(call, chains->links, &chains->link_capacity, count, sizeof(ChainLink));
  chains->heap.items =
      arena_resize(call, chains->heap.items, chains->link_capacity, sizeof(HeapItem));
  chains->ends = arena_resize(call, chains->ends, 2 * chains->link_capacity, sizeof(int32_t));
  return !call->fault;
}

/* Checks the conditions of rule 3 on one step of a chain. */
static bool is_optimal_step(const Chains *chains, const ChainLink *last, Node node, i64 toll,
                            i64 value) {
  const Tower *tower = chains->from->tower;
  if (counts_tolls(tower) && (toll > 0 || tower->is_one_way || tower->tolls[node] > 0 ||
                              tower->tolls[*chains->from->position] > 0))
    return false;
  return last->is_optimal && tower->dominators[node] == last->node &&
         value == tower->best_values[node];
}

/* Adds a link whose `hp` is still the health before it, unless the hero cannot survive it. More
** health at the start would change the search once it saves a purchase on credit, so that is a gap
** too. */
HOT bool push_link(Chains *chains, ChainLink link, i64 value) {
  link.lack = greatest(0, chains->alive_at - (link.hp - link.toll + least(0, value)));
  if (link.lack > chains->credit.left) {
    chains->gap = least(chains->gap, link.lack - chains->credit.left);
    return true;
  }
  if (link.lack > 0) chains->gap = least(chains->gap, (link.lack - 1) % chains->credit.step + 1);
  if (chains->link_count >= fixed_limit(chains->from->budget->effort, MAX_CHAIN_LINKS)) {
    chains->is_partial = true;
    return true;
  }
  if (!reserve_link(chains)) return false;
  link.hp = health_after(link.hp - link.toll, value, chains->from->max_hp);
  link.is_optimal &= link.lack == 0;
  chains->links[chains->link_count] = link;
  heap_push(&chains->heap, (HeapItem){-link.hp, (int32_t)chains->link_count++, 0});
  return true;
}

/* `chains->inventory` is the inventory before the node. */
static bool add_link(Chains *chains, int32_t before, Node node, bool can_return) {
  const Tower *tower = chains->from->tower;
  budget_spend(chains->from->budget,
               tile_size(tower->tiles[node]) / 2 + least(chains->link_count / 4096, 24));
  if (!tile_admits(tower->tiles[node], chains->inventory)) return true;
  ChainLink last =
      before < 0
          ? (ChainLink){.node = tower->dominators[node], .hp = chains->from->hp, .is_optimal = true}
          : chains->links[before];
  i64 toll = counts_tolls(tower) ? chains->paths.distances[node] : 0;
  i64 value = node_value(tower, node, chains->inventory);
  int32_t last_trade = before < 0                               ? -1
                       : tile_size(tower->tiles[last.node]) > 0 ? before
                                                                : last.last_trade;
  bool is_optimal = can_return && is_optimal_step(chains, &last, node, toll, value);
  return push_link(chains, (ChainLink){node, before, last_trade, toll, last.hp, 0, is_optimal},
                   value);
}

/* Computes the inventory after a chain. */
static bool inventory_after(Chains *chains, int32_t link) {
  const Tower *tower = chains->from->tower;
  i64 work = tower->name_count / 4;
  memcpy(chains->inventory, chains->from->inventory, (size_t)tower->name_count * sizeof(i64));
  for (; link >= 0; link = chains->links[link].last_trade) {
    tile_trade(tower->tiles[chains->links[link].node], chains->inventory);
    work += 2 + tile_size(tower->tiles[chains->links[link].node]);
  }
  return budget_spend(chains->from->budget, work);
}

/* With one chain through each node, no chain can meet itself, so only the last step needs a
** stamp. */
static bool stamp_chain(Chains *chains, int32_t link) {
  i64 count = 0;
  for (chains->stamp++; link >= 0 && (chains->max_paths > 1 || count < 2);
       link = chains->links[link].before, count++)
    chains->marks[chains->links[link].node].stamp = chains->stamp;
  return budget_spend(chains->from->budget, count * least(2 + count / 32, 6));
}

/* Whether the hero can get to an open or cleared node over cleared ones. */
static bool is_in_reach(const Chains *chains, Node node) {
  return !chains->from->tower->is_one_way || chains->paths.distances[node] != NO_DISTANCE;
}

/* Whether only the last node of a chain opens the node at the end of its edge. */
static bool is_opened_only_by(const Chains *chains, Node last, i64 edge) {
  const TowerState *from = chains->from;
  const Graph *graph = &from->tower->graph;
  const Node node = graph->edges[edge];
  if (!is_passable(from->tower, edge) || has_node(from->cleared, node) ||
      SHORTCUT("chains from the last opener",
               has_node(from->open, node) && is_in_reach(chains, node)) ||
      chains->marks[node].stamp == chains->stamp)
    return false;
  budget_spend(from->budget, 4 + degree_of(graph, node));
  for (i64 back = graph->first_edges[node]; back < graph->first_edges[node + 1]; back++)
    if (SHORTCUT("chordless chains", graph->edges[back] != last &&
                                         chains->marks[graph->edges[back]].stamp == chains->stamp &&
                                         is_passable_backwards(from->tower, back)))
      return false;
  return true;
}

/* A chain that draws on credit has less left than `chains->inventory` says, so what a node `needs`
** may not be there. */
static bool is_free_after(const Chains *chains, int32_t link, Node node) {
  const TowerState *from = chains->from;
  return is_free_for(from, node, chains->inventory) &&
         (chains->links[link].lack == 0 || from->tower->tiles[node]->needs.count == 0);
}

/* A chain that opens a free reward ends there, since rule 1 takes that anyway. */
static bool extend_chain(Chains *chains, int32_t link) {
  const Tower *tower = chains->from->tower;
  Node last = chains->links[link].node;
  if (!inventory_after(chains, link) || !stamp_chain(chains, link)) return false;
  const Node *ends = tower->graph.edges;
  const int32_t *firsts = tower->graph.first_edges;
  for (i64 edge = firsts[last]; edge < firsts[last + 1]; edge++)
    if (!has_trait(tower, ends[edge], TRAIT_NO_REWARD) && is_passable_backwards(tower, edge) &&
        SHORTCUT("free ends", is_free_after(chains, link, ends[edge])) &&
        is_opened_only_by(chains, last, edge))
      return add_link(chains, link, ends[edge], true);
  for (i64 edge = firsts[last]; edge < firsts[last + 1]; edge++)
    if (is_opened_only_by(chains, last, edge) &&
        !add_link(chains, link, ends[edge], is_passable_backwards(tower, edge)))
      return false;
  return true;
}

/* Applies rule 3. */
static bool is_forced(Chains *chains, int32_t end) {
  const TowerState *from = chains->from;
  const ChainLink *link = &chains->links[end];
  if (!link->is_optimal || link->hp < from->hp || !is_safe_for(from, link->node)) return false;
  inventory_after(chains, end);
  for (i64 name = 0; name < from->tower->name_count; name++)
    if (chains->inventory[name] < from->inventory[name]) return false;
  return true;
}

static bool admit_path(Chains *chains, Node node) {
  NodeMark *mark = &chains->marks[node];
  mark->paths = mark->listing == chains->listing ? mark->paths + 1 : 1;
  mark->listing = chains->listing;
  bool is_one_too_many = SHORTCUT("few chains through a node", mark->paths > chains->max_paths);
  chains->is_partial |= is_one_too_many;
  return !is_one_too_many;
}

static bool begin_chains(Chains *chains, const TowerState *from) {
  chains->from = from;
  chains->credit = credit_of(from);
  chains->count = chains->link_count = chains->heap.count = 0;
  chains->is_partial = false;
  chains->gap = INT64_MAX;
  chains->listing++;
  if (!inventory_after(chains, -1) ||
      (has_position(from->tower) && !shortest_paths_from(&chains->paths, from, NO_NODE)))
    return false;
  if (has_zones(from->tower)) state_find_zone(from);
  for (i64 word = 0; word < from->tower->words; word++) {
    for (u64 bits = from->open[word]; bits;) {
      Node node = take_node(&bits, word);
      if ((is_in_reach(chains, node) &&
           !add_link(chains, -1, node, !has_zones(from->tower) || is_round_trip(from, node))) ||
          !budget_spend(from->budget, 4))
        return false;
    }
  }
  return true;
}

static bool add_purchases(Chains *chains, const TowerShop *shop) {
  const TowerState *from = chains->from;
  const Tower *tower = from->tower;
  const i64 toll = counts_tolls(tower) ? chains->paths.distances[shop->node] : 0;
  for (i64 offer = 0; offer < shop->terms->offer_count; offer++) {
    const Node node = purchase_node(tower, shop->node, offer);
    const Tile *tile = affordable_purchase(tower, node, from->inventory);
    if (!tile ||
        !is_on_menu(&tower->shops.counters[shop->counter], count_at(tower, shop, from->inventory),
                    offer) ||
        is_credit(tower, chains->credit, node) ||
        SHORTCUT("useless purchases", is_useless_purchase(from, node, tile, toll)))
      continue;
    if (!push_link(chains, (ChainLink){node, -1, -1, toll, from->hp, 0, false},
                   purchase_value(tower, tile)))
      return false;
  }
  return budget_spend(from->budget, 8 + 2 * tile_size(&shop->terms->most));
}

static bool add_purchases_of_twins(Chains *chains, const TowerShop *first) {
  const TowerState *from = chains->from;
  const TowerShop *cheapest = cheapest_twin(from, first);
  for (int32_t i = first->first_twin; i != NO_SHOP; i = from->tower->shops.at[i].next_twin) {
    const TowerShop *shop = &from->tower->shops.at[i];
    if ((shop == cheapest || !is_at_hand(from, shop)) && has_node(from->cleared, shop->node) &&
        is_in_reach(chains, shop->node) && !add_purchases(chains, shop))
      return false;
  }
  return true;
}

/* Each purchase is the end of its own chain. */
static bool list_purchases(Chains *chains) {
  const Shops *shops = &chains->from->tower->shops;
  const i64 first = chains->link_count;
  for (i64 i = 0; i < shops->count; i++)
    if (shops->at[i].first_twin == i && !add_purchases_of_twins(chains, &shops->at[i]))
      return false;
  for (i64 link = first; link < chains->link_count; link++)
    chains->ends[chains->count++] = (int32_t)link;
  return budget_spend(chains->from->budget, shops->count);
}

static bool would_spill(const TowerState *from, i64 hp, Node node) {
  return hp + healing_of(from->tower, node) > from->max_hp;
}

static bool has_potion_that_spills(const TowerState *from) {
  const Shops *shops = &from->tower->shops;
  for (i64 i = 0; i < shops->count; i++)
    if (has_node(from->cleared, shops->at[i].node) &&
        from->hp + shops->at[i].terms->most.hp > from->max_hp)
      return true;
  for (i64 word = 0; from->hp + from->healing_left > from->max_hp && word < from->tower->words;
       word++)
    for (u64 bits = from->open[word]; bits;)
      if (would_spill(from, from->hp, take_node(&bits, word)) || from->tower->is_one_way)
        return true;
  return false;
}

static bool is_way_back(const Chains *chains, Node node) {
  const Tower *tower = chains->from->tower;
  for (i64 edge = tower->graph.first_edges[node];
       tower->is_one_way && edge < tower->graph.first_edges[node + 1]; edge++)
    if (is_passable(tower, edge) && has_node(chains->from->cleared, tower->graph.edges[edge]) &&
        !is_in_reach(chains, tower->graph.edges[edge]))
      return true;
  return false;
}

/* Lists a link as the end of a chain, where rule 2 or rule 6 says so. */
static void add_ends(Chains *chains, int32_t link, bool makes_room) {
  const ChainLink *end = &chains->links[link];
  if (!has_trait(chains->from->tower, end->node, TRAIT_DEFERRABLE) ||
      (makes_room && end->before < 0) || is_way_back(chains, end->node))
    chains->ends[chains->count++] = link;
  if (end->before >= 0 && would_spill(chains->from, chains->links[end->before].hp, end->node))
    chains->ends[chains->count++] = end->before;
}

bool chains_list(Chains *chains, const TowerState *from) {
  if (!begin_chains(chains, from)) return false;
  bool makes_room =
      from->max_hp != NO_CAP && !SHORTCUT("no potion spills", !has_potion_that_spills(from));
  while (chains->heap.count > 0) {
    if (!budget_spend(from->budget, heap_work(&chains->heap))) return false;
    int32_t link = heap_pop(&chains->heap).node;
    Node node = chains->links[link].node;
    if (!admit_path(chains, node)) continue;
    add_ends(chains, link, makes_room);
    bool goes_on = has_trait(from->tower, node, TRAIT_DEFERRABLE);
    if (goes_on && !extend_chain(chains, link)) return false;
    if (goes_on || !SHORTCUT("forced chains", is_forced(chains, link))) continue;
    chains->ends[0] = link;
    chains->count = 1;
    return true;
  }
  return list_purchases(chains);
}

bool chains_follow(const Chains *chains, int32_t end, TowerState *state) {
  const ChainLink *last = &chains->links[end];
  const bool wins = is_goal_node(state->tower, last->node);
  i64 count = 0;
  for (int32_t link = end; link >= 0; link = chains->links[link].before)
    state->queue[count++] = chains->links[link].node;
  state->hp -= last->toll;
  if (last->lack > 0 && !draw_on_credit(state, last->lack)) return false;
  while (count-- > 0) {
    if (last->lack > 0 && !state_allows(state, state->queue[count])) return false;
    if (count == 0 && wins && chains->credit.left > 0)
      use_up_credit(state, last->node, chains->inventory);
    state_enter(state, state->queue[count]);
  }
  if (!wins) state_take_free(state);
  return true;
}
