/*
** Which centres of cells an object holds, and which steps pass through it. A step is the line from
** one centre to the next.
**
** Designers snap to the grid, so centres and steps often lie exactly on an edge or a corner.
** Polygons are therefore tested in exact integer arithmetic. Their inside follows the even-odd
** rule, as Tiled fills them, and like a rectangle they hold a centre on a left or top edge.
** Ellipses and capsules are tested in floating point, and hold no centre on their edge.
*/
#include "read/editor/geometry.h"

bool charge_coverage(Coverage *coverage, i64 cells) {
  coverage->work += cells;
  return coverage->work <= MAX_CELLS || call_fail(coverage->call,
                                                  "the objects together cover more than the limit "
                                                  "of %lld cells: paint large areas as tiles",
                                                  MAX_CELLS);
}

static bool spend_on_coverage(Coverage *coverage, i64 work) {
  return charge_coverage(coverage, work) && call_work(coverage->call, work);
}

/* Sizes. Either side of a slanting object may face either side of a cell. */

static bool is_slanting(const Placement *object) {
  return object->outline && object->outline->kind < SHAPE_POLYGON && object->outline->sine != 0;
}

static PixelOffset own_size(const Placement *object) {
  return object->outline ? (PixelOffset){object->outline->width, object->outline->height}
                         : (PixelOffset){object->pixels.width, object->pixels.height};
}

bool is_thin_object(const Placement *object, LayerGrid grid) {
  const PixelOffset size = own_size(object);
  if (object->outline && object->outline->kind >= SHAPE_POLYGON) return true;
  if (is_slanting(object))
    return least(size.x, size.y) < greatest(grid.cell_width, grid.cell_height) * MILLION;
  return size.x < grid.cell_width * MILLION || size.y < grid.cell_height * MILLION;
}

bool is_small_object(const Placement *object, LayerGrid grid) {
  const PixelOffset size = own_size(object);
  if (object->outline && object->outline->kind == SHAPE_POLYLINE) return size.x + size.y == 0;
  if (is_slanting(object))
    return greatest(size.x, size.y) < least(grid.cell_width, grid.cell_height) * MILLION;
  return size.x < grid.cell_width * MILLION && size.y < grid.cell_height * MILLION;
}

/* An object on a grid. Points are measured from the top left of its bounding box. */
typedef struct {
  Coverage *coverage;
  PixelRect box;
  Outline outline;
} Figure;

/* A shape with no area can only be crossed, as a polyline is. */
static Figure figure_of(Coverage *coverage, const Placement *object, const PixelOffset corners[4]) {
  const PixelRect box = object->pixels;
  Figure figure = {coverage, box, {SHAPE_RECTANGLE, corners, 4, box.width, box.height, 1, 0}};
  if (object->outline) figure.outline = *object->outline;
  if (figure.outline.width == 0 || figure.outline.height == 0 || figure.outline.point_count < 3)
    figure.outline.kind = SHAPE_POLYLINE;
  return figure;
}

static bool is_round(const Figure *figure) {
  return figure->outline.kind == SHAPE_ELLIPSE || figure->outline.kind == SHAPE_CAPSULE;
}

static PixelOffset centre_of_cell(const Figure *figure, Coords cell) {
  const LayerGrid grid = figure->coverage->grid;
  return (PixelOffset){(2 * cell.col + 1) * grid.cell_width * (MILLION / 2) - figure->box.left,
                       (2 * cell.row + 1) * grid.cell_height * (MILLION / 2) - figure->box.top};
}

/* Returns the cells from which a step can reach the rectangle between two points. */
static CellRect cells_near(const Figure *figure, PixelOffset a, PixelOffset b) {
  const LayerGrid grid = figure->coverage->grid;
  const PixelOffset margin = {grid.cell_width * (3 * MILLION / 2),
                              grid.cell_height * (3 * MILLION / 2)};
  return covered_cells((PixelRect){figure->box.left + least(a.x, b.x) - margin.x,
                                   figure->box.top + least(a.y, b.y) - margin.y,
                                   magnitude(a.x - b.x) + 2 * margin.x,
                                   magnitude(a.y - b.y) + 2 * margin.y},
                       grid);
}

/* Round shapes. In its own frame, each is all that lies within 1 of a *core*: a point for an
** ellipse, and a segment along one axis for a capsule. */

typedef struct {
  double u, v;
} FramePoint;

static FramePoint radii_of(const Outline *outline) {
  const double narrow = (double)least(outline->width, outline->height) / 2;
  return outline->kind == SHAPE_CAPSULE
             ? (FramePoint){narrow, narrow}
             : (FramePoint){(double)outline->width / 2, (double)outline->height / 2};
}

static FramePoint in_frame(const Figure *figure, PixelOffset point) {
  const Outline *outline = &figure->outline;
  const FramePoint radii = radii_of(outline);
  const double x = (double)(2 * point.x - figure->box.width) / 2;
  const double y = (double)(2 * point.y - figure->box.height) / 2;
  return (FramePoint){(x * outline->cosine + y * outline->sine) / radii.u,
                      (y * outline->cosine - x * outline->sine) / radii.v};
}

static FramePoint end_of_core(const Outline *outline) {
  const FramePoint radii = radii_of(outline);
  return (FramePoint){(double)outline->width / 2 / radii.u - 1,
                      (double)outline->height / 2 / radii.v - 1};
}

static double clamped(double number, double low, double high) {
  return number < low ? low : number > high ? high : number;
}

/* The margin keeps rounding from making a touch a hit. */
static bool is_near_core(FramePoint point, FramePoint core) {
  const double u = point.u - clamped(point.u, -core.u, core.u);
  const double v = point.v - clamped(point.v, -core.v, core.v);
  return u * u + v * v < 1 - 1e-9;
}

/* A step comes nearest to the core where it is nearest to an end of that, or where it crosses an
** axis; or else at one of its own ends, to which those points are clamped. */
static bool passes_through_round(const Figure *figure, PixelOffset from, PixelOffset to) {
  const FramePoint core = end_of_core(&figure->outline);
  const FramePoint start = in_frame(figure, from);
  const FramePoint end = in_frame(figure, to);
  const FramePoint way = {end.u - start.u, end.v - start.v};
  const double length = way.u * way.u + way.v * way.v;
  const double ahead = -(start.u * way.u + start.v * way.v) / length;
  const double spread = (core.u * way.u + core.v * way.v) / length;
  const double parts[] = {ahead - spread, ahead + spread, way.u == 0 ? 0 : -start.u / way.u,
                          way.v == 0 ? 1 : -start.v / way.v};
  for (int i = 0; i < COUNT_OF(parts); i++) {
    const double part = clamped(parts[i], 0, 1);
    if (is_near_core((FramePoint){start.u + part * way.u, start.v + part * way.v}, core))
      return true;
  }
  return false;
}

/* Polygons and polylines. */

static int sign_of(i64 number) { return (number > 0) - (number < 0); }

/* Returns the upper half of the product of two magnitudes. */
static u64 product_high(u64 a, u64 b) {
  const u64 middle = (a >> 32) * (uint32_t)b + ((u64)(uint32_t)a * (uint32_t)b >> 32);
  const u64 other = (uint32_t)a * (b >> 32) + (uint32_t)middle;
  return (a >> 32) * (b >> 32) + (middle >> 32) + (other >> 32);
}

/* Returns the sign of a * b - c * d. */
static int compare_products(i64 a, i64 b, i64 c, i64 d) {
  const int sign = sign_of(a) * sign_of(b);
  if (sign != sign_of(c) * sign_of(d)) return sign_of(sign - sign_of(c) * sign_of(d));
  const u64 factors[] = {(u64)magnitude(a), (u64)magnitude(b), (u64)magnitude(c),
                         (u64)magnitude(d)};
  const u64 highs[] = {product_high(factors[0], factors[1]), product_high(factors[2], factors[3])};
  const u64 lows[] = {factors[0] * factors[1], factors[2] * factors[3]};
  const u64 *halves = highs[0] != highs[1] ? highs : lows;
  return sign * ((halves[0] > halves[1]) - (halves[0] < halves[1]));
}

typedef struct {
  PixelOffset from, to;
} Segment;

/* Returns 1 if a point lies to the right of a segment's line as seen on the screen, and 0 on it. */
static int side_of(Segment line, PixelOffset point) {
  return compare_products(line.to.x - line.from.x, point.y - line.from.y, line.to.y - line.from.y,
                          point.x - line.from.x);
}

static bool lies_on(Segment segment, PixelOffset point) {
  return sign_of(point.x - segment.from.x) * sign_of(point.x - segment.to.x) <= 0 &&
         sign_of(point.y - segment.from.y) * sign_of(point.y - segment.to.y) <= 0 &&
         side_of(segment, point) == 0;
}

static Segment edge_of(const Outline *outline, i64 number) {
  return (Segment){outline->points[number], outline->points[(number + 1) % outline->point_count]};
}

/* Whether a step is inside a polygon just after a point on it. That is so if two rays from there, a
** hair to its left and to its right, each cross an odd number of edges. */
static bool is_inside_beyond(const Figure *figure, Segment step, PixelOffset point) {
  bool is_odd[2] = {false, false};
  if ((point.x == step.to.x && point.y == step.to.y) ||
      !spend_on_coverage(figure->coverage, 4 * figure->outline.point_count))
    return false;
  for (i64 i = 0; i < figure->outline.point_count; i++) {
    const Segment edge = edge_of(&figure->outline, i);
    const int sides[] = {side_of(step, edge.from), side_of(step, edge.to)};
    if (side_of(edge, point) * (sides[0] - sides[1]) >= 0)
      continue; /* it does not meet the line ahead */
    is_odd[0] ^= (sides[0] < 0) != (sides[1] < 0);
    is_odd[1] ^= (sides[0] > 0) != (sides[1] > 0);
  }
  return is_odd[0] && is_odd[1];
}

/* A step gets into a polygon by crossing an edge, or from a point at which it touches one. */
static bool passes_edge(const Figure *figure, Segment edge, Segment step) {
  if (side_of(step, edge.from) * side_of(step, edge.to) < 0 &&
      side_of(edge, step.from) * side_of(edge, step.to) < 0)
    return true;
  if (figure->outline.kind == SHAPE_POLYLINE)
    return lies_on(step, edge.from) || lies_on(step, edge.to) || lies_on(edge, step.from) ||
           lies_on(edge, step.to);
  return (lies_on(step, edge.from) && is_inside_beyond(figure, step, edge.from)) ||
         (lies_on(edge, step.from) && is_inside_beyond(figure, step, step.from));
}

/* The cells that are held. */

/* In each row that an edge crosses, flips the first cell whose centre is on it or to its right. */
static bool flip_beyond_edge(const Figure *figure, Segment edge, CellRect cover, u8 *is_held) {
  if (edge.from.y > edge.to.y) edge = (Segment){edge.to, edge.from};
  const CellRect rows =
      covered_cells((PixelRect){0, figure->box.top + edge.from.y, 0, edge.to.y - edge.from.y},
                    figure->coverage->grid);
  for (i64 row = rows.top; row < rows.top + rows.rows; row++) {
    i64 low = 0;
    for (i64 high = cover.cols; low < high;) {
      const i64 middle = (low + high) / 2;
      if (side_of(edge, centre_of_cell(figure, (Coords){row, cover.left + middle})) > 0)
        low = middle + 1;
      else
        high = middle;
    }
    if (low < cover.cols) is_held[(row - cover.top) * cover.cols + low] ^= 1;
  }
  return spend_on_coverage(figure->coverage, 8 * rows.rows);
}

bool find_held_cells(Coverage *coverage, const Placement *object, u8 **is_held) {
  const CellRect cover = object->cover;
  *is_held = NULL;
  if (!object->outline) return true;
  const Figure figure = figure_of(coverage, object, NULL);
  u8 *held = *is_held = arena_zeroed(coverage->call, cover.rows * cover.cols, 1);
  if (!held || figure.outline.kind == SHAPE_POLYLINE) return held;
  for (i64 i = 0; !is_round(&figure) && i < figure.outline.point_count; i++)
    if (!flip_beyond_edge(&figure, edge_of(&figure.outline, i), cover, held)) return false;
  for (i64 i = 0; i < cover.rows * cover.cols && call_work(coverage->call, 4); i++) {
    const Coords cell = {cover.top + i / cover.cols, cover.left + i % cover.cols};
    if (is_round(&figure))
      held[i] = is_near_core(in_frame(&figure, centre_of_cell(&figure, cell)),
                             end_of_core(&figure.outline));
    else if (cell.col > cover.left)
      held[i] ^= held[i - 1];
  }
  return !coverage->call->fault;
}

/* The steps that are stopped. */

/* `edge` is NULL for a round shape. */
static bool stop_steps_from(const Figure *figure, const Segment *edge, CellRect cells,
                            MoveSet *stopped) {
  for (i64 i = 0; i < cells.rows * cells.cols && spend_on_coverage(figure->coverage, 16); i++) {
    const Coords cell = {cells.top + i / cells.cols, cells.left + i % cells.cols};
    for (Direction move = RIGHT; move < DIRECTIONS; move++) {
      const Segment step = {centre_of_cell(figure, cell),
                            centre_of_cell(figure, coords_after(cell, move))};
      if (move != THROUGH && (edge ? passes_edge(figure, *edge, step)
                                   : passes_through_round(figure, step.from, step.to)))
        stopped[cell.row * figure->coverage->grid.cols + cell.col] |= (MoveSet)(1 << move);
    }
  }
  return !figure->coverage->call->fault;
}

/* Returns the point of an edge that is nearest to a height. It need not be exact, as cells_near()
** has half a cell to spare. */
static PixelOffset point_at_height(Segment edge, i64 y, double otherwise) {
  const double rise = (double)(edge.to.y - edge.from.y);
  const double part = rise == 0 ? otherwise : clamped((double)(y - edge.from.y) / rise, 0, 1);
  return (PixelOffset){edge.from.x + (i64)(part * (double)(edge.to.x - edge.from.x)), y};
}

/* Goes row by row, so that the work grows with the length of a slanting edge, and not with its
** box. */
static bool stop_steps_along(const Figure *figure, Segment edge, MoveSet *stopped) {
  const CellRect near = cells_near(figure, edge.from, edge.to);
  const i64 height = figure->coverage->grid.cell_height * MILLION;
  for (i64 row = near.top; row < near.top + near.rows && spend_on_coverage(figure->coverage, 4);
       row++) {
    const i64 y = centre_of_cell(figure, (Coords){row, 0}).y;
    const CellRect cells = cells_near(figure, point_at_height(edge, y - height, 0),
                                      point_at_height(edge, y + height, 1));
    if (!stop_steps_from(figure, &edge, (CellRect){row, cells.left, 1, cells.cols}, stopped))
      return false;
  }
  return !figure->coverage->call->fault;
}

bool find_stopped_steps(Coverage *coverage, const Placement *object, MoveSet *stopped) {
  const PixelRect box = object->pixels;
  const PixelOffset corners[] = {{0, 0}, {box.width, 0}, {box.width, box.height}, {0, box.height}};
  const Figure figure = figure_of(coverage, object, corners);
  if (box.width == 0 && box.height == 0) return true;
  if (is_round(&figure))
    return stop_steps_from(&figure, NULL, cells_near(&figure, corners[0], corners[2]), stopped);
  const i64 edges = figure.outline.point_count - (figure.outline.kind == SHAPE_POLYLINE);
  for (i64 i = 0; i < edges; i++)
    if (!stop_steps_along(&figure, edge_of(&figure.outline, i), stopped)) return false;
  return true;
}
