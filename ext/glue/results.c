/* Hands answers and faults to SQLite. */
#include "base/host.h"
#include "glue/glue.h"

#define JSON_SUBTYPE 'J'

bool result_number(sqlite3_context *context, i64 number) {
  if (number != NO_VALUE) sqlite3_result_int64(context, number);
  return true;
}

bool result_span(sqlite3_context *context, Span text) {
  if (!text.at) return true;
  sqlite3_result_text64(context, (const char *)text.at, (u64)span_size(text), SQLITE_TRANSIENT,
                        SQLITE_UTF8);
  return true;
}

bool result_written(Call *call, sqlite3_context *context, OutputKind kind) {
  if (output_fault(call)) return call_abort(call, output_fault(call));
  int size = sqlite3_str_length(call->output);
  char *bytes = sqlite3_str_finish(call->output);
  call->output = NULL;
  if (kind == AS_BLOB)
    sqlite3_result_blob(context, bytes, size, sqlite3_free);
  else /* with no size, SQLite knows that it is terminated, and will not copy it for that */
    sqlite3_result_text(context, bytes, -1, sqlite3_free);
  if (kind == AS_JSON) sqlite3_result_subtype(context, JSON_SUBTYPE);
  return true;
}

bool result_grid(Request *request, const Grid *grid) {
  return write_json(&request->call, grid) && result_output(request, AS_JSON);
}

/* The advice in a message may name a function or a rule that the small build lacks. */
static const char *omission_note(const char *message) {
  bool names_more =
      !HAS_LEVELS && !strstr(message, "DUNGEON_OMIT_LEVELS") &&
      (strstr(message, "dungeon_") || strstr(message, "tiles") || strstr(message, "\"any\""));
  return names_more ? "; but this build has DUNGEON_OMIT_LEVELS, and only plays right and down on "
                      "grids of numbers"
                    : "";
}

int fault_code(const Request *request, char **message) {
  const Call *call = &request->call;
  const char *name = request->function->name;
  *message = NULL;
  if (call->fault == FAULT_MEMORY) return SQLITE_NOMEM;
  if (call->fault == FAULT_INTERRUPT) return SQLITE_INTERRUPT;
  bool is_input = call->fault == FAULT_INPUT;
  *message = is_input
                 ? sqlite3_mprintf("%s: %s%s", name, call->message, omission_note(call->message))
                 : sqlite3_mprintf("%s: string or blob too big: the result is past the limit "
                                   "of %lld bytes, SQLITE_LIMIT_LENGTH",
                                   name, output_limit(call));
  return !*message ? SQLITE_NOMEM : is_input ? SQLITE_ERROR : SQLITE_TOOBIG;
}

void result_fault(const Request *request, sqlite3_context *context) {
  char *message;
  int code = fault_code(request, &message);
  if (message) sqlite3_result_error(context, message, -1);
  if (code == SQLITE_NOMEM)
    sqlite3_result_error_nomem(context);
  else
    sqlite3_result_error_code(context, code);
  sqlite3_free(message);
}
