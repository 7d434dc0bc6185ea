/*
** Turns Tiled's custom properties into names. A value may be a class or a list, which holds further
** values:
**
**     XML   <property name="body" type="class"><properties><property name="solid" value="true"/>
**           <property name="loot" type="list"><item value="Key"/>
**     JSON  {"name": "body", "value": {"solid": true}}
**           {"name": "loot", "value": [{"value": "Key"}]}
**
** These give the names body.solid=true and loot=Key. JSON from before Tiled 1.2 has all the
** properties in one object, like the members of a class.
*/
#include "read/editor/tiled.h"

/* The values in a class or a list. A "bare" value is a plain member of a JSON object, as in
** {"solid": true}; the others are nodes with a name, a type and a value. */
typedef struct {
  Items items;
  bool are_bare;
} PropertyContainer;

typedef struct {
  Span key, value;
  ValueKind kind;
  bool is_container;
  PropertyContainer inside;
} TiledProperty;

static TiledProperty bare_property(Span key, const TreeNode *value) {
  return (TiledProperty){.key = key,
                         .value = value->text,
                         .kind = value->kind == NODE_WORD ? VALUE_MAY_BE_NUMBER : VALUE_TEXT,
                         .is_container = !is_scalar(value),
                         .inside = {{.parent = value}, value->kind == NODE_OBJECT}};
}

/* Reads the container's current item. XML stores a value of several lines as the element's text. */
static TiledProperty read_property(Call *call, const PropertyContainer *container) {
  const TreeNode *node = container->items.item;
  if (container->are_bare || is_scalar(node)) return bare_property(node->key, node);
  Span type = member_text(call, node, "type");
  Span key = member_text(call, node, "name");
  const TreeNode *value = find_member(call, node, "value");
  TiledProperty property = value ? bare_property(key, value) : (TiledProperty){.key = key};
  if (is_in_word_list(type, "int float")) property.kind = VALUE_MAY_BE_NUMBER;
  if (span_is(type, "object")) property.kind = VALUE_OBJECT_ID;
  if (value) return property;
  property.is_container = is_in_word_list(type, "class list");
  property.inside.items = span_is(type, "list")
                              ? (Items){.parent = node, .element = "item"}
                              : (Items){.parent = find_member(call, node, "properties")};
  property.value = element_text(call, node);
  return property;
}

/* Walks the values depth first. A class or list has no name of its own, so it leaves a
** NAME_OVERRIDE, which hides an inherited property with the same key. */
bool add_tiled_property_names(Call *call, EditorFile *file, const TreeNode *properties) {
  PropertyContainer open[MAX_NESTING];
  Span keys[MAX_NESTING];
  open[0] = (PropertyContainer){.items.parent = properties};
  for (int depth = 0, count = 0;;) {
    while (!next_item(call, &open[depth].items))
      if (depth-- == 0) return !call->fault;
    if (depth == 0 && ++count > MAX_EDITOR_ITEMS)
      return call_fail(call, "a thing is past the limit of %d properties", MAX_EDITOR_ITEMS);
    TiledProperty property = read_property(call, &open[depth]);
    keys[depth] = property.key;
    NameKind kind = depth == 0 ? NAME_PROPERTY : NAME_FURTHER;
    if (!property.is_container)
      add_property_name(call, file, kind, (PropertyPath){keys, depth + 1}, property.value,
                        property.kind);
    else if (depth == 0)
      add_property_name(call, file, NAME_OVERRIDE, (PropertyPath){keys, 1}, span_of(""),
                        VALUE_TEXT);
    if (property.is_container) open[++depth] = property.inside;
  }
}
