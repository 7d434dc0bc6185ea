/* The border of what the hero can reach. */
#ifndef DUNGEON_PICTURE_SVG_REACH_H
#define DUNGEON_PICTURE_SVG_REACH_H

#include "picture/canvas.h"

INTERNAL void draw_reach(const Canvas *canvas);

#endif
