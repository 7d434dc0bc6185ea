/*
** copies EXTENSION EXTENSION_COPY SQLITE OTHER_SQLITE
** Two copies of SQLite in one process, as with node:sqlite and better-sqlite3. One library serves
** one of them at a time, and both remedies in its message work.
*/
#include "driver.h"

#include <dlfcn.h>

/* This program is not linked with SQLite, so that each copy finds only itself. */
#define ROUTINE(library, name) (__extension__(__typeof__(&(name))) dlsym(library, #name))

typedef struct {
  void *host; /* the copy of SQLite */
  sqlite3 *db;
} Connection;

static Connection connect_through(const char *sqlite) {
  Connection connection = {dlopen(sqlite, RTLD_NOW | RTLD_LOCAL), NULL};
  REQUIRE(connection.host, "%s", dlerror());
  ROUTINE(connection.host, sqlite3_open)(":memory:", &connection.db);
  ROUTINE(connection.host, sqlite3_enable_load_extension)(connection.db, 1);
  return connection;
}

static void disconnect(Connection connection) {
  REQUIRE(ROUTINE(connection.host, sqlite3_close)(connection.db) == SQLITE_OK, "cannot close");
}

static int loads(Connection connection, const char *extension) {
  char *error = NULL;
  int code =
      ROUTINE(connection.host, sqlite3_load_extension)(connection.db, extension, NULL, &error);
  REQUIRE(code == SQLITE_OK || strstr(error, "another copy of SQLite"), "%s", error);
  ROUTINE(connection.host, sqlite3_free)(error);
  return code == SQLITE_OK;
}

static int solves(Connection connection) {
  Answer answer = {NULL, 0, SQLITE_OK};
  const char *sql = "SELECT dungeon_min_hp(arg_grid), hp_after FROM dungeon_path('[[-4]]')";
  ROUTINE(connection.host, sqlite3_exec)(connection.db, sql, answer_row, &answer, NULL);
  int is_right = answer.text && strcmp(answer.text, "5|1") == 0;
  free(answer.text);
  return is_right;
}

int main(int count, char **arguments) {
  REQUIRE(count == 5, "usage: copies EXTENSION EXTENSION_COPY SQLITE OTHER_SQLITE");
  const char *extension = arguments[1];
  Connection first = connect_through(arguments[3]);
  Connection twin = connect_through(arguments[3]);
  Connection other = connect_through(arguments[4]);
  Connection apart = connect_through(arguments[4]);
  REQUIRE(loads(first, extension) && loads(twin, extension), "one copy has many connections");
  REQUIRE(!loads(other, extension) && solves(first), "the second copy is refused");
  REQUIRE(loads(apart, arguments[2]) && solves(apart) && solves(first), "a library for each");
  disconnect(first);
  REQUIRE(!loads(other, extension) && solves(twin), "a connection is left");
  disconnect(twin);
  REQUIRE(loads(other, extension) && solves(other), "none is left");
  disconnect(other);
  disconnect(apart);
  puts("ok");
  return 0;
}
