/* A route as a line; see has_line(). */
#ifndef DUNGEON_PICTURE_SVG_LINE_H
#define DUNGEON_PICTURE_SVG_LINE_H

#include "picture/canvas.h"

INTERNAL bool draw_line(const Canvas *canvas);

#endif
