/*
** The line chart under the SVG board, which shows the hero's health along the route. Point 0 is the
** health before the start cell, and point n + 1 the health after step n. Lengths are in pixels.
*/
#include "picture/svg.h"

enum {
  CHART_HEIGHT = 130,
  FLOOR_NUMBERS_HEIGHT = 22,
  PLOT_TOP = 16,
  PLOT_HEIGHT = CHART_HEIGHT - PLOT_TOP - 24
};

typedef struct {
  Call *call;
  i64 left, width;
  i64 low, high;  /* the health at the bottom and the top */
  i64 last_point; /* the point at the right edge */
} Plot;

/* Rounds down to a multiple of 0.5, which prints exactly. Releases of SQLite differ in how they
** round other fractions, and the picture has to be the same with all of them. */
static double to_half_pixel(double length) { return (double)(i64)(2 * length) / 2; }

static double plot_x(const Plot *plot, i64 point) {
  return (double)plot->left +
         to_half_pixel((double)(plot->width * point) / (double)plot->last_point);
}

static double plot_y(const Plot *plot, i64 hp) {
  double share = (double)(hp - plot->low) / (double)greatest(1, plot->high - plot->low);
  return PLOT_TOP + to_half_pixel(PLOT_HEIGHT * (1 - share));
}

static void draw_health_gridline(const Plot *plot, i64 hp, const char *style) {
  double y = plot_y(plot, hp);
  output_print(
      plot->call,
      "<path d='M%lld %.1fh%lld' %s/><text x='%lld' y='%.1f' text-anchor='end'>%lld</text>\n",
      plot->left, y, plot->width, style, plot->left - 8, y + 4, hp);
}

/* A long route has more steps than the chart has pixels. The steps that share a column of pixels
** are then drawn as their lowest, highest and last health. */
static bool draw_health_curve(const Plot *plot, const Scene *scene) {
  Walker walker;
  if (!walk_scene_route(plot->call, scene, &walker)) return false;
  output_print(plot->call,
               "<path fill='none' stroke='" INK "' stroke-width='1.8' stroke-linejoin='round' "
               "d='M%lld %.1fL",
               plot->left, plot_y(plot, scene->route.hp));
  i64 steps_per_pixel = plot->last_point / plot->width + 1;
  i64 low = INT64_MAX;
  i64 high = INT64_MIN;
  do {
    i64 point = walker.step + 1;
    low = least(low, walker.hp_after);
    high = greatest(high, walker.hp_after);
    if (point % steps_per_pixel != 0 && point != plot->last_point) continue;
    double x = plot_x(plot, point);
    if (low < high)
      output_print(plot->call, " %.1f %.1f %.1f %.1f", x, plot_y(plot, low), x, plot_y(plot, high));
    output_print(plot->call, " %.1f %.1f", x, plot_y(plot, walker.hp_after));
    low = INT64_MAX;
    high = INT64_MIN;
  } while (call_work(plot->call, 1) && walker_next(&walker));
  output_print(plot->call, "'/>\n");
  return !plot->call->fault;
}

/* Marks the stretch between two points as spent on one floor. Odd floors are shaded, and the number
** of the floor is written if it fits. */
static void draw_floor_stripe(const Plot *plot, i64 floor, i64 from, i64 to) {
  double left = plot_x(plot, from);
  double width = plot_x(plot, to) - left;
  if (width > 0 && floor % 2 == 1)
    output_print(plot->call, "<path fill='#eceef1' d='M%.1f %dh%.1fv%dH%.1fz'/>", left, PLOT_TOP,
                 width, PLOT_HEIGHT + FLOOR_NUMBERS_HEIGHT, left);
  if (width > (double)(DIGIT_PIXELS * number_width(floor) + 4))
    output_print(plot->call, "<text x='%.1f' y='%d' text-anchor='middle'>%lld</text>\n",
                 to_half_pixel(left + width / 2), PLOT_TOP + PLOT_HEIGHT + FLOOR_NUMBERS_HEIGHT - 6,
                 floor);
}

/* Draws the stripes behind the curve that show which floor the hero is on. */
static bool draw_floor_stripes(const Plot *plot, const Scene *scene) {
  Walker walker;
  if (!walk_scene_route(plot->call, scene, &walker)) return false;
  output_print(plot->call, "<text x='%lld' y='%d' text-anchor='end'>floor</text>\n", plot->left - 8,
               PLOT_TOP + PLOT_HEIGHT + FLOOR_NUMBERS_HEIGHT - 6);
  i64 floor = cell_location(scene->game, walker.cell).floor;
  i64 since = 0;
  while (call_work(plot->call, 4) && walker_next(&walker)) {
    i64 reached = cell_location(scene->game, walker.cell).floor;
    if (reached == floor) continue;
    draw_floor_stripe(plot, floor, since, walker.step);
    floor = reached;
    since = walker.step;
  }
  draw_floor_stripe(plot, floor, since, plot->last_point);
  return !plot->call->fault;
}

/* Repeats the colours of the route's line along the x axis, with the steps at which they change. */
static void draw_segment_colours(const Plot *plot, const Canvas *canvas) {
  const i64 bottom = chart_height(canvas);
  const i64 length = segment_steps(canvas);
  for (i64 step = 0; step < canvas->scene->trace.steps; step += length) {
    double x = plot_x(plot, step + 1);
    output_print(plot->call, "<path fill='%s' d='M%.1f %lldH%.1fv4H%.1fz'/>",
                 segment_colour(canvas, step + 1), x, bottom - 16,
                 plot_x(plot, least(step + length + 1, plot->last_point)), x);
    i64 room = 40 + 2 * DIGIT_PIXELS * number_width(canvas->scene->trace.steps);
    if (step > 0 && x < (double)(canvas->width - room))
      output_print(plot->call, "<text x='%.1f' y='%lld' text-anchor='middle'>%lld</text>\n", x,
                   bottom, step);
  }
}

i64 chart_height(const Canvas *canvas) {
  return CHART_HEIGHT + (has_floors(canvas->game->level) ? FLOOR_NUMBERS_HEIGHT : 0);
}

bool draw_chart(const Canvas *canvas, i64 top) {
  const RouteTrace *trace = &canvas->scene->trace;
  i64 alive_at = canvas->game->rules.alive_at;
  Plot plot = {.call = canvas->call,
               .low = least(alive_at, trace->lowest_hp),
               .high = trace->highest_hp,
               .last_point = trace->steps + 1};
  plot.left = 10 + DIGIT_PIXELS * greatest(number_width(plot.low), number_width(plot.high));
  bool is_striped = has_floors(canvas->game->level);
  if (is_striped) plot.left = greatest(plot.left, 34);
  plot.width = canvas->width - plot.left - 4;
  output_print(plot.call,
               "<g transform='translate(0 %lld)' fill='" FAINT_INK "'>\n"
               "<text font-weight='bold' fill='" INK "'>Health along the route</text>\n"
               "<text x='%lld' y='%lld'>start</text>"
               "<text x='%lld' y='%lld' text-anchor='end'>step %lld</text>\n",
               top, plot.left, chart_height(canvas), canvas->width, chart_height(canvas),
               trace->steps);
  if (is_striped && !draw_floor_stripes(&plot, canvas->scene)) return false;
  if (has_route_line(canvas)) draw_segment_colours(&plot, canvas);
  if (plot_y(&plot, alive_at) > plot_y(&plot, plot.high) + 12)
    draw_health_gridline(&plot, plot.high, "stroke='#dfe2e6'");
  draw_health_gridline(&plot, alive_at, "stroke='" DEATH_COLOUR "' stroke-dasharray='4 3'");
  if (!draw_health_curve(&plot, canvas->scene)) return false;
  output_print(plot.call,
               "<circle cx='%.1f' cy='%.1f' r='4' fill='" DEATH_COLOUR "'/>"
               "<text x='%lld' text-anchor='end'>lowest: %lld, at step %lld</text>\n</g>\n",
               plot_x(&plot, trace->lowest_step + 1), plot_y(&plot, trace->lowest_hp),
               canvas->width, trace->lowest_hp, trace->lowest_step);
  return true;
}
