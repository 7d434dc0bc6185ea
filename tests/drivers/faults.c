/*
** faults EXTENSION SQL...
** Fails each allocation of each query in turn, once and then for good, in a UTF-8 and a UTF-16
** database. The only outcomes allowed are the usual answer and SQLITE_NOMEM, with nothing leaked.
** Then it interrupts the query at each allocation instead, which may only give SQLITE_INTERRUPT.
*/
#include "driver.h"

static sqlite3_mem_methods real;
static long outstanding; /* blocks */
static long countdown;   /* the allocation that brings this to 0 fails; -1 for none */
static enum { FAILS_ONCE, FAILS_FOR_GOOD, INTERRUPTS, MODES } mode;
static sqlite3 *running;
static int has_failed;

static int should_fail(void) {
  if (countdown < 0 || (countdown > 0 && --countdown > 0)) return 0;
  if (mode != FAILS_FOR_GOOD) countdown = -1;
  if (mode == INTERRUPTS) sqlite3_interrupt(running);
  has_failed = 1;
  return mode != INTERRUPTS;
}

static void *faulty_malloc(int size) {
  void *memory = should_fail() ? NULL : real.xMalloc(size);
  outstanding += memory != NULL;
  return memory;
}

static void *faulty_realloc(void *memory, int size) {
  return should_fail() ? NULL : real.xRealloc(memory, size);
}

static void counted_free(void *memory) {
  outstanding--;
  real.xFree(memory);
}

static void arm(sqlite3 *db, long allocation) {
  running = db;
  countdown = allocation;
  has_failed = 0;
}

/* Only running the statement is armed: to prepare it and to read its rows is SQLite's own work. */
static Answer ask_with_fault(sqlite3_stmt *query, long at) {
  Answer answer = {NULL, 0, SQLITE_OK};
  answer_add(&answer, "");
  arm(sqlite3_db_handle(query), at);
  while (sqlite3_step(query) == SQLITE_ROW) {
    long left = countdown;
    countdown = -1;
    for (int i = 0; i < sqlite3_column_count(query); i++) {
      const char *value = (const char *)sqlite3_column_text(query, i);
      answer_add(&answer, value ? value : "NULL");
    }
    countdown = left;
  }
  countdown = -1;
  answer.code = sqlite3_reset(query);
  if (answer.code != SQLITE_OK) answer_add(&answer, sqlite3_errmsg(running));
  return answer;
}

static int is_allowed(const Answer *answer, const Answer *usual) {
  /* SQLite may fail to copy the message of an error that was due anyway. */
  int lost_message =
      usual->code != SQLITE_OK && answer->code == usual->code && !strstr(answer->text, "dungeon");
  return answer->code == (mode == INTERRUPTS ? SQLITE_INTERRUPT : SQLITE_NOMEM) || lost_message ||
         (answer->code == usual->code && strcmp(answer->text, usual->text) == 0);
}

/* One statement serves all turns, so a fault must also leave nothing behind for the next. */
static void fail_each_allocation(const char *extension, const char *setup, const char *sql) {
  long held = outstanding;
  sqlite3 *db = open_with_extension(extension);
  sqlite3_stmt *query = NULL;
  REQUIRE(sqlite3_exec(db, setup, NULL, NULL, NULL) == SQLITE_OK &&
              sqlite3_prepare_v2(db, sql, -1, &query, NULL) == SQLITE_OK,
          "%s: %s", sql, sqlite3_errmsg(db));
  Answer usual = ask_with_fault(query, -1);
  REQUIRE(usual.code == SQLITE_OK || strstr(usual.text, "|dungeon"), "%s: %s", sql, usual.text);
  for (long at = 1; at == 1 || has_failed; at++) {
    Answer answer = ask_with_fault(query, at);
    REQUIRE(is_allowed(&answer, &usual), "%s\nwith allocation %ld failing gives %.300s", sql, at,
            answer.text);
    free(answer.text);
  }
  free(usual.text);
  sqlite3_finalize(query);
  REQUIRE(sqlite3_close(db) == SQLITE_OK, "cannot close");
  REQUIRE(outstanding == held, "%s\nleaks when an allocation fails", sql);
}

/* What was registered before the fault has to stay callable, or at least harmless. */
static void fail_loading(const char *extension) {
  for (long at = 1; at == 1 || has_failed; at++) {
    sqlite3 *db = NULL;
    REQUIRE(sqlite3_open(":memory:", &db) == SQLITE_OK, "cannot open a database");
    sqlite3_enable_load_extension(db, 1);
    arm(db, at);
    int loaded = sqlite3_load_extension(db, extension, NULL, NULL) == SQLITE_OK;
    sqlite3_exec(db, "SELECT * FROM dungeon_path('[[1]]')", NULL, NULL, NULL);
    countdown = -1;
    Answer answer = ask(db, "SELECT dungeon_min_hp('[[-1]]')");
    REQUIRE(strcmp(answer.text, "2") == 0 || (!loaded && answer.code != SQLITE_OK), "%s",
            answer.text);
    free(answer.text);
    sqlite3_close(db);
  }
}

int main(int count, char **arguments) {
  REQUIRE(count >= 3, "usage: faults EXTENSION SQL...");
  sqlite3_config(SQLITE_CONFIG_GETMALLOC, &real);
  sqlite3_mem_methods faulty = real;
  faulty.xMalloc = faulty_malloc;
  faulty.xRealloc = faulty_realloc;
  faulty.xFree = counted_free;
  REQUIRE(sqlite3_config(SQLITE_CONFIG_MALLOC, &faulty) == SQLITE_OK, "cannot set the allocator");
  sqlite3_config(SQLITE_CONFIG_LOOKASIDE, 0, 0);
  countdown = -1;
  for (mode = 0; mode < MODES; mode++) {
    fail_loading(arguments[1]);
    for (int i = 2; i < count; i++) {
      fail_each_allocation(arguments[1], "PRAGMA encoding = 'UTF-8'", arguments[i]);
      if (strstr(arguments[i], "moves"))
        continue; /* slow, and the encoding is nothing to a search */
      fail_each_allocation(arguments[1], "PRAGMA encoding = 'UTF-16'", arguments[i]);
    }
  }
  puts("ok");
  return 0;
}
