/*
** Rotates an object as Tiled draws it, and finds its bounding box.
**
** Quarter turns are exact. For other angles each corner is rounded to a millionth of a pixel, as
** the numbers of the file are.
*/
#include "read/editor/geometry.h"

#define MAX_OUTLINE_POINTS 4000000
#define QUARTER_TURN (90 * MILLION)

/* Sums the Taylor series of both, so that the extension needs no math library. */
static void set_rotation(i64 angle, Outline *outline) {
  const double radians = (double)angle / QUARTER_TURN * 1.5707963267948966;
  double term = 1;
  outline->cosine = outline->sine = 0;
  for (int power = 0; power < 24; power += 2) {
    outline->cosine += term;
    term *= radians / (power + 1);
    outline->sine += term;
    term *= -radians / (power + 2);
  }
}

static PixelOffset rotated(PixelOffset point, i64 quarters, const Outline *outline) {
  for (; quarters > 0; quarters--) point = (PixelOffset){-point.y, point.x};
  if (outline->sine == 0) return point;
  const double x = (double)point.x;
  const double y = (double)point.y;
  return (PixelOffset){round_distance(x * outline->cosine - y * outline->sine),
                       round_distance(x * outline->sine + y * outline->cosine)};
}

/* Returns the bounding box, and measures the points from its top left. */
static PixelRect frame_points(PixelOffset *points, i64 count) {
  PixelOffset low = points[0];
  PixelOffset high = low;
  for (i64 i = 0; i < count; i++) {
    low = (PixelOffset){least(low.x, points[i].x), least(low.y, points[i].y)};
    high = (PixelOffset){greatest(high.x, points[i].x), greatest(high.y, points[i].y)};
  }
  for (i64 i = 0; i < count; i++)
    points[i] = (PixelOffset){points[i].x - low.x, points[i].y - low.y};
  return (PixelRect){low.x, low.y, high.x - low.x, high.y - low.y};
}

/* Whether a shape is just its bounding box: its four sides run across and down in turn. */
static bool is_upright_rectangle(const Outline *outline) {
  if (outline->point_count != 4 ||
      (outline->kind != SHAPE_RECTANGLE && outline->kind != SHAPE_POLYGON))
    return false;
  const PixelOffset *at = outline->points;
  bool alternates[2] = {true, true}; /* beginning across, and beginning down */
  for (int side = 0; side < 4; side++) {
    alternates[side % 2] &= at[side].y == at[(side + 1) % 4].y;
    alternates[1 - side % 2] &= at[side].x == at[(side + 1) % 4].x;
  }
  return alternates[0] || alternates[1];
}

static bool draw_outline(Call *call, EditorFile *file, StoredShape shape, Placement *placement) {
  const i64 angle = (shape.rotation % (4 * QUARTER_TURN) + 4 * QUARTER_TURN) % (4 * QUARTER_TURN);
  const i64 quarters = angle / QUARTER_TURN;
  file->points += shape.point_count;
  if (file->points > MAX_OUTLINE_POINTS)
    return call_fail(call, "the shapes together are past the limit of %d points",
                     MAX_OUTLINE_POINTS);
  Outline *outline =
      arena_alloc(call, 1, (i64)sizeof *outline + shape.point_count * (i64)sizeof(PixelOffset));
  if (!outline) return false;
  PixelOffset *points = (PixelOffset *)(outline + 1);
  *outline = (Outline){.kind = shape.kind, .points = points, .point_count = shape.point_count};
  set_rotation(angle % QUARTER_TURN, outline);
  for (i64 i = 0; i < shape.point_count; i++)
    points[i] = rotated(shape.points[i], quarters, outline);
  placement->pixels = frame_points(points, shape.point_count);
  const PixelRect sized = shape.kind >= SHAPE_POLYGON ? placement->pixels : shape.box;
  const bool is_turned = shape.kind < SHAPE_POLYGON && quarters % 2 == 1;
  outline->width = is_turned ? sized.height : sized.width;
  outline->height = is_turned ? sized.width : sized.height;
  placement->outline = is_upright_rectangle(outline) ? NULL : outline;
  return call_work(call, 32 + 4 * shape.point_count);
}

/* A negative size is left for place_object() to report. */
bool draw_shape(Call *call, EditorFile *file, StoredShape shape, Placement *placement) {
  const PixelRect box = placement->pixels = shape.box;
  const PixelOffset corners[] = {{box.left, box.top},
                                 {box.left + box.width, box.top},
                                 {box.left + box.width, box.top + box.height},
                                 {box.left, box.top + box.height}};
  const bool is_drawn =
      shape.kind >= SHAPE_POLYGON ||
      ((shape.kind != SHAPE_RECTANGLE || shape.rotation != 0) && box.width >= 0 && box.height >= 0);
  if (shape.kind < SHAPE_POLYGON) {
    shape.points = corners;
    shape.point_count = COUNT_OF(corners);
  }
  if (is_drawn && !draw_outline(call, file, shape, placement)) return false;
  placement->pixels.left += shape.origin.x;
  placement->pixels.top += shape.origin.y;
  return true;
}
