/* JSON, JSON5 or JSONB as a Tree. */
#include "codec/json_tree.h"
#include "codec/json.h"

/* It looks ahead, on copies of the cursor. */
static bool begins_with_word(Json json, Item array) {
  Item first;
  return json_next(&json, &array, &first) && first.kind == ITEM_WORD;
}

static bool add_json_node(Json *json, const Item *item, Tree *tree) {
  static const NodeKind kinds[] = {[ITEM_WORD] = NODE_WORD,
                                   [ITEM_STRING] = NODE_STRING,
                                   [ITEM_ARRAY] = NODE_ARRAY,
                                   [ITEM_OBJECT] = NODE_OBJECT};
  if (item->kind != ITEM_ARRAY || !begins_with_word(*json, *item))
    return tree_add(json->call, tree, kinds[item->kind], item->key, item->text);
  Source words;
  return json_skip(json, item, &words) &&
         tree_add(json->call, tree, words.is_blob ? NODE_JSONB_WORDS : NODE_WORDS, item->key,
                  words.bytes);
}

bool read_json_tree(Call *call, Source source, Tree *tree) {
  Json json;
  Item *items = arena_alloc(call, MAX_NESTING + 1, sizeof *items); /* the open ones, and the next */
  if (!items) return false;
  items[0] = (Item){.kind = ITEM_OBJECT};
  if (!json_open(call, "", source, &json, items) || !add_json_node(&json, items, tree))
    return false;
  while (tree->depth > 0) {
    Item *item = &items[tree->depth];
    if (!json_next(&json, item - 1, item))
      tree_close(tree);
    else if (!add_json_node(&json, item, tree))
      return false;
  }
  arena_free(call, items);
  return json_close(&json);
}
