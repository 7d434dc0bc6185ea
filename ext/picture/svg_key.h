/* The key of the SVG picture. */
#ifndef DUNGEON_PICTURE_SVG_KEY_H
#define DUNGEON_PICTURE_SVG_KEY_H

#include "picture/canvas.h"

/* The page has to know the height before anything is drawn. */
INTERNAL i64 key_height(const Canvas *canvas);
INTERNAL void draw_key(const Canvas *canvas, i64 top);

#endif
