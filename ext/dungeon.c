/*
** The entry point, and the registry of all SQL functions.
**
**     .load build/dungeon
**     SELECT dungeon_min_hp('[[-2,-3,3],[-5,-10,1],[10,30,-5]]');   -- 7
**     SELECT name, p.* FROM levels, dungeon_path(levels.grid) p;
**
** The algorithm is in dp/min_hp.c, and docs/architecture.md is the map of the rest.
*/
#ifndef SQLITE_CORE
#define DUNGEON_EXPORTS
#endif
#include "dungeon.h"

#include "dp/kernel/kernel.h"
#include "glue/glue.h"
#include "related/related.h"
#include "search/shortcut.h"

#define OLDEST_HOST 3032000

/* A STABLE result may be stored in an index, so a release changes it only if it was wrong. */
#define MAY_IMPROVE (SQLITE_UTF8 | SQLITE_INNOCUOUS)
#define STABLE (MAY_IMPROVE | SQLITE_DETERMINISTIC)
#define STABLE_JSON (STABLE | SQLITE_RESULT_SUBTYPE)

static bool sql_version(Request *request) {
  return result_span(request->context, span_of(DUNGEON_VERSION));
}

#ifdef DUNGEON_STRESS
/* watch_shortcut(name, is_on), which exists only in test builds. */
static bool sql_watch_shortcut(Request *request) {
  Source name;
  i64 is_on;
  return argument_source(request, 0, "name", &name) &&
         argument_integer(request, 1, "is_on", &is_on) &&
         result_number(request->context, shortcut_watch(name.bytes, is_on));
}
#endif

#define FUNCTION(sql_name, least, most, sql_flags)                                                 \
  .name = (sql_name), .least_arguments = (least), .most_arguments = (most), .flags = (sql_flags)

/* clang-format off */
static const Function functions[] = {
  /* The Dungeon Game itself: see dp/min_hp.c. */
  {FUNCTION("dungeon_min_hp", 1, 2, STABLE),           .measure = least_health,   .rules = RULES_OF_PLAY},
  {.name = "dungeon_path",                             .table = path_table,       .rules = RULES_OF_PLAY},
  {FUNCTION("dungeon_route", 1, 2, MAY_IMPROVE),       .scalar = sql_route,       .rules = RULES_OF_PLAY},
  {.name = "dungeon_cells",                            .table = cells_table,      .rules = RULES_OF_PLACE | RULES_OF_HEALTH},
  {FUNCTION("dungeon_error", 1, 2, MAY_IMPROVE),       .scalar = sql_error,       .rules = RULES_OF_PLAY},
  {FUNCTION("dungeon_json", 1, 1, STABLE_JSON),        .scalar = sql_json},
  {FUNCTION("dungeon_pack", 1, 1, STABLE),             .scalar = sql_pack},
  {FUNCTION("dungeon_rows", 1, 2, STABLE),             .scalar = sql_rows,        .rules = RULES_OF_PLAY},
  {FUNCTION("dungeon_cols", 1, 2, STABLE),             .scalar = sql_cols,        .rules = RULES_OF_PLAY},
  {FUNCTION("dungeon_version", 0, 0, MAY_IMPROVE),     .scalar = sql_version},
  {FUNCTION("dungeon_kernel", 0, 0, MAY_IMPROVE),      .scalar = sql_kernel},
#ifndef DUNGEON_OMIT_LEVELS
  /* Solving, analysing and drawing levels. */
  {.name = "dungeon_solve",                            .table = solve_table,      .rules = RULES_OF_PLAY},
  {.name = "dungeon_check",                            .table = check_table,      .rules = RULES_OF_PLAY & ~RULE_ROUTE},
  {.name = "dungeon_play",                             .table = play_table,       .rules = RULES_OF_REPLAYS},
  {.name = "dungeon_frontier",                         .table = frontier_table,   .rules = RULES_OF_PLACE | RULE_ALIVE_AT},
  {.name = "dungeon_impact",                           .table = impact_table,     .rules = RULES_OF_PLAY & ~RULE_ROUTE},
  {.name = "dungeon_tune",                             .table = tune_table,       .rules = RULES_OF_PLAY & ~RULE_ROUTE},
  {.name = "dungeon_tiles",                            .table = tiles_table,      .rules = RULE_LEVEL | RULE_WORLD},
  {FUNCTION("dungeon_rules", 1, 2, STABLE_JSON),       .scalar = sql_rules},
  {FUNCTION("dungeon_render", 1, 2, MAY_IMPROVE),      .scalar = sql_render,      .rules = RULES_OF_PICTURES},
  {FUNCTION("dungeon_svg", 1, 2, MAY_IMPROVE),         .scalar = sql_svg,         .rules = RULES_OF_PICTURES},
  /* The related problems. */
  {FUNCTION("dungeon_min_sum", 1, 2, STABLE),          .measure = least_sum,      .rules = RULES_OF_PLACE | RULE_MOVES},
  {FUNCTION("dungeon_max_sum", 1, 2, STABLE),          .measure = greatest_sum,   .rules = RULES_OF_PLACE | RULE_MOVES},
  {FUNCTION("dungeon_round_trip_sum", 1, 2, STABLE),   .measure = round_trip_sum, .rules = RULES_OF_PLACE},
  {FUNCTION("dungeon_duo_sum", 1, 1, STABLE),          .measure = duo_sum},
  {FUNCTION("dungeon_count_routes", 1, 2, STABLE),     .measure = count_routes,   .rules = RULES_OF_PLACE | RULE_AS_TEXT},
  {FUNCTION("dungeon_count_tours", 1, 2, STABLE),      .measure = count_tours,    .rules = RULES_OF_PLACE | RULE_AS_TEXT},
  /* Making grids. */
  {FUNCTION("dungeon_from_map", 2, 2, STABLE_JSON),    .scalar = sql_from_map},
  {FUNCTION("dungeon_from_csv", 1, 3, STABLE_JSON),    .scalar = sql_from_csv},
  {.name = "dungeon_cases",                            .table = cases_table},
  {FUNCTION("dungeon_remap", 2, 2, STABLE_JSON),       .scalar = sql_remap},
  {FUNCTION("dungeon_find", 2, 2, STABLE_JSON),        .scalar = sql_find},
  {FUNCTION("dungeon_random", 5, 5, STABLE_JSON),      .scalar = sql_random},
  {FUNCTION("dungeon_group_grid", 3, 3, STABLE_JSON),  .step = group_grid_step,   .final = group_grid_final},
  {FUNCTION("dungeon_group_grid", 6, 6, STABLE_JSON),  .step = group_grid_step,   .final = group_grid_final},
#endif
#ifdef DUNGEON_STRESS
  {FUNCTION("watch_shortcut", 2, 2, SQLITE_UTF8),      .scalar = sql_watch_shortcut},
#endif
};
/* clang-format on */

static void release_binding(void *binding) {
  sqlite3_free(binding);
  api_release();
}

/* Each binding has a claim on SQLite's table of routines: see glue/api.h. SQLite releases the
** binding, even if registering fails. */
static int register_function(const sqlite3_api_routines *api, Binding model, int argument_count) {
  const Function *function = model.function;
  Binding *binding = sqlite3_malloc(sizeof *binding);
  if (!binding) return SQLITE_NOMEM;
  *binding = model;
  api_claim(api, NULL);
  if (function->table)
    return sqlite3_create_module_v2(model.db, function->name, table_module(), binding,
                                    release_binding);

  return sqlite3_create_function_v2(model.db, function->name, argument_count, function->flags,
                                    binding, function->step ? NULL : run_scalar, function->step,
                                    function->final, release_binding);
}

static int register_functions(const sqlite3_api_routines *api, sqlite3 *db) {
  const Kernel *kernel = kernel_choose();
  for (const Function *f = functions; f < functions + COUNT_OF(functions); f++) {
    for (int count = f->least_arguments; count <= f->most_arguments; count++) {
      int code = register_function(api, (Binding){f, kernel, db}, count);
      if (code != SQLITE_OK) return code;
    }
  }
  return SQLITE_OK;
}

static char *loading_problem(int code) {
  if (sqlite3_libversion_number() < OLDEST_HOST)
    return sqlite3_mprintf("sqlite-dungeon needs SQLite 3.32 or later, but this is %s",
                           sqlite3_libversion());
  return sqlite3_mprintf("sqlite-dungeon: %s",
                         code == SQLITE_BUSY ? "its functions are there already, and cannot be "
                                               "loaded again while a statement is running"
                                             : sqlite3_errstr(code));
}

int sqlite3_dungeon_init(sqlite3 *db, char **error, const sqlite3_api_routines *api) {
  if (!api_claim(api, error)) return SQLITE_ERROR;
  int code = sqlite3_libversion_number() < OLDEST_HOST ? SQLITE_ERROR : register_functions(api, db);
  if (code != SQLITE_OK && error) *error = loading_problem(code);
  api_release();
  return code;
}
