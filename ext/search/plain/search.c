/*
** Closes in on the best score by probes, in stages. Each stage has its own share of the work, and
** does nothing once the bound has met the best play. A stage can only add real plays and proven
** losses, so their order and their shares decide what is settled, never what the answer is.
*/
#include "search/plain/search.h"
#include "search/plain/prober.h"

typedef struct {
  Prober prober;
  Budget budget;
  i64 work;  /* what the effort buys */
  i64 spent; /* by the stages before this one */
  i64 share; /* of this one */
} Search;

static bool is_open_question(const Search *search) {
  return search->prober.known.low < search->prober.known.high;
}

static void begin_stage(Search *search, i64 share) {
  search->spent += search->share - search->budget.work_left;
  search->share = search->budget.work_left = share;
}

/* The best score that the rough bound from outside the level leaves possible. */
static i64 first_bound(const Prober *prober, const DualAscent *bound) {
  const Query *question = &prober->question;
  const Limits *limits = &question->limits;
  const Graph *graph = question->graph;
  i64 gain = bound->gain - bound->path_cost;
  if (goal_need(question) > limits->max_hp) return prober->no_win;
  if (prober->objective != MOST_LEFT) return goal_need(question) - gain;
  i64 before_goal = least(question->hp + gain, limits->max_hp);
  return -health_after(before_goal, graph->values[graph->goal], limits->max_hp);
}

/* The way with the least harm is a win from enough health, and with no potion it is the best. It
** takes one run of Dijkstra's algorithm, so it is found at any effort. */
static bool take_cheapest_way(Search *search) {
  Prober *prober = &search->prober;
  DualAscent *bound = &prober->best_first.bound;
  i64 set_bytes = prober->best_first.states.set_bytes;
  u8 *sets = arena_zeroed(search->budget.call, 2, set_bytes); /* none cleared, and the start open */
  if (!sets) return false;
  bit_set(sets + set_bytes, START_NODE);
  begin_stage(search, INT64_MAX);
  if (!dual_ascent_run(bound, &search->budget, sets, sets + set_bytes, true)) return false;
  Order way = {.nodes = prober->spare[0].nodes};
  append_goal_path(bound, &way);
  raise_low(prober, first_bound(prober, bound));
  offer_play(prober, way);
  return true;
}

/* Losing is cheap to prove far below the answer and dear near it, so the probes climb from below,
** in growing strides. A win is usually the best or nearly, so the next probe is for one less. */
static bool climb(Search *search, Range range, bool takes_shortcuts, i64 share) {
  begin_stage(search, share);
  search->budget.lacks_memory = false;
  i64 stride = 0;
  bool tries_one_less = false;
  for (int losses = 0; is_open_question(search);) {
    if (takes_shortcuts) range = search->prober.known;
    i64 score =
        tries_one_less ? range.high - 1 : range.low + least(stride, (range.high - range.low) / 2);
    Reply reply;
    if (!probe_score(&search->prober, score, takes_shortcuts, &reply)) return false;
    if (reply.verdict == GAVE_UP) break;
    tries_one_less = reply.verdict == WINS && !tries_one_less;
    *(reply.verdict == WINS ? &range.high : &range.low) = reply.score;
    if (reply.verdict == LOSES && ++losses > 2) stride = least(2 * stride + 1, MAX_WALK_SUM);
  }
  return true;
}

/* The tables cost the same whether a level is hard or not, so a short search goes first. */
static bool prepare_for_few_potions(Search *search) {
  Prober *prober = &search->prober;
  i64 work = steiner_plan(prober->question.graph, search->budget.effort, &prober->steiner);
  if (work > search->work) return true;
  if (!climb(search, prober->known, true, greatest(work / 16, search->work / 1000))) return false;
  return !is_open_question(search) || steiner_open(search->budget.call, &prober->steiner);
}

/* Where the climb has stuck, an easier score is often won at once. Bisects for a good one, and
** takes a probe that gives up for a loss. */
static bool descend(Search *search) {
  enum { PROBES = 8 };
  const Range *known = &search->prober.known;
  i64 low = known->low + 1;
  for (int probes = 0; probes < PROBES && low < known->high; probes++) {
    i64 score =
        known->high == search->prober.no_win ? known->high - 1 : low + (known->high - low) / 2;
    Reply reply;
    begin_stage(search, search->work / 4 / PROBES);
    if (!probe_score(&search->prober, score, true, &reply)) return false;
    if (reply.verdict != WINS) low = greatest(score + 1, known->low);
  }
  return true;
}

/* What fitted the budget of release 0.1.0 has to fit for good, and a probe's cost is too erratic
** for any margin to ensure that. So one climb, with all the work to itself, starts from what was
** known at first and takes no shortcut, as that release did. Where the shortcuts have nothing to
** offer, with no cap and no tables, it is the only one. */
static bool run_stages(Search *search) {
  Prober *prober = &search->prober;
  Range first = prober->known;
  if (!take_cheapest_way(search) || (is_open_question(search) && !prepare_for_few_potions(search)))
    return false;
  bool is_released = prober->objective != MOST_LEFT;
  bool has_shortcuts = prober->steiner.harms || prober->question.limits.max_hp != NO_CAP;
  if ((has_shortcuts || !is_released) && !climb(search, prober->known, true, search->work))
    return false;
  steiner_close(search->budget.call, &prober->steiner);
  return (!is_released || climb(search, first, false, search->work)) && descend(search);
}

bool search_graph(const Query *question, Outcome *outcome, Order *order) {
  Call *call = question->budget->call;
  const void *mark = arena_mark(call);
  Search search = {.budget = budget_like(question->budget, 0), .work = question->budget->work_left};
  Query staged = *question;
  staged.budget = &search.budget;
  Prober *prober = &search.prober;
  if (!prober_create(&staged, outcome, prober) || !run_stages(&search)) return false;
  begin_stage(&search, 0);
  outcome->best = health_of_score(prober, prober->known.high);
  outcome->bound = health_of_score(prober, prober->known.low);
  outcome->exhausted = search.budget.lacks_memory ? OUT_OF_MEMORY : OUT_OF_WORK;
  outcome->work = search.spent;
  *order = prober->best;
  arena_release_all_but(call, mark, order->nodes);
  return true;
}
