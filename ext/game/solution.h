/*
** What is known about a game. Every solver gives an Outcome: the result of the best play found, and
** a proven bound that no play can beat. The question is settled when the two meet. A Solution is an
** outcome with the route of that play.
*/
#ifndef DUNGEON_GAME_SOLUTION_H
#define DUNGEON_GAME_SOLUTION_H

#include "game/health.h"
#include "game/step.h"

typedef enum {
  LEAST_HEALTH, /* the least starting health that wins */
  MOST_LEFT,    /* the most health that a win from `hp` leaves */
  ANY_WIN       /* whether `hp` wins; if so, `best` and `bound` are `hp` */
} Objective;

/* What ran out, if a search ended before its question was settled. */
typedef enum { OUT_OF_WORK, OUT_OF_MEMORY, TOO_MANY_CELLS } Exhausted;

typedef struct {
  Objective objective;
  i64 best;  /* NO_VALUE if no win is known */
  i64 bound; /* NO_VALUE if no win is possible */
  Exhausted exhausted;
  i64 work; /* the work that the searches have done */
} Outcome;

/* Returns the better of two results or bounds. NO_VALUE is the worst. */
static inline i64 better_of(Objective objective, i64 a, i64 b) {
  return objective == MOST_LEFT || a == NO_VALUE || b == NO_VALUE ? greatest(a, b) : least(a, b);
}

static inline i64 worse_of(Objective objective, i64 a, i64 b) {
  return better_of(objective, a, b) == a ? b : a;
}

static inline bool improves_on(const Outcome *outcome, i64 result) {
  return better_of(outcome->objective, result, outcome->best) != outcome->best;
}

/* Returns the result of a play that has won from `hp`. */
static inline i64 result_of(Objective objective, const Tally *tally, i64 hp) {
  return objective == LEAST_HEALTH ? tally->least_hp : objective == MOST_LEFT ? tally->hp : hp;
}

/* Records that no play beats `bound`, except perhaps the best that is already known. */
static inline void note_bound(Outcome *outcome, i64 bound) {
  Objective objective = outcome->objective;
  outcome->bound = better_of(objective, outcome->best, worse_of(objective, outcome->bound, bound));
}

/* The answer to whether a given health wins. */
typedef enum { GAVE_UP, WINS, LOSES } Verdict;

typedef enum { STATUS_EXACT, STATUS_WINNABLE, STATUS_UNWINNABLE, STATUS_UNKNOWN } Status;

static inline bool is_settled(const Outcome *outcome) { return outcome->best == outcome->bound; }

static inline Status status_of(const Outcome *outcome) {
  if (outcome->best == NO_VALUE) return is_settled(outcome) ? STATUS_UNWINNABLE : STATUS_UNKNOWN;
  return is_settled(outcome) ? STATUS_EXACT : STATUS_WINNABLE;
}

/* The route achieves `best`, unless it is a replay that does not win, or was left out. */
typedef struct {
  Outcome outcome;
  Route route;
} Solution;

/* Every solver starts from a solution that says that the game is lost. The fields are set one by
** one, since copying the whole from a temporary would take a tenth of the time for a tiny grid. */
HOT void solution_begin(Solution *solution, const Game *game, Objective objective) {
  solution->outcome.objective = objective;
  solution->outcome.best = solution->outcome.bound = NO_VALUE;
  solution->outcome.exhausted = OUT_OF_WORK;
  solution->outcome.work = 0;
  solution->route.ending = ROUTE_NONE;
  solution->route.hp = objective == LEAST_HEALTH ? NO_VALUE : game->rules.hp;
  solution->route.moves = (Span){NULL, NULL};
}

/* A search calls this next, to start from the trivial bound, which holds on any level. */
static inline void solution_open(Solution *solution, const Game *game) {
  const Rules *rules = &game->rules;
  Outcome *outcome = &solution->outcome;
  outcome->bound = outcome->objective == LEAST_HEALTH ? rules->alive_at
                   : outcome->objective == ANY_WIN
                       ? rules->hp
                       : health_after(rules->hp, MAX_WALK_SUM, rules->max_hp);
}

/* Records an optimal win, which starts with `hp` and ends with `left`. */
HOT void solution_settle(Solution *solution, i64 hp, i64 left) {
  solution->route.hp = hp;
  solution->outcome.best = solution->outcome.bound =
      solution->outcome.objective == MOST_LEFT ? left : hp;
}

/* Solves a game in which these moves are the only play. */
INTERNAL bool solve_replay(Call *call, const Game *game, Span moves, Solution *solution);
/* Replays the moves, and makes them the solution's route if they beat its best play. */
INTERNAL bool offer_moves(Call *call, const Game *game, Span moves, Solution *solution);

/* The objective of dungeon_solve. */
static inline Objective objective_of(const Game *game) {
  return game->rules.hp == NO_VALUE ? LEAST_HEALTH : MOST_LEFT;
}

#endif
