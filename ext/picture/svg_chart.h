/* The chart under the SVG board. */
#ifndef DUNGEON_PICTURE_SVG_CHART_H
#define DUNGEON_PICTURE_SVG_CHART_H

#include "picture/canvas.h"

INTERNAL i64 chart_height(const Canvas *canvas);
INTERNAL bool draw_chart(const Canvas *canvas, i64 top);

#endif
