/* The route on the SVG board. */
#ifndef DUNGEON_SVG_ROUTE_H
#define DUNGEON_SVG_ROUTE_H

#include "picture/canvas.h"

INTERNAL bool draw_route(const Canvas *canvas);

#endif
