/* The scalar functions. Each reads its arguments, asks the core, and sets the result. */
#include "base/host.h"
#include "codec/text.h"
#include "dp/kernel/kernel.h"
#include "glue/glue.h"
#include "picture/picture.h"

static bool sql_measure(Request *request) {
  Game game;
  i64 answer;
  if (argument_is_null(request, 0)) return true;
  if (!argument_game(request, &game) || !request->function->measure(&request->call, &game, &answer))
    return false;
  return game.rules.as_text ? result_output(request, AS_TEXT)
                            : result_number(request->context, answer);
}

void run_scalar(sqlite3_context *context, int count, sqlite3_value **arguments) {
  Request request;
  request_begin(&request, sqlite3_user_data(context));
  request.context = context;
  request.count = count;
  request.arguments = arguments;
  request.cached_rules = NULL;
  if (!(request.function->measure ? sql_measure(&request) : request.function->scalar(&request)))
    result_fault(&request, context);
  call_end(&request.call);
  if (request.cached_rules) sqlite3_set_auxdata(context, 1, request.cached_rules, release_rules);
}

bool sql_route(Request *request) {
  Game game;
  Route route;
  if (argument_is_null(request, 0)) return true;
  if (!argument_game(request, &game) || !find_route(&request->call, &game, &route)) return false;
  return result_span(request->context, route.ending == ROUTE_WINS ? route.moves : NO_TEXT);
}

bool sql_error(Request *request) {
  Game game;
  if (argument_is_null(request, 0) || argument_game(request, &game)) return true;
  if (request->call.fault != FAULT_INPUT) return false;
  return result_span(request->context, span_of(request->call.message));
}

bool sql_json(Request *request) {
  Grid grid;
  if (argument_is_null(request, 0)) return true;
  return argument_grid(request, &grid) && result_grid(request, &grid);
}

bool sql_pack(Request *request) {
  Grid grid;
  if (argument_is_null(request, 0)) return true;
  return argument_grid(request, &grid) && write_packed(&request->call, &grid) &&
         result_output(request, AS_BLOB);
}

bool sql_rows(Request *request) {
  Game game;
  if (argument_is_null(request, 0)) return true;
  return argument_game(request, &game) && result_number(request->context, game.grid.rows);
}

bool sql_cols(Request *request) {
  Game game;
  if (argument_is_null(request, 0)) return true;
  return argument_game(request, &game) && result_number(request->context, game.grid.cols);
}

bool sql_rules(Request *request) {
  Source rules;
  Source changes;
  bool has_rules = !argument_is_null(request, 0);
  bool has_changes = !argument_is_null(request, 1);
  return (!has_rules || argument_source(request, 0, "rules", &rules)) &&
         (!has_changes || argument_source(request, 1, "changes", &changes)) &&
         write_rules(&request->call, has_rules ? &rules : NULL, has_changes ? &changes : NULL) &&
         result_output(request, AS_JSON);
}

bool sql_from_map(Request *request) {
  Source map;
  Source legend;
  Grid grid;
  if (argument_is_null(request, 0)) return true;
  return argument_source(request, 0, "the map", &map) &&
         argument_source(request, 1, "the legend", &legend) &&
         read_map(&request->call, map, &legend, &grid) && result_grid(request, &grid);
}

/* Reads `skip`, which is a number of lines, or [lines, columns] in JSON or JSONB. */
static bool argument_skip(Request *request, Coords *skip) {
  Call *call = &request->call;
  int type = sqlite3_value_type(request->arguments[2]);
  Source source = {span_of(""), false};
  if ((type == SQLITE_TEXT || type == SQLITE_BLOB) && !argument_source(request, 2, "skip", &source))
    return false;
  bool is_pair = source.is_blob || find_byte(call, source.bytes, '[');
  if (!(is_pair ? read_skip_pair(call, source, skip)
                : argument_integer(request, 2, "skip", &skip->row)))
    return false;
  i64 smaller = least(skip->row, skip->col);
  return smaller >= 0 || call_fail(call, "skip: %lld is negative", smaller);
}

bool sql_from_csv(Request *request) {
  Source csv;
  Source legend;
  Coords skip = {0, 0};
  Grid grid;
  if (argument_is_null(request, 0)) return true;
  bool has_legend = !argument_is_null(request, 1);
  bool has_skip = !argument_is_null(request, 2);
  return argument_source(request, 0, "the text", &csv) &&
         (!has_legend || argument_source(request, 1, "the legend", &legend)) &&
         (!has_skip || argument_skip(request, &skip)) &&
         read_csv(&request->call, csv, has_legend ? &legend : NULL, has_skip ? &skip : NULL,
                  &grid) &&
         result_grid(request, &grid);
}

bool sql_remap(Request *request) {
  Source tiles;
  Source legend;
  Grid grid;
  if (argument_is_null(request, 0)) return true;
  return argument_source(request, 0, "the grid", &tiles) &&
         argument_source(request, 1, "the legend", &legend) &&
         remap_grid(&request->call, tiles, &legend, &grid) && result_grid(request, &grid);
}

static bool find_argument(Request *request, Coords *place) {
  if (sqlite3_value_type(request->arguments[1]) == SQLITE_TEXT) {
    Source source;
    Source what;
    return argument_source(request, 0, "the source", &source) &&
           argument_source(request, 1, "what", &what) &&
           find_text(&request->call, source, what.bytes, place);
  }
  Grid grid;
  i64 number;
  return argument_cell(request, 1, "what to find", &number) && argument_grid(request, &grid) &&
         find_number(&request->call, &grid, number, place);
}

bool sql_find(Request *request) {
  Coords place;
  if (argument_is_null(request, 0)) return true;
  if (!find_argument(request, &place)) return false;
  output_print(&request->call, "[%lld,%lld]", place.row, place.col);
  return result_output(request, AS_JSON);
}

bool sql_random(Request *request) {
  RandomGridSpec spec = {0};
  Grid grid;
  return argument_integer(request, 0, "rows", &spec.rows) &&
         argument_integer(request, 1, "cols", &spec.cols) &&
         argument_integer(request, 2, "low", &spec.low) &&
         argument_integer(request, 3, "high", &spec.high) &&
         argument_integer(request, 4, "seed", &spec.seed) &&
         random_grid(&request->call, spec, &grid) && result_grid(request, &grid);
}

bool sql_kernel(Request *request) {
  return result_span(request->context, span_of(request->call.kernel->name));
}

static bool sql_picture(Request *request, bool (*draw)(Call *, const Game *)) {
  Game game;
  if (argument_is_null(request, 0)) return true;
  return argument_game(request, &game) && draw(&request->call, &game) &&
         result_output(request, AS_TEXT);
}

bool sql_render(Request *request) { return sql_picture(request, draw_text); }
bool sql_svg(Request *request) { return sql_picture(request, draw_svg); }
