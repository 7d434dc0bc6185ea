/*
** A bundle passes an editor's file together with the files that it refers to, since the extension
** never opens a file itself:
**
**     {"name": "maps/cave.tmx", "data": "<map ...", "files": {"art/rocks.tsx": "<tileset ..."}}
**
** The main file is "data", or else the entry of "files" that "name" refers to. Many maps may share
** one set of files, so a file is unescaped and parsed only when something refers to it, and only
** once.
*/
#include "read/editor/bundle.h"
#include "codec/json.h"
#include "codec/tree.h"
#include "codec/xml.h"

#define MAX_BUNDLED_FILES 1000000
#define MAX_PATH_BYTES 4096

typedef struct BundledFile {
  Span path;
  Source content;                 /* a NULL span if the bundle has null for the file */
  bool is_escaped;                /* the content still has its JSON escapes */
  const char *problem;            /* why its value cannot be a file, or NULL */
  Span keys[FILE_KEY_COUNT];      /* its resolved path and its base name */
  i64 duplicates[FILE_KEY_COUNT]; /* a later file with the same key, or 0 */
  Span referrer, resolved; /* the first file that referred to it, and that reference, resolved */
  TreeNode *root;          /* NULL until it is parsed */
  DocumentKind kind;
} BundledFile;

/* Documents. */

static bool read_document_tree(Call *call, Source source, TreeNode **root) {
  Tree tree = {.nodes = NULL};
  if (!source.is_blob && !decode_text(call, source, &source.bytes)) return false;
  Span start = source.bytes;
  if (!source.is_blob) skip_blanks(call, &start);
  if (!source.is_blob && !is_one_of(span_peek(start), "<{"))
    return fail_expected(call, "", source.bytes, start, "an editor's XML or JSON");
  bool is_xml = !source.is_blob && span_peek(start) == '<';
  bool is_read =
      is_xml ? read_xml_tree(call, source.bytes, &tree) : read_json_tree(call, source, &tree);
  *root = tree.nodes;
  return is_read;
}

/* In XML the root element tells the kind. JSON has had a "type" only since Tiled 1.0, so its other
** keys are tried first. */
DocumentKind kind_of_document(Call *call, const TreeNode *root) {
  static const struct {
    const char *key;
    DocumentKind kind;
  } telltales[] = {
      {"layers", TILED_MAP},    {"layerInstances", LDTK_LEVEL},    {"levels", LDTK_PROJECT},
      {"worlds", LDTK_PROJECT}, {"object", TILED_TEMPLATE},        {"tilewidth", TILED_TILESET},
      {"tiles", TILED_TILESET}, {"tileproperties", TILED_TILESET}, {"source", TILED_TILESET},
      {"maps", TILED_WORLD},    {"patterns", TILED_WORLD}};
  bool is_xml = !span_is_empty(root->key);
  for (int i = 0; !is_xml && i < COUNT_OF(telltales); i++)
    if (find_member(call, root, telltales[i].key)) return telltales[i].kind;
  if (span_is(is_xml ? root->key : member_text(call, root, "type"), "tileset"))
    return TILED_TILESET;
  if (span_is(root->key, "template") && find_member(call, root, "object")) return TILED_TEMPLATE;
  return span_is(root->key, "map") ? TILED_MAP : OTHER_DOCUMENT;
}

const char *describe_document_kind(DocumentKind kind) {
  static const char *const words[] = {[TILED_MAP] = "a Tiled map",
                                      [TILED_TILESET] = "a tileset",
                                      [TILED_TEMPLATE] = "a template",
                                      [LDTK_PROJECT] = "an LDtk project",
                                      [LDTK_LEVEL] = "an LDtk level",
                                      [TILED_WORLD] = "a Tiled world",
                                      [OTHER_DOCUMENT] = "some other XML or JSON"};
  return words[kind];
}

/* Paths. */

static bool is_slash(int c) { return c == '/' || c == '\\'; }

/* Returns what follows the last slash. */
static Span base_name(Span path) {
  const u8 *at = path.end;
  while (at > path.at && !is_slash(at[-1])) at--;
  return (Span){at, path.end};
}

static Span folder_of(Span path) { return (Span){path.at, base_name(path).at}; }

static bool is_absolute(Span path) {
  return is_slash(span_peek(path)) ||
         (span_size(path) > 2 && path.at[1] == ':' && is_slash(path.at[2]));
}

/* Appends the components of a path, each after a slash, to the `size` bytes in `buffer`. Resolves
** "." and "..", and returns the new size. */
static i64 append_path_parts(u8 *buffer, i64 size, Span path) {
  while (!span_is_empty(path)) {
    Span part = {path.at, path.at};
    while (part.end < path.end && !is_slash(*part.end)) part.end++;
    path.at = part.end + (part.end < path.end);
    Span last = base_name((Span){buffer, buffer + size});
    if (span_is(part, "..") && !span_is_empty(last) && !span_is(last, "..")) {
      size -= span_size(last) + 1;
    } else if (!span_is_empty(part) && !span_is(part, ".")) {
      buffer[size++] = '/';
      memcpy(buffer + size, part.at, (size_t)span_size(part));
      size += span_size(part);
    }
  }
  return size;
}

static bool check_path(Call *call, Span path) {
  return span_size(path) <= MAX_PATH_BYTES
             ? call_work(call, span_size(path))
             : call_fail(call, "the path %s is past the limit of %d bytes", quoted_path(path).text,
                         MAX_PATH_BYTES);
}

/* Returns the canonical form of a path that is relative to `folder`. The buffer needs two bytes
** more than the folder and the path together. */
static Span resolve_path(u8 *buffer, Span folder, Span path) {
  if (is_absolute(path)) folder.end = folder.at;
  i64 size = append_path_parts(buffer, append_path_parts(buffer, 0, folder), path);
  bool has_root = is_slash(span_peek(span_is_empty(folder) ? path : folder));
  return (Span){buffer + (size > 0 && !has_root), buffer + size};
}

/* Finding and opening files. */

static Lookup look_up_file(const Bundle *bundle, FileKey by, Span key) {
  const HashTable *table = &bundle->indexes[by];
  Lookup lookup = hash_look_up(table, hash_bytes(bundle->call, table->seed, key));
  while (hash_next(&lookup) && !span_equals(bundle->files[lookup.item].keys[by], key)) {}
  return lookup;
}

/* Enters the newest file in one index, or records it as a duplicate of the file that is there. */
static bool index_last_file(Bundle *bundle, FileKey by, Span key) {
  i64 last = bundle->count - 1;
  if (!hash_reserve(bundle->call, &bundle->indexes[by], 1)) return false;
  bundle->files[last].keys[by] = key;
  Lookup lookup = look_up_file(bundle, by, key);
  if (lookup.item < 0)
    hash_put(&bundle->indexes[by], &lookup, last);
  else
    bundle->files[lookup.item].duplicates[by] = last;
  return true;
}

/* Keeps the value of a file unparsed. A bad value is an error only if the file is opened. */
static bool take_content(Json *json, const Item *item, BundledFile *file) {
  file->is_escaped = item->is_escaped;
  if (item->kind == ITEM_STRING) file->content = (Source){item->text, false};
  if (item->kind == ITEM_ARRAY || (item->kind == ITEM_WORD && !item_is_word(item, "null")))
    file->problem = "its value is not the file's text or a JSON object";
  return item->kind <= ITEM_STRING || json_skip(json, item, &file->content);
}

static bool add_bundled_file(Bundle *bundle, Json *json, const Item *item) {
  Call *call = bundle->call;
  BundledFile file = {.path = item->key};
  if (bundle->count == MAX_BUNDLED_FILES)
    return call_fail(call, "the bundle is past the limit of %d files", MAX_BUNDLED_FILES);
  if (!check_path(call, file.path) || !take_content(json, item, &file)) return false;
  u8 *buffer = arena_alloc(call, span_size(file.path) + 2, 1);
  bundle->files =
      arena_grow(call, bundle->files, &bundle->capacity, bundle->count + 1, sizeof file);
  if (!buffer || !bundle->files) return false;
  bundle->files[bundle->count++] = file;
  return index_last_file(bundle, BY_PATH, resolve_path(buffer, span_of(""), file.path)) &&
         index_last_file(bundle, BY_NAME, base_name(file.path));
}

static bool add_bundled_files(Bundle *bundle, Json *json, Item *files) {
  if (item_is_word(files, "null")) return true;
  if (files->kind != ITEM_OBJECT)
    return call_fail(bundle->call, "the bundle's \"files\" is not an object from paths to files%s",
                     quoted_json_advice(files));
  for (Item item; json_next_escaped(json, files, &item);)
    if (!add_bundled_file(bundle, json, &item)) return false;
  bundle->buffer = arena_alloc(bundle->call, 2 * MAX_PATH_BYTES + 2, 1);
  return !bundle->call->fault;
}

/* Fails if one referrer reaches this file by two different paths. Those mean two files, so a single
** file with the right base name cannot stand for both. */
static bool check_single_path(Call *call, BundledFile *file, Span from, Span resolved) {
  if (!file->resolved.at) {
    u8 *copy = arena_alloc(call, span_size(resolved), 1);
    if (!copy) return false;
    memcpy(copy, resolved.at, (size_t)span_size(resolved));
    file->referrer = from;
    file->resolved = (Span){copy, copy + span_size(resolved)};
  }
  return !span_equals(file->referrer, from) || span_equals(file->resolved, resolved) ||
         call_fail(
             call,
             "%s and %s are two files, but the bundle has only one of that name: add the other",
             quoted_path(file->resolved).text, quoted_path(resolved).text);
}

/* Finds the file that a reference in the file `from` means: by its path, resolved as the editors
** do, or else by its base name. Sets `*index` to NOT_IN_BUNDLE if there is none. */
static bool find_file(Bundle *bundle, Span from, Span reference, i64 *index) {
  Call *call = bundle->call;
  *index = NOT_IN_BUNDLE;
  if (!check_path(call, reference) || bundle->count == 0) return !call->fault;
  FileKey by = BY_PATH;
  Span resolved = resolve_path(bundle->buffer, folder_of(from), reference);
  i64 found = look_up_file(bundle, by, resolved).item;
  if (found < 0) found = look_up_file(bundle, by = BY_NAME, base_name(reference)).item;
  if (found < 0) return !call->fault;
  *index = found;
  BundledFile *file = &bundle->files[found];
  i64 duplicate = file->duplicates[by];
  if (duplicate == 0) return check_single_path(call, file, from, resolved);
  return call_fail(call,
                   "%s could be %s or %s: give the bundle its \"name\", and each file once, with "
                   "paths from one folder",
                   quoted_path(reference).text, quoted_path(file->path).text,
                   quoted_path(bundle->files[duplicate].path).text);
}

static bool parse_file(Call *call, BundledFile *file) {
  if (file->problem) return call_fail(call, "%s", file->problem);
  if (file->root || !file->content.bytes.at) return true;
  if ((file->is_escaped && !unescape(call, "", &file->content.bytes)) ||
      !read_document_tree(call, file->content, &file->root))
    return false;
  file->kind = kind_of_document(call, file->root);
  return !call->fault;
}

/* Returns the path of another file of the same kind that this one points to, or an empty span. */
static Span further_reference(Call *call, const BundledFile *file) {
  if (file->kind == TILED_TILESET) return member_text(call, file->root, "source");
  if (file->kind == TILED_TEMPLATE)
    return member_text(call, find_member(call, file->root, "object"), "template");
  bool is_whole = member_list(call, file->root, "layerInstances") != NULL;
  return is_whole ? span_of("") : member_text(call, file->root, "externalRelPath");
}

/* No editor writes a tileset, template or level that points to another of its kind. Refusing those
** rules out every cycle of references. */
static bool check_no_further_reference(Call *call, const BundledFile *file) {
  Span further = further_reference(call, file);
  if (span_is_empty(further)) return !call->fault;
  return call_fail(call,
                   "it points to %s, but %s has to be whole, or references could go in a circle",
                   quoted_path(further).text, describe_document_kind(file->kind));
}

/* Parses the file `document->index`, checks that it is of the expected kind, and fills in the
** document. */
static bool open_file(Bundle *bundle, DocumentKind kind, Document *document) {
  Call *call = bundle->call;
  if (document->index == NOT_IN_BUNDLE) return true;
  BundledFile *file = &bundle->files[document->index];
  bool is_new = !file->root;
  if (parse_file(call, file) && file->root && file->kind != kind)
    call_describe(call, "it is %s, not %s", describe_document_kind(file->kind),
                  describe_document_kind(kind));
  if (is_new && file->root && !call->fault) check_no_further_reference(call, file);
  *document = (Document){file->path, document->index, file->root};
  return !call->fault || add_file_to_error(call, file->path);
}

bool open_reference(Bundle *bundle, Span from, Span reference, DocumentKind kind,
                    Document *document) {
  *document = (Document){.path = reference};
  return find_file(bundle, from, reference, &document->index) && open_file(bundle, kind, document);
}

static bool is_project_path(Span path) {
  return span_size(path) >= 5 && span_is((Span){path.end - 5, path.end}, ".ldtk");
}

/* LDtk keeps the levels of world.ldtk in the folder world. If no project matches the folder and the
** bundle has only one, that one is taken. */
bool open_enclosing_project(Bundle *bundle, Document *project) {
  Span folder = folder_of(bundle->main.path);
  folder.end -= !span_is_empty(folder);
  i64 projects = 0;
  *project = (Document){.index = NOT_IN_BUNDLE};
  for (i64 i = 0; i < bundle->count && call_work(bundle->call, 4); i++) {
    Span path = bundle->files[i].path;
    if (!is_project_path(path)) continue;
    project->index = i;
    if (span_equals((Span){path.at, path.end - 5}, folder))
      return open_file(bundle, LDTK_PROJECT, project);
    projects++;
  }
  if (projects > 1) project->index = NOT_IN_BUNDLE;
  return open_file(bundle, LDTK_PROJECT, project);
}

/* The bundle's own JSON object. */

enum { NAME_KEY = 1, DATA_KEY = 2, FILES_KEY = 4 };

static unsigned bundle_key(const Item *member) {
  if (span_is(member->key, "name")) return NAME_KEY;
  if (span_is(member->key, "data")) return member->kind != ITEM_ARRAY ? DATA_KEY : 0;
  return span_is(member->key, "files") ? FILES_KEY : 0;
}

static bool read_bundle_member(Bundle *bundle, Json *json, Item *member, BundledFile *data) {
  if (bundle_key(member) == FILES_KEY) return add_bundled_files(bundle, json, member);
  if (bundle_key(member) == DATA_KEY) return take_content(json, member, data);
  if (member->kind > ITEM_STRING)
    return call_fail(bundle->call, "the bundle's \"name\" is not a path");
  if (!item_is_word(member, "null")) bundle->main.path = member->text;
  return (!member->is_escaped || unescape(bundle->call, "", &bundle->main.path)) &&
         check_path(bundle->call, bundle->main.path);
}

/* Reads the source as a bundle. `*is_bundle` stays false if it is XML, or has a key that no bundle
** has, as an editor's own JSON does. */
static bool read_bundle(Bundle *bundle, Source source, BundledFile *data, bool *is_bundle) {
  Call *call = bundle->call;
  Json json;
  Item object = {.kind = ITEM_OBJECT};
  unsigned keys = 0;
  *is_bundle = false;
  if (!source.is_blob && span_peek(without_leading_space(call, source.bytes)) == '<') return true;
  if (!json_open(call, "", source, &json, &object)) return false;
  for (Item member; json_next_escaped(&json, &object, &member); keys |= bundle_key(&member)) {
    if (bundle_key(&member) == 0) return true;
    if (keys & bundle_key(&member))
      return call_fail(call, "%s is given twice", quoted(member.key).text);
    if (!read_bundle_member(bundle, &json, &member, data)) return false;
  }
  *is_bundle = keys > NAME_KEY;
  bundle->has_files = keys & FILES_KEY;
  return json_close(&json);
}

/* Finds the main file of a bundle without "data" among its "files". */
static bool find_main_file(Bundle *bundle, BundledFile **main_file) {
  Call *call = bundle->call;
  Span name = bundle->main.path;
  i64 index;
  if (span_is_empty(name))
    return call_fail(call, "the bundle has neither \"data\" nor the \"name\" of one of its files "
                           "(readfile() gives NULL for a wrong path)");
  if (!find_file(bundle, span_of(""), name, &index)) return false;
  if (index == NOT_IN_BUNDLE ||
      !(bundle->files[index].content.bytes.at || bundle->files[index].problem))
    return call_fail(call,
                     "the bundle has no \"data\", and its \"files\" lack %s (readfile() gives NULL "
                     "for a wrong path)",
                     quoted_path(name).text);
  *main_file = &bundle->files[index];
  return true;
}

bool open_bundle(Call *call, Source source, Bundle *bundle) {
  BundledFile data = {.problem = NULL};
  BundledFile *main_file = &data;
  bool is_bundle;
  *bundle = (Bundle){.call = call, .main.path = span_of("")};
  if (!read_bundle(bundle, source, &data, &is_bundle)) return false;
  if (!is_bundle) {
    *bundle = (Bundle){.call = call, .main.path = span_of("")};
    data = (BundledFile){.content = source};
  }
  data.path = bundle->main.path;
  if (!data.content.bytes.at && !data.problem && !find_main_file(bundle, &main_file)) return false;
  if (!parse_file(call, main_file)) return add_file_to_error(call, main_file->path);
  bundle->main = (Document){.path = main_file->path, .root = main_file->root};
  bundle->data_root = data.root;
  return true;
}

void close_bundle(Bundle *bundle) {
  arena_free(bundle->call, bundle->data_root);
  for (i64 i = 0; i < bundle->count; i++) arena_free(bundle->call, bundle->files[i].root);
}
