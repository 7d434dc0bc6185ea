/* The floors of the SVG board, in units: the colours of the cells, and their numbers. */
#include "picture/svg_floors.h"
#include "picture/svg_tokens.h"

/* Before the shades of health comes that of ground within reach. After them comes that of walls,
** and then one for each TileLook. */
enum { REACH_SHADE = -SHADES - 1, WALL_SHADE = SHADES + 1, LAST_SHADE = WALL_SHADE + LOOK_STAIRS };

/* A cell that is too small for a token takes the token's colour. */
static int shade_at(const Canvas *canvas, i64 row, i64 col) {
  const Game *game = canvas->scene->game;
  i64 value = grid_at(&game->grid, row, col);
  if (value == WALL) return WALL_SHADE;
  Cell cell = cell_at(&game->grid, (Coords){row, col});
  TileLook look = !game->level || shows_tokens(canvas) ? LOOK_GROUND : look_at(game, cell);
  if (look > LOOK_HEALTH) return WALL_SHADE + (int)look;
  return value == 0 && is_reached(canvas, cell) ? REACH_SHADE : shade_of(canvas, value);
}

static const char *cell_colour(int shade) {
  if (shade == REACH_SHADE) return REACH_COLOUR;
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
  for (int shade = canvas->reachable.cells ? REACH_SHADE : -SHADES; shade <= last; shade++)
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

/* Numbers stand at every row or column if they fit, and otherwise well apart. */
static i64 axis_stride(const Canvas *canvas, i64 room) {
  if (room <= canvas->cell_size) return 1;
  return round_number_from((greatest(room, 48) + canvas->cell_size - 1) / canvas->cell_size);
}

static void draw_axes(const Canvas *canvas, Floor floor) {
  Call *call = canvas->call;
  const i64 size = at_least(canvas, 0, 10);
  const i64 gap = at_least(canvas, 0, 5);
  output_print(call, "<g font-size='%lld' fill='" FAINT_INK "' text-anchor='middle'>\n", size);
  i64 stride = axis_stride(canvas, 10 + LETTER_WIDTH * number_width(floor.cols - 1));
  for (i64 col = 0; col < floor.cols && call_work(call, 8); col += stride)
    output_print(call, "<text x='%lld' y='-%lld'>%lld</text>", col * 100 + 50, gap, col);
  output_print(call, "\n<g text-anchor='end'>");
  stride = axis_stride(canvas, 20);
  for (i64 row = 0; row < floor.rows && call_work(call, 8); row += stride)
    output_print(call, "<text x='-%lld' y='%lld'>%lld</text>", gap, row * 100 + 50 + size * 7 / 20,
                 row);
  output_print(call, "</g></g>\n");
}

/* The frame tells a floor's empty cells from the page. */
static bool draw_floor(const Canvas *canvas, i64 number) {
  Coords corner = canvas->plan.corners[number];
  Floor floor = floor_drawn(canvas->scene->game, number);
  output_print(canvas->call, "<g transform='translate(%lld %lld)'>\n", corner.col * 100,
               corner.row * 100);
  if (has_floors(canvas->scene->game->level))
    output_print(canvas->call,
                 "<text y='-%lld' font-size='%lld' font-weight='bold'>Floor %lld</text>\n",
                 at_least(canvas, 0, 20), at_least(canvas, 0, 13), number);
  if (!draw_cells(canvas, floor)) return false;
  draw_axes(canvas, floor);
  output_print(canvas->call,
               "<rect width='%lld00' height='%lld00' fill='none' stroke='#9aa2ac' "
               "stroke-width='%lld'/>\n</g>\n",
               floor.cols, floor.rows, at_least(canvas, 1, 1));
  return true;
}

bool draw_floors(const Canvas *canvas) {
  for (i64 i = 0; i < floors_drawn(canvas->scene->game); i++)
    if (!draw_floor(canvas, i)) return false;
  return true;
}
