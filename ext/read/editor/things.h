/*
** What an editor's file holds, whichever editor saved it: things that stand in cells, and that go
** by names. What they do is for the rule `tiles` to say.
**
**     a file has stages (its levels); a stage has layers, bottom first; a layer has patches
**     a patch is one object, or a block of tiles; each thing is of a sort, which has the names
*/
#ifndef DUNGEON_READ_EDITOR_THINGS_H
#define DUNGEON_READ_EDITOR_THINGS_H

#include "base/hash.h"
#include "game/level.h"
#include "read/editor/bundle.h"

#define MAX_PARTS 1000 /* tilesets of a map, layers of an LDtk level, properties of a thing */

/* So many items of one of the file's arrays. */
typedef struct {
  i64 first, count;
} Slice;

typedef enum {
  NAME_PLAIN, /* a name, an identifier or a number */
  NAME_CLASS,
  NAME_PROPERTY,
  NAME_FURTHER, /* follows the three kinds above */
  NAME_OVERRIDE /* no name: the key of a class or a list, which hides an inherited property */
} NameKind;

typedef struct {
  int32_t at, size; /* in the file's `spellings` */
  int32_t key_size; /* of the thing's own property that it comes from; else 0 */
  u8 kind;
  bool ends_in_number; /* as spell_number() writes it */
} Name;

/* What a file that is not at hand could say of a thing. Each includes those before it. */
typedef struct {
  enum { NOTHING_UNSEEN, UNSEEN_NAMES, UNSEEN_OBJECT, UNSEEN_ALIGNMENT } what;
  DocumentKind kind;
  Span path;
} Unseen;

typedef struct {
  Slice names;
  i64 id; /* of a Tiled object; else 0 */
  Unseen unseen;
} Sort;

typedef struct {
  i64 top, left, rows, cols;
} Box;

/* These two are in millionths of a pixel. */
typedef struct {
  i64 left, top, width, height; /* from the top left of the layer */
} Rectangle;
typedef struct {
  i64 x, y;
} Offset;

typedef struct {
  Box box;               /* its cells */
  Box cover;             /* of one object: the cells whose centres its rectangle holds */
  i64 sort;              /* of one object */
  uint32_t *sorts;       /* or for each cell of a block, its sort plus 1, or 0 */
  bool may_be_piled;     /* a tile placed in LDtk, whose layer may have others in its cell */
  const char *flaw;      /* why it has no place, and the remedy; or NULL */
  const char *form_flaw; /* the same, if it holds wherever the object lies */
  Rectangle rectangle;   /* of one object */
} Patch;

/* The cells of a layer. LDtk's layers may differ in this. */
typedef struct {
  i64 rows, cols;
  i64 cell_width, cell_height; /* in pixels */
} Lattice;

typedef struct {
  Span name;
  Lattice lattice;
  Slice patches, sorts;
  Slice names;               /* that all its things have, besides its own */
  const int32_t *draw_order; /* of its patches, from the bottom up; NULL for that of the file */
  enum { OFFSET_PLAYS_NO_PART, DRAWS_TILES, DRAWS_OBJECTS } drawing;
  Offset offset; /* along the map's axes */
  Coords shift;  /* of tiles: the cells by which they are drawn off the base layer */
} StageLayer;

typedef struct {
  Span name;       /* a Tiled map has none (NULL) */
  Lattice lattice; /* that of most of its layers */
  Slice layers;
  i64 base_layer; /* see align_layers() */
} Stage;

/* It starts zeroed. Each part is added to the last of the kind above it. */
typedef struct EditorFile {
  Stage *stages;
  StageLayer *layers;
  Patch *patches;
  Sort *sorts;
  Name *names;
  u8 *spellings;
  struct {
    i64 stages, layers, patches, sorts, names, spellings;
  } count, capacity;
  i64 name_bytes, block_cells; /* so far, for the limits */
  bool is_infinite;
  bool has_other_files; /* in its bundle */
} EditorFile;

INTERNAL bool add_stage(Call *call, EditorFile *file, Span name);
INTERNAL bool add_layer(Call *call, EditorFile *file, Span name, Lattice lattice);
INTERNAL bool add_patch(Call *call, EditorFile *file, Patch patch);

static inline Stage *last_stage(const EditorFile *file) {
  return &file->stages[file->count.stages - 1];
}
static inline StageLayer *last_layer(const EditorFile *file) {
  return &file->layers[file->count.layers - 1];
}

/* The keys that lead to a value, from that of the property on. An item of a list has an empty one.
 */
typedef struct {
  const Span *keys;
  int count;
} KeyChain;

/* Add to the file's names. An empty name, or a property with no key, is none. */
INTERNAL bool name_by_text(Call *call, EditorFile *file, NameKind kind, Span text);
INTERNAL bool name_by_number(Call *call, EditorFile *file, i64 number);
INTERNAL bool name_by_value(Call *call, EditorFile *file, NameKind kind, KeyChain chain, Span value,
                            bool may_be_number);
/* Repeats earlier names, but for the class and properties that those from `first` on override. */
INTERNAL bool inherit_names(Call *call, EditorFile *file, i64 first, Slice inherited);
/* Merges two runs of properties, from `first` and from `second` to the last, by their keys. */
INTERNAL bool merge_properties(Call *call, EditorFile *file, i64 first, i64 second);
/* The names from `first` on are not the thing's own, but those of its layer or its shapes. */
INTERNAL bool make_names_further(Call *call, EditorFile *file, i64 first);
/* Adds a sort with the names from `sort.names.first` on and the last layer's, and gives its
** number. */
INTERNAL bool add_sort(Call *call, EditorFile *file, Sort sort, i64 *number);

static inline Span name_text(const EditorFile *file, i64 name) {
  const u8 *at = file->spellings + file->names[name].at;
  return (Span){at, at + file->names[name].size};
}

/* The first plain name or class; NULL if there is none. */
INTERNAL Span main_name(const EditorFile *file, const Sort *sort);

static inline bool box_is_inside(Box box, Lattice lattice) {
  return box.top >= 0 && box.left >= 0 && box.top + box.rows <= lattice.rows &&
         box.left + box.cols <= lattice.cols;
}

static inline bool same_lattice(Lattice a, Lattice b) {
  return a.rows == b.rows && a.cols == b.cols && a.cell_width == b.cell_width;
}

#endif
