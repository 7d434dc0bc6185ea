/*
** The effect of each cell on the least health.
**
**     SELECT row, col, if_empty, if_wall FROM dungeon_impact(level, rules);
**
** Most cells need no search of their own:
**
** 1. A change that can only hurt leaves the level's bound valid, and a route that avoids the cell
**    plays as before. So such a change matters only on a cell that every optimal route enters, and
**    each optimal route that a search finds leaves fewer of those.
**
** 2. A wall only removes plays. So does emptying a cell that only heals, gives or sells: more
** health never leaves less, and a larger inventory opens no fewer cells and makes no fight more
** costly. Defence is the exception, because of `armour_break`.
**
** 3. The effect of removing harm can often be found for all cells at once: see harm_removal.c.
*/
#include "analysis/impact.h"
#include "game/solution.h"
#include "search/shortcut.h"

bool impact_begin(Call *call, const Game *game, Impact *impact) {
  *impact = (Impact){
      .of_things = arena_zeroed(call, 1 + count_large_things(game), sizeof *impact->of_things)};
  return impact->of_things && solve_game(call, game, LEAST_HEALTH, true, &impact->whole) &&
         what_if_begin(call, game, 1, &impact->what_if) &&
         narrow_to_route(&impact->what_if, &impact->whole.route);
}

/* The unchanged level's route is tried first. It and the bound also improve the outcome of a search
** that runs out. */
static bool solve_what_if(Impact *impact, i64 bound, Outcome *outcome) {
  WhatIf *what_if = &impact->what_if;
  Call *call = what_if->call;
  const void *mark = arena_mark(call);
  const Route *route = &impact->whole.route;
  Solution known;
  Solution found;
  solution_begin(&known, &what_if->game, LEAST_HEALTH);
  known.outcome.bound =
      SHORTCUT_VALUE("bound of the unchanged level", bound, what_if->game.rules.alive_at);
  if (SHORTCUT("route of the unchanged level", route->ending == ROUTE_WINS) &&
      !offer_moves(call, &what_if->game, route->moves, &known))
    return false;
  *outcome = known.outcome;
  if (is_settled(outcome)) return true;
  bool is_wall = grid_nth(&what_if->game.grid, what_if->changed) == WALL;
  if (!solve_game(call, &what_if->game, LEAST_HEALTH, is_wall, &found)) return false;
  outcome->best = better_of(LEAST_HEALTH, outcome->best, found.outcome.best);
  note_bound(outcome, found.outcome.bound);
  bool is_as_good = SHORTCUT("cells off another route",
                             is_wall && found.outcome.best == impact->whole.outcome.best);
  if (is_as_good && !narrow_to_route(what_if, &found.route)) return false;
  arena_release(call, mark);
  return true;
}

/* Applies point 1 above. A level that is lost stays lost, and one with an optimal route that avoids
** the cell keeps its outcome. */
static bool outcome_if_worse(Impact *impact, Cell cell, i64 value, Outcome *outcome) {
  *outcome = impact->whole.outcome;
  if (outcome->bound == NO_VALUE ||
      SHORTCUT("cells off the route",
               !(value == WALL ? is_always_crossed : is_always_met)(&impact->what_if, cell)))
    return true;
  what_if_clear(&impact->what_if, cell, value);
  return solve_what_if(impact, outcome->bound, outcome);
}

bool outcome_if_wall(Impact *impact, Cell cell, Outcome *outcome) {
  return outcome_if_worse(impact, cell, WALL, outcome);
}

static bool solve_if_empty(Impact *impact, Cell cell, Outcome *outcome) {
  const Game *game = impact->what_if.original;
  const Tile *tile = tile_at(game->level, cell);
  i64 value = grid_nth(&game->grid, cell);
  bool only_helps = value >= 0 && !tile_checks_inventory(tile) && !gives_defence(tile) &&
                    !tile_bars_moves(tile) && (tile->toll == 0 || !moves_freely(game));
  *outcome = impact->whole.outcome;
  if (SHORTCUT("cells that only help", only_helps))
    return (value == 0 && tile->gives.count == 0 && !tile->shop) ||
           outcome_if_worse(impact, cell, 0, outcome);
  if (!impact->has_tried_all_at_once && is_settled(outcome) &&
      !solve_without_each_harm(&impact->what_if, outcome->best, &impact->results))
    return false;
  impact->has_tried_all_at_once = true;
  if (SHORTCUT("all harm at once", value <= 0 && impact->results)) {
    outcome->best = outcome->bound = impact->results[cell];
    return true;
  }
  what_if_clear(&impact->what_if, cell, 0);
  return solve_what_if(impact, game->rules.alive_at, outcome);
}

/* Emptying any cell of a large thing gives the same level, unless that cell has more than the
** thing. */
bool outcome_if_empty(Impact *impact, Cell cell, Outcome *outcome) {
  const Game *game = impact->what_if.original;
  const i64 thing = toll_at(game, cell) > 0 || tile_bars_moves(tile_at(game->level, cell))
                        ? 0
                        : shared_thing_at(game->level, cell);
  struct ThingOutcome *known = &impact->of_things[thing];
  if (!SHORTCUT("one row for a large thing", thing > 0 && known->is_known) &&
      !solve_if_empty(impact, cell, &known->outcome))
    return false;
  known->is_known = true;
  *outcome = known->outcome;
  return true;
}
