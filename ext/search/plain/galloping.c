/*
** Galloping search over decision queries.
**
** Every objective has a *score* to minimise: the starting health, or minus the health left. The
** searches below this file only decide whether one score can be reached. A loss is cheap to prove
** far below the optimum and expensive near it, so the queries start at the lower bound and advance
** in doubling strides. A win is usually optimal or nearly so, and is followed by a query for one
** less. So is the play of an earlier round, once it is within two strides.
**
** Each query goes through three models of the cap, from the loosest to the true one. A loss in any
** of them is a real loss. A win in a loose model counts only if its order also wins under the true
** cap, either as it is or with its potions drunk lazily.
*/
#include "search/plain/galloping.h"
#include "search/plain/best_first.h"
#include "search/plain/query.h"
#include "search/plain/steiner.h"

typedef struct {
  Incumbent *incumbent;
  BestFirst best_first;
  Steiner steiner; /* once it has its tables, it answers the queries that ignore the cap */
  Order plan, play;
} Galloping;

static bool seeks_most_left(const Incumbent *incumbent) {
  return incumbent->outcome.objective == MOST_LEFT;
}

/* The score of a loss, which is one more than that of the worst win. */
static i64 losing_score(const Incumbent *incumbent) {
  if (incumbent->outcome.objective == LEAST_HEALTH) return strongest_start(&incumbent->limits) + 1;
  return (seeks_most_left(incumbent) ? -incumbent->limits.end_hp : incumbent->hp) + 1;
}

static i64 score_of(const Incumbent *incumbent, i64 health) {
  if (health == NO_VALUE) return losing_score(incumbent);
  return seeks_most_left(incumbent) ? -health : health;
}

static i64 lower_score(const Incumbent *incumbent) {
  return score_of(incumbent, incumbent->outcome.bound);
}

static i64 upper_score(const Incumbent *incumbent) {
  return score_of(incumbent, incumbent->outcome.best);
}

/* Records that no play on this graph has a lower score. */
static void raise_lower_score(Incumbent *incumbent, i64 score) {
  ASSERT(score <= upper_score(incumbent) || incumbent->order.count == 0);
  i64 health = seeks_most_left(incumbent) ? -score : score;
  offer_bound(incumbent, score >= losing_score(incumbent) ? NO_VALUE : health);
}

static Query query_for(const Incumbent *incumbent, i64 score, Budget *budget) {
  Query query = {incumbent->graph, budget, incumbent->hp, incumbent->limits,
                 seeks_most_left(incumbent)};
  if (query.varies_end)
    query.limits.end_hp = -score;
  else
    query.hp = score;
  return query;
}

/* The lowest score that is possible if the hero gains at most `gain` before the goal. */
static i64 root_score(const Incumbent *incumbent, i64 gain) {
  const Graph *graph = incumbent->graph;
  const Query query = {.graph = graph, .limits = incumbent->limits};
  i64 max_hp = incumbent->limits.max_hp;
  if (SHORTCUT("goal past the cap", goal_need(&query) > max_hp)) return losing_score(incumbent);
  if (!seeks_most_left(incumbent)) return goal_need(&query) - gain;
  i64 before_goal =
      least(incumbent->hp + gain, SHORTCUT_VALUE("capped root bound", max_hp, NO_CAP));
  return -health_after(before_goal, graph->values[graph->goal], max_hp);
}

/* The path of least harm wins from enough health, and is optimal if there are no potions. It takes
** one run of Dijkstra's algorithm, so it is found at any effort. */
bool bound_from_start(Call *call, Incumbent *incumbent) {
  const Graph *graph = incumbent->graph;
  const void *mark = arena_mark(call);
  Budget budget = {.call = call, .work_left = INT64_MAX};
  DualAscent bound;
  const u8 *cleared = arena_bitset(call, graph->count);
  u8 *open = arena_bitset(call, graph->count);
  Order path = alloc_order(call, graph);
  if (!cleared || !open || !path.nodes || !dual_ascent_create(call, graph, &bound)) return false;
  bit_set(open, START_NODE);
  if (!dual_ascent_run(&bound, &budget, cleared, open, true)) return false;
  append_goal_path(&bound, &path);
  i64 score = root_score(incumbent, bound.gain - bound.path_cost);
  if (SHORTCUT("root bound", score > lower_score(incumbent))) raise_lower_score(incumbent, score);
  if (SHORTCUT("path of least harm", true)) offer_order(incumbent, path);
  incumbent->outcome.work += INT64_MAX - budget.work_left;
  arena_release(call, mark);
  return true;
}

static bool begin_galloping(Call *call, Incumbent *incumbent, Galloping *search) {
  const Graph *graph = incumbent->graph;
  *search = (Galloping){
      .incumbent = incumbent, .plan = alloc_order(call, graph), .play = alloc_order(call, graph)};
  return !call->fault && best_first_create(call, graph, &search->best_first);
}

static bool query_in_model(Galloping *search, const Query *query, CapModel model,
                           QueryResult *result) {
  if (model == IGNORE_CAP && search->steiner.harms)
    return steiner_query(&search->steiner, query, search->plan, result);
  return best_first_query(&search->best_first, query, model, result);
}

/* Decides whether a score can be reached, and records what that shows in the incumbent. */
static bool decide(Galloping *search, i64 score, Budget *budget, Verdict *verdict) {
  Incumbent *incumbent = search->incumbent;
  const Query query = query_for(incumbent, score, budget);
  ASSERT(lower_score(incumbent) <= score && score < upper_score(incumbent));
  for (CapModel model = IGNORE_CAP; upper_score(incumbent) > score; model++) {
    ASSERT(model == IGNORE_CAP || (model <= OBEY_CAP && query.limits.max_hp != NO_CAP));
    if (model == BANK_POTIONS && !SHORTCUT("banking", true)) continue;
    QueryResult result;
    if (!query_in_model(search, &query, model, &result)) return false;
    *verdict = result.verdict;
    if (result.verdict == LOSES)
      raise_lower_score(incumbent, score + least(SHORTCUT_VALUE("gaps", result.gap, 1),
                                                 losing_score(incumbent) - score));
    if (result.verdict != WINS) return true;
    offer_order(incumbent, result.order);
    if (!SHORTCUT("lazy potions", upper_score(incumbent) > score)) continue;
    if (!drink_lazily(&query, result.order, &search->play)) return false;
    offer_order(incumbent, search->play);
  }
  return true;
}

static bool gallop(Galloping *search, Budget *budget) {
  const Incumbent *incumbent = search->incumbent;
  i64 stride = 0;
  bool tries_one_less = false;
  bool has_won = false;
  for (int losses = 0; !is_settled(&incumbent->outcome);) {
    i64 low = lower_score(incumbent);
    i64 high = upper_score(incumbent);
    Verdict verdict = GAVE_UP;
    bool is_near = SHORTCUT("one less than a near play",
                            !has_won && high - low <= 2 * stride + 1 && high - low > 2);
    if (!decide(search,
                tries_one_less || is_near ? high - 1 : low + least(stride, (high - low) / 2),
                budget, &verdict))
      return false;
    if (verdict == GAVE_UP) break;
    has_won |= verdict == WINS;
    tries_one_less = SHORTCUT("one less than a win", verdict == WINS && !tries_one_less);
    if (SHORTCUT("strides", verdict == LOSES && ++losses > 2))
      stride = least(2 * stride + 1, MAX_WALK_SUM);
  }
  return true;
}

bool gallop_with_best_first(Incumbent *incumbent, Budget *budget) {
  Galloping search;
  return begin_galloping(budget->call, incumbent, &search) && gallop(&search, budget);
}

/* It declines if there are too many potions. The tables cost the same whether a level is hard or
** not, so they are made only if a fraction of that work does not settle it without them. */
bool gallop_with_steiner(Incumbent *incumbent, Budget *budget) {
  Steiner steiner;
  Galloping search;
  i64 table_work = steiner_plan(incumbent->graph, budget->effort, &steiner);
  if (table_work > budget->work_left) return true;
  i64 first_work = greatest(table_work / 16, budget->work_left / 1000);
  Budget first = budget_like(budget, first_work);
  if (!begin_galloping(budget->call, incumbent, &search) ||
      (SHORTCUT("search before the tables", true) && !gallop(&search, &first)))
    return false;
  incumbent->outcome.work += first_work - first.work_left;
  if (is_settled(&incumbent->outcome)) return true;
  search.steiner = steiner;
  return steiner_open(budget->call, &search.steiner) && gallop(&search, budget);
}

/* Where galloping is stuck, an easier score is often reached at once. This bisects for a good play,
** and treats a query that gives up as a loss. */
bool bisect_for_plays(Incumbent *incumbent, Budget *budget) {
  enum { QUERIES = 8 };
  Galloping search;
  if (!begin_galloping(budget->call, incumbent, &search)) return false;
  const i64 share = budget->work_left / QUERIES;
  i64 low = lower_score(incumbent) + 1;
  for (int queries = 0; queries < QUERIES && low < upper_score(incumbent); queries++) {
    i64 high = upper_score(incumbent);
    i64 score = incumbent->outcome.best == NO_VALUE ? high - 1 : low + (high - low) / 2;
    Budget part = budget_like(budget, share);
    Verdict verdict = GAVE_UP;
    if (!decide(&search, score, &part, &verdict)) return false;
    budget->work_left -= share - greatest(0, part.work_left);
    if (verdict != WINS) low = greatest(score + 1, lower_score(incumbent));
  }
  return true;
}
