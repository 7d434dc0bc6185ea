/* dungeon_render and dungeon_svg: the best play known, drawn whether or not it is settled. */
#include "glue/glue.h"
#include "picture/picture.h"
#include "solve/explain.h"

/* With `hp` given, the picture is of that play, and the least health is only a remark. */
static bool solve_scene(Call *call, const Game *game, Scene *scene, Explanation *explanation) {
  bool has_hp = game->rules.hp != NO_VALUE;
  Solution weakest;
  if (!solve_game(call, game, AIM_LEAST_HEALTH, !has_hp, &weakest)) return false;
  Solution played = weakest;
  if (has_hp && !solve_game(call, game, AIM_ANY_WIN, true, &played)) return false;
  *scene = (Scene){.game = game,
                   .route = played.route,
                   .need = weakest.outcome,
                   .cause = "",
                   .may_be_won = status_of(&played.outcome) != STATUS_UNWINNABLE};
  if (status_of(&weakest.outcome) != STATUS_UNWINNABLE || played.route.ending != ROUTE_NONE)
    return true;
  scene->cause = explanation->reason;
  return explain(call, game, &weakest, explanation);
}

static bool sql_picture(Request *request, bool (*draw)(Call *, const Scene *)) {
  Call *call = &request->call;
  Game game;
  Scene scene;
  Explanation explanation;
  if (argument_is_null(request, 0)) return true;
  return argument_game(request, &game) && picture_check_size(call, &game.grid) &&
         solve_scene(call, &game, &scene, &explanation) && draw(call, &scene) &&
         result_output(request, AS_TEXT);
}

bool sql_render(Request *request) { return sql_picture(request, draw_text); }
bool sql_svg(Request *request) { return sql_picture(request, draw_svg); }
