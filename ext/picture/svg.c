/* The SVG page: a caption, the board, a key to its colours, and the health along the route. */
#include "picture/svg_board.h"
#include "picture/svg_chart.h"

enum {
  BOARD_WIDTH = 960, /* what the board aims for; it is larger if cells would be under 2 pixels */
  BOARD_HEIGHT = 800,
  LARGEST_CELL = 72,
  NARROWEST_PAGE = 400,
  CAPTION_HEIGHT = 56,
  KEY_HEIGHT = 44,
  SWATCH = 14,
  LETTER_WIDTH = 7 /* about, at the size of the small text */
};

static void survey_canvas(Canvas *canvas) {
  const Grid *grid = &canvas->scene->game->grid;
  for (i64 i = 0; i < grid_cells(grid); i++) {
    i64 value = grid_nth(grid, i);
    canvas->has_walls |= value == WALL;
    if (value == WALL) continue;
    canvas->most_harm = greatest(canvas->most_harm, -value);
    canvas->most_healing = greatest(canvas->most_healing, value);
  }
  canvas->digits =
      (int)greatest(number_width(-canvas->most_harm), 1 + number_width(canvas->most_healing));
  i64 fitting = least(BOARD_WIDTH / grid->cols, BOARD_HEIGHT / grid->rows);
  canvas->cell_size = greatest(2, least(fitting, LARGEST_CELL));
  i64 words =
      greatest((i64)strlen(canvas->trail.story), (i64)strlen(canvas->trail.verdict) * 3 / 2);
  i64 key = NARROWEST_PAGE + 2LL * LETTER_WIDTH * (canvas->digits - 3);
  canvas->width = greatest(greatest(key, words * LETTER_WIDTH), grid->cols * canvas->cell_size);
}

/* Each part of the key is drawn at `*x`, which it moves on. */
static void key_label(Call *call, i64 *x, i64 y, const char *text) {
  output_print(call, "<text x='%lld' y='%lld'>%s</text>", *x, y + 11, text);
  *x += LETTER_WIDTH * (i64)strlen(text) + 4;
}

static void key_swatch(Call *call, i64 *x, i64 y, const char *colour) {
  output_print(call, "<rect x='%lld' y='%lld' width='%d' height='%d' fill='%s'/>", *x, y, SWATCH,
               SWATCH, colour);
  *x += SWATCH;
}

static void key_scale(const Canvas *canvas, i64 *x, i64 y) {
  char number[24];
  format_text(number, sizeof number, "%lld", -canvas->most_harm);
  key_label(canvas->call, x, y, number);
  for (int shade = canvas->most_harm ? -SHADES : 0; shade <= (canvas->most_healing ? SHADES : 0);
       shade++)
    key_swatch(canvas->call, x, y, shade_colour(shade));
  *x += 5;
  format_text(number, sizeof number, "%s%lld", canvas->most_healing ? "+" : "",
              canvas->most_healing);
  key_label(canvas->call, x, y, number);
}

static void draw_key(const Canvas *canvas, i64 y) {
  Call *call = canvas->call;
  i64 x = 0;
  output_print(call, "<g fill='" FAINT_INK "'>");
  key_scale(canvas, &x, y);
  if (canvas->has_walls) {
    x += 8;
    key_swatch(call, &x, y, WALL_COLOUR);
    x += 5;
    key_label(call, &x, y, "wall");
  }
  for (int i = 0; i < 2; i++) {
    draw_badge(call, x + 18, y + 7, 7, "SG"[i]);
    x += 30;
    key_label(call, &x, y, i == 0 ? "start" : "goal");
  }
  output_print(call, "</g>\n");
}

static void open_page(const Canvas *canvas, i64 height) {
  const Trail *trail = &canvas->trail;
  i64 width = canvas->width + 2LL * PAGE_MARGIN;
  height += 2LL * PAGE_MARGIN;
  output_print(canvas->call,
               "<svg xmlns='http://www.w3.org/2000/svg' width='%lld' height='%lld' "
               "viewBox='0 0 %lld %lld' role='img' font-family='Helvetica,Arial,sans-serif' "
               "font-size='12' fill='" INK "'>\n<title>%s</title>\n"
               "<rect width='100%%' height='100%%' fill='#fff'/>\n"
               "<g transform='translate(%d %d)'>\n"
               "<text y='16' font-size='18' font-weight='bold'>%s</text>\n"
               "<text y='37' font-size='13' fill='" FAINT_INK "'>%s</text>\n",
               width, height, width, height, trail->verdict, PAGE_MARGIN, PAGE_MARGIN,
               trail->verdict, trail->story);
}

bool draw_svg(Call *call, const Scene *scene) {
  Canvas canvas = {.call = call, .scene = scene};
  if (!trail_follow(call, scene, &canvas.trail)) return false;
  survey_canvas(&canvas);
  bool has_route = canvas.trail.steps >= 0;
  i64 board_top = *canvas.trail.story ? CAPTION_HEIGHT : CAPTION_HEIGHT - 20;
  i64 key_top = board_top + scene->game->grid.rows * canvas.cell_size + 14;
  open_page(&canvas, key_top + (has_route ? KEY_HEIGHT + CHART_HEIGHT : SWATCH));
  if (!draw_board(&canvas, board_top)) return false;
  draw_key(&canvas, key_top);
  if (has_route && !draw_chart(&canvas, key_top + KEY_HEIGHT)) return false;
  output_print(call, "</g>\n</svg>\n");
  return true;
}
