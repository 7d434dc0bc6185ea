/*
** A bundle brings an editor's file together with those that it refers to, since the extension
** never opens one:
**
**     {"name": "maps/cave.tmx", "data": "<map ...", "files": {"art/rocks.tsx": "<tileset ..."}}
**
** Many maps may share one set of files, so a file is only unescaped and parsed when something
** refers to it, and then once.
*/
#include "read/editor/bundle.h"
#include "codec/escapes.h"
#include "codec/json_tree.h"
#include "codec/xml.h"

#define MAX_BUNDLED_FILES 1000000
#define MAX_PATH_BYTES 4096

typedef struct BundledFile {
  Span path;
  Source content; /* it has no bytes (NULL) for null */
  bool is_escaped;
  const char *problem; /* of a value that is no file, or NULL */
  Span keys[FILE_KEYS];
  i64 twins[FILE_KEYS];  /* a later file that has that key too, or 0 */
  Span referrer, wanted; /* the first file that referred to it, and the path that this meant */
  TreeNode *root;
  DocumentKind kind;
} BundledFile;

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

/* XML says it by its root element. JSON has a "type" only since Tiled 1.0. */
DocumentKind kind_of_document(Call *call, const TreeNode *root) {
  static const struct {
    const char *key;
    DocumentKind kind;
  } signs[] = {
      {"layers", TILED_MAP},    {"layerInstances", LDTK_LEVEL},    {"levels", LDTK_PROJECT},
      {"worlds", LDTK_PROJECT}, {"object", TILED_TEMPLATE},        {"tilewidth", TILED_TILESET},
      {"tiles", TILED_TILESET}, {"tileproperties", TILED_TILESET}, {"source", TILED_TILESET}};
  bool is_xml = !span_is_empty(root->key);
  for (int i = 0; !is_xml && i < COUNT_OF(signs); i++)
    if (find_member(call, root, signs[i].key)) return signs[i].kind;
  if (span_is(is_xml ? root->key : member_text(call, root, "type"), "tileset"))
    return TILED_TILESET;
  if (span_is(root->key, "template") && find_member(call, root, "object")) return TILED_TEMPLATE;
  return span_is(root->key, "map") ? TILED_MAP : OTHER_DOCUMENT;
}

const char *describe_document_kind(DocumentKind kind) {
  static const char *const words[] = {
      [TILED_MAP] = "a Tiled map",     [TILED_TILESET] = "a tileset",
      [TILED_TEMPLATE] = "a template", [LDTK_PROJECT] = "an LDtk project",
      [LDTK_LEVEL] = "an LDtk level",  [OTHER_DOCUMENT] = "some other XML or JSON"};
  return words[kind];
}

/* Paths. */

static bool is_slash(int c) { return c == '/' || c == '\\'; }

/* What follows the last slash. */
static Span last_part(Span path) {
  const u8 *at = path.end;
  while (at > path.at && !is_slash(at[-1])) at--;
  return (Span){at, path.end};
}

static Span folder_of(Span path) { return (Span){path.at, last_part(path).at}; }

static bool is_absolute(Span path) {
  return is_slash(span_peek(path)) ||
         (span_size(path) > 2 && path.at[1] == ':' && is_slash(path.at[2]));
}

/* Appends the parts of a path to the `size` bytes in `room`, each after a slash. */
static i64 append_parts(u8 *room, i64 size, Span path) {
  while (!span_is_empty(path)) {
    Span part = {path.at, path.at};
    while (part.end < path.end && !is_slash(*part.end)) part.end++;
    path.at = part.end + (part.end < path.end);
    Span last = last_part((Span){room, room + size});
    if (span_is(part, "..") && !span_is_empty(last) && !span_is(last, "..")) {
      size -= span_size(last) + 1;
    } else if (!span_is_empty(part) && !span_is(part, ".")) {
      room[size++] = '/';
      memcpy(room + size, part.at, (size_t)span_size(part));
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

/* One spelling for all paths of a file. It takes two bytes more than the folder and the path. */
static Span resolve_path(u8 *room, Span folder, Span path) {
  if (is_absolute(path)) folder.end = folder.at;
  i64 size = append_parts(room, append_parts(room, 0, folder), path);
  bool has_root = is_slash(span_peek(span_is_empty(folder) ? path : folder));
  return (Span){room + (size > 0 && !has_root), room + size};
}

/* The files. */

static Lookup look_up_file(const Bundle *bundle, FileKey by, Span key) {
  const HashTable *index = &bundle->indexes[by];
  Lookup lookup = hash_look_up(index, hash_bytes(bundle->call, index->seed, key));
  while (hash_next(&lookup) && !span_equals(bundle->files[lookup.item].keys[by], key)) {}
  return lookup;
}

static bool index_last_file(Bundle *bundle, FileKey by, Span key) {
  i64 last = bundle->count - 1;
  if (!hash_reserve(bundle->call, &bundle->indexes[by], 1)) return false;
  bundle->files[last].keys[by] = key;
  Lookup lookup = look_up_file(bundle, by, key);
  if (lookup.item < 0)
    hash_put(&bundle->indexes[by], &lookup, last);
  else
    bundle->files[lookup.item].twins[by] = last;
  return true;
}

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
  u8 *room = arena_alloc(call, span_size(file.path) + 2, 1);
  bundle->files =
      arena_grow(call, bundle->files, &bundle->capacity, bundle->count + 1, sizeof file);
  if (!room || !bundle->files) return false;
  bundle->files[bundle->count++] = file;
  return index_last_file(bundle, BY_PATH, resolve_path(room, span_of(""), file.path)) &&
         index_last_file(bundle, BY_NAME, last_part(file.path));
}

static bool add_bundled_files(Bundle *bundle, Json *json, Item *files) {
  if (item_is_word(files, "null")) return true;
  if (files->kind != ITEM_OBJECT)
    return call_fail(bundle->call, "the bundle's \"files\" is not an object from paths to files%s",
                     quoted_json_advice(files));
  for (Item item; json_next_escaped(json, files, &item);)
    if (!add_bundled_file(bundle, json, &item)) return false;
  bundle->room = arena_alloc(bundle->call, 2 * MAX_PATH_BYTES + 2, 1);
  return !bundle->call->fault;
}

/* Two paths in one file mean two files, so a lone file of their name cannot serve for both. */
static bool check_one_meaning(Call *call, BundledFile *file, Span from, Span wanted) {
  if (!file->wanted.at) {
    u8 *copy = arena_alloc(call, span_size(wanted), 1);
    if (!copy) return false;
    memcpy(copy, wanted.at, (size_t)span_size(wanted));
    file->referrer = from;
    file->wanted = (Span){copy, copy + span_size(wanted)};
  }
  return !span_equals(file->referrer, from) || span_equals(file->wanted, wanted) ||
         call_fail(
             call,
             "%s and %s are two files, but the bundle has only one of that name: add the other",
             quoted_path(file->wanted).text, quoted_path(wanted).text);
}

/* By its path as the editors resolve it, or else by its name alone. */
static bool find_file(Bundle *bundle, Span from, Span reference, i64 *number) {
  Call *call = bundle->call;
  *number = NOT_IN_BUNDLE;
  if (!check_path(call, reference) || bundle->count == 0) return !call->fault;
  FileKey by = BY_PATH;
  Span wanted = resolve_path(bundle->room, folder_of(from), reference);
  i64 found = look_up_file(bundle, by, wanted).item;
  if (found < 0) found = look_up_file(bundle, by = BY_NAME, last_part(reference)).item;
  if (found < 0) return !call->fault;
  *number = found;
  BundledFile *file = &bundle->files[found];
  i64 twin = file->twins[by];
  if (twin == 0) return check_one_meaning(call, file, from, wanted);
  return call_fail(call,
                   "%s could be %s or %s: give the bundle its \"name\", and each file once, with "
                   "paths from one folder",
                   quoted_path(reference).text, quoted_path(file->path).text,
                   quoted_path(bundle->files[twin].path).text);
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

static Span onward_reference(Call *call, const BundledFile *file) {
  if (file->kind == TILED_TILESET) return member_text(call, file->root, "source");
  if (file->kind == TILED_TEMPLATE)
    return member_text(call, find_member(call, file->root, "object"), "template");
  bool is_whole = member_list(call, file->root, "layerInstances") != NULL;
  return is_whole ? span_of("") : member_text(call, file->root, "externalRelPath");
}

/* No editor writes a tileset, template or level that points to another of its kind. Refusing those
** rules out every circle of references. */
static bool check_end_of_reference(Call *call, const BundledFile *file) {
  Span onward = onward_reference(call, file);
  if (span_is_empty(onward)) return !call->fault;
  return call_fail(call,
                   "it points to %s, but %s has to be whole, or references could go in a circle",
                   quoted_path(onward).text, describe_document_kind(file->kind));
}

static bool open_file(Bundle *bundle, DocumentKind kind, Document *document) {
  Call *call = bundle->call;
  if (document->number == NOT_IN_BUNDLE) return true;
  BundledFile *file = &bundle->files[document->number];
  bool is_new = !file->root;
  if (parse_file(call, file) && file->root && file->kind != kind)
    call_describe(call, "it is %s, not %s", describe_document_kind(file->kind),
                  describe_document_kind(kind));
  if (is_new && file->root && !call->fault) check_end_of_reference(call, file);
  *document = (Document){file->path, document->number, file->root};
  return !call->fault || add_file_to_error(call, file->path);
}

bool open_reference(Bundle *bundle, Span from, Span reference, DocumentKind kind,
                    Document *document) {
  *document = (Document){.path = reference};
  return find_file(bundle, from, reference, &document->number) && open_file(bundle, kind, document);
}

static bool is_project_path(Span path) {
  return span_size(path) >= 5 && span_is((Span){path.end - 5, path.end}, ".ldtk");
}

/* LDtk keeps the levels of world.ldtk in the folder world. Failing that, a lone project serves. */
bool open_own_project(Bundle *bundle, Document *project) {
  Span folder = folder_of(bundle->main.path);
  folder.end -= !span_is_empty(folder);
  i64 projects = 0;
  *project = (Document){.number = NOT_IN_BUNDLE};
  for (i64 i = 0; i < bundle->count && call_work(bundle->call, 4); i++) {
    Span path = bundle->files[i].path;
    if (!is_project_path(path)) continue;
    project->number = i;
    if (span_equals((Span){path.at, path.end - 5}, folder))
      return open_file(bundle, LDTK_PROJECT, project);
    projects++;
  }
  if (projects > 1) project->number = NOT_IN_BUNDLE;
  return open_file(bundle, LDTK_PROJECT, project);
}

/* The bundle itself. */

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

/* An editor's JSON is told from a bundle by the first key that no bundle has. */
static bool read_bundle(Bundle *bundle, Source source, BundledFile *data, bool *is_bundle) {
  Call *call = bundle->call;
  Json json;
  Item object = {.kind = ITEM_OBJECT};
  unsigned keys = 0;
  *is_bundle = false;
  if (!source.is_blob && span_peek(after_indent(call, source.bytes)) == '<') return true;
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

static bool find_own_file(Bundle *bundle, BundledFile **own) {
  Call *call = bundle->call;
  Span name = bundle->main.path;
  i64 number;
  if (span_is_empty(name))
    return call_fail(call, "the bundle has neither \"data\" nor the \"name\" of one of its files "
                           "(readfile() gives NULL for a wrong path)");
  if (!find_file(bundle, span_of(""), name, &number)) return false;
  if (number == NOT_IN_BUNDLE ||
      !(bundle->files[number].content.bytes.at || bundle->files[number].problem))
    return call_fail(call,
                     "the bundle has no \"data\", and its \"files\" lack %s (readfile() gives NULL "
                     "for a wrong path)",
                     quoted_path(name).text);
  *own = &bundle->files[number];
  return true;
}

bool open_bundle(Call *call, Source source, Bundle *bundle) {
  BundledFile data = {.problem = NULL};
  BundledFile *own = &data;
  bool is_bundle;
  *bundle = (Bundle){.call = call, .main.path = span_of("")};
  if (!read_bundle(bundle, source, &data, &is_bundle)) return false;
  if (!is_bundle) {
    *bundle = (Bundle){.call = call, .main.path = span_of("")};
    data = (BundledFile){.content = source};
  }
  data.path = bundle->main.path;
  if (!data.content.bytes.at && !data.problem && !find_own_file(bundle, &own)) return false;
  if (!parse_file(call, own)) return add_file_to_error(call, own->path);
  bundle->main = (Document){.path = own->path, .root = own->root};
  bundle->data_root = data.root;
  return true;
}

void close_bundle(Bundle *bundle) {
  arena_free(bundle->call, bundle->data_root);
  for (i64 i = 0; i < bundle->count; i++) arena_free(bundle->call, bundle->files[i].root);
}
