/*
** The module's stack. It lies in SQLite's heap, where nothing would notice an overrun, so it is
** made impossible:
**
** 1. No function of the extension recurses, so one call into it takes less stack than all its
**    frames together. The build fails unless that is less than STACK_A_CALL.
** 2. Calls nest only if the extension runs a statement (see ext/glue/progress.c), whose callbacks
**    may call it again. It prepares that statement anew in each call, and may do so only if there
**    is room both for the rest of this call and for another. If not, it is out of memory.
*/
#include <sqlite3.h>

enum { STACK_BYTES = 3 * STACK_A_CALL };
static char *stack;

/* Returns the top of a new stack, or NULL. There is none yet, so this must have no frame. */
__attribute__((visibility("default"))) char *make_stack(void) {
  stack = sqlite3_malloc(STACK_BYTES);
  return stack ? stack + STACK_BYTES - (unsigned long)stack % 16 : 0;
}

__attribute__((import_module("env"), import_name("sqlite3_prepare_v2"))) int
host_prepare(sqlite3 *db, const char *sql, int size, sqlite3_stmt **statement, const char **rest);

int sqlite3_prepare_v2(sqlite3 *db, const char *sql, int size, sqlite3_stmt **statement,
                       const char **rest) {
  *statement = 0;
  if ((char *)__builtin_frame_address(0) < stack + 2 * STACK_A_CALL) return SQLITE_NOMEM;
  return host_prepare(db, sql, size, statement, rest);
}
