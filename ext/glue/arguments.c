/* Reads SQL values as text, numbers, grids and rules. */
#include "base/host.h"
#include "codec/number.h"
#include "codec/utf.h"
#include "glue/glue.h"

#define LARGEST_EXACT_REAL 9007199254740992.0 /* 2^53: beyond it, a REAL may have been rounded */

static bool is_known_utf8(sqlite3_value *text) {
#if SQLITE_VERSION_NUMBER >= 3040000
  if (sqlite3_libversion_number() >= 3040000) return sqlite3_value_encoding(text) == SQLITE_UTF8;
#endif
  (void)text;
  return false;
}

/* sqlite3_value_text() is the safe way to read TEXT, but copies what was bound with a length, only
** to terminate it. sqlite3_value_blob() does not, but converts no UTF-16, and leaves the value
** flagged as both TEXT and BLOB. That is harmless only in the arguments of a scalar function,
** which go nowhere else; a table hands its arguments back. */
HOT const u8 *bytes_of(const Request *request, sqlite3_value *value, int type) {
  if (type == SQLITE_TEXT && !(request->context && is_known_utf8(value)))
    return sqlite3_value_text(value);
  return sqlite3_value_bytes(value) > 0 ? sqlite3_value_blob(value) : (const u8 *)"";
}

HOT bool source_of(Request *request, int index, const char *name, Source *source) {
  sqlite3_value *value = request->arguments[index];
  int type = sqlite3_value_type(value);
  if (type != SQLITE_TEXT && type != SQLITE_BLOB)
    return call_fail(&request->call, "%s must be TEXT or a BLOB, not %s", name,
                     type == SQLITE_NULL ? "NULL (readfile() gives NULL for a wrong path)"
                                         : "a number");
  const u8 *bytes = bytes_of(request, value, type);
  if (!bytes) return call_abort(&request->call, FAULT_MEMORY);
  *source = (Source){{bytes, bytes + sqlite3_value_bytes(value)}, type == SQLITE_BLOB};
  return true;
}

bool argument_source(Request *request, int index, const char *name, Source *source) {
  return source_of(request, index, name, source);
}

static bool real_as_integer(Call *call, const char *name, double real, i64 *number) {
  if (!(real > -LARGEST_EXACT_REAL && real < LARGEST_EXACT_REAL))
    return call_fail(call, "%s: %.16g is too large to be exact as a REAL", name, real);
  *number = (i64)real;
  return (double)*number == real ||
         call_fail(call, "%s: %.16g is a fraction: scale it up and round() it", name, real);
}

bool argument_integer(Request *request, int index, const char *name, i64 *number) {
  Call *call = &request->call;
  sqlite3_value *value = request->arguments[index];
  int type = sqlite3_value_type(value);
  if (type == SQLITE_FLOAT) return real_as_integer(call, name, sqlite3_value_double(value), number);
  if (type == SQLITE_INTEGER) {
    *number = sqlite3_value_int64(value);
    return true;
  }
  if (type != SQLITE_TEXT)
    return call_fail(call, "%s must be a whole number, not %s", name,
                     type == SQLITE_NULL ? "NULL" : "a BLOB");
  Source source;
  if (!argument_source(request, index, name, &source)) return false;
  const char *problem = read_trimmed_number(call, source.bytes, number);
  return !problem || call_fail(call, "%s: %s %s", name, quoted(source.bytes).text, problem);
}

bool argument_cell(Request *request, int index, const char *name, i64 *cell) {
  return argument_integer(request, index, name, cell) &&
         (*cell != WALL || call_fail(&request->call, "%s: %lld is too large", name, *cell));
}

bool argument_grid(Request *request, Grid *grid) {
  Source source;
  return source_of(request, 0, "the grid", &source) && read_grid(&request->call, source, grid);
}

/* SQLite keeps auxdata while the argument is a constant. A table compares the text instead. */
static bool argument_rules(Request *request, Rules *rules) {
  const CachedRules *cached = request->context ? sqlite3_get_auxdata(request->context, 1) : NULL;
  Source source;
  if (!cached && !argument_source(request, 1, "rules", &source)) return false;
  if (!cached && !are_rules_of(request->cached_rules, source)) {
    release_rules(request->cached_rules);
    request->cached_rules = cache_rules(&request->call, source, request->function->rules);
    if (!request->cached_rules) return false;
  }
  *rules = (cached ? cached : request->cached_rules)->rules;
  return true;
}

HOT bool optional_rules(Request *request, Rules *rules) {
  *rules = default_rules();
  return argument_is_null(request, 1) || argument_rules(request, rules);
}

bool argument_optional_rules(Request *request, Rules *rules) {
  return optional_rules(request, rules);
}

bool argument_game(Request *request, Game *game) {
  Call *call = &request->call;
  Source source;
  game->level = NULL;
  if (!source_of(request, 0, "the grid", &source) || !optional_rules(request, &game->rules))
    return false;
  return (HAS_LEVELS && game->rules.given & RULE_TILES ? read_level(call, source, game)
                                                       : read_grid(call, source, &game->grid)) &&
         game_validate(call, game);
}
