/*
** Checks a level for what a designer would call a bug.
**
**     SELECT kind, row, col, message FROM dungeon_check(level, rules);
**
** It asks three questions in turn: whether the level can be won, which moves can lose it for good,
** and what no play gets to. The last two are about a hero who cannot die. No finding means that
** nothing is wrong, so each question that its budget leaves open is a finding too.
*/
#include "analysis/check/check.h"
#include "analysis/reachable.h"
#include "analysis/what_if.h"
#include "base/host.h"
#include "codec/utf.h"
#include "search/mechanics.h"

static void leave_unsettled(Check *check, FindingKind kind, Exhausted exhausted) {
  check->unsettled |= 1U << kind;
  check->exhausted[kind] = exhausted;
}

static bool solve_for_immortal(Check *check) {
  if (check->has_tried_immortal) return true;
  check->has_tried_immortal = true;
  check->immortal = *check->game;
  return ignore_health(check->call, &check->immortal) &&
         solve_game(check->call, &check->immortal, ANY_WIN, false, &check->immortal_win);
}

/* Whether a question about the immortal hero is to be asked, which it is only if he can win. */
static bool is_worth_asking(Check *check, FindingKind kind) {
  if (!solve_for_immortal(check)) return false;
  const Outcome *outcome = &check->immortal_win.outcome;
  if (!is_settled(outcome)) leave_unsettled(check, kind, outcome->exhausted);
  return outcome->best != NO_VALUE;
}

/* Any win will do, so the least health is not sought. Without `hp` or a cap, enough health survives
** any play. */
static bool ask_for_win(Check *check) {
  Game strongest = *check->game;
  Rules *rules = &strongest.rules;
  Solution mortal;
  const bool can_die = rules->hp != NO_VALUE || rules->max_hp != NO_CAP;
  if (rules->hp == NO_VALUE) rules->hp = rules->max_hp;
  if (!(can_die ? solve_game(check->call, &strongest, ANY_WIN, false, &mortal)
                : solve_for_immortal(check)))
    return false;
  const Solution *solution = can_die ? &mortal : &check->immortal_win;
  if (!is_settled(&solution->outcome))
    leave_unsettled(check, FINDING_UNWINNABLE, solution->outcome.exhausted);
  return status_of(&solution->outcome) != STATUS_UNWINNABLE ||
         explain(check->call, check->game, solution, &check->explanation);
}

/* Where nothing is locked and every step can be taken back, no move changes what is possible. */
static bool ask_for_soft_locks(Check *check) {
  const Game *game = check->game;
  if (!(is_tower(game) || has_one_way_cells(game)) || is_goal(game, start_cell(game)) ||
      !is_worth_asking(check, FINDING_SOFT_LOCK))
    return !check->call->fault;
  if (!find_soft_locks(check->call, &check->immortal, &check->locks)) return false;
  if (!check->locks.is_complete)
    leave_unsettled(check, FINDING_SOFT_LOCK,
                    grid_cells(&game->grid) > MAX_GRAPH_CELLS    ? TOO_MANY_CELLS
                    : check->locks.positions.budget.lacks_memory ? OUT_OF_MEMORY
                                                                 : OUT_OF_WORK);
  return list_losing_moves(&check->locks, &check->losing_moves, &check->losing_move_count);
}

/* A large thing has been met if any of its cells is entered. So the rear of a wide exit is no
** fault, but a goal that merely lies under a thing still is. */
static bool reach_whole_things(Call *call, const Game *game, u8 *reachable) {
  const Level *level = game->level;
  for (i64 thing = 1; level && thing <= level->large_thing_count; thing++) {
    const CellRange cells = cells_of_thing(level, thing);
    bool is_met = false;
    for (const Cell *cell = cells.at; cell < cells.end; cell++)
      is_met |= bit_is_set(reachable, *cell);
    for (const Cell *cell = cells.at; is_met && cell < cells.end; cell++)
      if (!is_goal(game, *cell) || !shared_thing_at(level, *cell)) bit_set(reachable, *cell);
    if (!call_work(call, cells.end - cells.at)) return false;
  }
  return true;
}

static bool ask_for_reach(Check *check) {
  Reachable reachable;
  if (!is_worth_asking(check, FINDING_UNREACHABLE)) return !check->call->fault;
  if (!find_reachable(check->call, &check->immortal,
                      moves_freely(check->game) ? CAUSE_LOCKED : CAUSE_MOVES, FOR_PROOF,
                      &reachable))
    return false;
  if (reachable.is_partial) leave_unsettled(check, FINDING_UNREACHABLE, OUT_OF_WORK);
  check->reachable = reachable.cells;
  return reach_whole_things(check->call, check->game, reachable.cells);
}

/* Whether a designer has put something in a cell for the hero to meet. A toll is only ground. */
static bool is_meant_to_be_entered(const Game *game, Cell cell) {
  if (grid_nth(&game->grid, cell) == WALL) return is_goal(game, cell);
  const Tile *tile = tile_at(game->level, cell);
  i64 hp = cell_hp(game, cell);
  return is_goal(game, cell) || hp > 0 || (hp < 0 && !game->rules.terrain) ||
         tile_checks_inventory(tile) || tile->gives.count > 0 || tile->shop;
}

/* Goes to the next finding of the present kind, and returns whether there is one. */
static bool next_of_kind(Check *check) {
  Finding *finding = &check->finding;
  finding->number++;
  switch (finding->kind) {
    case FINDING_MISSPELT: return finding->number < check->misspelt.count;
    case FINDING_UNWINNABLE:
      finding->cell = check->explanation.crux;
      return finding->number == 0 && *check->explanation.reason;
    case FINDING_SOFT_LOCK:
      if (finding->number < check->losing_move_count)
        finding->cell = check->losing_moves[finding->number].cell;
      return finding->number < check->losing_move_count;
    case FINDING_UNREACHABLE:
      while (check->reachable && ++finding->cell < grid_cells(&check->game->grid) &&
             call_work(check->call, 1))
        if (!bit_is_set(check->reachable, finding->cell) &&
            is_meant_to_be_entered(check->game, finding->cell))
          return true;
      return false;
    default:
      while (finding->number < FINDING_KINDS && !(check->unsettled >> finding->number & 1))
        finding->number++;
      return finding->number < FINDING_KINDS;
  }
}

bool check_next(Check *check) {
  static bool (*const questions[FINDING_KINDS + 1])(Check *) = {
      [FINDING_UNWINNABLE] = ask_for_win,
      [FINDING_SOFT_LOCK] = ask_for_soft_locks,
      [FINDING_UNREACHABLE] = ask_for_reach};
  Finding *finding = &check->finding;
  while (finding->kind < FINDING_KINDS &&
         !(check->wanted >> finding->kind & 1 && next_of_kind(check))) {
    *finding = (Finding){finding->kind + 1, NO_CELL, -1};
    bool is_needed = check->wanted & (1U << finding->kind | 1U << FINDING_UNSETTLED);
    if (is_needed && questions[finding->kind] && !questions[finding->kind](check)) return false;
  }
  return !check->call->fault;
}

bool check_begin(Call *call, const Game *game, unsigned wanted, Misspellings misspelt,
                 Check *check) {
  *check = (Check){.call = call,
                   .game = game,
                   .wanted = wanted,
                   .misspelt = misspelt,
                   .finding = {FINDING_INVALID, NO_CELL, -1}};
  return check_next(check);
}

/* Messages. */

static void write_misspelt(const Check *check) {
  const Misspelling *found = &check->misspelt.at[check->finding.number];
  output_print(check->call,
               "Nothing in the level is named %s, but something is named %s, which tiles lacks: "
               "correct the key, or list both.",
               quoted(found->key).text, quoted(found->name).text);
}

/* The columns have the place, but in a world not the one that the editor shows. */
static ShortText place_in_editor(const Check *check) {
  return describe_place_in_world(layout_of(check->game),
                                 cell_location(check->game, check->finding.cell));
}

static void write_loss_remedy(const Check *check) {
  const Explanation *explanation = &check->explanation;
  output_print(check->call, "%s%s", explanation->reason,
               explanation->cause == CAUSE_ONE_WAY ? " Let the hero pass it, or add another way."
               : explanation->lacks_opener         ? " Put all of that within reach before it."
               : explanation->cause == CAUSE_LOCKED
                   ? " Put more within reach before it, or lower what it asks for."
                   : "");
}

static void write_soft_lock(const Check *check) {
  static const char *const endings[] = {
      [LOSS_BY_TRAP] =
          "loses the level for good, since no way leads on to a goal: add a way out, or close it.",
      [LOSS_BY_SPENDING] = "can lose the level for good, since what it takes is needed elsewhere: "
                           "add more of that, or let the hero come here only later.",
      [LOSS_BY_LEAVING] =
          "can lose the level for good, since the step cannot be taken back, and the hero may lack "
          "what is needed from there on: add a free way back, or put that on the way here.",
      [LOSS_BY_BOTH] = "can lose the level for good, since it takes something, and the step cannot "
                       "be taken back: add more of what it takes, or a free way back.",
      [LOSS_BY_BUYING] = "can lose the level for good, since the price or the stock is needed for "
                         "something else: add more of it, or remove the offer."};
  const Witness *witness = &check->losing_moves[check->finding.number].witness;
  ShortText buffer = {""};
  if (witness->kind == LOSS_BY_BUYING)
    output_print(check->call, "Buying %c from", move_in(witness->move).letter);
  else
    output_print(check->call, "Entering");
  output_print(check->call, " %s%s %s",
               quoted(cell_name(layout_of(check->game), check->finding.cell, &buffer)).text,
               place_in_editor(check).text, endings[witness->kind]);
}

static void write_unreachable(const Check *check) {
  const Game *game = check->game;
  const Cell cell = check->finding.cell;
  ShortText buffer = {""};
  if (is_goal(game, cell))
    output_print(check->call, "No play enters this goal");
  else if (game->level)
    output_print(check->call, "No play enters %s",
                 quoted(cell_name(layout_of(game), cell, &buffer)).text);
  else
    output_print(check->call, "No play enters this cell, whose value is %lld",
                 grid_nth(&game->grid, cell));
  output_print(check->call, "%s: %s, or remove it.", place_in_editor(check).text,
               tile_checks_inventory(tile_at(game->level, cell))
                   ? "put it and what it asks for within reach"
               : moves_freely(game) ? "open a way to it"
                                    : "open a way to it by moves right and down");
}

static void write_unsettled(const Check *check) {
  static const char *const questions[] = {
      [FINDING_UNWINNABLE] = "the level is unwinnable",
      [FINDING_SOFT_LOCK] = "there is a soft lock that is not listed",
      [FINDING_UNREACHABLE] = "there is an unreachable cell that is not listed"};
  const Outcome outcome = {.exhausted = check->exhausted[check->finding.number]};
  output_print(check->call, "It is not settled whether %s, since %s.",
               questions[check->finding.number], exhausted_clause(check->game, &outcome).text);
}

void write_finding(const Check *check) {
  static void (*const writers[])(const Check *) = {[FINDING_MISSPELT] = write_misspelt,
                                                   [FINDING_UNWINNABLE] = write_loss_remedy,
                                                   [FINDING_SOFT_LOCK] = write_soft_lock,
                                                   [FINDING_UNREACHABLE] = write_unreachable,
                                                   [FINDING_UNSETTLED] = write_unsettled};
  writers[check->finding.kind](check);
}
