/* Unpacks a zlib or gzip stream. */
#ifndef DUNGEON_CODEC_INFLATE_H
#define DUNGEON_CODEC_INFLATE_H

#include "base/call.h"

/* Two bits can stand for 258 bytes, and no stream does better. */
#define MOST_INFLATION 1032

/* Writes at most `capacity` bytes, and says how many. More than that is a fault. */
INTERNAL bool inflate_stream(Call *call, Span stream, u8 *out, i64 capacity, i64 *size);

#endif
