/* The floors of the SVG board. */
#ifndef DUNGEON_PICTURE_SVG_FLOORS_H
#define DUNGEON_PICTURE_SVG_FLOORS_H

#include "picture/canvas.h"

INTERNAL bool draw_floors(const Canvas *canvas);

#endif
