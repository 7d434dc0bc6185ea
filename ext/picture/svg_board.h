/* The board of the SVG picture. */
#ifndef DUNGEON_PICTURE_SVG_BOARD_H
#define DUNGEON_PICTURE_SVG_BOARD_H

#include "picture/canvas.h"

INTERNAL bool draw_board(const Canvas *canvas, i64 top);

#endif
