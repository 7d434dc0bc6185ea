/* The board of the SVG picture, in units: cells, the route, values, and the start and goal. */
#include "picture/svg_board.h"

enum { WALL_SHADE = SHADES + 1, SMALLEST_TYPE = 8 /* pixels */ };

/* Units for at least `pixels`, so that marks stay visible on a board of tiny cells. */
static i64 at_least(const Canvas *canvas, i64 units, i64 pixels) {
  return greatest(units, pixels * 100 / canvas->cell_size);
}

static i64 type_size(const Canvas *canvas) {
  return least(canvas->cell_size >= 40 ? 26 : 38, 112 / canvas->digits);
}

static bool shows_values(const Canvas *canvas) {
  return type_size(canvas) * canvas->cell_size >= SMALLEST_TYPE * 100LL;
}

static int shade_at(const Canvas *canvas, i64 row, i64 col) {
  i64 value = grid_at(&canvas->scene->game->grid, row, col);
  return value == WALL ? WALL_SHADE : shade_of(canvas, value);
}

/* One path for each shade and band of rows, and one box for each run, keeps the file small. */
static bool draw_shade(const Canvas *canvas, int shade) {
  const Grid *grid = &canvas->scene->game->grid;
  i64 boxes = 0;
  for (i64 row = 0; row < grid->rows; row++) {
    for (i64 col = 0; col < grid->cols; col++) {
      i64 first = col;
      while (col < grid->cols && shade_at(canvas, row, col) == shade) col++;
      if (!call_work(canvas->call, 1 + col - first)) return false;
      if (col == first) continue;
      if (boxes++ % 2000 == 0)
        output_print(canvas->call, "%s<path fill='%s' d='", boxes > 1 ? "'/>\n" : "",
                     shade == WALL_SHADE ? WALL_COLOUR : shade_colour(shade));
      output_print(canvas->call, "M%lld %lldh%lldv1H%lldz", first, row, col - first, first);
    }
  }
  if (boxes > 0) output_print(canvas->call, "'/>\n");
  return true;
}

static bool draw_cells(const Canvas *canvas) {
  const Grid *grid = &canvas->scene->game->grid;
  Call *call = canvas->call;
  output_print(call,
               "<g transform='scale(100)' shape-rendering='crispEdges'>\n"
               "<rect width='%lld' height='%lld' fill='%s'/>\n",
               grid->cols, grid->rows, shade_colour(0));
  for (int shade = -SHADES; shade <= WALL_SHADE; shade++)
    if (shade != 0 && !draw_shade(canvas, shade)) return false;
  output_print(call, "</g>\n");
  if (canvas->cell_size < 10) return true;
  output_print(call, "<path stroke='#fff' stroke-opacity='.6' stroke-width='%lld' d='",
               at_least(canvas, 2, 1));
  for (i64 row = 1; row < grid->rows; row++)
    output_print(call, "M0 %lld00H%lld00", row, grid->cols);
  for (i64 col = 1; col < grid->cols; col++)
    output_print(call, "M%lld00 0V%lld00", col, grid->rows);
  output_print(call, "'/>\n");
  return true;
}

static Place centre_of(Place place) { return (Place){place.row * 100 + 50, place.col * 100 + 50}; }

static bool draw_line(const Canvas *canvas, const char *colour, i64 width) {
  Place start = centre_of(canvas->scene->game->rules.start);
  output_print(canvas->call, "<path stroke='%s' stroke-width='%lld' d='M%lld %lld", colour, width,
               start.col, start.row);
  for (Span moves = canvas->scene->route.moves; !span_is_empty(moves);) {
    const u8 *first = moves.at;
    while (span_peek(moves) == *first) moves.at++;
    Move step = move_in(direction_of(*first));
    output_print(canvas->call, "%c%lld00", step.col ? 'h' : 'v',
                 (i64)(step.row + step.col) * (moves.at - first));
    if (!call_work(canvas->call, 8)) return false;
  }
  output_print(canvas->call, "'/>\n");
  return true;
}

/* An arrowhead on the edge that `move` crosses. Where the hero also comes back over that edge,
** each way keeps to its right. */
static void draw_arrow(const Canvas *canvas, Place from, Direction move, bool two_way) {
  Place ahead = place_after((Place){0, 0}, move);
  Place right = {ahead.col, -ahead.row};
  Place tip = centre_of(from);
  i64 aside = two_way ? 13 : 0;
  output_print(canvas->call, "M%lld %lldl%lld %lld %lld %lldz",
               tip.col + 57 * ahead.col + aside * right.col,
               tip.row + 57 * ahead.row + aside * right.row, -14 * ahead.col + 10 * right.col,
               -14 * ahead.row + 10 * right.row, -20 * right.col, -20 * right.row);
}

static void draw_arrows(const Canvas *canvas) {
  const Grid *grid = &canvas->scene->game->grid;
  const uint16_t *marks = canvas->trail.marks;
  output_print(canvas->call, "<path fill='" INK "' d='");
  for (i64 i = 0; i < grid_cells(grid); i++) {
    for (Direction direction = RIGHT; direction <= UP; direction++) {
      if (!leaves(marks[i], direction)) continue;
      Place from = {i / grid->cols, i % grid->cols};
      Place to = place_after(from, direction);
      bool two_way = leaves(marks[cell_at(grid, to)], opposite(direction));
      draw_arrow(canvas, from, direction, two_way);
    }
  }
  output_print(canvas->call, "'/>\n");
}

/* Where cells are large, the route is a white road with arrows. Elsewhere it is a dark line. */
static bool draw_route(const Canvas *canvas) {
  bool is_road = canvas->cell_size >= 14;
  i64 width = is_road ? 60 : at_least(canvas, 28, 2);
  output_print(canvas->call, "<g fill='none' stroke-linecap='round' stroke-linejoin='round'>\n");
  if (!draw_line(canvas, is_road ? INK : "#fff", width + at_least(canvas, 5, 3)) ||
      !draw_line(canvas, is_road ? "#fff" : INK, width))
    return false;
  if (is_road) draw_arrows(canvas);
  output_print(canvas->call, "</g>\n");
  return true;
}

static void draw_values(const Canvas *canvas) {
  const Grid *grid = &canvas->scene->game->grid;
  i64 size = type_size(canvas);
  output_print(canvas->call, "<g font-size='%lld' text-anchor='middle'>\n", size);
  for (i64 i = 0; i < grid_cells(grid); i++) {
    i64 value = grid_nth(grid, i);
    if (value == WALL || value == 0) continue;
    Place centre = centre_of((Place){i / grid->cols, i % grid->cols});
    output_print(canvas->call, "<text x='%lld' y='%lld'%s>%+lld</text>\n", centre.col,
                 centre.row + size * 7 / 20, canvas->trail.marks[i] ? " font-weight='bold'" : "",
                 value);
  }
  output_print(canvas->call, "</g>\n");
}

/* A badge moves to a corner if a value has the middle. `corner` is -1 or 1. */
static void draw_end(const Canvas *canvas, Place place, char letter, int corner) {
  const Rules *rules = &canvas->scene->game->rules;
  bool is_taken =
      (shows_values(canvas) && grid_at(&canvas->scene->game->grid, place.row, place.col)) ||
      same_place(rules->start, rules->goal);
  Place centre = centre_of(place);
  i64 aside = is_taken ? corner * (canvas->cell_size >= 40 ? 32 : 48) : 0;
  draw_badge(canvas->call, centre.col + aside, centre.row + aside,
             at_least(canvas, is_taken ? 14 : 24, 7), letter);
}

static void draw_death(const Canvas *canvas) {
  Place centre = centre_of(canvas->trail.end);
  output_print(canvas->call,
               "<circle cx='%lld' cy='%lld' r='%lld' fill='none' stroke='" DEATH_COLOUR
               "' stroke-width='%lld'/>\n",
               centre.col, centre.row, at_least(canvas, 40, 8), at_least(canvas, 7, 2));
}

bool draw_board(const Canvas *canvas, i64 top) {
  const Scene *scene = canvas->scene;
  output_print(canvas->call, "<g transform='translate(0 %lld) scale(0.%02lld)'>\n", top,
               canvas->cell_size);
  if (!draw_cells(canvas) || (canvas->trail.steps > 0 && !draw_route(canvas))) return false;
  if (shows_values(canvas)) draw_values(canvas);
  if (scene->route.ending == ROUTE_DIES) draw_death(canvas);
  draw_end(canvas, scene->game->rules.start, 'S', -1);
  draw_end(canvas, scene->game->rules.goal, 'G', 1);
  output_print(canvas->call, "</g>\n");
  return true;
}
