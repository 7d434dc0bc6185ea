/* The escapes of JSON and JSON5 strings. */
#ifndef DUNGEON_ESCAPES_H
#define DUNGEON_ESCAPES_H

#include "base/call.h"

/* Replaces the inside of a string with a copy that has no escapes, if it has any. */
INTERNAL bool unescape(Call *call, const char *subject, Span *text);

#endif
