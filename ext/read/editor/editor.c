/* Recognises a Tiled or LDtk file and passes it to its reader. For any other XML or JSON, the error
** says what it seems to be and what to pass instead. */
#include "read/editor/editor.h"
#include "codec/json.h"
#include "read/advice.h"
#include "read/editor/geometry.h"

/* A character map could begin with "<!", so a comment or a DOCTYPE only counts if a <map> element
** follows. */
bool begins_as_xml(Call *call, Span text) {
  text = without_leading_space(call, text);
  return span_starts(text, "<?xml") || span_starts(text, "<map") ||
         (span_starts(text, "<!") && contains_text(call, text, "<map "));
}

bool begins_as_object(Call *call, Source source) {
  Json json;
  Item object = {.kind = ITEM_OBJECT};
  Item first;
  if (!source.is_blob) skip_blanks(call, &source.bytes);
  if (!source.is_blob && span_peek(source.bytes) != '{') return false;
  json_open(call, "", source, &json, &object); /* cannot fail: an object begins here */
  bool begins = json_next_escaped(&json, &object, &first);
  return call_forgive(call) && begins;
}

/* Returns true for JSON with "layers" that is not Tiled's, which always has a tile size and gives
** each layer a type. */
static bool has_foreign_layers(Call *call, const TreeNode *root) {
  const TreeNode *first = NULL;
  return !find_member(call, root, "tilewidth") &&
         next_child(call, find_member(call, root, "layers"), &first) &&
         !find_member(call, first, "type");
}

/* Fails with advice for a document that is neither a Tiled map nor an LDtk project or level. */
static bool refuse_document(Call *call, const TreeNode *root) {
  if (!span_is_empty(root->key))
    return call_fail(call, "the XML is a %s, not a Tiled map: pass the .tmx file",
                     quoted(root->key).text);
  Span type = member_text(call, root, "type");
  if (is_in_word_list(type, "tileset template"))
    return call_fail(call, "the JSON is a %s, not a Tiled map: pass the .tmj file",
                     quoted(type).text);
  bool seems_bundle = find_member(call, root, "files") ||
                      is_one_of(span_peek(member_text(call, root, "data")), "<{");
  for (const TreeNode *member = NULL; seems_bundle && next_child(call, root, &member);)
    if (!is_in_word_list(member->key, "name data files"))
      return call_fail(call, "a bundle has no key %s, only name, data and files",
                       quoted(member->key).text);
  return call_fail(call, "the JSON object is not a grid, a Tiled map or an LDtk project or level: "
                         "pass the array inside, such as level -> '$.grid'");
}

static bool read_document(Bundle *bundle, LevelPick pick, EditorFile *file) {
  Call *call = bundle->call;
  const TreeNode *root = bundle->main.root;
  DocumentKind kind = kind_of_document(call, root);
  if (kind == LDTK_PROJECT || kind == LDTK_LEVEL) return read_ldtk(bundle, pick, file);
  if (kind == TILED_WORLD) return read_tiled_world(bundle, pick, file);
  if (kind != TILED_MAP) return refuse_document(call, root);
  if (find_member(call, root, "uniqueIdentifer"))
    return call_fail(call, "this is LDtk's simplified export, which keeps its cells in other "
                           "files: pass the .ldtk project");
  if (has_foreign_layers(call, root))
    return call_fail(
        call, "the JSON has layers of another editor, such as Ogmo's. It is " NOT_OUR_EDITORS);
  return read_tiled(bundle, bundle->main, (Span){NULL, NULL}, file);
}

bool read_editor_file(Call *call, Source source, LevelPick pick, EditorFile *file) {
  Bundle bundle;
  if (!open_bundle(call, source, &bundle)) return false;
  if (!read_document(&bundle, pick, file)) return add_file_to_error(call, bundle.main.path);
  file->has_bundled_files = bundle.has_files;
  close_bundle(&bundle);
  return list_floors(call, file);
}
