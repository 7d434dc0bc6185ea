/* Judges the plays and the bounds that the searches of a tower offer. */
#include "search/tower/ascent.h"
#include "game/game.h"

typedef struct Umpire {
  Budget budget; /* of its own, so that a search that has run out can still hand in its play */
  TowerState state;
  TollPaths paths;
  Order trial;
} Umpire;

bool ascent_prepare(Call *call, const Tower *tower, Ascent *ascent) {
  Umpire *umpire = ascent->umpire = arena_alloc(call, 1, sizeof *umpire);
  ascent->best = alloc_order(call, &tower->graph);
  if (!umpire || !ascent->best.nodes) return false;
  umpire->budget = (Budget){.call = call, .work_left = work_for(USUAL_EFFORT)};
  umpire->trial = alloc_order(call, &tower->graph);
  return umpire->trial.nodes && state_create(tower, &umpire->budget, &umpire->state) &&
         (!tower->lengths || toll_paths_create(call, tower, &umpire->paths));
}

static bool tally_node(Umpire *umpire, Node node, Tally *tally) {
  TowerState *state = &umpire->state;
  const Tower *tower = state->tower;
  if (!has_node(state->open, node) || !tile_admits(tower->tiles[node], state->inventory))
    return false;
  if (counts_tolls(tower) && node != START_NODE &&
      !(toll_paths_from(&umpire->paths, state) &&
        tally_step(tally, -umpire->paths.distances[node])))
    return false;
  bool is_alive = tally_step(tally, node_value(tower, node, state->inventory));
  state_enter(state, node);
  return is_alive;
}

void offer_climb(Ascent *ascent, Order play) {
  Outcome *outcome = &ascent->outcome;
  bool seeks_hp = outcome->objective == LEAST_HEALTH;
  Tally tally =
      tally_from(ascent->limits, seeks_hp ? strongest_start(&ascent->limits) : ascent->hp);
  state_begin(&ascent->umpire->state, 0, NO_CAP);
  for (i64 i = 0; i < play.count; i++)
    if (!tally_node(ascent->umpire, play.nodes[i], &tally)) return;
  if (play.count == 0 || !tally_finish(&tally)) return;
  i64 result = result_of(outcome->objective, &tally, ascent->hp);
  if (better_of(outcome->objective, result, outcome->best) != result) return;
  outcome->best = result;
  ascent->best.count = play.count;
  memcpy(ascent->best.nodes, play.nodes, (size_t)play.count * sizeof(Node));
}

void offer_bound(Ascent *ascent, i64 bound) {
  bool is_too_much =
      ascent->outcome.objective == LEAST_HEALTH && bound > strongest_start(&ascent->limits);
  note_bound(&ascent->outcome, is_too_much ? NO_VALUE : bound);
}

void offer_loss(Ascent *ascent, i64 hp, i64 gap) {
  bool seeks_hp = ascent->outcome.objective == LEAST_HEALTH;
  offer_bound(ascent,
              !seeks_hp ? NO_VALUE : hp + least(gap, strongest_start(&ascent->limits) - hp + 1));
}

/* Long runs go first, since a detour may be worth its while only as a whole. */
void trim_climb(Ascent *ascent) {
  Order *best = &ascent->best;
  Order *trial = &ascent->umpire->trial;
  Budget *budget = &ascent->umpire->budget;
  budget->work_left = work_for(USUAL_EFFORT) / 10;
  for (i64 run = best->count; run > 0;) {
    i64 untrimmed = best->count;
    for (i64 to = best->count - 1; to > 1 && budget_spend(budget, best->count);
         to = least(to - run, best->count - 1)) {
      i64 from = greatest(1, to - run);
      trial->count = 0;
      for (i64 i = 0; i < best->count; i++)
        if (i < from || i >= to) trial->nodes[trial->count++] = best->nodes[i];
      offer_climb(ascent, *trial);
    }
    if (run > 1 || best->count == untrimmed) run /= 2;
  }
}

bool drop_detours(Call *call, const Tower *tower, Order *play) {
  int32_t *turns = arena_zeroed(call, tower->graph.count, sizeof *turns); /* counted from 1 */
  u64 *kept = arena_zeroed(call, tower->words, sizeof *kept);
  if (!turns || !kept) return false;
  for (i64 i = 0; i < play->count; i++) turns[play->nodes[i]] = (int32_t)i + 1;
  for (i64 i = play->count - 1; i > 0 && call_work(call, 8); i--) {
    Node node = play->nodes[i];
    if (has_trait(tower, node, TRAIT_NO_REWARD) && !has_node(kept, node)) continue;
    Node opener = node;
    for (Neighbours next = neighbours_of(&tower->graph, node); next.at < next.end; next.at++)
      if (turns[*next.at] > 0 && turns[*next.at] < turns[opener]) opener = *next.at;
    put_node(kept, node);
    put_node(kept, opener);
  }
  i64 count = 0;
  for (i64 i = 0; i < play->count; i++)
    if (has_node(kept, play->nodes[i])) play->nodes[count++] = play->nodes[i];
  play->count = count;
  return !call->fault;
}
