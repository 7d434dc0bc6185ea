/* Keeps SQLite's table of routines for one copy of SQLite at a time. */
#include "glue/api.h"

/* clang-format off */
#if defined(__GNUC__) && !defined(_WIN32) && !defined(SQLITE_CORE)
__attribute__((visibility("hidden")))
#endif
SQLITE_EXTENSION_INIT1

#ifdef SQLITE_CORE /* linked with its SQLite, so there is no table */

bool api_claim(const sqlite3_api_routines *api, char **message) {
  (void)api, (void)message;
  return true;
}
/* clang-format on */

void api_release(void) {}

#else

#include <stdatomic.h>

enum { BEING_WRITTEN = -1 };
static atomic_int claims;

/* The first claim writes the table. No thread reads it then, since none has a claim. */
static void add_claim(const sqlite3_api_routines *api) {
  for (;;) {
    int seen = atomic_load(&claims);
    if (seen > 0 && atomic_compare_exchange_weak(&claims, &seen, seen + 1)) return;
    if (seen == 0 && atomic_compare_exchange_weak(&claims, &seen, BEING_WRITTEN)) break;
  }
  SQLITE_EXTENSION_INIT2(api)
  atomic_store(&claims, 1);
}

bool api_claim(const sqlite3_api_routines *api, char **message) {
  if (!api) return false; /* a SQLite that cannot load extensions has none: use -DSQLITE_CORE */
  add_claim(api);
  if (sqlite3_api == api) return true;
  api_release();
  if (message) /* from the allocator of the copy that will free it */
    *message = api->mprintf("sqlite-dungeon is in use by another copy of SQLite in this process: "
                            "close that one's connections, or copy the library to another folder "
                            "and load it from there");
  return false;
}

void api_release(void) { atomic_fetch_sub(&claims, 1); }

#endif
