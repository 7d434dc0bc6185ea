/*
** Pictures of a level and of the best route known through it, as text or as SVG:
**
**     SELECT dungeon_render('[[-2,0],[null,-10]]');
**     SELECT dungeon_svg('[[-2,0],[null,-10]]', '{title: "The cellar"}');
**
** scene.c solves the game and gathers what both pictures show. text.c and svg.c then draw it.
*/
#ifndef DUNGEON_PICTURE_PICTURE_H
#define DUNGEON_PICTURE_PICTURE_H

#include "game/game.h"

/* Each solves the game and appends its picture to the call's output. */
INTERNAL bool draw_text(Call *call, const Game *game);
INTERNAL bool draw_svg(Call *call, const Game *game);

#endif
