/* The routines for SQL values that SQLite's module does not export, made of those that it does. */
#include <sqlite3.h>

/* Not knowing only costs the extension a short cut. */
int sqlite3_value_encoding(sqlite3_value *value) {
  (void)value;
  return 0;
}

/* The extension's texts are UTF-8, and nothing in this memory is too long for an int. */
void sqlite3_result_text64(sqlite3_context *context, const char *text, sqlite3_uint64 size,
                           void (*release)(void *), unsigned char encoding) {
  (void)encoding;
  sqlite3_result_text(context, text, (int)size, release);
}

static void result_bytes(sqlite3_context *context, sqlite3_value *value, int type) {
  const void *bytes = type == SQLITE_TEXT ? sqlite3_value_text(value) : sqlite3_value_blob(value);
  int size = sqlite3_value_bytes(value);
  if (type == SQLITE_BLOB && size == 0)
    sqlite3_result_zeroblob(context, 0);
  else if (!bytes)
    sqlite3_result_error_nomem(context);
  else if (type == SQLITE_TEXT)
    sqlite3_result_text(context, bytes, size, SQLITE_TRANSIENT);
  else
    sqlite3_result_blob(context, bytes, size, SQLITE_TRANSIENT);
}

void sqlite3_result_value(sqlite3_context *context, sqlite3_value *value) {
  int type = sqlite3_value_type(value);
  if (type == SQLITE_INTEGER) sqlite3_result_int64(context, sqlite3_value_int64(value));
  if (type == SQLITE_FLOAT) sqlite3_result_double(context, sqlite3_value_double(value));
  if (type == SQLITE_TEXT || type == SQLITE_BLOB) result_bytes(context, value, type);
  if (sqlite3_value_subtype(value)) sqlite3_result_subtype(context, sqlite3_value_subtype(value));
}
