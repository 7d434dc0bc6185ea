/* Decompresses a zlib or gzip stream. */
#ifndef DUNGEON_CODEC_INFLATE_H
#define DUNGEON_CODEC_INFLATE_H

#include "base/call.h"

/* DEFLATE's highest compression ratio: at best, two bits encode 258 bytes. */
#define MAX_DEFLATE_RATIO 1032

/* Decompresses into `out` and sets `*size`. Fails if the data is longer than `capacity`. */
INTERNAL bool inflate_stream(Call *call, Span stream, u8 *out, i64 capacity, i64 *size);

#endif
