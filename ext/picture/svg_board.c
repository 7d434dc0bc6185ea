/* The board of the SVG picture, in units, from the floors up to the tooltips. */
#include "picture/svg_board.h"
#include "picture/svg_floors.h"
#include "picture/svg_line.h"
#include "picture/svg_numbers.h"
#include "picture/svg_reach.h"
#include "picture/svg_road.h"
#include "picture/svg_steps.h"
#include "picture/svg_tips.h"
#include "picture/svg_tokens.h"

/* A badge moves to a corner if something else has the middle. `corner` is -1 or 1. */
static void draw_end(const Canvas *canvas, Cell cell, char letter, int corner) {
  const Game *game = canvas->scene->game;
  bool is_taken = shows_needs(game) || (shows_values(canvas) && grid_nth(&game->grid, cell)) ||
                  (shows_tokens(canvas) && look_at(game, cell) != LOOK_GROUND) ||
                  (cell == start_cell(game) && is_goal(game, cell));
  Coords centre = centre_of(canvas, cell);
  i64 aside = is_taken ? corner * (canvas->cell_size >= 40 ? 32 : 48) : 0;
  draw_badge(canvas->call, centre.col + aside, centre.row + aside,
             at_least(canvas, is_taken ? 14 : 24, 7), letter);
}

static void ring_cell(const Canvas *canvas, Cell cell) {
  bool has_token = shows_tokens(canvas) || has_line(canvas) || has_narrow_road(canvas);
  draw_ring(canvas->call, centre_of(canvas, cell), at_least(canvas, has_token ? 47 : 37, 12),
            at_least(canvas, 4, 3));
}

/* A given route may kill him before the cell that dungeon_solve names, which full health meets. */
static void draw_rings(const Canvas *canvas) {
  Cell crux = canvas->scene->explanation.crux;
  if (crux != NO_CELL) ring_cell(canvas, crux);
  if (canvas->scene->route.ending == ROUTE_DIES && canvas->trail.end != crux)
    ring_cell(canvas, canvas->trail.end);
}

static bool draw_route(const Canvas *canvas) {
  return canvas->trail.steps <= 0 || (has_line(canvas) ? draw_line : draw_road)(canvas);
}

bool draw_board(const Canvas *canvas, i64 top) {
  const Game *game = canvas->scene->game;
  Call *call = canvas->call;
  output_print(call, "<g transform='translate(%lld %lld) scale(%lld.%02lld)'>\n", canvas->gutter,
               top, canvas->cell_size / 100, canvas->cell_size % 100);
  if (!draw_floors(canvas) || !draw_route(canvas)) return false;
  if (shows_tokens(canvas)) draw_tokens(canvas);
  if (canvas->reachable.cells) draw_reach(canvas);
  if (!shows_tokens(canvas)) draw_numbers(canvas);
  draw_rings(canvas);
  if (game->level) draw_tags(canvas);
  if (has_line(canvas)) draw_steps(canvas);
  draw_end(canvas, start_cell(game), 'S', -1);
  for (Cell cell = 0; cell != NO_CELL; cell = next_drawn_cell(call, game, cell))
    if (is_goal(game, cell)) draw_end(canvas, cell, 'G', 1);
  if (!draw_tips(canvas)) return false;
  output_print(call, "</g>\n");
  return !call->fault;
}
