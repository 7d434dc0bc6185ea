/* The numbers of steps, beside a line. */
#ifndef DUNGEON_PICTURE_SVG_STEPS_H
#define DUNGEON_PICTURE_SVG_STEPS_H

#include "picture/canvas.h"

INTERNAL void draw_steps(const Canvas *canvas);

#endif
