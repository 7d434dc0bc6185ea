/* A route as a road; see has_line(). */
#ifndef DUNGEON_PICTURE_SVG_ROAD_H
#define DUNGEON_PICTURE_SVG_ROAD_H

#include "picture/canvas.h"

INTERNAL bool draw_road(const Canvas *canvas);

#endif
