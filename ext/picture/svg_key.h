/* The key of the SVG picture. */
#ifndef DUNGEON_SVG_KEY_H
#define DUNGEON_SVG_KEY_H

#include "picture/svg_tokens.h"

typedef struct {
  Cell cell; /* the first with this tile */
  Place place;
  bool is_cut;
  char text[112]; /* short enough for a line of the narrowest page */
} KeyEntry;

typedef struct {
  KeyEntry *entries;
  i64 count, height;
} PictureKey;

/* The page has to know the height before anything is drawn. */
INTERNAL bool survey_key(const Canvas *canvas, PictureKey *key);
INTERNAL void draw_key(const Canvas *canvas, const PictureKey *key, i64 top);

#endif
