/*
** Most cells need no search of their own:
**
** 1. A change that can only hurt leaves the level's bound standing, and a route that avoids the
**    cell plays as before. So such a change matters only on a cell that every best route enters,
**    and each best route that a search turns up leaves fewer of those.
** 2. A wall only takes plays away. So does emptying a cell that only heals or gives: more health
**    never leaves less, and holding more opens no fewer cells and makes no fight dearer. Defence is
**    the exception, since armour can break.
** 3. What harm does is often known for all cells at once: see relief.c.
*/
#include "analysis/impact.h"
#include "analysis/relief.h"
#include "game/solution.h"

bool impact_begin(Call *call, const Game *game, Impact *impact) {
  *impact = (Impact){.reliefs = NULL};
  return solve_game(call, game, LEAST_HEALTH, true, &impact->whole) &&
         draft_begin(call, game, 1, &impact->draft) &&
         draft_narrow(&impact->draft, &impact->whole.route);
}

/* The level's own route is tried first. It and the bound also add to a search that runs out. */
static bool solve_draft(Impact *impact, i64 bound, Outcome *outcome) {
  Draft *draft = &impact->draft;
  Call *call = draft->call;
  const void *mark = arena_mark(call);
  const Route *route = &impact->whole.route;
  Solution known;
  Solution found;
  solution_begin(&known, &draft->game, LEAST_HEALTH);
  known.outcome.bound = bound;
  if (route->ending == ROUTE_WINS && !offer_moves(call, &draft->game, route->moves, &known))
    return false;
  *outcome = known.outcome;
  if (is_settled(outcome)) return true;
  bool is_wall = grid_nth(&draft->game.grid, draft->changed) == WALL;
  if (!solve_game(call, &draft->game, LEAST_HEALTH, is_wall, &found)) return false;
  outcome->best = better_of(LEAST_HEALTH, outcome->best, found.outcome.best);
  note_bound(outcome, found.outcome.bound);
  bool is_as_good = is_wall && found.outcome.best == impact->whole.outcome.best;
  if (is_as_good && !draft_narrow(draft, &found.route)) return false;
  arena_release(call, mark);
  return true;
}

/* By rule 1. Where the whole budget left the level open, a hundredth will not close it. */
static bool outcome_if_worse(Impact *impact, Cell cell, i64 value, Outcome *outcome) {
  *outcome = impact->whole.outcome;
  if (outcome->bound == NO_VALUE || !is_always_crossed(&impact->draft, cell)) return true;
  draft_clear(&impact->draft, cell, value);
  return solve_draft(impact, outcome->bound, outcome);
}

bool outcome_if_wall(Impact *impact, Cell cell, Outcome *outcome) {
  return outcome_if_worse(impact, cell, WALL, outcome);
}

bool outcome_if_empty(Impact *impact, Cell cell, Outcome *outcome) {
  const Game *game = impact->draft.original;
  const Tile *tile = tile_at(game->level, cell);
  i64 value = grid_nth(&game->grid, cell);
  bool only_helps = value >= 0 && !tile_checks_inventory(tile) && !gives_defence(tile) &&
                    (tile->toll == 0 || !moves_freely(game));
  *outcome = impact->whole.outcome;
  if (only_helps)
    return (value == 0 && tile->gives.count == 0) || outcome_if_worse(impact, cell, 0, outcome);
  if (!impact->has_sought_reliefs && is_settled(outcome) &&
      !find_reliefs(&impact->draft, outcome->best, &impact->reliefs))
    return false;
  impact->has_sought_reliefs = true;
  if (impact->reliefs) {
    outcome->best = outcome->bound = impact->reliefs[cell];
    return true;
  }
  draft_clear(&impact->draft, cell, 0);
  return solve_draft(impact, game->rules.alive_at, outcome);
}
