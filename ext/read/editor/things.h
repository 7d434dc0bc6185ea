/*
** The editor-independent model of a Tiled or LDtk file.
**
** A "thing" is whatever an editor puts in a cell: a tile, an object, an IntGrid value or an entity.
** It has a list of names, such as ["collides=true", "Rock", "2", "Ground"]. The model does not say
** what a thing does; the rule `tiles` does that, by listing one of its names.
**
**   EditorFile        has levels: one for a Tiled map, any number for an LDtk project or a world
**     EditorLevel     has layers, from the bottom up
**       EditorLayer   has placements, and the types of their things
**         Placement   says where things are: one object, or a rectangular block of tiles
**         ThingType   has the names, which all the equal tiles of a layer share
**
** Each kind of item is stored in one flat array of the file, and its owner has a range of indexes.
*/
#ifndef DUNGEON_READ_EDITOR_THINGS_H
#define DUNGEON_READ_EDITOR_THINGS_H

#include "base/hash.h"
#include "game/level.h"
#include "read/editor/bundle.h"

/* The limit on the tilesets of a map, the layers of an LDtk level and the properties of a thing. */
#define MAX_EDITOR_ITEMS 1000

/* Consecutive items in one of the file's arrays. */
typedef struct {
  i64 first, count;
} IndexRange;

/* Names and types. */

/* A thing's names are tried in order: first its own; then its "further" names, which come from its
** tags, the members of its properties, its collision shapes and its layer's properties; and last
** the name of its layer. */
typedef enum {
  NAME_PLAIN, /* a name, an identifier or a number */
  NAME_CLASS,
  NAME_PROPERTY, /* key=value */
  NAME_FURTHER,
  /* The rest are not names, but say what else a field holds. */
  NAME_OVERRIDE,       /* no value of its own; it hides an inherited property with the same key */
  NAME_ENTITY,         /* key=iid, a reference in LDtk */
  NAME_DISTANT_ENTITY, /* the same, to another level of the world */
  NAME_POINT,          /* key=col,row */
  NAME_OTHER_VALUE
} NameKind;

/* A number has one spelling. Tiled's reference is a number too, the id of an object. */
typedef enum { VALUE_TEXT, VALUE_MAY_BE_NUMBER, VALUE_OBJECT_ID } ValueKind;

typedef struct {
  int32_t at, size;    /* the bytes in the file's `name_pool` */
  int32_t key_size;    /* of the thing's own property that it comes from; else 0 */
  u8 kind;             /* a NameKind */
  bool ends_in_number; /* the value is a number, in the canonical form of canonicalise_number() */
  bool is_object_id;
} ThingName;

/* A tileset, template or project that a thing depends on, but that the bundle lacks. */
typedef struct {
  /* What cannot be known without it, in rising order of severity: some of the thing's names; all of
  ** an object, with its shape and tile; or the alignment that places a tile object. */
  enum { HIDES_NOTHING, HIDES_NAMES, HIDES_OBJECT, HIDES_ALIGNMENT } hides;
  DocumentKind kind;
  Span path;
} MissingFile;

/* The names that some things share. Equal tiles of a layer have one type, and each object or entity
** has its own. This is not Tiled's "type", which is a class. */
typedef struct {
  IndexRange names;
  i64 first_field; /* what its fields hold apart from names lies from here up to those */
  i64 object_id;   /* Tiled's id of an object; else 0 */
  Span iid;        /* LDtk's id of an entity */
  MissingFile missing;
  const Tile *tile; /* set by match_things(); NULL if the rule `tiles` lists none of the names */
} ThingType;

static inline bool is_played(const ThingType *type) {
  return !type->tile || !type->tile->is_ignored;
}

/* Positions. */

typedef struct {
  i64 top, left, rows, cols;
} CellRect;

/* Pixel measures are fixed-point numbers, in millionths of a pixel. */
typedef struct {
  i64 left, top, width, height; /* from the top left of the layer */
} PixelRect;
typedef struct {
  i64 x, y;
} PixelOffset;

/* The cells of a layer. The layers of an LDtk level may have different grids. */
typedef struct {
  i64 rows, cols;
  i64 cell_width, cell_height; /* in whole pixels */
} LayerGrid;

static inline bool rect_is_inside(CellRect rect, LayerGrid grid) {
  return rect.top >= 0 && rect.left >= 0 && rect.top + rect.rows <= grid.rows &&
         rect.left + rect.cols <= grid.cols;
}

typedef enum {
  SHAPE_RECTANGLE,
  SHAPE_ELLIPSE,
  SHAPE_CAPSULE,
  SHAPE_POLYGON,
  SHAPE_POLYLINE
} ShapeKind;

/* The shape of an object that is neither a point nor an upright rectangle. */
typedef struct {
  ShapeKind kind;
  /* Its corners as they are drawn, from the top left of its bounding box. A round shape has those
  ** of its rectangle. */
  const PixelOffset *points;
  i64 point_count;
  i64 width, height;   /* of that rectangle, or else of the bounding box */
  double cosine, sine; /* of its rotation, which is less than a quarter turn */
} Outline;

/* A block of tiles, or a single object. LDtk's entities and the tiles of its Tiles layers count as
** objects. */
typedef struct {
  CellRect cells;       /* the block, or the one cell that the object stands in */
  const char *problem;  /* why it has no cell, with the remedy; or NULL */
  uint32_t *cell_types; /* for each cell of a block, its type plus 1, or 0; NULL for an object */
  /* The rest is for an object. */
  i64 type;
  PixelRect pixels;          /* its bounding box */
  const Outline *outline;    /* or NULL */
  CellRect cover;            /* the cells whose centres lie inside `pixels` */
  const char *shape_problem; /* a `problem` that it has wherever it lies, such as being a text */
  bool may_be_piled;         /* an LDtk tile: its layer may have other tiles in the same cell */
} Placement;

/* The file. */

typedef struct {
  Span name;
  LayerGrid grid;
  IndexRange placements, types;
  IndexRange names;          /* the layer's properties and class, which all its things inherit */
  const int32_t *draw_order; /* of its placements, from the bottom up; NULL for the file's order */
  enum { HOLDS_NOTHING, HOLDS_TILES, HOLDS_OBJECTS, HOLDS_ENTITIES } content;
  PixelOffset offset; /* along the map's axes */
  Coords shift;       /* by how many cells its tiles are drawn off those of the base layer */
  bool is_off_grid;   /* its cells cannot be matched with those of its level */
} EditorLayer;

typedef struct EditorLevel {
  Span name; /* a NULL span for a lone Tiled map, which has no name */
  LayerGrid grid;
  IndexRange layers;
  i64 base_layer, grid_layer; /* see geometry.c */
  /* In a world. The first two are in whole pixels, and the size is 0 unless LDtk states it. */
  PixelOffset position, size;
  Coords first; /* the editor's row and column of its top left cell, which an infinite map moves */
  i64 depth;
  Coords corner; /* see world.c */
  struct EditorLevel *next_on_floor;
  MoveSet *thin_walls; /* once it is played: the steps from each cell that are stopped, or NULL */
} EditorLevel;

/* A zeroed EditorFile is an empty one. */
typedef struct EditorFile {
  EditorLevel *levels;
  EditorLayer *layers;
  Placement *placements;
  ThingType *types;
  ThingName *names;
  u8 *name_pool;
  struct {
    i64 levels, layers, placements, types, names, name_pool;
  } count, capacity;
  i64 name_bytes, block_cells, points; /* running totals, for the limits */
  EditorLevel **floors;                /* the first level of each */
  i64 floor_count;
  Coords world_size; /* of the rectangle around all levels */
  bool is_ldtk, is_world;
  bool is_infinite;       /* it has one of Tiled's "infinite" maps */
  bool has_bundled_files; /* it came in a bundle with the key "files" */
} EditorFile;

static inline EditorLevel *last_level(const EditorFile *file) {
  return &file->levels[file->count.levels - 1];
}
static inline EditorLayer *last_layer(const EditorFile *file) {
  return &file->layers[file->count.layers - 1];
}

static inline Span name_text(const EditorFile *file, i64 name) {
  const u8 *at = file->name_pool + file->names[name].at;
  return (Span){at, at + file->names[name].size};
}

/* Returns the first plain name or class of a type, or a NULL span if it has neither. */
INTERNAL Span main_name(const EditorFile *file, const ThingType *type);

/* Says which thing is meant, as in: layer "Things": "Orc" (object 7). */
INTERNAL ShortText describe_thing(const EditorFile *file, const EditorLayer *layer,
                                  const ThingType *type);

/* Building a file. A layer goes into the last level, and a placement or type into the last
** layer. */

INTERNAL bool add_editor_level(Call *call, EditorFile *file, Span name);
INTERNAL bool add_editor_layer(Call *call, EditorFile *file, Span name, LayerGrid grid);
INTERNAL bool add_placement(Call *call, EditorFile *file, Placement placement);

/* To make a type, set `type.names.first` to the file's count of names, append its names with the
** functions below, and call this. It appends the layer's names, and sets `*index`. */
INTERNAL bool add_thing_type(Call *call, EditorFile *file, ThingType type, i64 *index);

/* The keys from a property down to one of its values, as in body.size.w. The item of a list has an
** empty key. */
typedef struct {
  const Span *keys;
  int count;
} PropertyPath;

/* These append one name. They skip an empty name, and a property without a key. */
INTERNAL bool add_text_name(Call *call, EditorFile *file, NameKind kind, Span text);
INTERNAL bool add_number_name(Call *call, EditorFile *file, i64 number);
INTERNAL bool add_property_name(Call *call, EditorFile *file, NameKind kind, PropertyPath path,
                                Span value, ValueKind value_kind);
/* Appends copies of the `inherited` names, except a class or a property that one of the names from
** `first` on overrides. */
INTERNAL bool inherit_names(Call *call, EditorFile *file, i64 first, IndexRange inherited);
/* Merges two runs of properties by key: from `first` to `second`, and from there to the end. */
INTERNAL bool merge_properties(Call *call, EditorFile *file, i64 first, i64 second);
/* Turns the names from `first` on into further names, which nothing overrides. */
INTERNAL bool make_names_further(Call *call, EditorFile *file, i64 first);

/* Listing a file. */

/* Visits the things level by level, from the bottom layer up, and within a layer in the file's
** order. To begin, zero it and set `file`. */
typedef struct {
  const EditorFile *file;
  i64 level, layer, placement;
  i64 next_cell; /* within the placement */
  const ThingType *type;
  Coords coords;   /* in the world, if the file is one */
  bool has_coords; /* false if the thing is in no cell of its level */
} ThingCursor;

/* Moves to the next thing. Returns false at the end, or if the call has to stop. */
INTERNAL bool next_thing(Call *call, ThingCursor *cursor);

#endif
