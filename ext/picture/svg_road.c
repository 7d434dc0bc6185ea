/* A route that never comes back, in units: a white road with arrows. It breaks at stairs. */
#include "picture/svg_road.h"

/* Draws `count` equal moves, and returns the cell that they reach. */
static Cell draw_run(const Canvas *canvas, Cell cell, Direction direction, i64 count) {
  const Game *game = canvas->scene->game;
  Move step = move_in(direction);
  if (direction == THROUGH) {
    ASSERT(count == 1); /* a second would come back */
    cell = linked_cell(game->level, cell);
    Coords centre = centre_of(canvas, cell);
    output_print(canvas->call, "M%lld %lld", centre.col, centre.row);
  } else if (step.row && step.col) {
    output_print(canvas->call, "l%lld00 %lld00", step.col * count, step.row * count);
  } else {
    output_print(canvas->call, "%c%lld00", step.col ? 'h' : 'v', (step.row + step.col) * count);
  }
  return (Cell)(cell + (step.row * game->grid.cols + step.col) * count);
}

static bool draw_paving(const Canvas *canvas, const char *colour, i64 width) {
  Cell cell = start_cell(canvas->scene->game);
  Coords start = centre_of(canvas, cell);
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
  i64 tip, length, half_width;
} Arrowhead;

/* A diagonal's head lies past the corner, clear of a diagonal that crosses. */
static Arrowhead arrowhead_for(const Canvas *canvas, Direction move) {
  if (move > THROUGH) return (Arrowhead){73, 16, 6};
  return has_narrow_road(canvas) ? (Arrowhead){58, 16, 11} : (Arrowhead){57, 14, 10};
}

static void draw_arrow(const Canvas *canvas, Cell from, Direction move) {
  Arrowhead head = arrowhead_for(canvas, move);
  Coords tip = shifted(centre_of(canvas, from), move, head.tip, 0);
  write_arrowhead(canvas->call, tip, move, head.length, head.half_width);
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

bool draw_road(const Canvas *canvas) {
  i64 width = has_narrow_road(canvas) ? 38 : 60;
  output_print(canvas->call, "<g fill='none' stroke-linecap='round' stroke-linejoin='round'>\n");
  if (!draw_paving(canvas, INK, width + at_least(canvas, 5, 3)) ||
      !draw_paving(canvas, "#fff", width))
    return false;
  draw_arrows(canvas);
  output_print(canvas->call, "</g>\n");
  return true;
}
