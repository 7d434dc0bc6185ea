/*
** A labelling algorithm for Steiner trees, after "Dijkstra meets Steiner" by Hougardy, Silvanus and
** Vygen. A label is a subtree that joins some stops to a node. It grows by one node, or two labels
** at one node merge. Here a label has a vector of costs: for each stop, the harm that it adds to
** the tree of the stops so far.
**
** Why it is exact. Every tree can be built by these two steps. A label is pruned if another with
** the same stops and node dominates it, by costing no more in any component, since that one can
** take its place. It is also pruned if one of its costs, plus the minimum tree for the other stops,
** exceeds the limit. Labels that overlap count a node twice, which only makes a tree look worse
** than it is.
*/
#include "base/heap.h"
#include "search/plain/steiner.h"

#define MAX_LABEL_BYTES 128000000LL
enum { NO_LABEL = -1 };

typedef struct {
  Node node;
  Terminals stops;
  int32_t parts[2]; /* its children: none, one that grew, or two that merged */
  int32_t next;     /* the label that was settled at this node before it */
  i64 costs[];      /* without the node's own harm */
} TreeLabel;

typedef struct {
  const Query *query;
  const Steiner *steiner;
  const PotionOrder *order;
  QueryResult *result;
  u8 *bytes;
  i64 label_bytes, count, capacity;
  int32_t *settled; /* the last label settled at each node */
  Heap queue;       /* keyed by the least harm of a whole tree that contains the label */
  i64 queue_capacity;
} LabelSearch;

static TreeLabel *tree_label_at(const LabelSearch *search, i64 number) {
  return (TreeLabel *)(search->bytes + number * search->label_bytes);
}

/* Makes room for `more` labels, which may move the existing ones. */
static bool reserve_labels(LabelSearch *search, i64 more) {
  Budget *budget = search->query->budget;
  i64 count = search->count + more;
  i64 bytes = count * (search->label_bytes + (i64)sizeof(HeapItem));
  if (!budget_allows_memory(budget, bytes, MAX_LABEL_BYTES)) return false;
  search->bytes =
      arena_grow(budget->call, search->bytes, &search->capacity, count, search->label_bytes);
  search->queue.items = arena_grow(budget->call, search->queue.items, &search->queue_capacity,
                                   count, sizeof(HeapItem));
  return !budget->call->fault && budget_spend(budget, 8 * more + heap_work(&search->queue));
}

/* If the budget runs out here, the next reserve_labels() stops the search. */
static bool is_dominated_label(const LabelSearch *search, const TreeLabel *label) {
  for (int32_t at = search->settled[label->node]; at != NO_LABEL;
       at = tree_label_at(search, at)->next) {
    const TreeLabel *other = tree_label_at(search, at);
    bool dominates = SHORTCUT("dominated trees", other->stops == label->stops);
    for (int i = 0; dominates && i < search->order->count; i++)
      dominates = other->costs[i] <= label->costs[i];
    budget_spend(search->query->budget, 2);
    if (dominates) return true;
  }
  return false;
}

/* Queues the label that has been built behind the last one, unless it is pruned. */
static void offer_label(LabelSearch *search, const TreeLabel *label) {
  const PotionOrder *order = search->order;
  const Steiner *steiner = search->steiner;
  i64 harm = 0;
  i64 gap = 0;
  for (int i = 0; i < order->count; i++) {
    if (!(label->stops & order->so_far[i])) continue;
    Terminals others = (order->so_far[i] & ~label->stops) | start_terminal(steiner);
    harm = label->costs[i] + tree_harm(steiner->graph, label->node) +
           SHORTCUT_VALUE("rest of the tree", steiner_harm(steiner, others, label->node), 0);
    harm = least(harm, MAX_WALK_SUM + 1);
    gap =
        greatest(gap, gap_for(search->query, order->harm_limits[i] - harm, i == order->count - 1));
  }
  if (harm > MAX_WALK_SUM) return; /* more than all nodes together, so it overlaps itself */
  if (gap > 0) note_gap(search->result, gap);
  if (gap == 0 && !is_dominated_label(search, label))
    heap_push(&search->queue, (HeapItem){.key = harm, .from = (int32_t)search->count++});
}

static void grow_label(LabelSearch *search, int32_t number, Node node) {
  const TreeLabel *old = tree_label_at(search, number);
  TreeLabel *label = tree_label_at(search, search->count);
  *label = (TreeLabel){.node = node, .stops = old->stops, .parts = {number, NO_LABEL}};
  i64 harm = tree_harm(search->query->graph, old->node);
  for (int i = 0; i < search->order->count; i++)
    label->costs[i] = old->stops & search->order->so_far[i] ? old->costs[i] + harm : 0;
  offer_label(search, label);
}

static void merge_labels(LabelSearch *search, int32_t first, int32_t second) {
  const TreeLabel *a = tree_label_at(search, first);
  const TreeLabel *b = tree_label_at(search, second);
  TreeLabel *label = tree_label_at(search, search->count);
  *label = (TreeLabel){.node = a->node, .stops = a->stops | b->stops, .parts = {first, second}};
  for (int i = 0; i < search->order->count; i++) label->costs[i] = a->costs[i] + b->costs[i];
  offer_label(search, label);
}

static bool settle_label(LabelSearch *search, int32_t number) {
  const Graph *graph = search->query->graph;
  Node node = tree_label_at(search, number)->node;
  Terminals stops = tree_label_at(search, number)->stops;
  for (int32_t at = search->settled[node]; at != NO_LABEL; at = tree_label_at(search, at)->next) {
    if (SHORTCUT("disjoint trees", (tree_label_at(search, at)->stops & stops) != 0)) continue;
    if (!reserve_labels(search, 1)) return false;
    merge_labels(search, number, at);
  }
  tree_label_at(search, number)->next = search->settled[node];
  search->settled[node] = number;
  if (!reserve_labels(search, degree_of(graph, node))) return false;
  for (Neighbours next = neighbours_of(graph, node); next.at < next.end; next.at++)
    if (*next.at != graph->goal) grow_label(search, number, *next.at);
  return true;
}

/* Goes from the start to each stop in turn, and lists the nodes that are new. */
static void list_tree(LabelSearch *search, int32_t root, Order *order) {
  enum { LISTED = -2 };
  order->count = 0;
  for (int i = 0; i < search->order->count; i++) {
    Terminals stop = 1U << search->order->stops[i];
    for (int32_t at = root; at != NO_LABEL;) {
      const TreeLabel *label = tree_label_at(search, at);
      if (search->settled[label->node] != LISTED) order->nodes[order->count++] = label->node;
      search->settled[label->node] = LISTED;
      int32_t second = label->parts[1];
      at = second != NO_LABEL && tree_label_at(search, second)->stops & stop ? second
                                                                             : label->parts[0];
    }
  }
}

static bool add_leaf_labels(LabelSearch *search) {
  const PotionOrder *order = search->order;
  if (!search->settled || !reserve_labels(search, order->count)) return false;
  for (Node node = 0; node < search->query->graph->count; node++) search->settled[node] = NO_LABEL;
  for (int i = 0; i < order->count; i++) {
    TreeLabel *leaf = tree_label_at(search, i);
    memset(leaf, 0, (size_t)search->label_bytes);
    *leaf = (TreeLabel){.node = search->steiner->terminals[order->stops[i]],
                        .stops = 1U << order->stops[i],
                        .parts = {NO_LABEL, NO_LABEL}};
    heap_push(&search->queue, (HeapItem){.from = (int32_t)search->count++});
  }
  return budget_spend(search->query->budget, search->query->graph->count / 4);
}

static bool grow_tree(LabelSearch *search) {
  Terminals all = search->order->so_far[search->order->count - 1];
  while (search->queue.count > 0) {
    int32_t number = heap_pop(&search->queue).from;
    const TreeLabel *label = tree_label_at(search, number);
    if (label->stops == all && label->node == START_NODE) {
      search->result->verdict = WINS;
      list_tree(search, number, &search->result->order);
      return true;
    }
    if (!is_dominated_label(search, label) && !settle_label(search, number)) return false;
  }
  return true;
}

bool find_tree(const Query *query, const Steiner *steiner, const PotionOrder *order,
               QueryResult *result) {
  Call *call = query->budget->call;
  const void *mark = arena_mark(call);
  LabelSearch search = {.query = query,
                        .steiner = steiner,
                        .order = order,
                        .result = result,
                        .label_bytes = (i64)sizeof(TreeLabel) + order->count * (i64)sizeof(i64),
                        .settled = arena_alloc(call, query->graph->count, sizeof(int32_t))};
  bool goes_on = add_leaf_labels(&search) && grow_tree(&search);
  arena_release(call, mark);
  return goes_on;
}
