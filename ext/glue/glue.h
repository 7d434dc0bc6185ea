/* SQL values in, results and errors out. Only this folder and the entry point know SQLite. */
#ifndef DUNGEON_GLUE_GLUE_H
#define DUNGEON_GLUE_GLUE_H

#include "glue/api.h"
#include "read/read.h"
#include "search/solve.h"

/* rules_cache.c. Parsed rules, with a Call of their own that owns their memory and their text. */
typedef struct {
  int users; /* a reference count */
  Source source;
  Rules rules;
  Call call;
} CachedRules;

/* Parses rules, and returns them with one user. On a fault, which goes to `call`, it returns
** NULL. */
INTERNAL CachedRules *cache_rules(Call *call, Source source, unsigned taken);

/* These three accept NULL. */
INTERNAL bool are_rules_of(const CachedRules *cached, Source source);
INTERNAL CachedRules *share_rules(CachedRules *cached);
INTERNAL void release_rules(void *cached);

#ifndef SQLITE_RESULT_SUBTYPE /* from 3.45 on; older hosts ignore it */
#define SQLITE_RESULT_SUBTYPE 0x001000000
#endif

typedef struct Request Request;
typedef struct Table Table;

/* One row of the registry in dungeon.c. Its kind is told by which of the callbacks is set. */
typedef struct {
  const char *name;
  int least_arguments, most_arguments;
  int flags;      /* for sqlite3_create_function() */
  unsigned rules; /* a Rule bit for each rule that it accepts */
  bool (*scalar)(Request *request);
  bool (*measure)(Call *call, const Game *game, i64 *answer); /* a game in, a number out */
  const Table *(*table)(void);
  void (*step)(sqlite3_context *context, int count, sqlite3_value **arguments); /* an aggregate */
  void (*final)(sqlite3_context *context);
} Function;

/* A function on one connection: the user data that SQLite hands back. */
typedef struct {
  const Function *function;
  const struct Kernel *kernel;
  sqlite3 *db;
} Binding;

/* One invocation of a function. */
struct Request {
  const Function *function;
  sqlite3_context *context; /* NULL while a table reads its arguments */
  int count;
  sqlite3_value **arguments;
  /* The last rules that were parsed, or NULL. The request is one of their users. */
  CachedRules *cached_rules;
  Call call;
};

static inline void request_begin(Request *request, const Binding *binding) {
  request->function = binding->function;
  call_begin(&request->call, binding->db, binding->kernel);
}

/* arguments.c. `name` is what messages call the argument. */
static inline bool argument_is_null(const Request *request, int index) {
  return index >= request->count || sqlite3_value_type(request->arguments[index]) == SQLITE_NULL;
}
INTERNAL bool argument_source(Request *request, int index, const char *name, Source *source);
INTERNAL bool argument_integer(Request *request, int index, const char *name, i64 *number);
/* Reads an integer, but rejects the least one, which would be mistaken for WALL. */
INTERNAL bool argument_cell(Request *request, int index, const char *name, i64 *cell);
/* These read the first argument as a grid, or the first two as a validated game. */
INTERNAL_HOT bool argument_grid(Request *request, Grid *grid);
INTERNAL_HOT bool argument_game(Request *request, Game *game);
/* Reads the second argument alone, or gives the default rules. */
INTERNAL bool argument_optional_rules(Request *request, Rules *rules);

/* results.c. Those that set a value return true, for the caller to pass on. */
INTERNAL bool result_number(sqlite3_context *context, i64 number); /* NO_VALUE is NULL */
#define NO_TEXT ((Span){NULL, NULL})
INTERNAL bool result_span(sqlite3_context *context, Span text); /* NO_TEXT is NULL */
typedef enum { AS_TEXT, AS_JSON, AS_BLOB } OutputKind;
INTERNAL bool result_written(Call *call, sqlite3_context *context, OutputKind kind);
static inline bool result_output(Request *request, OutputKind kind) {
  return result_written(&request->call, request->context, kind);
}
INTERNAL bool result_grid(Request *request, const Grid *grid);
INTERNAL void result_fault(const Request *request, sqlite3_context *context);
/* Returns the SQLite error code for the request's fault, and any message, which the caller must
** free. */
INTERNAL int fault_code(const Request *request, char **message);

/* scalars.c */
INTERNAL void run_scalar(sqlite3_context *context, int count, sqlite3_value **arguments);
INTERNAL bool sql_route(Request *request);
INTERNAL bool sql_error(Request *request);
INTERNAL bool sql_json(Request *request);
INTERNAL bool sql_pack(Request *request);
INTERNAL bool sql_rows(Request *request);
INTERNAL bool sql_cols(Request *request);
INTERNAL bool sql_rules(Request *request);
INTERNAL bool sql_from_map(Request *request);
INTERNAL bool sql_from_csv(Request *request);
INTERNAL bool sql_remap(Request *request);
INTERNAL bool sql_find(Request *request);
INTERNAL bool sql_random(Request *request);
INTERNAL bool sql_kernel(Request *request);

INTERNAL bool sql_render(Request *request);
INTERNAL bool sql_svg(Request *request);

/* aggregate.c */
INTERNAL void group_grid_step(sqlite3_context *context, int count, sqlite3_value **arguments);
INTERNAL void group_grid_final(sqlite3_context *context);

/* filter.c. The conditions of a query on a table's columns. A table may leave out the rows that
** they reject. They admit a row if in doubt, since SQLite still checks each one. */
enum { MOST_CONDITIONS = 16 };

typedef struct {
  int column;
  unsigned admitted;  /* a bit for each way in which a value can compare with the operand */
  i64 number;         /* the operand, or the nearest integer towards 0 */
  unsigned at_number; /* how that number compares with the operand */
  Span text;
} Condition;

typedef struct {
  Condition conditions[MOST_CONDITIONS];
  int count;
  unsigned columns; /* a bit for each that has a condition */
} Filter;

/* Asks for the operands as the arguments after those given, and lists the conditions in the plan's
** name. Returns false if memory runs out. */
INTERNAL bool plan_filter(const Table *table, int given, sqlite3_index_info *plan);
/* Returns the number of operands in a plan, whose name may be NULL. */
INTERNAL int count_operands(const char *plan_name);
/* Replaces the conditions of a filter, which starts zeroed. */
INTERNAL bool read_filter(Call *call, const Table *table, const char *plan_name,
                          sqlite3_value **operands, Filter *filter);
INTERNAL bool admits_number(const Filter *filter, int column, i64 number); /* NO_VALUE is NULL */
INTERNAL bool admits_text(const Filter *filter, int column, Span text);    /* NO_TEXT is NULL */

/* A table-valued function: its columns and a source of rows, for vtab.c to serve. */
struct Table {
  const char *columns;
  int column_count;
  int sorted_by[2]; /* the columns whose rising order the rows have; -1 for none */
  size_t state_size;
  bool reports_bad_input; /* if so, `first` gets a NULL game, and finds the message in the call */
  /* If not NULL, this is called before `first` with a bit for each column that the query reads. */
  void (*reads)(void *state, unsigned columns);
  /* If not NULL, so is this, with the conditions on the columns that have a bit here. Scans of the
  ** same arguments can then have other rows, so each needs a number that it has in all of them. */
  void (*filter)(void *state, const Filter *filter);
  unsigned filters_numbers, filters_texts;
  i64 (*row_number)(const void *state);
  /* If not NULL, this replaces `first` when only the conditions have changed since the last scan,
  ** as they do for each value of an IN and each outer row of a join. The state is kept. */
  bool (*rewind)(void *state, bool *at_end);
  /* The state starts zeroed. These set `*at_end` if there is no current row. */
  bool (*first)(Call *call, const Game *game, void *state, bool *at_end);
  /* In place of `first`, for a table that reads its source itself. */
  bool (*first_of_source)(Call *call, Source source, Rules *rules, void *state, bool *at_end);
  void (*next)(void *state, bool *at_end);
  bool (*column)(Call *call, void *state, int column, sqlite3_context *context);
};
INTERNAL const sqlite3_module *table_module(void);

/* table_*.c */
INTERNAL const Table *solve_table(void);
INTERNAL const Table *check_table(void);
INTERNAL const Table *path_table(void);
INTERNAL const Table *play_table(void);
INTERNAL const Table *tiles_table(void);
INTERNAL const Table *cases_table(void);
INTERNAL const Table *impact_table(void);
INTERNAL const Table *tune_table(void);
INTERNAL const Table *cells_table(void);
INTERNAL const Table *frontier_table(void);

#endif
