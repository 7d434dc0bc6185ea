/* What is written in cells that have no tokens. */
#ifndef DUNGEON_PICTURE_SVG_NUMBERS_H
#define DUNGEON_PICTURE_SVG_NUMBERS_H

#include "picture/canvas.h"

INTERNAL void draw_numbers(const Canvas *canvas);

#endif
