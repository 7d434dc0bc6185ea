/* The escapes of JSON and JSON5 strings. */
#ifndef DUNGEON_CODEC_ESCAPES_H
#define DUNGEON_CODEC_ESCAPES_H

#include "base/call.h"

/* Replaces the inside of a string with a copy that has no escapes, if it has any. */
INTERNAL bool unescape(Call *call, const char *subject, Span *text);
/* A key without quotes has only escapes such as \u0061. Any other backslash is itself. */
INTERNAL bool unescape_name(Call *call, const char *subject, Span *name);

#endif
