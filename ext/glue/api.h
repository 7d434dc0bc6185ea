/*
** A loaded library reaches SQLite through one table of routines, `sqlite3_api`. A process may hold
** two copies of SQLite, and neither can be handed the other's objects. So the table belongs to
** one copy for as long as any claim on it stands.
*/
#ifndef DUNGEON_GLUE_API_H
#define DUNGEON_GLUE_API_H

#include "base/basics.h"

#include <sqlite3ext.h>
#if defined(SQLITE_OMIT_LOAD_EXTENSION) && !defined(SQLITE_CORE)
#include "glue/api_macros.h"
#endif
SQLITE_EXTENSION_INIT3

/* Returns false if another copy of SQLite has the table. `message`, if not NULL, then says what to
** do. */
INTERNAL bool api_claim(const sqlite3_api_routines *api, char **message);
INTERNAL void api_release(void);

#endif
