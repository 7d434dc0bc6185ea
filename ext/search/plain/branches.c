/*
** A tree is put together from its leaves towards the start, as in Hougardy, Silvanus and Vygen's
** "Dijkstra meets Steiner". A branch joins some stops to a node. It grows by one node, or two
** branches at one node unite. Unlike a Steiner tree it has several costs: for each stop, the harm
** that it adds to the tree of the stops so far.
**
** Why it is exact. Every tree is built by these two steps. A branch is dropped if another, with
** the same stops and node, costs no more on any count, since that can take its place. It is also
** dropped if one of its costs, with the least tree for the other stops, is past the allowance.
** Branches that overlap count a node twice, which only makes a tree look worse than it is.
*/
#include "search/plain/branches.h"
#include "base/heap.h"

#define MOST_BRANCH_BYTES 128000000LL
enum { NO_BRANCH = -1 };

typedef struct {
  Node node;
  Terminals stops;
  int32_t parts[2]; /* what it was made of: none, one that grew, or two that united */
  int32_t next;     /* the one settled at this node before it */
  i64 costs[];      /* without the node's own harm */
} Branch;

typedef struct {
  const Probe *probe;
  const Steiner *steiner;
  const Itinerary *itinerary;
  Finding *finding;
  u8 *bytes;
  i64 branch_bytes, count, capacity;
  int32_t *settled; /* the last branch at each node */
  Heap queue;       /* by the least harm of a whole tree with the branch in it */
  i64 queue_capacity;
} Branches;

static Branch *branch_at(const Branches *branches, i64 number) {
  return (Branch *)(branches->bytes + number * branches->branch_bytes);
}

/* Room for so many more branches. It moves those that there are. */
static bool reserve_branches(Branches *branches, i64 more) {
  Budget *budget = branches->probe->budget;
  i64 count = branches->count + more;
  i64 bytes = count * (branches->branch_bytes + (i64)sizeof(HeapItem));
  if (!budget_holds(budget, bytes, MOST_BRANCH_BYTES)) return false;
  branches->bytes =
      arena_grow(budget->call, branches->bytes, &branches->capacity, count, branches->branch_bytes);
  branches->queue.items = arena_grow(budget->call, branches->queue.items, &branches->queue_capacity,
                                     count, sizeof(HeapItem));
  return !budget->call->fault && budget_spend(budget, 8 * more + heap_work(&branches->queue));
}

/* If the budget runs out here, the next reserve_branches() stops the search. */
static bool is_outdone(const Branches *branches, const Branch *branch) {
  for (int32_t at = branches->settled[branch->node]; at != NO_BRANCH;
       at = branch_at(branches, at)->next) {
    const Branch *rival = branch_at(branches, at);
    bool outdoes = rival->stops == branch->stops;
    for (int i = 0; outdoes && i < branches->itinerary->count; i++)
      outdoes = rival->costs[i] <= branch->costs[i];
    budget_spend(branches->probe->budget, 2);
    if (outdoes) return true;
  }
  return false;
}

/* Queues the branch that has been made behind the last, unless it is dropped. */
static void offer_branch(Branches *branches, const Branch *branch) {
  const Itinerary *itinerary = branches->itinerary;
  const Steiner *steiner = branches->steiner;
  i64 harm = 0;
  i64 shortfall = 0;
  for (int i = 0; i < itinerary->count; i++) {
    if (!(branch->stops & itinerary->so_far[i])) continue;
    Terminals others = (itinerary->so_far[i] & ~branch->stops) | start_terminal(steiner);
    harm = branch->costs[i] + tree_harm(steiner->graph, branch->node) +
           steiner_harm(steiner, others, branch->node);
    harm = least(harm, MAX_WALK_SUM + 1);
    shortfall = greatest(shortfall, shortfall_of(branches->probe, itinerary->allowances[i] - harm,
                                                 i == itinerary->count - 1));
  }
  if (harm > MAX_WALK_SUM) return; /* more than all nodes have, so it overlaps */
  if (shortfall > 0) note_shortfall(branches->finding, shortfall);
  if (shortfall == 0 && !is_outdone(branches, branch))
    heap_push(&branches->queue, (HeapItem){.key = harm, .from = (int32_t)branches->count++});
}

static void grow_branch(Branches *branches, int32_t number, Node node) {
  const Branch *old = branch_at(branches, number);
  Branch *branch = branch_at(branches, branches->count);
  *branch = (Branch){.node = node, .stops = old->stops, .parts = {number, NO_BRANCH}};
  i64 harm = tree_harm(branches->probe->graph, old->node);
  for (int i = 0; i < branches->itinerary->count; i++)
    branch->costs[i] = old->stops & branches->itinerary->so_far[i] ? old->costs[i] + harm : 0;
  offer_branch(branches, branch);
}

static void unite_branches(Branches *branches, int32_t first, int32_t second) {
  const Branch *a = branch_at(branches, first);
  const Branch *b = branch_at(branches, second);
  Branch *branch = branch_at(branches, branches->count);
  *branch = (Branch){.node = a->node, .stops = a->stops | b->stops, .parts = {first, second}};
  for (int i = 0; i < branches->itinerary->count; i++) branch->costs[i] = a->costs[i] + b->costs[i];
  offer_branch(branches, branch);
}

static bool settle_branch(Branches *branches, int32_t number) {
  const Graph *graph = branches->probe->graph;
  Node node = branch_at(branches, number)->node;
  Terminals stops = branch_at(branches, number)->stops;
  for (int32_t at = branches->settled[node]; at != NO_BRANCH; at = branch_at(branches, at)->next) {
    if (branch_at(branches, at)->stops & stops) continue;
    if (!reserve_branches(branches, 1)) return false;
    unite_branches(branches, number, at);
  }
  branch_at(branches, number)->next = branches->settled[node];
  branches->settled[node] = number;
  if (!reserve_branches(branches, degree_of(graph, node))) return false;
  for (Neighbours next = neighbours_of(graph, node); next.at < next.end; next.at++)
    if (*next.at != graph->goal) grow_branch(branches, number, *next.at);
  return true;
}

/* Goes from the start to each stop in turn, and lists the nodes that are new. */
static void list_tree(Branches *branches, int32_t root, Order *order) {
  enum { LISTED = -2 };
  order->count = 0;
  for (int i = 0; i < branches->itinerary->count; i++) {
    Terminals stop = 1U << branches->itinerary->stops[i];
    for (int32_t at = root; at != NO_BRANCH;) {
      const Branch *branch = branch_at(branches, at);
      if (branches->settled[branch->node] != LISTED) order->nodes[order->count++] = branch->node;
      branches->settled[branch->node] = LISTED;
      int32_t second = branch->parts[1];
      at = second != NO_BRANCH && branch_at(branches, second)->stops & stop ? second
                                                                            : branch->parts[0];
    }
  }
}

static bool plant_leaves(Branches *branches) {
  const Itinerary *itinerary = branches->itinerary;
  if (!branches->settled || !reserve_branches(branches, itinerary->count)) return false;
  for (Node node = 0; node < branches->probe->graph->count; node++)
    branches->settled[node] = NO_BRANCH;
  for (int i = 0; i < itinerary->count; i++) {
    Branch *leaf = branch_at(branches, i);
    memset(leaf, 0, (size_t)branches->branch_bytes);
    *leaf = (Branch){.node = branches->steiner->terminals[itinerary->stops[i]],
                     .stops = 1U << itinerary->stops[i],
                     .parts = {NO_BRANCH, NO_BRANCH}};
    heap_push(&branches->queue, (HeapItem){.from = (int32_t)branches->count++});
  }
  return budget_spend(branches->probe->budget, branches->probe->graph->count / 4);
}

static bool grow_tree(Branches *branches) {
  Terminals all = branches->itinerary->so_far[branches->itinerary->count - 1];
  while (branches->queue.count > 0) {
    int32_t number = heap_pop(&branches->queue).from;
    const Branch *branch = branch_at(branches, number);
    if (branch->stops == all && branch->node == START_NODE) {
      branches->finding->verdict = WINS;
      list_tree(branches, number, &branches->finding->order);
      return true;
    }
    if (!is_outdone(branches, branch) && !settle_branch(branches, number)) return false;
  }
  return true;
}

bool find_tree(const Probe *probe, const Steiner *steiner, const Itinerary *itinerary,
               Finding *finding) {
  Call *call = probe->budget->call;
  const void *mark = arena_mark(call);
  Branches branches = {.probe = probe,
                       .steiner = steiner,
                       .itinerary = itinerary,
                       .finding = finding,
                       .branch_bytes = (i64)sizeof(Branch) + itinerary->count * (i64)sizeof(i64),
                       .settled = arena_alloc(call, probe->graph->count, sizeof(int32_t))};
  bool goes_on = plant_leaves(&branches) && grow_tree(&branches);
  arena_release(call, mark);
  return goes_on;
}
