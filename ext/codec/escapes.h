/* unescape() is declared in json.h. */
#ifndef DUNGEON_CODEC_ESCAPES_H
#define DUNGEON_CODEC_ESCAPES_H

#include "codec/json.h"

#endif
