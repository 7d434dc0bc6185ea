/*
** Tiled's custom properties. A value may be a class or a list, which hold further values:
**
**     XML   <property name="body" type="class"><properties><property name="solid" value="true"/>
**           <property name="loot" type="list"><item value="Key"/>
**     JSON  {"name": "body", "value": {"solid": true}}
**           {"name": "loot", "value": [{"value": "Key"}]}
**
** Their names are body.solid=true and loot=Key. JSON from before Tiled 1.2 has all properties as
** one object, like the members of a class.
*/
#include "read/editor/tiled.h"

/* The values in a class or a list. They are bare if each is the member of a JSON object. */
typedef struct {
  Items items;
  bool are_bare;
} Container;

typedef struct {
  Span key, value;
  bool is_number, is_container;
  Container inside;
} Property;

static Property bare_property(Span key, const TreeNode *value) {
  return (Property){.key = key,
                    .value = value->text,
                    .is_number = value->kind == NODE_WORD,
                    .is_container = !is_scalar(value),
                    .inside = {{.parent = value}, value->kind == NODE_OBJECT}};
}

/* XML has a value of several lines as text. */
static Property read_property(Call *call, const Container *container) {
  const TreeNode *node = container->items.item;
  if (container->are_bare || is_scalar(node)) return bare_property(node->key, node);
  Span type = member_text(call, node, "type");
  Span key = member_text(call, node, "name");
  const TreeNode *value = find_member(call, node, "value");
  Property property = value ? bare_property(key, value) : (Property){.key = key};
  property.is_number |= is_among(type, "int float");
  if (value) return property;
  property.is_container = is_among(type, "class list");
  property.inside.items = span_is(type, "list")
                              ? (Items){.parent = node, .element = "item"}
                              : (Items){.parent = find_member(call, node, "properties")};
  property.value = element_text(call, node);
  return property;
}

bool add_property_names(Call *call, EditorFile *file, const TreeNode *properties) {
  Container open[MAX_NESTING];
  Span keys[MAX_NESTING];
  open[0] = (Container){.items.parent = properties};
  for (int depth = 0, count = 0;;) {
    while (!next_item(call, &open[depth].items))
      if (depth-- == 0) return !call->fault;
    if (depth == 0 && ++count > MAX_EDITOR_ITEMS)
      return call_fail(call, "a thing is past the limit of %d properties", MAX_EDITOR_ITEMS);
    Property property = read_property(call, &open[depth]);
    keys[depth] = property.key;
    NameKind kind = depth == 0 ? NAME_PROPERTY : NAME_FURTHER;
    if (!property.is_container)
      add_property_name(call, file, kind, (PropertyPath){keys, depth + 1}, property.value,
                        property.is_number);
    else if (depth == 0)
      add_property_name(call, file, NAME_OVERRIDE, (PropertyPath){keys, 1}, span_of(""), false);
    if (property.is_container) open[++depth] = property.inside;
  }
}
