/* Tells which editor saved a file. */
#include "editor/editor.h"
#include "base/utf8.h"
#include "editor/ldtk.h"
#include "editor/tiled.h"
#include "format/advice.h"
#include "text/cursor.h"
#include "text/json_tree.h"
#include "text/xml.h"

/* A map of characters may well begin with "<!", so then the root element has to follow. */
bool begins_as_xml(Call *call, Span text) {
  text = after_indent(call, text);
  return span_starts(text, "<?xml") || span_starts(text, "<map") ||
         (span_starts(text, "<!") && holds_text(call, text, "<map "));
}

bool begins_as_object(Call *call, Source source) {
  Json json;
  Item object = {.kind = ITEM_OBJECT};
  Item first;
  if (!source.is_blob) skip_blanks(call, &source.bytes);
  if (!source.is_blob && span_peek(source.bytes) != '{') return false;
  json_open(call, "", source, &json, &object); /* it has a brace, or the header of an object */
  bool begins = json_next(&json, &object, &first);
  return call_forgive(call) && begins;
}

/* Tiled gives the size of a map's tiles, and the type of each layer. */
static bool has_foreign_layers(Call *call, const TreeNode *root) {
  const TreeNode *first = NULL;
  return !find_member(call, root, "tilewidth") &&
         next_child(call, find_member(call, root, "layers"), &first) &&
         !find_member(call, first, "type");
}

static bool read_document(Call *call, const TreeNode *root, LevelPick pick, EditorFile *file) {
  bool is_xml = !span_is_empty(root->key);
  if (is_xml && !span_is(root->key, "map"))
    return call_fail(call, "the XML is a %s, not a Tiled map: pass the .tmx file",
                     quoted(root->key).text);
  if (find_member(call, root, "uniqueIdentifer") && find_member(call, root, "layers"))
    return call_fail(call, "this is LDtk's simplified export, which keeps its cells in other "
                           "files: pass the .ldtk project");
  if (!is_xml && has_foreign_layers(call, root))
    return call_fail(
        call, "the JSON has layers of another editor, such as Ogmo's. It is " NOT_OUR_EDITORS);
  if (is_xml || find_member(call, root, "layers")) return read_tiled(call, root, file);
  if (find_member(call, root, "levels") || find_member(call, root, "worlds") ||
      find_member(call, root, "layerInstances"))
    return read_ldtk(call, root, pick, file);
  return call_fail(call, "the JSON object is not a grid, a Tiled map or an LDtk project or level: "
                         "pass the array inside, such as level -> '$.grid'");
}

bool read_editor_file(Call *call, Source source, LevelPick pick, EditorFile *file) {
  Tree tree = {.nodes = NULL};
  bool is_xml = !source.is_blob && begins_as_xml(call, source.bytes);
  if (!(is_xml ? read_xml_tree(call, source.bytes, &tree) : read_json_tree(call, source, &tree)) ||
      !read_document(call, tree.nodes, pick, file))
    return false;
  call_free(call, tree.nodes);
  return true;
}
