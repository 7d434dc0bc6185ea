/*
** The one virtual table behind every table-valued function. The arguments arrive as constraints
** on two hidden columns, named so that they hide no column of the user's own tables.
*/
#include "base/hash.h"
#include "glue/glue.h"

enum { ARGUMENT_GRID, ARGUMENT_RULES, ARGUMENT_COUNT };

typedef struct {
  sqlite3_vtab base;
  const Binding *binding;
  const Table *table;
  struct Cursor *newest; /* while it is open */
} Vtab;

typedef struct Cursor {
  sqlite3_vtab_cursor base;
  Vtab *vtab;
  sqlite3_value *arguments[ARGUMENT_COUNT]; /* our own copies, or NULL if not received */
  Game game;
  void *state;
  Filter *filter;
  bool can_rewind; /* the table can, and the scan has begun */
  bool at_end;
  i64 row_number;
  u64 arguments_hash; /* 0 until a rowid is asked for */
  Request request;
} Cursor;

static int argument_count(const Function *function) {
  return function->table()->first || function->rules ? ARGUMENT_COUNT : 1;
}

static int vtab_connect(sqlite3 *db, void *user_data, int count, const char *const *arguments,
                        sqlite3_vtab **result, char **error) {
  (void)count, (void)arguments, (void)error;
  const Binding *binding = user_data;
  const Table *table = binding->function->table();
  char schema[400];
  /* With no type they would have numeric affinity, and IN would turn the map '0123' into 123. */
  sqlite3_snprintf(
      sizeof schema, schema, "CREATE TABLE x(%s, arg_grid BLOB HIDDEN%s)", table->columns,
      argument_count(binding->function) > ARGUMENT_RULES ? ", arg_rules BLOB HIDDEN" : "");
  int code = sqlite3_declare_vtab(db, schema);
  if (code != SQLITE_OK) return code;
  sqlite3_vtab_config(db, SQLITE_VTAB_INNOCUOUS);
  Vtab *vtab = sqlite3_malloc(sizeof *vtab);
  if (!vtab) return SQLITE_NOMEM;
  *vtab = (Vtab){.binding = binding, .table = table};
  *result = &vtab->base;
  return SQLITE_OK;
}

static int vtab_disconnect(sqlite3_vtab *vtab) {
  sqlite3_free(vtab);
  return SQLITE_OK;
}

enum { NOT_GIVEN = -1, NOT_YET_USABLE = -2 };

static int find_constraint(const sqlite3_index_info *plan, int column, int operation) {
  int found = NOT_GIVEN;
  for (int i = 0; i < plan->nConstraint; i++) {
    const struct sqlite3_index_constraint *constraint = &plan->aConstraint[i];
    if (constraint->op != operation || constraint->iColumn != column) continue;
    if (constraint->usable) return i;
    found = NOT_YET_USABLE;
  }
  return found;
}

/* Returns the constraint that supplies a hidden column. An argument arrives as `=`, so that takes
** precedence, and an IS beside it is only a filter. */
static int constraint_on(const sqlite3_index_info *plan, int column) {
  static const int operations[] = {SQLITE_INDEX_CONSTRAINT_EQ, SQLITE_INDEX_CONSTRAINT_IS,
                                   SQLITE_INDEX_CONSTRAINT_ISNULL};
  int found = NOT_GIVEN;
  for (int i = 0; i < COUNT_OF(operations) && found == NOT_GIVEN; i++)
    found = find_constraint(plan, column, operations[i]);
  return found;
}

static bool is_natural_order(const sqlite3_index_info *plan, const Table *table) {
  for (int i = 0; i < plan->nOrderBy; i++)
    if (i >= COUNT_OF(table->sorted_by) || plan->aOrderBy[i].desc ||
        plan->aOrderBy[i].iColumn < 0 || plan->aOrderBy[i].iColumn != table->sorted_by[i])
      return false;
  return true;
}

/* A missing grid is not an error here, only expensive, since SQLite also plans each branch of an OR
** alone. */
static int vtab_best_index(sqlite3_vtab *base, sqlite3_index_info *plan) {
  const Table *table = ((Vtab *)base)->table;
  static const double costs[] = {1e50, 10000, 100}; /* by the number of arguments received */
  int constraints[ARGUMENT_COUNT];
  for (int i = 0; i < ARGUMENT_COUNT; i++) {
    constraints[i] = constraint_on(plan, table->column_count + i);
    if (constraints[i] == NOT_YET_USABLE) return SQLITE_CONSTRAINT;
  }
  int given = 0;
  for (; given < ARGUMENT_COUNT && constraints[given] != NOT_GIVEN; given++) {
    plan->aConstraintUsage[constraints[given]].argvIndex = given + 1;
    plan->aConstraintUsage[constraints[given]].omit = 1;
  }
  plan->estimatedCost = costs[given];
  plan->estimatedRows = 100;
  plan->idxNum = (int)(plan->colUsed & INT16_MAX); /* a bit for each column that is read */
  plan->orderByConsumed = is_natural_order(plan, table);
  return !table->filter || plan_filter(table, given, plan) ? SQLITE_OK : SQLITE_NOMEM;
}

static void cursor_start(Cursor *cursor) {
  request_begin(&cursor->request, cursor->vtab->binding);
  cursor->request.context = NULL;
  cursor->request.arguments = cursor->arguments;
  cursor->arguments[ARGUMENT_GRID] = cursor->arguments[ARGUMENT_RULES] = NULL;
  cursor->at_end = true;
  cursor->can_rewind = false;
  cursor->row_number = 0;
  cursor->arguments_hash = 0;
}

static void cursor_release(Cursor *cursor) {
  call_end(&cursor->request.call);
  for (int i = 0; i < ARGUMENT_COUNT; i++) sqlite3_value_free(cursor->arguments[i]);
}

/* A correlated subquery opens a cursor for each row, and only then closes the last. So a new one
** starts with the rules that the last one read. */
static int cursor_open(sqlite3_vtab *vtab, sqlite3_vtab_cursor **result) {
  Cursor *cursor = sqlite3_malloc(sizeof *cursor);
  if (!cursor) return SQLITE_NOMEM;
  cursor->vtab = (Vtab *)vtab;
  cursor_start(cursor);
  const Cursor *last = cursor->vtab->newest;
  cursor->request.cached_rules = last ? share_rules(last->request.cached_rules) : NULL;
  cursor->vtab->newest = cursor;
  *result = &cursor->base;
  return SQLITE_OK;
}

static int cursor_close(sqlite3_vtab_cursor *base) {
  Cursor *cursor = (Cursor *)base;
  if (cursor->vtab->newest == cursor) cursor->vtab->newest = NULL;
  cursor_release(cursor);
  release_rules(cursor->request.cached_rules);
  sqlite3_free(base);
  return SQLITE_OK;
}

/* The operands of the plan's conditions follow the arguments. */
typedef struct {
  unsigned columns;
  const char *name;
  int count; /* of the arguments */
  sqlite3_value **values;
} Scan;

static bool apply_filter(Cursor *cursor, const Scan *scan) {
  const Table *table = cursor->vtab->table;
  if (!read_filter(&cursor->request.call, table, scan->name, scan->values + scan->count,
                   cursor->filter))
    return false;
  table->filter(cursor->state, cursor->filter);
  return true;
}

static bool begin_state(Cursor *cursor, const Scan *scan) {
  Call *call = &cursor->request.call;
  const Table *table = cursor->vtab->table;
  cursor->state = arena_zeroed(call, 1, (i64)table->state_size);
  if (!cursor->state) return false;
  if (table->reads) table->reads(cursor->state, scan->columns);
  if (!table->filter) return true;
  cursor->filter = arena_zeroed(call, 1, sizeof(Filter));
  return cursor->filter && apply_filter(cursor, scan);
}

static bool begin_scan(Cursor *cursor, const Scan *scan) {
  Request *request = &cursor->request;
  const Table *table = cursor->vtab->table;
  const int count = scan->count;
  if (count == 0)
    return call_fail(&request->call,
                     "no grid was given: write %s(t.grid), with t before it in a CROSS JOIN, and "
                     "qualify your column names",
                     request->function->name);
  request->count = count;
  for (int i = 0; i < count; i++) {
    cursor->arguments[i] = sqlite3_value_dup(scan->values[i]);
    if (!cursor->arguments[i]) return call_abort(&request->call, FAULT_MEMORY);
  }
  if (argument_is_null(request, ARGUMENT_GRID) && !table->reports_bad_input) return true;
  if (!begin_state(cursor, scan)) return false;
  Source source;
  if (!table->first)
    return argument_source(request, ARGUMENT_GRID, "the source", &source) &&
           argument_optional_rules(request, &cursor->game.rules) &&
           table->first_of_source(&request->call, source, &cursor->game.rules, cursor->state,
                                  &cursor->at_end);
  const Game *game = argument_game(request, &cursor->game) ? &cursor->game : NULL;
  if (!game && !(table->reports_bad_input && call_forgive(&request->call))) return false;
  cursor->can_rewind = table->rewind;
  return table->first(&request->call, game, cursor->state, &cursor->at_end);
}

/* An argument that has been accepted is NULL, TEXT or a BLOB. If memory runs out while the new one
** is read, it counts as different. */
static bool is_same_argument(sqlite3_value *old, sqlite3_value *value) {
  const int type = sqlite3_value_type(old);
  if (type != sqlite3_value_type(value)) return false;
  if (type == SQLITE_NULL) return true;
  const u8 *was = type == SQLITE_TEXT ? sqlite3_value_text(old) : sqlite3_value_blob(old);
  const u8 *is = type == SQLITE_TEXT ? sqlite3_value_text(value) : sqlite3_value_blob(value);
  return was && is &&
         span_equals((Span){was, was + sqlite3_value_bytes(old)},
                     (Span){is, is + sqlite3_value_bytes(value)});
}

static bool is_same_scan(const Cursor *cursor, const Scan *scan) {
  if (!cursor->can_rewind || scan->count != cursor->request.count) return false;
  for (int i = 0; i < scan->count; i++)
    if (!is_same_argument(cursor->arguments[i], scan->values[i])) return false;
  return true;
}

/* Pauses the call, and returns the result code for a callback. */
static int return_to_host(Cursor *cursor, bool is_done) {
  call_pause(&cursor->request.call);
  if (is_done) return SQLITE_OK;
  sqlite3_free(cursor->base.pVtab->zErrMsg);
  return fault_code(&cursor->request, &cursor->base.pVtab->zErrMsg);
}

static int cursor_filter(sqlite3_vtab_cursor *base, int plan, const char *plan_name, int count,
                         sqlite3_value **arguments) {
  Cursor *cursor = (Cursor *)base;
  const Scan scan = {(unsigned)plan, plan_name, count - count_operands(plan_name), arguments};
  if (is_same_scan(cursor, &scan))
    return return_to_host(cursor, apply_filter(cursor, &scan) &&
                                      cursor->vtab->table->rewind(cursor->state, &cursor->at_end));
  cursor_release(cursor);
  cursor_start(cursor);
  return return_to_host(cursor, begin_scan(cursor, &scan));
}

static int cursor_next(sqlite3_vtab_cursor *base) {
  Cursor *cursor = (Cursor *)base;
  cursor->row_number++;
  cursor->vtab->table->next(cursor->state, &cursor->at_end);
  return return_to_host(cursor, !cursor->request.call.fault);
}

static int cursor_at_end(sqlite3_vtab_cursor *base) { return ((Cursor *)base)->at_end; }

/* SQLite may be reading rules that never arrived because they mention a column of this very table.
** It would then compare them with NULL and drop every row. */
static bool result_argument(Cursor *cursor, int index, sqlite3_context *context) {
  if (!cursor->arguments[index])
    return call_fail(&cursor->request.call,
                     "arg_rules is read, but no rules arrived: pass them, or NULL, as the second "
                     "argument; if they use a name such as row, col or value, qualify your column "
                     "names, as in t.row");
  sqlite3_result_value(context, cursor->arguments[index]);
  return true;
}

static int cursor_column(sqlite3_vtab_cursor *base, sqlite3_context *context, int column) {
  Cursor *cursor = (Cursor *)base;
  const Table *table = cursor->vtab->table;
  if (!(column < table->column_count
            ? table->column(&cursor->request.call, cursor->state, column, context)
            : result_argument(cursor, column - table->column_count, context)))
    result_fault(&cursor->request, context);
  return return_to_host(cursor, true);
}

/* A number is bad input, but dungeon_solve has a row for that too. */
static bool hash_argument(Cursor *cursor, int index) {
  sqlite3_value *value = cursor->arguments[index];
  int type = sqlite3_value_type(value);
  u64 seed = cursor->arguments_hash + (u64)type;
  Source source;
  double real;
  if (type == SQLITE_INTEGER || type == SQLITE_FLOAT) {
    real = sqlite3_value_double(value);
    seed ^= mix_bits((u64)sqlite3_value_int64(value));
    source.bytes = (Span){(const u8 *)&real, (const u8 *)(&real + 1)};
  } else if (!argument_source(&cursor->request, index, "an argument", &source)) {
    return false;
  }
  cursor->arguments_hash = hash_bytes(&cursor->request.call, seed, source.bytes);
  return !cursor->request.call.fault;
}

static bool hash_arguments(Cursor *cursor) {
  for (int i = 0; i < ARGUMENT_COUNT; i++)
    if (!argument_is_null(&cursor->request, i) && !hash_argument(cursor, i)) return false;
  return true;
}

/* A plan for OR drops rows whose rowid it has seen, so rows of other arguments must differ. */
static int cursor_rowid(sqlite3_vtab_cursor *base, sqlite3_int64 *rowid) {
  Cursor *cursor = (Cursor *)base;
  const Table *table = cursor->vtab->table;
  bool is_hashed = cursor->arguments_hash != 0 || hash_arguments(cursor);
  *rowid = (i64)(cursor->arguments_hash >> 2) +
           (table->filter ? table->row_number(cursor->state) : cursor->row_number);
  return return_to_host(cursor, is_hashed);
}

const sqlite3_module *table_module(void) {
  static const sqlite3_module module = {.xConnect = vtab_connect,
                                        .xBestIndex = vtab_best_index,
                                        .xDisconnect = vtab_disconnect,
                                        .xOpen = cursor_open,
                                        .xClose = cursor_close,
                                        .xFilter = cursor_filter,
                                        .xNext = cursor_next,
                                        .xEof = cursor_at_end,
                                        .xColumn = cursor_column,
                                        .xRowid = cursor_rowid};
  return &module;
}
