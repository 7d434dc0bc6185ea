/* A bundle: an editor's file together with the tilesets, templates and levels that it refers to. */
#ifndef DUNGEON_READ_EDITOR_BUNDLE_H
#define DUNGEON_READ_EDITOR_BUNDLE_H

#include "base/hash.h"
#include "codec/tree.h"
#include "codec/utf.h"

typedef enum {
  TILED_MAP,
  TILED_TILESET,
  TILED_TEMPLATE,
  TILED_WORLD,
  LDTK_PROJECT,
  LDTK_LEVEL,
  OTHER_DOCUMENT
} DocumentKind;

enum { NOT_IN_BUNDLE = -1 };

/* A file is looked up by its resolved path, or by its base name alone. */
typedef enum { BY_PATH, BY_NAME, FILE_KEY_COUNT } FileKey;

/* A parsed XML or JSON file. */
typedef struct {
  Span path;            /* as the bundle writes it, or else as the reference does; may be empty */
  i64 index;            /* among the bundle's files, or NOT_IN_BUNDLE */
  const TreeNode *root; /* NULL if the file is missing, or the bundle has null for it */
} Document;

typedef struct {
  Call *call;
  Document main;       /* the map, world, project or level that is to be read */
  TreeNode *data_root; /* the main tree if it came from "data", kept to be freed */
  struct BundledFile *files;
  i64 count, capacity;
  HashTable indexes[FILE_KEY_COUNT]; /* key -> the first file that has it */
  bool has_files;                    /* it has the key "files", even if that is empty */
  u8 *buffer;                        /* for resolving one path */
} Bundle;

/* The source is JSONB or decoded text. A lone file is treated as a bundle with no other files.
** Spans that are read from the trees borrow from the source, so they stay valid after
** close_bundle(). */
INTERNAL bool open_bundle(Call *call, Source source, Bundle *bundle);
INTERNAL void close_bundle(Bundle *bundle);

/* Opens the file that a reference in the file `from` means. A missing file is not an error: it
** gives a document without a root. */
INTERNAL bool open_reference(Bundle *bundle, Span from, Span reference, DocumentKind kind,
                             Document *document);
/* Does the same for the LDtk project to which the main file, a level, belongs. */
INTERNAL bool open_enclosing_project(Bundle *bundle, Document *project);

INTERNAL DocumentKind kind_of_document(Call *call, const TreeNode *root);
/* Returns "a Tiled map", "a tileset" and so on, for messages. */
INTERNAL const char *describe_document_kind(DocumentKind kind);

/* Returns the remedy for a missing file, for the end of a message. */
static inline const char *missing_file_advice(bool has_files) {
  return has_files
             ? "the bundle's files lack it, so check its folder, name and capitals, and add it"
             : "pass a bundle, json_object('name', path, 'data', text, 'files', "
               "json_object(path, text, ...)), with that file among its files";
}

/* Prefixes the error with the file's path, if it has one, and returns false. */
static inline bool add_file_to_error(Call *call, Span path) {
  return !span_is_empty(path) && call_fail_within(call, "file %s", quoted_path(path).text);
}

#endif
