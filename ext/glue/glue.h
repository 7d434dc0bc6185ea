/* SQL values in, results and errors out. Only this folder and the entry point know SQLite. */
#ifndef DUNGEON_GLUE_GLUE_H
#define DUNGEON_GLUE_GLUE_H

#include "glue/api.h"
#include "glue/kept_rules.h"
#include "search/solve.h"

#ifndef SQLITE_RESULT_SUBTYPE /* from 3.45 on; older hosts ignore it */
#define SQLITE_RESULT_SUBTYPE 0x001000000
#endif

typedef struct Request Request;
typedef struct Table Table;

/* One line of the registry. Which one of the last four is set tells what kind it is. */
typedef struct {
  const char *name;
  int least_arguments, most_arguments;
  int flags;      /* for sqlite3_create_function() */
  unsigned rules; /* those that it takes */
  bool (*scalar)(Request *request);
  bool (*measure)(Call *call, const Game *game, i64 *answer); /* a game in, a number out */
  const Table *(*table)(void);
  bool is_aggregate;
} Function;

/* A function on one connection: the user data that SQLite hands back. */
typedef struct {
  const Function *function;
  const struct Kernel *kernel;
  sqlite3 *db;
} Binding;

/* One use of a function. */
struct Request {
  const Function *function;
  sqlite3_context *context; /* NULL while a table reads its arguments */
  int count;
  sqlite3_value **arguments;
  KeptRules *kept_rules; /* the last that were read, or NULL; the request is one of their users */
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
/* An integer that is not, as the least one would be, mistaken for WALL. */
INTERNAL bool argument_cell(Request *request, int index, const char *name, i64 *cell);
/* The first argument; and that with the rules of the second, checked against each other. */
INTERNAL_HOT bool argument_grid(Request *request, Grid *grid);
INTERNAL_HOT bool argument_game(Request *request, Game *game);

/* results.c. Those that return a value return true, for the function to pass on. */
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
/* The SQLite code of the request's fault, and for bad input the message, to be freed. */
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

/* pictures.c */
INTERNAL bool sql_render(Request *request);
INTERNAL bool sql_svg(Request *request);

/* aggregate.c */
INTERNAL void group_grid_step(sqlite3_context *context, int count, sqlite3_value **arguments);
INTERNAL void group_grid_final(sqlite3_context *context);

/* A table-valued function: its columns and a source of rows, for vtab.c to serve. */
struct Table {
  const char *columns;
  int column_count;
  int sorted_by[2]; /* the columns whose rising order the rows have; -1 for none */
  size_t state_size;
  bool tells_of_bad_input; /* then `first` gets no game, and finds the message in the call */
  /* If not NULL, it is told before `first` which columns the query reads, a bit for each. */
  void (*reads)(void *state, unsigned columns);
  /* The state starts zeroed. These set `*at_end` if there is no row to stand on. */
  bool (*first)(Call *call, const Game *game, void *state, bool *at_end);
  /* In place of `first`, for a table that takes no rules and reads its one argument itself. */
  bool (*first_of_source)(Call *call, Source source, void *state, bool *at_end);
  void (*next)(void *state, bool *at_end);
  bool (*column)(Call *call, void *state, int column, sqlite3_context *context);
};
INTERNAL const sqlite3_module *table_module(void);

/* table_*.c */
INTERNAL const Table *solve_table(void);
INTERNAL const Table *path_table(void);
INTERNAL const Table *play_table(void);
INTERNAL const Table *tiles_table(void);
INTERNAL const Table *cases_table(void);
INTERNAL const Table *impact_table(void);
INTERNAL const Table *tune_table(void);
INTERNAL const Table *cells_table(void);
INTERNAL const Table *frontier_table(void);

#endif
