/*
** The route on the SVG board, in one of two styles. Both have a gap at each link.
**
** A route that enters no cell twice is a *ribbon*, wide and white with arrows, if the cells are
** large enough. Any other route is a thin *line*, whose colour changes from segment to segment and
** which has step numbers beside it. Where the route crosses between two cells in both directions,
** each direction has a *lane* on its own right, so a detour is a loop that the eye can follow.
**
** Lengths are in board coordinates, in which a cell is 100 wide.
*/
#include "picture/svg.h"

static bool runs_diagonally(Direction move) { return move > THROUGH; }

/* ---- The ribbon ---- */

/* Writes path data for `count` moves in one direction, and returns the cell that they reach. */
static Cell write_ribbon_run(const Canvas *canvas, Cell cell, Direction move, i64 count) {
  Move step = move_in(move);
  if (is_buying(move)) return cell;
  if (move == THROUGH) {
    for (i64 i = 0; i < count; i++) cell = linked_cell(canvas->game->level, cell);
    SvgPoint centre = cell_centre(canvas, cell);
    output_print(canvas->call, "M%lld %lld", centre.x, centre.y);
  } else if (runs_diagonally(move)) {
    output_print(canvas->call, "l%lld00 %lld00", step.col * count, step.row * count);
  } else {
    output_print(canvas->call, "%c%lld00", step.col ? 'h' : 'v', (step.row + step.col) * count);
  }
  return (Cell)(cell + (step.row * canvas->game->grid.cols + step.col) * count);
}

static bool stroke_ribbon(const Canvas *canvas, const char *colour, i64 width) {
  Cell cell = start_cell(canvas->game);
  SvgPoint start = cell_centre(canvas, cell);
  output_print(canvas->call, "<path stroke='%s' stroke-width='%lld' d='M%lld %lld", colour, width,
               start.x, start.y);
  for (Span moves = canvas->scene->route.moves; !span_is_empty(moves);) {
    const u8 *first = moves.at;
    while (span_peek(moves) == *first) moves.at++;
    cell = write_ribbon_run(canvas, cell, direction_of(*first), moves.at - first);
    if (!call_work(canvas->call, 8 + (moves.at - first))) return false;
  }
  output_print(canvas->call, "'/>\n");
  return true;
}

/* A diagonal's arrow lies beyond the corner of the cell, clear of any diagonal that crosses it. */
static void write_ribbon_arrow(const Canvas *canvas, Cell from, Direction move) {
  SvgPoint centre = cell_centre(canvas, from);
  if (runs_diagonally(move))
    write_arrowhead(canvas->call, offset_point(centre, move, 73, 0), move, 16, 6);
  else if (has_narrow_ribbon(canvas))
    write_arrowhead(canvas->call, offset_point(centre, move, 58, 0), move, 16, 11);
  else
    write_arrowhead(canvas->call, offset_point(centre, move, 57, 0), move, 14, 10);
}

/* The ribbon is a white stroke over a slightly wider dark one, which forms its border. */
static bool draw_ribbon(const Canvas *canvas) {
  Call *call = canvas->call;
  i64 width = has_narrow_ribbon(canvas) ? 38 : 60;
  output_print(call, "<g fill='none' stroke-linecap='round' stroke-linejoin='round'>\n");
  if (!stroke_ribbon(canvas, INK, width + visible_length(canvas, 5, 3)) ||
      !stroke_ribbon(canvas, "#fff", width))
    return false;
  output_print(call, "<path fill='" INK "' d='");
  for (Cell cell = 0; cell != NO_CELL; cell = next_drawn_cell(call, canvas->game, cell))
    for (Direction move = RIGHT; move < DIRECTIONS; move++)
      if (move != THROUGH && route_leaves(canvas->scene, cell, move))
        write_ribbon_arrow(canvas, cell, move);
  output_print(call, "'/>\n</g>\n");
  return true;
}

/* ---- The line ---- */

/* A move as it is drawn. */
typedef struct {
  Direction move; /* NO_DIRECTION through a link, before the first move and after the last */
  i64 offset;     /* to the right of the line between the centres of the two cells */
} RouteLane;

/* Follows the route one step at a time, and writes path data. */
typedef struct {
  const Canvas *canvas;
  i64 step;
  RouteLane in, out; /* the moves into `cell` and out of it */
  SvgPoint position; /* the last point written */
  Cell cell;         /* where the hero is after `step` moves */
  bool is_down;      /* the next point continues the path, rather than starting a new piece */
} LinePen;

static bool lane_is_drawn(RouteLane lane) { return lane.move != NO_DIRECTION; }

/* Divides by about the square root of 2 for a diagonal, since offset_point() multiplies by it. */
static i64 scaled_for_move(i64 length, Direction move) {
  return runs_diagonally(move) ? length * 7 / 10 : length;
}

static Direction pen_next_move(const LinePen *pen) {
  Span moves = pen->canvas->scene->route.moves;
  return pen->step < span_size(moves) ? direction_of(moves.at[pen->step]) : NO_DIRECTION;
}

static RouteLane pen_next_lane(const LinePen *pen) {
  const Canvas *canvas = pen->canvas;
  Direction move = pen_next_move(pen);
  if (move == NO_DIRECTION || move == THROUGH) return (RouteLane){NO_DIRECTION, 0};
  Cell next = step_from(canvas->game, pen->cell, move);
  bool keeps_right =
      canvas->cell_size >= MIN_CELL_FOR_LINES && route_leaves(canvas->scene, next, opposite(move));
  return (RouteLane){move, keeps_right ? scaled_for_move(visible_length(canvas, 12, 3), move) : 0};
}

/* A purchase draws nothing, so the pen passes it with the move before. */
static void pen_look_ahead(LinePen *pen) {
  while (is_buying(pen_next_move(pen))) pen->step++;
  pen->out = pen_next_lane(pen);
}

static LinePen pen_at_start(const Canvas *canvas) {
  LinePen pen = {canvas, .cell = start_cell(canvas->game), .in = {NO_DIRECTION, 0}};
  pen_look_ahead(&pen);
  return pen;
}

static bool pen_advance(LinePen *pen) {
  pen->cell = step_from(pen->canvas->game, pen->cell, pen_next_move(pen));
  pen->step++;
  pen->in = pen->out;
  pen_look_ahead(pen);
  return call_work(pen->canvas->call, 16);
}

static void pen_draw_to(LinePen *pen, SvgPoint to) {
  Call *call = pen->canvas->call;
  i64 dx = to.x - pen->position.x;
  i64 dy = to.y - pen->position.y;
  if (!pen->is_down)
    output_print(call, "M%lld %lld", to.x, to.y);
  else if (dx && dy)
    output_print(call, "l%lld %lld", dx, dy);
  else if (dx || dy)
    output_print(call, "%c%lld", dx ? 'h' : 'v', dx + dy);
  pen->position = to;
  pen->is_down = true;
}

/* Returns the cross product of the two directions: 0 if they are parallel or one is missing. */
static i64 lane_cross_product(RouteLane in, RouteLane out) {
  if (!lane_is_drawn(in) || !lane_is_drawn(out)) return 0;
  Move a = move_in(in.move);
  Move b = move_in(out.move);
  return a.col * b.row - a.row * b.col;
}

/* Returns where `lane`, which is pen->in or pen->out, ends in the pen's cell: at the intersection
** of the two lanes, or level with the centre of the cell if they do not intersect. */
static SvgPoint lane_end(const LinePen *pen, RouteLane lane) {
  SvgPoint centre = cell_centre(pen->canvas, pen->cell);
  i64 cross = lane_cross_product(pen->in, pen->out);
  if (cross == 0) return offset_point(centre, lane.move, 0, lane.offset);
  /* By Cramer's rule. Each offset is multiplied by the squared length of its move. */
  i64 in = pen->in.offset * (runs_diagonally(pen->in.move) ? 2 : 1);
  i64 out = pen->out.offset * (runs_diagonally(pen->out.move) ? 2 : 1);
  SvgPoint corner = offset_point(centre, pen->out.move, in / cross, 0);
  return offset_point(corner, pen->in.move, -out / cross, 0);
}

/* Writes the line as far as step `last`. Only the ends of straight runs become points. */
static bool write_line_path(LinePen *pen, i64 last) {
  pen->is_down = false;
  while (pen->step < last) {
    bool is_straight = pen->in.move == pen->out.move && pen->in.offset == pen->out.offset;
    if (pen->is_down && !is_straight) pen_draw_to(pen, lane_end(pen, pen->in));
    if (!lane_is_drawn(pen->out))
      pen->is_down = false;
    else if (!pen->is_down || !is_straight)
      pen_draw_to(pen, lane_end(pen, pen->out));
    if (!pen_advance(pen)) return false;
  }
  if (pen->is_down) pen_draw_to(pen, lane_end(pen, pen->in));
  if (pen->is_down && lane_is_drawn(pen->out)) pen_draw_to(pen, lane_end(pen, pen->out));
  return true;
}

/* Writes the line's arrowheads as far as step `last`. They are spaced by row or column, not by
** step, so that those of a lane that is walked several times coincide. */
static bool write_line_arrowheads(LinePen *pen, i64 last) {
  const Canvas *canvas = pen->canvas;
  const i64 spacing = 1 + 48 / canvas->cell_size;
  while (pen->step < last) {
    RouteLane lane = pen->out;
    Coords at = coords_of(&canvas->game->grid, pen->cell);
    if (lane_is_drawn(lane) && (move_in(lane.move).col ? at.col : at.row) % spacing == 0) {
      i64 size = scaled_for_move(visible_length(canvas, 11, 4), lane.move);
      SvgPoint tip =
          offset_point(cell_centre(canvas, pen->cell), lane.move, 50 + size, lane.offset);
      write_arrowhead(canvas->call, tip, lane.move, 2 * size, size);
    }
    if (!pen_advance(pen)) return false;
  }
  return true;
}

static i64 segment_last_step(const LinePen *pen) {
  return least(pen->step + segment_steps(pen->canvas), pen->canvas->scene->trace.steps);
}

/* Draws a path for each segment, with `attribute` set to its colour. The first segment is drawn
** last, so a lane that is walked again keeps the colour of the first time. */
static bool draw_line_segments(const LinePen *starts, int count, const char *attribute,
                               bool (*write_path)(LinePen *, i64)) {
  while (count-- > 0) {
    LinePen pen = starts[count];
    output_print(pen.canvas->call, "<path %s='%s' d='", attribute,
                 segment_colour(pen.canvas, pen.step + 1));
    if (!write_path(&pen, segment_last_step(&pen))) return false;
    output_print(pen.canvas->call, "'/>\n");
  }
  return true;
}

/* A white halo goes under the whole line. Drawing it also finds where each segment starts. */
static bool draw_route_line(const Canvas *canvas) {
  Call *call = canvas->call;
  const i64 steps = canvas->scene->trace.steps;
  const i64 width = visible_length(canvas, 9, 3);
  LinePen starts[MAX_LINE_SEGMENTS];
  int count = 0;
  output_print(call,
               "<g fill='none' stroke-width='%lld' stroke-linecap='round' stroke-linejoin='round'>"
               "\n<path stroke='#fff' stroke-width='%lld' d='",
               width, width + visible_length(canvas, 5, 3));
  for (LinePen pen = pen_at_start(canvas); pen.step < steps;) {
    ASSERT(count < MAX_LINE_SEGMENTS);
    starts[count++] = pen;
    if (!write_line_path(&pen, segment_last_step(&pen))) return false;
  }
  output_print(call, "'/>\n");
  if (!draw_line_segments(starts, count, "stroke", write_line_path)) return false;
  output_print(call, "</g>\n");
  bool has_arrowheads = canvas->cell_size >= MIN_CELL_FOR_LINES && steps <= MAX_DETAILED_CELLS;
  return !has_arrowheads || draw_line_segments(starts, count, "fill", write_line_arrowheads);
}

bool draw_route(const Canvas *canvas) {
  if (canvas->scene->trace.steps <= 0) return true;
  return has_route_line(canvas) ? draw_route_line(canvas) : draw_ribbon(canvas);
}

/* ---- Step numbers beside the line ---- */

enum {
  MAX_STEP_TAGS = 120,
  /* U-turns may not use them all up, so that some are left for the regular intervals. */
  MAX_U_TURN_TAGS = MAX_STEP_TAGS - 2 * MAX_LINE_SEGMENTS
};

typedef struct {
  const Canvas *canvas;
  i64 font_size;
  i64 interval; /* the steps between regular numbers */
  i64 next_due; /* the step from which the next regular number is placed, as soon as it fits */
  int count;
  SvgPoint centres[MAX_STEP_TAGS];
} StepTags;

static bool has_room_for_step_tag(const StepTags *tags, SvgPoint centre) {
  i64 width = tags->font_size * (3 * number_width(tags->canvas->scene->trace.steps) + 3) / 5;
  for (int i = 0; i < tags->count; i++)
    if (magnitude(tags->centres[i].x - centre.x) < width &&
        magnitude(tags->centres[i].y - centre.y) < tags->font_size * 3 / 2)
      return false;
  return tags->count < MAX_STEP_TAGS;
}

/* Returns true if a tag in this cell would hide nothing: no route, badge, token or value. */
static bool may_cover_cell(const Canvas *canvas, Cell cell) {
  const Game *game = canvas->game;
  if (cell == NO_CELL || route_visits(canvas->scene, cell) || is_goal(game, cell) ||
      !is_on_a_floor(layout_of(game), coords_of(&game->grid, cell)))
    return false;
  return !(shows_tokens(canvas) || shows_values(canvas)) || !cell_has_effect(game, cell);
}

/* Draws the number of a step on one side of its cell. Returns false if there is no room. */
static bool try_step_tag(StepTags *tags, Cell cell, Direction side, i64 step) {
  const Canvas *canvas = tags->canvas;
  const i64 size = tags->font_size;
  i64 half_extent = move_in(side).col ? size * (3 * number_width(step) + 2) / 10 : size * 3 / 5;
  /* A tag is larger than a tiny cell, so it is moved back along the line to clear a bend. */
  i64 setback = canvas->cell_size < MIN_CELL_FOR_LINES ? size : 0;
  SvgPoint centre = offset_point(cell_centre(canvas, cell), side,
                                 visible_length(canvas, 48, 5) + half_extent, setback);
  if (!may_cover_cell(canvas, step_target(canvas->game, cell, side)) ||
      !has_room_for_step_tag(tags, centre))
    return false;
  tags->centres[tags->count++] = centre;
  tags->next_due = (step / tags->interval + 1) * tags->interval;
  draw_tag(canvas->call, centre, size, STEP_TAG(canvas, step), number_cell_text(step).text);
  return true;
}

/* Returns the side of a cell that lies to the right of a move. This relies on Direction listing
** the four straight moves clockwise, and likewise the four diagonals. */
static Direction side_right_of(Direction move) {
  return (Direction)(((runs_diagonally(move) ? move - DOWN_RIGHT : move) + 1) % 4);
}

/* Tries the four sides of the cell clockwise, starting with the one straight ahead. */
static void tag_u_turn(StepTags *tags, Cell cell, Direction move, i64 step) {
  Direction side = (Direction)((side_right_of(move) + 3) % 4);
  for (int i = 0; i < 4 && !try_step_tag(tags, cell, side, step); i++) side = side_right_of(side);
}

/* Numbers the steps at regular intervals and at U-turns. A level with numbered encounters gets no
** numbers at U-turns, since it has so many that they would crowd out the others. */
void draw_step_numbers(const Canvas *canvas) {
  const Span moves = canvas->scene->route.moves;
  const i64 interval =
      greatest(10, segment_steps(canvas) / (canvas->scene->trace.steps > 200 ? 2 : 1));
  StepTags tags = {canvas, visible_length(canvas, 20, 10), interval, .next_due = interval};
  Cell cell = start_cell(canvas->game);
  for (i64 step = 1; step < span_size(moves) && call_work(canvas->call, 16); step++) {
    Direction move = direction_of(moves.at[step - 1]);
    cell = step_from(canvas->game, cell, move);
    if (move == THROUGH || is_buying(move)) continue;
    if (direction_of(moves.at[step]) == opposite(move)) {
      if (!shows_encounter_order(canvas) && tags.count < MAX_U_TURN_TAGS)
        tag_u_turn(&tags, cell, move, step);
    } else if (step >= tags.next_due) {
      try_step_tag(&tags, cell, side_right_of(move), step);
    }
  }
}
