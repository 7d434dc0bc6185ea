/* The tooltips of the SVG board. */
#ifndef DUNGEON_PICTURE_SVG_TIPS_H
#define DUNGEON_PICTURE_SVG_TIPS_H

#include "picture/canvas.h"

INTERNAL bool draw_tips(const Canvas *canvas);

#endif
