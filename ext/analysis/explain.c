/* Builds the `reason` sentence of dungeon_solve. */
#include "analysis/diagnosis.h"
#include "base/host.h"
#include "codec/utf.h"
#include "game/solution.h"
#include "search/solve.h"

#define set_reason(explanation, ...)                                                               \
  format_text((explanation)->reason, sizeof(explanation)->reason, __VA_ARGS__)

static void describe_walls(const Game *game, const Diagnosis *diagnosis, Explanation *explanation) {
  bool is_given = game->rules.given & RULE_ROUTE;
  bool is_start = grid_nth(&game->grid, start_cell(game)) == WALL;
  Cell end = is_start ? start_cell(game) : cell_at(&game->grid, game->rules.goal);
  if (is_start || (grid_nth(&game->grid, end) == WALL && !is_given && !game->goals)) {
    const char *rule = is_start ? "start" : "goal";
    explanation->crux = end;
    set_reason(explanation, "The %s, at %s, is a wall: open it, or move it with the rule %s.", rule,
               describe_cell(game, end).text, rule);
  } else if (explanation->crux == NO_CELL) {
    set_reason(explanation,
               "Walls separate the start from the goal, and more than one has to be opened.");
  } else if (diagnosis->before != NO_CELL) {
    set_reason(explanation,
               is_given ? "The route meets a thin wall between %s and %s."
                        : "Walls separate the start from the goal; opening the thin wall between "
                          "%s and %s would join them.",
               describe_cell(game, diagnosis->before).text,
               describe_cell(game, explanation->crux).text);
  } else {
    set_reason(explanation,
               is_given ? "The route meets a wall at %s."
                        : "Walls separate the start from the goal; opening %s would join them.",
               describe_cell(game, explanation->crux).text);
  }
}

static void describe_one_way(const Game *game, Explanation *explanation) {
  ShortText buffer = {""};
  set_reason(explanation,
             game->rules.given & RULE_ROUTE
                 ? "The route goes against the one-way cell %s, at %s."
                 : "Every way to the goal goes against a one-way cell, such as %s, at %s.",
             quoted(cell_name(layout_of(game), explanation->crux, &buffer)).text,
             describe_cell(game, explanation->crux).text);
}

static void describe_failed_purchase(const Game *game, const Diagnosis *diagnosis,
                                     Explanation *explanation) {
  ShortText buffer = {""};
  const Quoted name = quoted(cell_name(layout_of(game), diagnosis->cell, &buffer));
  if (diagnosis->lack.name == NO_NAME)
    set_reason(explanation,
               "This route is locked: it buys from %s, at %s, which is sold out by then.",
               name.text, describe_cell(game, diagnosis->cell).text);
  else
    set_reason(explanation,
               "This route is locked: it buys from %s, at %s, for %lld of %s, which is more than "
               "the hero has.",
               name.text, describe_cell(game, diagnosis->cell).text, diagnosis->lack.amount,
               quoted(game->rules.details->hero.names[diagnosis->lack.name]).text);
}

static void describe_lock(const Game *game, const Diagnosis *diagnosis, Explanation *explanation) {
  const bool is_given = game->rules.given & RULE_ROUTE;
  const char *opening = is_given ? "This route is locked"
                        : has_one_way_cells(game)
                            ? "No health wins, since keys or attack are short, or cannot be "
                              "brought past the one-way cells"
                            : "No health wins, since keys or attack are short";
  if (diagnosis->cell == NO_CELL) {
    set_reason(explanation, "%s.", opening);
    return;
  }
  ShortText buffer = {""};
  const Hero hero = game->rules.details->hero;
  const Quoted name = quoted(cell_name(layout_of(game), diagnosis->cell, &buffer));
  explanation->lacks_opener = is_item_of_door(&hero, diagnosis->lack.name);
  if (explanation->lacks_opener)
    set_reason(explanation,
               "%s: %s, at %s, stays shut until the hero has entered all that opens it.",
               is_given ? opening : "No health wins", name.text,
               describe_cell(game, diagnosis->cell).text);
  else
    set_reason(explanation, "%s: %s, at %s, stays shut to a hero with less than %lld of %s.",
               opening, name.text, describe_cell(game, diagnosis->cell).text,
               diagnosis->lack.amount, quoted(hero.names[diagnosis->lack.name]).text);
}

static void describe_loss(const Game *game, const Diagnosis *diagnosis, Explanation *explanation) {
  const Rules *rules = &game->rules;
  const char *subject = rules->given & RULE_ROUTE ? "this route" : "this level";
  const char *remedy =
      diagnosis->is_least ? "the least that wins is" : "the least that is known to win is";
  switch (diagnosis->cause) {
    case CAUSE_WALL: describe_walls(game, diagnosis, explanation); break;
    case CAUSE_MOVES:
      set_reason(explanation,
                 "No way to the goal goes only right and down: add the rule \"moves\":\"any\".");
      break;
    case CAUSE_ONE_WAY: describe_one_way(game, explanation); break;
    case CAUSE_HEALTH:
      set_reason(explanation, "hp %lld is too little for %s: %s %lld.", rules->hp, subject, remedy,
                 diagnosis->hp);
      break;
    case CAUSE_CAP:
      set_reason(explanation, "max_hp %lld is too low for %s: %s %lld, from hp %lld%s.",
                 rules->max_hp, subject, remedy, diagnosis->max_hp, diagnosis->hp,
                 diagnosis->is_least_hp ? "" : " or perhaps less");
      break;
    case CAUSE_LOCKED:
      (diagnosis->is_at_purchase ? describe_failed_purchase : describe_lock)(game, diagnosis,
                                                                             explanation);
      break;
    default:
      set_reason(explanation, "%s, and the search budget ran out before the cause was found.",
                 rules->hp == NO_VALUE ? "No health wins" : "The given hp does not win");
  }
}

static void describe_outcome(const Game *game, const Solution *solution, Explanation *explanation) {
  const Outcome *outcome = &solution->outcome;
  bool is_given = game->rules.given & RULE_ROUTE;
  bool lacks_route = outcome->best != NO_VALUE && solution->route.ending != ROUTE_WINS;
  const char *remark = lacks_route ? " The walk is past the budget of free movement." : "";
  if (!is_settled(outcome))
    set_reason(explanation, "Not settled, since %s: %s.%s", exhausted_clause(game, outcome).text,
               bounds_clause(game, outcome).text, remark);
  else if (outcome->objective == MOST_LEFT)
    set_reason(explanation, "From hp %lld, %s %lld.%s", game->rules.hp,
               is_given ? "this route leaves" : "the most health left is", outcome->best, remark);
  else
    set_reason(explanation, "The least health that wins%s is %lld.%s",
               is_given ? " by this route" : "", outcome->best, remark);
}

bool explain(Call *call, const Game *game, const Solution *solution, Explanation *explanation) {
  *explanation = (Explanation){.cause = CAUSE_UNKNOWN, .crux = NO_CELL};
  if (status_of(&solution->outcome) == STATUS_UNWINNABLE) {
    Diagnosis diagnosis;
    if (!diagnose(call, game, &diagnosis)) return false;
    explanation->cause = diagnosis.cause;
    explanation->crux = diagnosis.cell;
    describe_loss(game, &diagnosis, explanation);
    return true;
  }
  describe_outcome(game, solution, explanation);
  if (solution->route.ending != ROUTE_WINS) return true;
  Replay replay;
  if (!replay_moves(call, game, solution->route.moves, solution->route.hp, &replay)) return false;
  explanation->crux = replay.crux;
  return true;
}
