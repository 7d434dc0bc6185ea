/* SQLite as the core's host: its allocator, its strings and its interrupts. */
#include "base/host.h"
#include "glue/glue.h"

void *host_realloc(void *memory, i64 size) { return sqlite3_realloc64(memory, (u64)size); }

void host_free(void *memory) { sqlite3_free(memory); }

u64 host_random(void) {
  u64 bits;
  sqlite3_randomness(sizeof bits, &bits);
  return bits;
}

void host_format(char *buffer, int size, const char *format, va_list arguments) {
  sqlite3_vsnprintf(size, buffer, format, arguments);
}

void format_text(char *buffer, int size, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  host_format(buffer, size, format, arguments);
  va_end(arguments);
}

/* Before 3.41 there is no routine that asks about an interrupt. But the tokenizer checks for one,
** even in SQL that is only a space, which makes no statement and reaches no callback. */
static int pending_interrupt(sqlite3 *db) {
#if SQLITE_VERSION_NUMBER >= 3041000
  if (sqlite3_libversion_number() >= 3041000)
    return sqlite3_is_interrupted(db) ? SQLITE_INTERRUPT : SQLITE_OK;
#endif
  sqlite3_stmt *none = NULL;
  return sqlite3_prepare_v2(db, " ", -1, &none, NULL);
}

i64 output_limit(const Call *call) { return sqlite3_limit(call->host, SQLITE_LIMIT_LENGTH, -1); }

Fault output_fault(Call *call) {
  if (!call->output) return FAULT_NONE;
  int code = sqlite3_str_errcode(call->output);
  bool is_too_long = sqlite3_str_length(call->output) > output_limit(call);
  return code == SQLITE_TOOBIG || is_too_long ? FAULT_TOO_BIG : code ? FAULT_MEMORY : FAULT_NONE;
}

Fault host_poll(Call *call) {
  int code = pending_interrupt(call->host);
  if (code == SQLITE_INTERRUPT) return FAULT_INTERRUPT;
  return code == SQLITE_NOMEM ? FAULT_MEMORY : output_fault(call);
}

/* A string that knows the connection counts its terminator against the limit on length, and so
** holds a byte less than a value may. output_fault() applies the limit instead. */
static sqlite3_str *output_of(Call *call) {
  if (!call->output) call->output = sqlite3_str_new(NULL);
  return call->output;
}

void output_write(Call *call, const char *bytes, i64 size) {
  sqlite3_str_append(output_of(call), bytes, (int)size);
}

void output_print(Call *call, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  sqlite3_str_vappendf(output_of(call), format, arguments);
  va_end(arguments);
}

void output_discard(Call *call) {
  sqlite3_free(sqlite3_str_finish(call->output));
  call->output = NULL;
}
