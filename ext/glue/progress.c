/*
** Lets the host's progress handler run during long work. SQLite calls the handler every so many
** instructions of a statement, and a function is one instruction however long it takes. So long
** work periodically runs some thousands of instructions of a statement that does nothing. That is
** one long statement, since each statement has its own count, and a trace callback sees every
** start. It reads no table and calls no function, so that an authorizer has nothing to refuse.
*/
#include "base/host.h"
#include "glue/api.h"

#define SIXTEEN_COLUMNS "0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0"
#define SIXTEEN_ROWS "(VALUES (0),(0),(0),(0),(0),(0),(0),(0),(0),(0),(0),(0),(0),(0),(0),(0))"

/* A column of a row is the cheapest instruction that there is. */
static const char idle_sql[] =
    "SELECT /* sqlite-dungeon is at work */ " SIXTEEN_COLUMNS "," SIXTEEN_COLUMNS
    "," SIXTEEN_COLUMNS "," SIXTEEN_COLUMNS " FROM " SIXTEEN_ROWS "," SIXTEEN_ROWS "," SIXTEEN_ROWS
    "," SIXTEEN_ROWS;
#define ROWS_PER_REPORT 64

/* If the statement is refused, the query continues, but the progress handler is not called. */
Fault host_report_progress(Call *call) {
  sqlite3_stmt *idle = call->progress;
  int code = idle ? SQLITE_OK : sqlite3_prepare_v2(call->host, idle_sql, -1, &idle, NULL);
  call->progress = idle;
  for (int row = 0; row < ROWS_PER_REPORT && code == SQLITE_OK; row++) {
    code = sqlite3_step(idle);
    if (code == SQLITE_ROW) code = SQLITE_OK;
    if (code == SQLITE_DONE) code = sqlite3_reset(idle);
  }
  if (code != SQLITE_OK) call->work_until_progress = INT64_MAX;
  return code == SQLITE_INTERRUPT ? FAULT_INTERRUPT
         : code == SQLITE_NOMEM   ? FAULT_MEMORY
                                  : FAULT_NONE;
}

/* A program may finalize every statement on its connection, so ours must be gone. */
void host_end_progress(Call *call) {
  sqlite3_finalize(call->progress);
  call->progress = NULL;
}
