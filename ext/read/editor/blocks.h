/* The numbers of a block of tiles, in each way that editors write them. */
#ifndef DUNGEON_READ_EDITOR_BLOCKS_H
#define DUNGEON_READ_EDITOR_BLOCKS_H

#include "read/editor/things.h"

typedef enum { PACKING_LISTED, PACKING_BASE64, PACKING_COMPRESSED } Packing;

/* Gives the patch a number for each cell of its box, in place of their sorts. `data` is an array
** or a string of JSON, or an element of XML. */
INTERNAL bool read_block(Call *call, EditorFile *file, const TreeNode *data, Packing packing,
                         Patch *patch);

/* Turns those numbers into sorts, and adds the patch. `sort_of` is asked once for each number other
** than 0 in a layer, whose answers are kept in `known`. */
typedef struct {
  bool (*sort_of)(void *reader, i64 number, i64 *sort);
  void *reader;
  uint32_t mask; /* the bits of a number that count */
  NumberMap known;
} Sorter;
INTERNAL bool sort_number(Call *call, const EditorFile *file, Sorter *sorter, i64 number,
                          i64 *sort);
INTERNAL bool add_block(Call *call, EditorFile *file, Sorter *sorter, Patch patch);

#endif
