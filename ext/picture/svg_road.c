/* The route on the SVG board, in units: a line that breaks at stairs and portals, and arrows. */
#include "picture/svg_route.h"

/* Draws `count` equal moves, and returns the cell that they reach. */
static Cell draw_run(const Canvas *canvas, Cell cell, Direction direction, i64 count) {
  const Game *game = canvas->scene->game;
  Move step = move_in(direction);
  if (direction == THROUGH) {
    if (count % 2 == 1) cell = linked_cell(game->level, cell);
    Place centre = centre_of(canvas, cell);
    output_print(canvas->call, "M%lld %lld", centre.col, centre.row);
  } else if (step.row && step.col) {
    output_print(canvas->call, "l%lld00 %lld00", step.col * count, step.row * count);
  } else {
    output_print(canvas->call, "%c%lld00", step.col ? 'h' : 'v', (step.row + step.col) * count);
  }
  return (Cell)(cell + (step.row * game->grid.cols + step.col) * count);
}

static bool draw_line(const Canvas *canvas, const char *colour, i64 width) {
  Cell cell = start_cell(canvas->scene->game);
  Place start = centre_of(canvas, cell);
  output_print(canvas->call, "<path stroke='%s' stroke-width='%lld' d='M%lld %lld", colour, width,
               start.col, start.row);
  for (Span moves = canvas->scene->route.moves; !span_is_empty(moves);) {
    const u8 *first = moves.at;
    while (span_peek(moves) == *first) moves.at++;
    cell = draw_run(canvas, cell, direction_of(*first), moves.at - first);
    if (!call_work(canvas->call, 8 + (moves.at - first))) return false;
  }
  output_print(canvas->call, "'/>\n");
  return true;
}

/* Lengths along a move and across it. A diagonal's are multiplied by the root of 2. */
typedef struct {
  i64 tip, aside, length, half_width;
} Arrowhead;

/* Where the hero also comes back over an edge, each way keeps to its right. A diagonal's head lies
** past the corner, clear of the way back and of a diagonal that crosses. */
static Arrowhead arrowhead_for(const Canvas *canvas, Direction move, bool two_way) {
  if (move > THROUGH) return (Arrowhead){73, 0, 16, 6};
  if (has_narrow_road(canvas)) return (Arrowhead){58, two_way ? 9 : 0, 16, two_way ? 8 : 11};
  return (Arrowhead){57, two_way ? 13 : 0, 14, 10};
}

static void draw_arrow(const Canvas *canvas, Cell from, Direction move) {
  int beyond = canvas->trail.marks[cell_beside(canvas->scene->game, from, move)];
  Arrowhead head = arrowhead_for(canvas, move, leaves(beyond, opposite(move)));
  Place ahead = place_after((Place){0, 0}, move);
  Place right = {ahead.col, -ahead.row};
  Place centre = centre_of(canvas, from);
  output_print(canvas->call, "M%lld %lldl%lld %lld %lld %lldz",
               centre.col + head.tip * ahead.col + head.aside * right.col,
               centre.row + head.tip * ahead.row + head.aside * right.row,
               head.half_width * right.col - head.length * ahead.col,
               head.half_width * right.row - head.length * ahead.row,
               -2 * head.half_width * right.col, -2 * head.half_width * right.row);
}

static void draw_arrows(const Canvas *canvas) {
  const Game *game = canvas->scene->game;
  output_print(canvas->call, "<path fill='" INK "' d='");
  for (Cell cell = 0; cell != NO_CELL; cell = next_drawn_cell(canvas->call, game, cell))
    for (Direction move = RIGHT; move < DIRECTIONS; move++)
      if (move != THROUGH && leaves(canvas->trail.marks[cell], move))
        draw_arrow(canvas, cell, move);
  output_print(canvas->call, "'/>\n");
}

/* Where cells are large, the route is a white road with arrows. Elsewhere it is a dark line. */
bool draw_route(const Canvas *canvas) {
  bool is_road = canvas->cell_size >= 14;
  i64 width = !is_road ? at_least(canvas, 28, 2) : has_narrow_road(canvas) ? 38 : 60;
  output_print(canvas->call, "<g fill='none' stroke-linecap='round' stroke-linejoin='round'>\n");
  if (!draw_line(canvas, is_road ? INK : "#fff", width + at_least(canvas, 5, 3)) ||
      !draw_line(canvas, is_road ? "#fff" : INK, width))
    return false;
  if (is_road) draw_arrows(canvas);
  output_print(canvas->call, "</g>\n");
  return true;
}
