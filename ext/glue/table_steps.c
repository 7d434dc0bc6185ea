/* The rows of dungeon_path and dungeon_play: a route, step by step. */
#include "base/host.h"
#include "glue/glue.h"

/* The columns of dungeon_play. dungeon_path has some of them. */
typedef enum {
  PLAY_STEP,
  PLAY_FLOOR,
  PLAY_ROW,
  PLAY_COL,
  PLAY_MOVE,
  PLAY_TILE,
  PLAY_VALUE,
  PLAY_BEFORE,
  PLAY_AFTER,
  PLAY_HERO,
  PLAY_COUNT
} PlayColumn;
static const PlayColumn path_columns[] = {PLAY_STEP,  PLAY_ROW,    PLAY_COL,  PLAY_MOVE,
                                          PLAY_VALUE, PLAY_BEFORE, PLAY_AFTER};

static bool first_step(Call *call, const Game *game, const Route *route, Walker *walker,
                       bool *at_end) {
  *at_end = route->ending == ROUTE_NONE;
  return *at_end || walker_start(call, game, route->moves, route->hp, walker);
}

static bool path_first(Call *call, const Game *game, void *state, bool *at_end) {
  Route route;
  if (has_floors(game->level))
    return call_fail(call,
                     "the level has %lld floors, and there is no column for them: use "
                     "dungeon_play",
                     game->level->layout.floor_count);
  return find_route(call, game, &route) && first_step(call, game, &route, state, at_end);
}

static bool play_first(Call *call, const Game *game, void *state, bool *at_end) {
  Route route;
  return find_best_route(call, game, &route) && first_step(call, game, &route, state, at_end);
}

static void next_step(void *state, bool *at_end) { *at_end = !walker_next(state); }

static bool result_move(sqlite3_context *context, Direction move) {
  if (move == NO_DIRECTION) return true;
  return result_span(context, span_of((char[]){move_in(move).letter, 0}));
}

static bool result_hero(Call *call, sqlite3_context *context, const Walker *walker) {
  Hero hero = hero_of(walker->game);
  output_print(call, "{");
  for (i64 name = 0, written = 0; name < hero.count; name++) {
    if (!hero.names[name].at) continue;
    if (written++ > 0) output_print(call, ",");
    write_json_string(call, hero.names[name]);
    output_print(call, ":%lld", walker->inventory[name]);
  }
  output_print(call, "}");
  return !call->fault && result_written(call, context, AS_JSON);
}

static bool play_column(Call *call, void *state, int column, sqlite3_context *context) {
  const Walker *walker = state;
  const Layout *layout = layout_of(walker->game);
  Location location = cell_location(walker->game, walker->cell);
  ShortText buffer = {""};
  switch (column) {
    case PLAY_STEP: return result_number(context, walker->step);
    case PLAY_FLOOR: return result_number(context, location.floor);
    case PLAY_ROW: return result_number(context, location.row);
    case PLAY_COL: return result_number(context, location.col);
    case PLAY_MOVE: return result_move(context, walker->move);
    case PLAY_TILE:
      return result_span(context, layout ? cell_name(layout, walker->cell, &buffer) : NO_TEXT);
    case PLAY_VALUE: return result_number(context, walker->value);
    case PLAY_BEFORE: return result_number(context, walker->hp_before);
    case PLAY_AFTER: return result_number(context, walker->hp_after);
    default: return result_hero(call, context, walker);
  }
}

static bool path_column(Call *call, void *state, int column, sqlite3_context *context) {
  return play_column(call, state, (int)path_columns[column], context);
}

const Table *path_table(void) {
  static const Table table = {.columns = "step INTEGER, row INTEGER, col INTEGER, move TEXT, "
                                         "value INTEGER, hp_before INTEGER, hp_after INTEGER",
                              .column_count = COUNT_OF(path_columns),
                              .sorted_by = {PLAY_STEP, -1},
                              .state_size = sizeof(Walker),
                              .first = path_first,
                              .next = next_step,
                              .column = path_column};
  return &table;
}

const Table *play_table(void) {
  static const Table table = {
      .columns = "step INTEGER, floor INTEGER, row INTEGER, col INTEGER, move TEXT, tile TEXT, "
                 "value INTEGER, hp_before INTEGER, hp_after INTEGER, hero TEXT",
      .column_count = PLAY_COUNT,
      .sorted_by = {PLAY_STEP, -1},
      .state_size = sizeof(Walker),
      .first = play_first,
      .next = next_step,
      .column = play_column};
  return &table;
}
