/*
** sqlite-dungeon: the least health with which a hero survives a grid, and by which route.
**
** A program that links the extension, instead of loading it, registers it before it opens
** a database:
**
**     sqlite3_auto_extension((void (*)(void))sqlite3_dungeon_init);
*/
#ifndef DUNGEON_H
#define DUNGEON_H

#include <sqlite3.h>

#define DUNGEON_VERSION "0.3.0"

#ifdef __cplusplus
extern "C" {
#endif

/* Adds every function to a connection. `api` may be NULL if built with -DSQLITE_CORE. */
#if defined(_WIN32) && defined(DUNGEON_EXPORTS)
__declspec(dllexport)
#elif defined(__GNUC__) && defined(DUNGEON_EXPORTS)
__attribute__((visibility("default")))
#endif
    int sqlite3_dungeon_init(sqlite3 *db, char **error, const sqlite3_api_routines *api);

#ifdef __cplusplus
}
#endif

#endif
