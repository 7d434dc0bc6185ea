/* Decodes base64 (RFC 4648), in which Tiled stores its layers. */
#ifndef DUNGEON_CODEC_BASE64_H
#define DUNGEON_CODEC_BASE64_H

#include "base/call.h"

/* Decodes `text` into newly allocated bytes. Ignores white space; padding is optional. */
INTERNAL bool decode_base64(Call *call, Span text, Span *bytes);

#endif
