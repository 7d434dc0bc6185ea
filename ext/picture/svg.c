/* The SVG page: a caption, the board, a key to it, and the health along the route. */
#include "picture/svg_board.h"
#include "picture/svg_chart.h"
#include "picture/svg_key.h"

enum {
  BOARD_WIDTH = 960, /* what the board aims for; it is larger if cells would be too small */
  BOARD_HEIGHT = 800,
  LARGEST_CELL = 72,
  MOST_TOKENS = 20000, /* the cells of a level for whose tokens the board grows */
  FLOOR_GAP = 24,
  HEADING_WIDTH = 72,
  NARROWEST_PAGE = 400,
  NARROWEST_TILED_PAGE = 720,
  VERDICT_HEIGHT = 36,
  STORY_LINE = 20,
  CHART_GAP = 30
};

static void survey_values(Canvas *canvas) {
  const Game *game = canvas->scene->game;
  for (Cell cell = 0; cell != NO_CELL; cell = next_drawn_cell(canvas->call, game, cell)) {
    i64 value = grid_nth(&game->grid, cell);
    canvas->has_walls |= value == WALL;
    if (value == WALL) continue;
    canvas->most_harm = greatest(canvas->most_harm, -value);
    canvas->most_healing = greatest(canvas->most_healing, value);
  }
  canvas->digits =
      (int)greatest(number_width(-canvas->most_harm), 1 + number_width(canvas->most_healing));
}

/* Floors share a band while their tokens can be read, and very many make a square. */
static bool survey_floors(Canvas *canvas) {
  const Game *game = canvas->scene->game;
  i64 tallest = 1;
  i64 in_one_band = -1;
  i64 cells = 0;
  for (i64 i = 0; i < floors_drawn(game); i++) {
    Floor floor = floor_drawn(game, i);
    tallest = greatest(tallest, floor.rows);
    in_one_band += floor.cols + 1;
    cells += floor.rows * floor.cols;
  }
  i64 across = greatest(game->grid.cols, BOARD_WIDTH / SMALLEST_TILE);
  while (across * across < cells) across++;
  i64 fitting = least(BOARD_WIDTH / least(across, in_one_band), BOARD_HEIGHT / tallest);
  i64 smallest = game->level && cells <= MOST_TOKENS ? SMALLEST_TILE : 2;
  i64 size = canvas->cell_size = greatest(smallest, least(fitting, LARGEST_CELL));
  FloorSpacing spacing = {.across = greatest(across, BOARD_WIDTH / size),
                          .gap = (FLOOR_GAP + size - 1) / size,
                          .narrowest = HEADING_WIDTH / size};
  return plan_floors(canvas->call, game, spacing, &canvas->plan);
}

/* The page widens for its caption, but not for a story with users' text in it, which wraps. */
static i64 page_width(const Canvas *canvas) {
  bool is_tiled = canvas->scene->game->level;
  i64 story = is_tiled ? 0 : (i64)strlen(canvas->trail.story);
  i64 words = greatest(story, (i64)strlen(canvas->trail.verdict) * 3 / 2);
  i64 key = (is_tiled ? NARROWEST_TILED_PAGE : NARROWEST_PAGE) +
            2LL * LETTER_WIDTH * (canvas->digits - 3);
  return greatest(greatest(key, words * LETTER_WIDTH), canvas->plan.cols * canvas->cell_size);
}

/* Lines break only at spaces, and so never inside a character. A character of several bytes is
** given the room of as many letters. */
static Span take_story_line(const Canvas *canvas, Span *story) {
  Span line = *story;
  const i64 room = canvas->width / LETTER_WIDTH;
  for (i64 i = 0; span_size(*story) > room && i <= room; i++)
    if (story->at[i] == ' ') line.end = story->at + i;
  story->at = line.end + (line.end < story->end);
  return line;
}

static i64 caption_height(const Canvas *canvas) {
  i64 height = VERDICT_HEIGHT;
  for (Span story = span_of(canvas->trail.story); !span_is_empty(story); height += STORY_LINE)
    take_story_line(canvas, &story);
  return height;
}

static void draw_story(const Canvas *canvas) {
  Span story = span_of(canvas->trail.story);
  int y = VERDICT_HEIGHT + 1;
  do {
    output_print(canvas->call, "<text y='%d' font-size='13' fill='" FAINT_INK "'>", y);
    write_as_xml(canvas->call, take_story_line(canvas, &story));
    output_print(canvas->call, "</text>\n");
    y += STORY_LINE;
  } while (!span_is_empty(story));
}

static void open_page(const Canvas *canvas, i64 height) {
  const char *verdict = canvas->trail.verdict;
  i64 width = canvas->width + 2LL * PAGE_MARGIN;
  height += 2LL * PAGE_MARGIN;
  output_print(canvas->call,
               "<svg xmlns='http://www.w3.org/2000/svg' width='%lld' height='%lld' "
               "viewBox='0 0 %lld %lld' role='img' font-family='Helvetica,Arial,sans-serif' "
               "font-size='12' fill='" INK "'>\n<title>%s</title>\n"
               "<rect width='100%%' height='100%%' fill='#fff'/>\n"
               "<g transform='translate(%d %d)'>\n"
               "<text y='16' font-size='18' font-weight='bold'>%s</text>\n",
               width, height, width, height, verdict, PAGE_MARGIN, PAGE_MARGIN, verdict);
  draw_story(canvas);
}

/* The first headings need less than the whole cells that the plan gives them. */
static i64 board_top_of(const Canvas *canvas) {
  i64 headroom = canvas->plan.corners[0].row * canvas->cell_size;
  return caption_height(canvas) - greatest(0, headroom - FLOOR_GAP);
}

bool draw_svg(Call *call, const Scene *scene) {
  Canvas canvas = {.call = call, .scene = scene};
  PictureKey key;
  if (!trail_follow(call, scene, &canvas.trail) || !survey_floors(&canvas)) return false;
  survey_values(&canvas);
  canvas.width = page_width(&canvas);
  if (!survey_key(&canvas, &key)) return false;
  bool has_route = canvas.trail.steps >= 0;
  i64 board_top = board_top_of(&canvas);
  i64 key_top = board_top + canvas.plan.rows * canvas.cell_size + 14;
  i64 key_bottom = key_top + key.height;
  open_page(&canvas, key_bottom + (has_route ? CHART_GAP + chart_height(&canvas) : 0));
  if (!draw_board(&canvas, board_top)) return false;
  draw_key(&canvas, &key, key_top);
  if (has_route && !draw_chart(&canvas, key_bottom + CHART_GAP)) return false;
  output_print(call, "</g>\n</svg>\n");
  return true;
}
