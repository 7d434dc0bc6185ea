/* Closes in on an answer by probes. */
#include "search/search.h"
#include "search/best_first.h"

/* The answer is at least `low`. `high` wins, unless it is `none`. */
typedef struct {
  i64 low, high;
} Range;

typedef struct {
  Probe probe;
  BestFirst best_first;
  Order *order;
} Search;

/* What fails with no cap fails with one, and what wins with none often wins with one. */
static bool run_probe(Search *search, i64 hp, Finding *finding, Tally *tally) {
  Probe *probe = &search->probe;
  probe->hp = hp;
  if (!best_first_probe(&search->best_first, probe, NO_CAP, finding)) return false;
  *tally = tally_from(probe->limits, hp);
  if (finding->verdict != WINS || order_wins(probe->graph, finding->order, tally)) return true;
  if (!best_first_probe(&search->best_first, probe, probe->limits.max_hp, finding)) return false;
  *tally = tally_from(probe->limits, hp);
  if (finding->verdict == WINS) order_wins(probe->graph, finding->order, tally);
  return true;
}

static bool climb(Search *search, Range *range) {
  i64 stride = 0;
  bool tries_one_less = false;
  for (int losses = 0; range->low < range->high;) {
    i64 hp = range->low + least(stride, (range->high - range->low) / 2);
    if (tries_one_less) hp = range->high - 1;
    Finding finding;
    Tally tally;
    if (!run_probe(search, hp, &finding, &tally)) return false;
    if (finding.verdict == GAVE_UP) return true;
    tries_one_less = finding.verdict == WINS && !tries_one_less;
    if (finding.verdict == WINS) {
      range->high = greatest(range->low, tally.least_hp);
      search->order->count = finding.order.count;
      memcpy(search->order->nodes, finding.order.nodes, (size_t)finding.order.count * sizeof(Node));
    } else {
      range->low = hp + least(finding.shortfall, range->high - hp);
      if (++losses > 2) stride = least(2 * stride + 1, MAX_WALK_SUM);
    }
  }
  return true;
}

bool search_graph(const Probe *question, Outcome *outcome, Order *order) {
  Call *call = question->budget->call;
  Search search = {.probe = *question, .order = order};
  *order = (Order){.nodes = call_alloc(call, question->graph->count, sizeof(Node))};
  if (!order->nodes || !best_first_create(call, question->graph, &search.best_first)) return false;
  i64 most = outcome->aim == AIM_ANY_WIN
                 ? question->hp
                 : least(question->limits.max_hp, MAX_RULE_NUMBER + MAX_WALK_SUM);
  Range range = {outcome->bound, outcome->best == NO_VALUE ? most + 1 : outcome->best};
  if (goal_need(question) > question->limits.max_hp) range.low = range.high;
  if (!climb(&search, &range)) return false;
  outcome->best = range.high > most ? NO_VALUE : range.high;
  outcome->bound = range.low > most ? NO_VALUE : range.low;
  return true;
}
