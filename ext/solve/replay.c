/* Plays the moves of the rule `route`. */
#include "solve/replay.h"

typedef struct {
  bool meets_wall;
  i64 death;    /* the step that kills, or -1 */
  i64 final_hp; /* if he lives */
  i64 need;     /* the least starting health, were there no cap */
} Play;

static bool play_moves(Call *call, const Game *game, i64 hp, Play *play) {
  const Rules *rules = &game->rules;
  Walker walker;
  if (!walker_start(call, game, rules->route, hp, &walker)) return false;
  *play = (Play){.death = -1, .need = rules->alive_at};
  i64 total = 0;
  do {
    play->meets_wall = walker.value == WALL;
    if (play->meets_wall) return true;
    if (play->death < 0 && walker.hp_after < rules->alive_at) play->death = walker.step;
    total += walker.value;
    play->need = greatest(play->need, rules->alive_at - total);
    if (!call_work(call, 1)) return false;
  } while (walker_next(&walker));
  play->need = greatest(play->need, rules->end_hp - total);
  play->final_hp = walker.hp_after;
  return true;
}

static Outcome outcome_of(const Play *play, const Rules *rules) {
  if (play->meets_wall) return ROUTE_NONE;
  if (play->death >= 0) return ROUTE_DIES;
  return play->final_hp < rules->end_hp ? ROUTE_FALLS_SHORT : ROUTE_WINS;
}

/* From the moment that health meets the cap, it no longer depends on the starting health. So a
** route needs what it would without a cap, if it can be survived at all: from the cap itself. */
bool replay_health(Call *call, const Game *game, i64 *hp) {
  Play play;
  if (!play_moves(call, game, game->rules.max_hp, &play)) return false;
  if (outcome_of(&play, &game->rules) == ROUTE_WINS) *hp = play.need;
  return true;
}

bool replay_route(Call *call, const Game *game, Route *route) {
  Play play;
  if (!play_moves(call, game, route->hp, &play)) return false;
  route->outcome = outcome_of(&play, &game->rules);
  i64 count = play.death >= 0 ? play.death : span_size(game->rules.route);
  u8 *letters = call_alloc(call, count, 1);
  if (!letters) return false;
  for (i64 i = 0; i < count; i++) {
    letters[i] = (u8)move_letter(game->rules.route.at[i]);
    if (!call_work(call, 1)) return false;
  }
  route->moves = (Span){letters, letters + count};
  return true;
}
