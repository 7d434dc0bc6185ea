/* Measures a scene for the SVG picture. */
#ifndef DUNGEON_PICTURE_SURVEY_H
#define DUNGEON_PICTURE_SURVEY_H

#include "picture/canvas.h"

/* The room above a floor, for the numbers of its columns, and with its heading. */
enum { AXIS_HEIGHT = 16, FLOOR_GAP = 40 };

INTERNAL bool survey_scene(Call *call, const Scene *scene, Canvas *canvas);

#endif
