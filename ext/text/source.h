/* A value as the user gave it, and its encodings. */
#ifndef DUNGEON_SOURCE_H
#define DUNGEON_SOURCE_H

#include "base/call.h"

/* Text is UTF-8; a BLOB may be anything. */
typedef struct {
  Span bytes;
  bool is_blob;
} Source;

/* The source as UTF-8, without its byte-order mark. */
INTERNAL bool decode_text(Call *call, Source source, Span *text);

#endif
