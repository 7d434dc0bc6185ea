/* Finds the ranges of a picture's numbers, the size of its cells, and the width of its page. */
#include "picture/survey.h"

enum {
  BOARD_WIDTH = 960, /* what the board aims for; it is larger if cells would be too small */
  BOARD_HEIGHT = 800,
  LARGEST_CELL = 72,
  SMALLEST_WALKED = 16,   /* the cell that has room for a line there and back */
  SMALLEST_LABELLED = 36, /* and for a label of three letters */
  HEADING_WIDTH = 72,
  NARROWEST_PAGE = 440,
  NARROWEST_TILED_PAGE = 600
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

static void survey_needs(Canvas *canvas) {
  const Game *game = canvas->scene->game;
  for (Cell cell = 0; cell != NO_CELL; cell = next_drawn_cell(canvas->call, game, cell)) {
    i64 need = cell_need(&canvas->scene->table, coords_of(&game->grid, cell));
    canvas->need_digits =
        (int)greatest(canvas->need_digits, need == NO_VALUE ? 1 : number_width(need));
  }
}

/* A table is of no use without its numbers, however large it is. */
static i64 smallest_cell(const Canvas *canvas) {
  const Game *game = canvas->scene->game;
  if (shows_needs(game)) return greatest(SMALLEST_TILE, 9LL * canvas->need_digits);
  if (!canvas->is_detailed) return 2;
  if (game->level) return canvas->roster.widest > 2 ? SMALLEST_LABELLED : SMALLEST_TILE;
  return canvas->trail.comes_back ? SMALLEST_WALKED : 2;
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
  canvas->is_detailed = cells <= MOST_DETAILED;
  canvas->gutter = 8 + (LETTER_WIDTH - 1LL) * number_width(tallest - 1);
  i64 across = greatest(game->grid.cols, BOARD_WIDTH / SMALLEST_TILE + 1);
  while (across * across < cells) across++;
  i64 fitting = least(BOARD_WIDTH / least(across, in_one_band), BOARD_HEIGHT / tallest);
  i64 size = canvas->cell_size = greatest(smallest_cell(canvas), least(fitting, LARGEST_CELL));
  FloorSpacing spacing = {.across = greatest(across, BOARD_WIDTH / size),
                          .gap = (FLOOR_GAP + size - 1) / size,
                          .narrowest = HEADING_WIDTH / size};
  return plan_floors(canvas->call, game, spacing, &canvas->plan);
}

/* Where there is a route to draw, that shows how far he gets. */
static bool survey_reach(Canvas *canvas) {
  const Scene *scene = canvas->scene;
  Cause cause = scene->explanation.cause;
  return cause == CAUSE_UNKNOWN || scene->route.ending != ROUTE_NONE ||
         find_reachable(canvas->call, scene->game, cause, &canvas->reachable);
}

bool survey_scene(Call *call, const Scene *scene, Canvas *canvas) {
  const Game *game = scene->game;
  *canvas = (Canvas){.call = call, .scene = scene};
  if (!trail_follow(call, scene, &canvas->trail) || !call_roster(call, game, &canvas->roster) ||
      !survey_reach(canvas))
    return false;
  survey_values(canvas);
  if (shows_needs(game)) survey_needs(canvas);
  if (!survey_floors(canvas)) return false;
  i64 narrowest = (game->level ? NARROWEST_TILED_PAGE : NARROWEST_PAGE) +
                  2LL * LETTER_WIDTH * greatest(0, canvas->digits - 6);
  canvas->width = greatest(narrowest, canvas->gutter + canvas->plan.cols * canvas->cell_size);
  return !call->fault;
}
