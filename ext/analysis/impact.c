/*
** The effect of each cell on the least health.
**
**     SELECT row, col, if_empty, if_wall FROM dungeon_impact(level, rules);
**
** Most cells need no search of their own, and the others begin theirs with a play and a bound:
**
** 1. A change that can only hurt leaves the level's bound valid, and a route that avoids the cell
**    plays as before. So such a change matters only on a cell that every optimal route enters, and
**    each optimal route that a search finds leaves fewer of those.
**
** 2. A wall only removes plays. So does emptying a cell that only heals, gives or sells: more
**    health never leaves less, and a larger inventory opens no fewer cells and makes no fight more
**    costly. Defence is the exception, because of `armour_break`.
**
** 3. A wall is no better than emptying the cell, and no better than a wall on a cell that it
**    dominates. So their bounds hold for it, and their routes often meet those bounds.
**
** 4. Without a cap, more starting health makes up for any harm that is done once. So removing such
**    harm saves no more than its amount.
**
** 5. Obstacles that no good play touches are emptied in groups: see group_tests.c.
**
** 6. In right/down play and on a field of harm, most results are found for all cells at once: see
**    harm_removal.c, richest_routes.c and replacement_paths.c.
*/
#include "analysis/impact.h"
#include "game/solution.h"
#include "search/budget.h"

bool impact_begin(Call *call, const Game *game, Impact *impact) {
  *impact = (Impact){.alike = {call, game, ADDS_WALL, NULL, NULL}};
  if (!what_if_begin(call, game, 1, &impact->what_if) ||
      !measure_harm_field(call, game, &impact->field) ||
      !solve_game(call, game, LEAST_HEALTH, true, &impact->whole))
    return false;
  keep_route(&impact->what_if, arena_mark(call), &impact->whole.route);
  return narrow_to_route(&impact->what_if, &impact->whole.route);
}

static i64 need_of(const Outcome *outcome) {
  return is_settled(outcome) ? outcome->best : NEED_UNKNOWN;
}

/* If the level took far more than the work of a row, a second search would mostly run out too. */
static bool is_worth_two_searches(const Impact *impact) {
  const Game *game = impact->what_if.original;
  const Outcome *whole = &impact->whole.outcome;
  return moves_freely(game) && game->rules.end_hp <= game->rules.max_hp && is_settled(whole) &&
         whole->work < work_for(game->rules.effort) / 4;
}

/* The first search goes on from the known play and bound, for one round. They also steer it, and
** not always well, so the second starts afresh. */
static bool search_what_if(Impact *impact, bool wants_route, Solution *known) {
  Call *call = impact->what_if.call;
  const Game *game = &impact->what_if.game;
  Solution fresh;
  if (SHORTCUT("searches that go on", is_worth_two_searches(impact)) &&
      !improve_solution(call, game, wants_route, impact->whole.outcome.work, known))
    return false;
  if (is_settled(&known->outcome)) return true;
  if (!solve_game(call, game, LEAST_HEALTH, wants_route, &fresh)) return false;
  if (improves_on(&known->outcome, fresh.outcome.best)) {
    known->outcome.best = fresh.outcome.best;
    known->route = fresh.route;
  }
  note_bound(&known->outcome, fresh.outcome.bound);
  return true;
}

/* The known routes are tried first. A change that only hurts leaves a route that may serve for
** other cells, and that does no worse on the unchanged level. */
static bool solve_what_if(Impact *impact, i64 bound, bool only_hurts, Outcome *outcome) {
  WhatIf *what_if = &impact->what_if;
  Call *call = what_if->call;
  const Game *game = &what_if->game;
  Solution found;
  solution_begin(&found, game, LEAST_HEALTH);
  found.outcome.bound = SHORTCUT_VALUE("bounds of other rows", bound, game->rules.alive_at);
  for (int i = 0; i < what_if->route_count && !is_settled(&found.outcome); i++)
    if (SHORTCUT("routes of other rows", true) &&
        !offer_moves(call, game, what_if->routes[i], &found))
      return false;
  const void *mark = arena_mark(call);
  const i64 replayed = found.outcome.best;
  if (!is_settled(&found.outcome) && !search_what_if(impact, only_hurts, &found)) return false;
  *outcome = found.outcome;
  const bool is_new = only_hurts && outcome->best != replayed;
  const bool is_as_good =
      SHORTCUT("cells off another route", is_new && outcome->best == impact->whole.outcome.best);
  if (is_as_good && !narrow_to_route(what_if, &found.route)) return false;
  if (is_new && moves_freely(game))
    keep_route(what_if, mark, &found.route);
  else
    arena_release(call, mark);
  return true;
}

/* Applies point 1 above. A level that is lost stays lost, and one with an optimal route that avoids
** the cell keeps its outcome. */
static bool is_spared(const Impact *impact, Cell cell, bool is_wall) {
  return impact->whole.outcome.bound == NO_VALUE ||
         SHORTCUT("cells off the route",
                  !(is_wall ? is_always_crossed : is_always_met)(&impact->what_if, cell));
}

/* Solves a change that only hurts, to a cell of the right/down route. */
static bool solve_on_route(Impact *impact, Cell cell, i64 value, i64 *need) {
  WhatIf *what_if = &impact->what_if;
  const Game *game = what_if->original;
  if (!impact->steps &&
      !(impact->steps = bound_along_route(what_if->call, game, impact->whole.route.moves)))
    return false;
  const StepRanges *step =
      &impact->steps[steps_from_start(&game->rules, coords_of(&game->grid, cell))];
  const NeedRange range = value == WALL ? step->if_wall : step->if_empty;
  Outcome outcome = {.best = range.best,
                     .bound = worse_of(LEAST_HEALTH, range.bound, impact->whole.outcome.bound)};
  if (!SHORTCUT("richest ways round", is_settled(&outcome))) {
    what_if_clear(what_if, cell, value);
    if (!solve_what_if(impact, outcome.bound, true, &outcome)) return false;
  }
  *need = outcome.best;
  return true;
}

/* Walls. */

static i64 bound_if_wall(const Impact *impact, Cell cell) {
  const i64 bound = recall_need(&impact->wall_bounds, cell);
  return bound == NOT_SOUGHT ? impact->whole.outcome.bound : bound;
}

/* Applies point 3 above. */
static bool note_bound_if_wall(Impact *impact, Cell cell, i64 bound) {
  Call *call = impact->what_if.call;
  for (; cell != NO_CELL && better_of(LEAST_HEALTH, bound, bound_if_wall(impact, cell)) != bound;
       cell = cut_cell(&impact->what_if.cuts, cell).dominator)
    if (!remember_need(call, &impact->wall_bounds, cell, bound) || !call_work(call, 8))
      return false;
  return true;
}

/* A search that has run out may yet succeed on a cell that is only alike. */
static bool search_with_wall(Impact *impact, Cell cell) {
  CellRange cells = {&cell, &cell + 1};
  Outcome outcome;
  if (recall_need(&impact->walled, cell) != NOT_SOUGHT) return true;
  what_if_clear(&impact->what_if, cell, WALL);
  if (!solve_what_if(impact, bound_if_wall(impact, cell), true, &outcome) ||
      (is_settled(&outcome) && !list_alike_cells(&impact->alike, cell, &cells)))
    return false;
  for (; cells.at < cells.end; cells.at++)
    if (!remember_need(impact->what_if.call, &impact->walled, *cells.at, need_of(&outcome)) ||
        !note_bound_if_wall(impact, *cells.at, outcome.bound))
      return false;
  return true;
}

/* Follows the optimal routes down the dominator tree, until they branch. What they fetch there is
** often all that a wall on the way takes from them. */
static Cell end_of_errand(const Impact *impact, Cell cell) {
  const WhatIf *what_if = &impact->what_if;
  for (;;) {
    Cell next = NO_CELL;
    i64 count = 0;
    for (Cell child = cut_cell(&what_if->cuts, cell).first_child;
         child != NO_CELL && call_work(what_if->call, 1);
         child = cut_cell(&what_if->cuts, child).next_sibling) {
      if (is_always_crossed(what_if, child)) next = child;
      count += next == child;
    }
    if (count != 1) return cell;
    cell = next;
  }
}

/* A wall that is known to lose needs no errand, which keeps a long corridor to the goal quick. */
static bool search_along_errand(Impact *impact, Cell cell) {
  const bool is_open =
      bound_if_wall(impact, cell) != NO_VALUE && recall_need(&impact->walled, cell) == NOT_SOUGHT;
  const Cell end =
      SHORTCUT_VALUE("ends of errands", is_open ? end_of_errand(impact, cell) : cell, cell);
  return search_with_wall(impact, end) && search_with_wall(impact, cell);
}

bool need_if_wall(Impact *impact, Cell cell, i64 *need) {
  const Game *game = impact->what_if.original;
  *need = need_of(&impact->whole.outcome);
  if (is_spared(impact, cell, true) || SHORTCUT("bypassed walls", is_bypassed(game, cell)))
    return true;
  if (!moves_freely(game)) return solve_on_route(impact, cell, WALL, need);
  if (SHORTCUT("all walls at once", impact->field.before != NULL)) {
    if (!impact->needs_if_wall && !(impact->needs_if_wall = find_needs_if_wall(&impact->field)))
      return false;
    *need = impact->needs_if_wall[cell];
    return true;
  }
  if (!search_along_errand(impact, cell)) return false;
  *need = recall_need(&impact->walled, cell);
  return true;
}

/* Empty cells. */

static bool only_helps(const Game *game, Cell cell) {
  const Tile *tile = tile_at(game->level, cell);
  const i64 value = grid_nth(&game->grid, cell);
  return value >= 0 && !tile_checks_inventory(tile) && !gives_defence(tile) &&
         !tile_bars_moves(tile) && (tile->toll == 0 || !moves_freely(game));
}

/* Applies point 4 above, to a cell that the hero can always enter. A fight costs most with the
** stats that he starts with, unless it breaks armour. */
static i64 bound_if_empty(const Impact *impact, Cell cell) {
  const Game *game = impact->what_if.original;
  const Tile *tile = tile_at(game->level, cell);
  static const i64 no_stats[STAT_COUNT];
  const i64 *first_stats = game->level ? game->rules.details->hero.inventory : no_stats;
  const i64 bound = impact->whole.outcome.bound;
  const bool is_only_harm = toll_at(game, cell) == 0 && tile->takes.count == 0 &&
                            tile->needs.count == 0 && tile_admits(tile, first_stats) &&
                            !tile->monster.armour_break && !gives_defence(tile) &&
                            !tile_bars_moves(tile) && !tile->is_shared;
  if (game->rules.max_hp != NO_CAP || !is_only_harm) return game->rules.alive_at;
  const i64 harm = fight_damage(&tile->monster, first_stats) - least(0, cell_hp(game, cell));
  return bound == NO_VALUE ? NO_VALUE : greatest(game->rules.alive_at, bound - harm);
}

/* Emptying any cell of a large thing gives the same level, unless that cell has more than the
** thing. */
static bool search_with_empty(Impact *impact, Cell cell, bool only_hurts, i64 *need) {
  const Game *game = impact->what_if.original;
  const i64 thing = shared_thing_at(game->level, cell);
  const bool has_more = toll_at(game, cell) > 0 || tile_bars_moves(tile_at(game->level, cell));
  const i64 key = SHORTCUT("one row for a large thing", thing > 0 && !has_more) ? -thing : cell;
  Outcome outcome;
  if (recall_need(&impact->emptied, key) == NOT_SOUGHT && is_worth_two_searches(impact) &&
      !test_group_from(impact, cell))
    return false;
  *need = recall_need(&impact->emptied, key);
  if (*need != NOT_SOUGHT) return true;
  what_if_clear(&impact->what_if, cell, 0);
  if (!solve_what_if(impact,
                     only_hurts ? impact->whole.outcome.bound : bound_if_empty(impact, cell),
                     only_hurts, &outcome))
    return false;
  *need = need_of(&outcome);
  if (!is_always_crossed(&impact->what_if, cell))
    impact->harmless_run = *need == impact->whole.outcome.best ? impact->harmless_run + 1 : 0;
  return remember_need(impact->what_if.call, &impact->emptied, key, *need) &&
         (thing > 0 || note_bound_if_wall(impact, cell, outcome.bound));
}

static bool remove_all_harm(Impact *impact, Cell cell, i64 *need) {
  if (!impact->needs_if_empty &&
      !(impact->needs_if_empty =
            solve_without_each_harm(&impact->what_if, &impact->field, impact->whole.outcome.best)))
    return false;
  *need = impact->needs_if_empty[cell];
  return true;
}

/* An empty cell with only one neighbour is of no more use than a wall. */
bool need_if_empty(Impact *impact, Cell cell, i64 *need) {
  const Game *game = impact->what_if.original;
  const Tile *tile = tile_at(game->level, cell);
  const i64 value = grid_nth(&game->grid, cell);
  const bool only_hurts = SHORTCUT("cells that only help", only_helps(game, cell));
  *need = need_of(&impact->whole.outcome);
  if (only_hurts &&
      ((value == 0 && tile->gives.count == 0 && !tile->shop) || is_spared(impact, cell, false)))
    return true;
  if (only_hurts && !moves_freely(game)) return solve_on_route(impact, cell, 0, need);
  const bool is_at_once = impact->field.before || !moves_freely(game);
  if (SHORTCUT("all harm at once", value <= 0 && is_at_once))
    return remove_all_harm(impact, cell, need);
  if (tile->is_shared) return search_with_empty(impact, cell, only_hurts, need);
  if (SHORTCUT("cells on no way", !cut_cell(&impact->what_if.cuts, cell).is_on_a_way)) return true;
  if (SHORTCUT("ends of corridors", is_end_of_corridor(game, cell)))
    return need_if_wall(impact, cell, need);
  return search_with_empty(impact, cell, only_hurts, need);
}
