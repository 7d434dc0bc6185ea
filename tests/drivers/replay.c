/*
** replay EXTENSION TRANSCRIPT [ENCODING]
** Repeats every query of the Tcl tests where there is no Tcl: another SQLite, processor or libc.
*/
#include "driver.h"

/* SQLite words its own errors anew now and then. */
static int is_same(const char *found, const char *expected) {
  int is_foreign = strncmp(expected, "error|", 6) == 0 && strncmp(expected + 6, "dungeon", 7) != 0;
  return is_foreign ? strncmp(found, "error|", 6) == 0 : strcmp(found, expected) == 0;
}

int main(int count, char **arguments) {
  REQUIRE(count >= 3, "usage: replay EXTENSION TRANSCRIPT [ENCODING]");
  char *setup = sqlite3_mprintf("PRAGMA encoding = %Q", count > 3 ? arguments[3] : "UTF-8");
  Transcript transcript = transcript_open(arguments[2]);
  /* While this is open the library stays loaded; Windows would load it anew for each query. */
  sqlite3 *keeper = open_with_extension(arguments[1]);
  int passed = 0;
  int failed = 0;
  while (transcript_next(&transcript)) {
    sqlite3 *db = open_with_extension(arguments[1]);
    sqlite3_exec(db, setup, NULL, NULL, NULL);
    Answer answer = ask(db, transcript.sql);
    if (is_same(answer.text, transcript.expected))
      passed++;
    else if (failed++ < 10)
      printf("%.600s\ngives    %.300s\nexpected %.300s\n", transcript.sql, answer.text,
             transcript.expected);
    free(answer.text);
    sqlite3_close(db);
  }
  Answer host = ask(keeper, "SELECT sqlite_version(), dungeon_kernel()");
  printf("%s: %d queries agree, %d differ\n", host.text, passed, failed);
  sqlite3_close(keeper);
  sqlite3_free(setup);
  free(host.text);
  free(transcript.bytes);
  return failed > 0 || passed == 0;
}
