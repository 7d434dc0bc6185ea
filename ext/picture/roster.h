/*
** The tiles that act in a level, and the label that stands for each on the board. A name of up to
** four columns is its own label. A longer one is cut to three, and a label that another tile has
** already gets a number: "Orc", "Gob", "Gob2".
*/
#ifndef DUNGEON_PICTURE_ROSTER_H
#define DUNGEON_PICTURE_ROSTER_H

#include "picture/glyph.h"
#include "picture/tile_words.h"

enum { TILES_PER_LOOK = 40 }; /* so that many tiles of one look leave room for the others */

typedef struct {
  Cell cell; /* the first with this tile */
  Glyph label;
  u64 digest;      /* of its name and what it does */
  bool is_twin;    /* of an earlier one, from which a reader could not tell it */
  bool is_renamed; /* the label is not its name */
} RosterTile;

typedef struct {
  RosterTile tiles[TILES_PER_LOOK];
  int count;
  Cell unlisted; /* the first for which there was no room, or NO_CELL */
} RosterGroup;

typedef struct {
  const Game *game;
  RosterGroup *groups; /* by TileLook; NULL for a grid of numbers */
  int widest;          /* of the labels that are listed */
} Roster;

INTERNAL bool call_roster(Call *call, const Game *game, Roster *roster);

/* The label of a cell, or in a grid its number. A wall that is no character has no text, nor has
** ground whose name is too long. */
INTERNAL Glyph label_at(const Roster *roster, Cell cell);

#endif
