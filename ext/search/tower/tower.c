/*
** Connects the beam search to the table of strategies.
**
**     SELECT best, route FROM dungeon_solve(floors, readfile('rules.json'));
**
** Each strategy runs the beam in one model of health. A loss in a relaxed model is a real loss, and
** a win counts only if its order also wins by the real rules.
*/
#include "search/tower/tower.h"
#include "search/tower/beam.h"

/* Plays orders for the incumbent, in the tower's present model. It has a budget of its own, so that
** a search that has run out can still offer its play. */
typedef struct {
  Budget budget;
  TowerState state;
  ShortestPaths paths;
} TowerPlayer;

static bool play_node(TowerPlayer *player, Node node, Tally *tally) {
  TowerState *state = &player->state;
  const Tower *tower = state->tower;
  const Node site = site_of(tower, node);
  if (!state_allows(state, node)) return false;
  if (has_position(tower) && node != START_NODE &&
      !(shortest_paths_from(&player->paths, state, site) &&
        player->paths.distances[site] != NO_DISTANCE &&
        tally_step(tally, -player->paths.distances[site])))
    return false;
  return tally_step(tally, state_enter(state, node));
}

static bool play_in_tower(void *tower_player, Order order, Tally *tally, i64 *work) {
  TowerPlayer *player = tower_player;
  bool goes_on = is_goal_node(player->state.tower, order.nodes[order.count - 1]);
  player->budget.work_left = work_for(USUAL_EFFORT);
  state_begin(&player->state, 0, NO_CAP);
  for (i64 i = 0; goes_on && i < order.count; i++)
    goes_on = play_node(player, order.nodes[i], tally);
  *work += work_for(USUAL_EFFORT) - player->budget.work_left;
  return goes_on;
}

static bool use_model(Call *call, Tower *tower, HealthModel model) {
  return tower_set_model(call, tower, model) && classify_purchases(call, tower);
}

/* Under a cap, no play ends with more than the best goal leaves of full health. */
static void bound_by_cap(const Tower *tower, Incumbent *incumbent) {
  i64 max_hp = incumbent->limits.max_hp;
  i64 ceiling = NO_VALUE;
  for (Node node = 0; node < tower->graph.count; node++)
    if (has_trait(tower, node, TRAIT_GOAL))
      ceiling = greatest(ceiling, health_after(max_hp, tower->best_values[node], max_hp));
  if (SHORTCUT("end past the cap", ceiling < incumbent->limits.end_hp))
    offer_bound(incumbent, NO_VALUE);
  if (SHORTCUT("most left under the cap", incumbent->outcome.objective == MOST_LEFT))
    offer_bound(incumbent, ceiling);
}

bool prepare_tower(Problem *problem, Budget *budget, Tower *tower) {
  Call *call = problem->call;
  Incumbent *incumbent = &problem->incumbent;
  if (!add_triggers(call, &problem->game, &problem->map, tower) ||
      (problem->is_one_way && !make_undirected(budget, tower)) ||
      !list_shops(call, &problem->game, problem->map.cells, tower) ||
      !limit_purchases(budget, tower))
    return !call->fault;
  TowerPlayer *player = arena_zeroed(call, 1, sizeof *player);
  if (!player || (tower->is_one_way && !bar_traps(call, tower)) || !tower_analyse(call, tower))
    return false;
  problem->tower = tower;
  player->budget.call = call;
  incumbent->graph = &tower->graph;
  incumbent->order = alloc_order(call, &tower->graph);
  incumbent->play = play_in_tower;
  incumbent->player = player;
  if (!incumbent->order.nodes || !state_create(tower, &player->budget, &player->state) ||
      (tower->tolls && !measure_tolls(call, tower)) ||
      (tower->lengths && !shortest_paths_create(call, tower, &player->paths)) ||
      !use_model(call, tower, HEALTH_CAPPED))
    return false;
  if (incumbent->limits.max_hp != NO_CAP) bound_by_cap(tower, incumbent);
  return true;
}

/* A hero who cannot be hurt enters every node in reach. This keeps only the rewards, the purchases
** and the goal, and the nodes through which each was first opened. With one-way steps it would drop
** the ways back too. */
static bool drop_detours(Call *call, const Tower *tower, Order *play) {
  int32_t *turns = arena_zeroed(call, tower->graph.count, sizeof *turns); /* counted from 1 */
  u64 *kept = arena_zeroed(call, tower->words, sizeof *kept);
  if (!turns || !kept) return false;
  put_node(kept, START_NODE);
  for (i64 i = play->count - 1; i >= 0; i--) turns[site_of(tower, play->nodes[i])] = (int32_t)i + 1;
  for (i64 i = play->count - 1; i > 0 && call_work(call, 8); i--) {
    Node node = site_of(tower, play->nodes[i]);
    if (has_trait(tower, node, TRAIT_NO_REWARD) && !has_node(kept, node)) continue;
    Node opener = node;
    for (Neighbours next = neighbours_of(&tower->graph, node); next.at < next.end; next.at++)
      if (turns[*next.at] > 0 && turns[*next.at] < turns[opener]) opener = *next.at;
    put_node(kept, node);
    put_node(kept, opener);
  }
  i64 count = 0;
  for (i64 i = 0; i < play->count; i++)
    if (has_node(kept, site_of(tower, play->nodes[i]))) play->nodes[count++] = play->nodes[i];
  play->count = count;
  return !call->fault;
}

/* Runs the beam on a copy of the incumbent, and then returns the tower to the true model. */
static bool search_in_model(Problem *problem, HealthModel model, Budget *budget, Incumbent *copy) {
  Call *call = problem->call;
  Tower *tower = problem->tower;
  copy->order = alloc_order(call, &tower->graph);
  if (!copy->order.nodes || !use_model(call, tower, model) ||
      !run_beam_by_menus(tower, budget, copy) ||
      (model == HEALTH_IGNORED && !tower->is_one_way && !drop_detours(call, tower, &copy->order)) ||
      !use_model(call, tower, HEALTH_CAPPED))
    return false;
  offer_order(&problem->incumbent, copy->order);
  return !call->fault;
}

bool find_unlocking_order(Problem *problem, Budget *budget, Order *order) {
  Incumbent copy = problem->incumbent;
  copy.hp = 0;
  copy.limits = (Limits){.max_hp = NO_CAP};
  copy.outcome = (Outcome){.objective = ANY_WIN, .best = NO_VALUE, .bound = 0};
  if (!search_in_model(problem, HEALTH_IGNORED, budget, &copy)) return false;
  if (copy.outcome.bound == NO_VALUE) offer_bound(&problem->incumbent, NO_VALUE);
  *order = copy.order;
  return true;
}

/* This quickly gives a first play, or shows a level to be locked. */
bool beam_without_health(Problem *problem, Budget *budget) {
  Order order;
  return problem->incumbent.outcome.best != NO_VALUE ||
         find_unlocking_order(problem, budget, &order);
}

bool beam_without_cap(Problem *problem, Budget *budget) {
  Incumbent copy = problem->incumbent;
  copy.limits.max_hp = NO_CAP;
  if (!search_in_model(problem, HEALTH_UNCAPPED, budget, &copy)) return false;
  offer_bound(&problem->incumbent, copy.outcome.bound);
  return true;
}

/* Drinking greedily can rule out the best play, so the bound of this model proves nothing. */
bool beam_greedily(Problem *problem, Budget *budget) {
  Incumbent copy = problem->incumbent;
  return search_in_model(problem, HEALTH_GREEDY, budget, &copy);
}

bool beam_exactly(Problem *problem, Budget *budget) {
  if (problem->incumbent.limits.max_hp == NO_CAP) return beam_without_cap(problem, budget);
  return run_beam_by_menus(problem->tower, budget, &problem->incumbent);
}
