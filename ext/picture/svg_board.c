/* The board of the SVG picture, in units: cells, the route, values, and the start and goal. */
#include "picture/svg_board.h"
#include "picture/svg_route.h"
#include "picture/svg_tokens.h"

/* After the shades of health comes that of walls, and then one for each TileLook. */
enum { WALL_SHADE = SHADES + 1, LAST_SHADE = WALL_SHADE + LOOK_STAIRS };

static i64 type_size(const Canvas *canvas) {
  return least(canvas->cell_size >= 40 ? 26 : 38, 112 / canvas->digits);
}

static bool shows_tokens(const Canvas *canvas) {
  return canvas->scene->game->level && canvas->cell_size >= SMALLEST_TILE;
}

static bool shows_values(const Canvas *canvas) {
  return !canvas->scene->game->level &&
         type_size(canvas) * canvas->cell_size >= SMALLEST_TYPE * 100LL;
}

/* A cell that is too small for a token takes the token's colour. */
static int shade_at(const Canvas *canvas, i64 row, i64 col) {
  const Game *game = canvas->scene->game;
  i64 value = grid_at(&game->grid, row, col);
  if (value == WALL) return WALL_SHADE;
  if (!game->level || shows_tokens(canvas)) return shade_of(canvas, value);
  TileLook look = look_at(game, cell_at(&game->grid, (Place){row, col}));
  return look > LOOK_HEALTH ? WALL_SHADE + (int)look : shade_of(canvas, value);
}

static const char *cell_colour(int shade) {
  if (shade > WALL_SHADE) return look_colour((TileLook)(shade - WALL_SHADE));
  return shade == WALL_SHADE ? WALL_COLOUR : shade_colour(shade);
}

/* One path for each shade and band of rows, and one box for each run, keeps the file small. */
static bool draw_shade(const Canvas *canvas, Floor floor, int shade) {
  i64 boxes = 0;
  for (i64 row = 0; row < floor.rows; row++) {
    for (i64 col = 0; col < floor.cols; col++) {
      i64 first = col;
      while (col < floor.cols && shade_at(canvas, floor.top + row, col) == shade) col++;
      if (!call_work(canvas->call, 1 + col - first)) return false;
      if (col == first) continue;
      if (boxes++ % 2000 == 0)
        output_print(canvas->call, "%s<path fill='%s' d='", boxes > 1 ? "'/>\n" : "",
                     cell_colour(shade));
      output_print(canvas->call, "M%lld %lldh%lldv1H%lldz", first, row, col - first, first);
    }
  }
  if (boxes > 0) output_print(canvas->call, "'/>\n");
  return true;
}

static bool draw_cells(const Canvas *canvas, Floor floor) {
  Call *call = canvas->call;
  output_print(call,
               "<g transform='scale(100)' shape-rendering='crispEdges'>\n"
               "<rect width='%lld' height='%lld' fill='%s'/>\n",
               floor.cols, floor.rows, shade_colour(0));
  int last = canvas->scene->game->level ? LAST_SHADE : WALL_SHADE;
  for (int shade = -SHADES; shade <= last; shade++)
    if (shade != 0 && !draw_shade(canvas, floor, shade)) return false;
  output_print(call, "</g>\n");
  if (canvas->cell_size < 10) return true;
  output_print(call, "<path stroke='#fff' stroke-opacity='.6' stroke-width='%lld' d='",
               at_least(canvas, 2, 1));
  for (i64 row = 1; row < floor.rows; row++)
    output_print(call, "M0 %lld00H%lld00", row, floor.cols);
  for (i64 col = 1; col < floor.cols; col++)
    output_print(call, "M%lld00 0V%lld00", col, floor.rows);
  output_print(call, "'/>\n");
  return true;
}

/* The frame tells a floor's empty cells from the gap beside it. */
static bool draw_headed_floor(const Canvas *canvas, i64 number) {
  Place corner = canvas->plan.corners[number];
  Floor floor = floor_drawn(canvas->scene->game, number);
  output_print(canvas->call,
               "<g transform='translate(%lld %lld)'>\n"
               "<text y='-%lld' font-size='%lld' font-weight='bold'>Floor %lld</text>\n",
               corner.col * 100, corner.row * 100, at_least(canvas, 0, 6), at_least(canvas, 0, 13),
               number);
  if (!draw_cells(canvas, floor)) return false;
  output_print(canvas->call,
               "<rect width='%lld00' height='%lld00' fill='none' stroke='" WALL_COLOUR
               "' stroke-width='%lld'/>\n</g>\n",
               floor.cols, floor.rows, at_least(canvas, 2, 1));
  return true;
}

static bool draw_floors(const Canvas *canvas) {
  const Game *game = canvas->scene->game;
  if (!has_floors(game->level)) return draw_cells(canvas, floor_drawn(game, 0));
  for (i64 i = 0; i < floors_drawn(game); i++)
    if (!draw_headed_floor(canvas, i)) return false;
  return true;
}

static void draw_values(const Canvas *canvas) {
  const Grid *grid = &canvas->scene->game->grid;
  i64 size = type_size(canvas);
  output_print(canvas->call, "<g font-size='%lld' text-anchor='middle'>\n", size);
  for (Cell cell = 0; cell < grid_cells(grid); cell++) {
    i64 value = grid_nth(grid, cell);
    if (value == WALL || value == 0) continue;
    Place centre = centre_of(canvas, cell);
    bool is_entered = canvas->trail.marks[cell];
    if (is_entered && has_narrow_road(canvas))
      draw_token_shape(canvas->call, centre, LOOK_HEALTH, "#fff");
    output_print(canvas->call, "<text x='%lld' y='%lld'%s>%+lld</text>\n", centre.col,
                 centre.row + size * 7 / 20, is_entered ? " font-weight='bold'" : "", value);
  }
  output_print(canvas->call, "</g>\n");
}

/* A badge moves to a corner if something else has the middle. `corner` is -1 or 1. */
static void draw_end(const Canvas *canvas, Cell cell, char letter, int corner) {
  const Game *game = canvas->scene->game;
  bool is_taken = (shows_values(canvas) && grid_nth(&game->grid, cell)) ||
                  (shows_tokens(canvas) && look_at(game, cell) != LOOK_GROUND) ||
                  (cell == start_cell(game) && is_goal(game, cell));
  Place centre = centre_of(canvas, cell);
  i64 aside = is_taken ? corner * (canvas->cell_size >= 40 ? 32 : 48) : 0;
  draw_badge(canvas->call, centre.col + aside, centre.row + aside,
             at_least(canvas, is_taken ? 14 : 24, 7), letter);
}

static void draw_death(const Canvas *canvas) {
  Place centre = centre_of(canvas, canvas->trail.end);
  output_print(canvas->call,
               "<circle cx='%lld' cy='%lld' r='%lld' fill='none' stroke='" DEATH_COLOUR
               "' stroke-width='%lld'/>\n",
               centre.col, centre.row, at_least(canvas, has_narrow_road(canvas) ? 50 : 40, 8),
               at_least(canvas, 7, 2));
}

bool draw_board(const Canvas *canvas, i64 top) {
  const Game *game = canvas->scene->game;
  Call *call = canvas->call;
  output_print(call, "<g transform='translate(0 %lld) scale(0.%02lld)'>\n", top, canvas->cell_size);
  if (!draw_floors(canvas) || (canvas->trail.steps > 0 && !draw_route(canvas))) return false;
  if (shows_values(canvas)) draw_values(canvas);
  if (shows_tokens(canvas)) draw_tokens(canvas);
  if (canvas->scene->route.ending == ROUTE_DIES) draw_death(canvas);
  if (game->level) draw_tags(canvas);
  draw_end(canvas, start_cell(game), 'S', -1);
  for (Cell cell = 0; cell != NO_CELL; cell = next_drawn_cell(call, game, cell))
    if (is_goal(game, cell)) draw_end(canvas, cell, 'G', 1);
  output_print(call, "</g>\n");
  return !call->fault;
}
