/* The files of an editor's project, and the references between them. */
#ifndef DUNGEON_READ_EDITOR_BUNDLE_H
#define DUNGEON_READ_EDITOR_BUNDLE_H

#include "base/hash.h"
#include "codec/tree.h"
#include "codec/utf.h"

typedef enum {
  TILED_MAP,
  TILED_TILESET,
  TILED_TEMPLATE,
  LDTK_PROJECT,
  LDTK_LEVEL,
  OTHER_DOCUMENT
} DocumentKind;

enum { NOT_IN_BUNDLE = -1 };

/* A file is found by its resolved path, or by its name alone. */
typedef enum { BY_PATH, BY_NAME, FILE_KEYS } FileKey;

typedef struct {
  Span path;            /* as the bundle has it, or else as the reference does; it may be empty */
  i64 number;           /* among the bundle's files, or NOT_IN_BUNDLE */
  const TreeNode *root; /* NULL also if the bundle has null for it */
} Document;

typedef struct {
  Call *call;
  Document main;       /* the level's own file */
  TreeNode *data_root; /* its tree, unless it is among the files */
  struct BundledFile *files;
  i64 count, capacity;
  HashTable indexes[FILE_KEYS]; /* of the first file that has each key */
  bool has_files;               /* the key "files", even if it is empty */
  u8 *room;                     /* for one path */
} Bundle;

/* The source is JSONB, or text that has been decoded. A lone file is a bundle with no others. What
** is read from the trees borrows from the source, and outlasts them. */
INTERNAL bool open_bundle(Call *call, Source source, Bundle *bundle);
INTERNAL void close_bundle(Bundle *bundle);

/* Opens the file that a reference in the file `from` means, if it is at hand. */
INTERNAL bool open_reference(Bundle *bundle, Span from, Span reference, DocumentKind kind,
                             Document *document);
/* The same for the LDtk project in whose folder the bundle's own file lies. */
INTERNAL bool open_own_project(Bundle *bundle, Document *project);

INTERNAL DocumentKind kind_of_document(Call *call, const TreeNode *root);
/* "a Tiled map" and so on. */
INTERNAL const char *describe_document_kind(DocumentKind kind);

/* The remedy for a file that is not at hand. */
static inline const char *missing_file_advice(bool has_files) {
  return has_files
             ? "the bundle's files lack it, so check its folder, name and capitals, and add it"
             : "pass a bundle, json_object('name', path, 'data', text, 'files', "
               "json_object(path, text, ...)), with that file among its files";
}

/* Names the file that is being read, if it has a path, and returns false. */
static inline bool add_file_to_error(Call *call, Span path) {
  return !span_is_empty(path) && call_fail_within(call, "file %s", quoted_path(path).text);
}

#endif
