/*
** A route as a line, in units. Where the hero also comes back over an edge, each way keeps to its
** right, so a detour is a loop that the eye can follow.
*/
#include "picture/svg_line.h"

/* A move as it is drawn. One through stairs, or before the first or after the last, is none. */
typedef struct {
  Direction move;
  i64 aside;
} Lane;

typedef struct {
  const Canvas *canvas;
  i64 step;
  Lane before, after; /* the moves into his cell and out of it */
  Coords at;          /* the pen */
  Cell cell;
  bool is_down;
} LinePen;

static i64 line_width(const Canvas *canvas) { return at_least(canvas, 9, 3); }

static Direction move_after(const LinePen *pen) {
  Span moves = pen->canvas->scene->route.moves;
  return pen->step < span_size(moves) ? direction_of(moves.at[pen->step]) : NO_DIRECTION;
}

static Lane lane_after(const LinePen *pen) {
  const Canvas *canvas = pen->canvas;
  Direction move = move_after(pen);
  if (move == NO_DIRECTION || move == THROUGH) return (Lane){NO_DIRECTION, 0};
  int beyond = canvas->trail.marks[step_from(canvas->scene->game, pen->cell, move)];
  bool keeps_right = canvas->cell_size >= 10 && leaves(beyond, opposite(move));
  return (Lane){move, keeps_right ? at_least(canvas, 12, 3) * (move > THROUGH ? 7 : 10) / 10 : 0};
}

static LinePen pen_at_start(const Canvas *canvas) {
  LinePen pen = {canvas, .before = {NO_DIRECTION, 0}, .cell = start_cell(canvas->scene->game)};
  pen.after = lane_after(&pen);
  return pen;
}

static bool pen_advance(LinePen *pen) {
  pen->cell = step_from(pen->canvas->scene->game, pen->cell, move_after(pen));
  pen->step++;
  pen->before = pen->after;
  pen->after = lane_after(pen);
  return call_work(pen->canvas->call, 16);
}

static void pen_to(LinePen *pen, Coords to) {
  Call *call = pen->canvas->call;
  Coords by = {to.row - pen->at.row, to.col - pen->at.col};
  if (!pen->is_down)
    output_print(call, "M%lld %lld", to.col, to.row);
  else if (by.row && by.col)
    output_print(call, "l%lld %lld", by.col, by.row);
  else if (by.row || by.col)
    output_print(call, "%c%lld", by.col ? 'h' : 'v', by.row + by.col);
  pen->at = to;
  pen->is_down = true;
}

static bool is_drawn(Lane lane) { return lane.move != NO_DIRECTION; }

/* The sine of the turn from one move to the other, times their lengths. */
static i64 turn_between(Lane before, Lane after) {
  if (!is_drawn(before) || !is_drawn(after)) return 0;
  Move a = move_in(before.move);
  Move b = move_in(after.move);
  return a.col * b.row - a.row * b.col;
}

/* Where `lane`, one of the two at the pen's cell, meets the other. Lanes that never meet end
** abreast of the middle of the cell. */
static Coords lane_end(const LinePen *pen, Lane lane) {
  Coords centre = centre_of(pen->canvas, pen->cell);
  i64 turn = turn_between(pen->before, pen->after);
  if (turn == 0) return shifted(centre, lane.move, 0, lane.aside);
  i64 before = pen->before.aside * (pen->before.move > THROUGH ? 2 : 1);
  i64 after = pen->after.aside * (pen->after.move > THROUGH ? 2 : 1);
  return shifted(shifted(centre, pen->after.move, before / turn, 0), pen->before.move,
                 -after / turn, 0);
}

/* Draws on to step `last`. Only the ends of straight runs are written. */
static bool trace_line(LinePen *pen, i64 last) {
  pen->is_down = false;
  while (pen->step < last) {
    bool is_straight = pen->before.move == pen->after.move && pen->before.aside == pen->after.aside;
    if (pen->is_down && !is_straight) pen_to(pen, lane_end(pen, pen->before));
    if (!is_drawn(pen->after))
      pen->is_down = false;
    else if (!pen->is_down || !is_straight)
      pen_to(pen, lane_end(pen, pen->after));
    if (!pen_advance(pen)) return false;
  }
  if (pen->is_down) pen_to(pen, lane_end(pen, pen->before));
  if (pen->is_down && is_drawn(pen->after)) pen_to(pen, lane_end(pen, pen->after));
  return true;
}

/* Heads stand on the edges of cells, some way apart. Where the line passes again they fall on the
** same edges, and hide those under them. */
static bool trace_heads(LinePen *pen, i64 last) {
  const Canvas *canvas = pen->canvas;
  const i64 spacing = 1 + 48 / canvas->cell_size;
  while (pen->step < last) {
    Lane lane = pen->after;
    Coords place = coords_of(&canvas->scene->game->grid, pen->cell);
    if (is_drawn(lane) && (move_in(lane.move).col ? place.col : place.row) % spacing == 0) {
      i64 size = at_least(canvas, 11, 4) * (lane.move > THROUGH ? 7 : 10) / 10;
      Coords tip = shifted(centre_of(canvas, pen->cell), lane.move, 50 + size, lane.aside);
      write_arrowhead(canvas->call, tip, lane.move, 2 * size, size);
    }
    if (!pen_advance(pen)) return false;
  }
  return true;
}

static i64 end_of_leg(const LinePen *pen) {
  return least(pen->step + leg_length(pen->canvas), pen->canvas->trail.steps);
}

/* The first leg comes last, so a way that is walked again keeps the colour of the first time. */
static bool draw_in_legs(const LinePen *starts, int count, const char *paint,
                         bool (*trace)(LinePen *, i64)) {
  while (count-- > 0) {
    LinePen pen = starts[count];
    output_print(pen.canvas->call, "<path %s='%s' d='", paint,
                 leg_colour(pen.canvas, pen.step + 1));
    if (!trace(&pen, end_of_leg(&pen))) return false;
    output_print(pen.canvas->call, "'/>\n");
  }
  return true;
}

/* A white rim goes under all legs, and tracing it finds where each starts. */
bool draw_line(const Canvas *canvas) {
  Call *call = canvas->call;
  LinePen starts[MOST_LEGS];
  int count = 0;
  output_print(call,
               "<g fill='none' stroke-width='%lld' stroke-linecap='round' stroke-linejoin='round'>"
               "\n<path stroke='#fff' stroke-width='%lld' d='",
               line_width(canvas), line_width(canvas) + at_least(canvas, 5, 3));
  for (LinePen pen = pen_at_start(canvas); pen.step < canvas->trail.steps;) {
    starts[count++] = pen;
    if (!trace_line(&pen, end_of_leg(&pen))) return false;
  }
  output_print(call, "'/>\n");
  if (!draw_in_legs(starts, count, "stroke", trace_line)) return false;
  output_print(call, "</g>\n");
  return canvas->cell_size < 10 || canvas->trail.steps > MOST_DETAILED ||
         draw_in_legs(starts, count, "fill", trace_heads);
}
