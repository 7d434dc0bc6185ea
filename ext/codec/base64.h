/* Base64, as in RFC 4648. */
#ifndef DUNGEON_CODEC_BASE64_H
#define DUNGEON_CODEC_BASE64_H

#include "base/call.h"

/* White space is passed over, and padding may be left out. The bytes are newly allocated. */
INTERNAL bool decode_base64(Call *call, Span text, Span *bytes);

#endif
