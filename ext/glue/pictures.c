/* The SQL functions dungeon_render and dungeon_svg. */
#include "glue/glue.h"
#include "picture/picture.h"

static bool sql_picture(Request *request, bool (*draw)(Call *, const Game *)) {
  Game game;
  if (argument_is_null(request, 0)) return true;
  return argument_game(request, &game) && draw(&request->call, &game) &&
         result_output(request, AS_TEXT);
}

bool sql_render(Request *request) { return sql_picture(request, draw_text); }
bool sql_svg(Request *request) { return sql_picture(request, draw_svg); }
