/* Words for a search that ended before its question was settled. */
#include "search/shortage.h"
#include "base/host.h"
#include "search/graph.h"

Clause shortage_clause(const Game *game, const Outcome *outcome) {
  Clause clause = {""};
  if (outcome->exhausted == TOO_MANY_CELLS)
    format_text(clause.text, sizeof clause.text,
                "a %lld x %lld grid is past the budget of free movement, %lld cells",
                game->grid.rows, game->grid.cols, GRAPH_MAX_CELLS);
  else
    format_text(clause.text, sizeof clause.text, "the search budget of free movement ran out%s",
                outcome->exhausted == OUT_OF_MEMORY ? " of memory, which no effort adds to"
                : game->rules.effort < MOST_EFFORT  ? " (the rule effort raises it)"
                                                    : "");
  return clause;
}

Clause bounds_clause(const Game *game, const Outcome *outcome) {
  Clause clause = {""};
  char *text = clause.text;
  const int size = sizeof clause.text;
  i64 hp = game->rules.hp;
  bool has_win = outcome->best != NO_VALUE;
  if (outcome->objective == LEAST_HEALTH && has_win)
    format_text(text, size, "the least health is at least %lld and at most %lld", outcome->bound,
                outcome->best);
  else if (outcome->objective == LEAST_HEALTH)
    format_text(text, size, "the least health is at least %lld, and no winning walk is known",
                outcome->bound);
  else if (has_win)
    format_text(text, size, "from hp %lld, the most health left is at least %lld and at most %lld",
                hp, outcome->best, outcome->bound);
  else
    format_text(text, size, "a walk that wins from hp %lld was neither found nor ruled out", hp);
  return clause;
}
