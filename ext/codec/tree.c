/*
** The document tree for XML and JSON: building it, looking up members, and filling it from JSON.
** xml.c fills it from XML. The nodes lie in one array, in pre-order:
**
**     {"a": {"b": 1}, "c": "x"}     key     ""  a  b  c
**                                   size    4   2  1  1
**
** A node's next sibling is thus `size` nodes further on, and traversal needs no recursion.
*/
#include "codec/tree.h"
#include "codec/number.h"
#include "codec/utf.h"

bool tree_add(Call *call, Tree *tree, NodeKind kind, Span key, Span text) {
  bool opens = kind == NODE_ARRAY || kind == NODE_OBJECT;
  if (opens && tree->depth == MAX_NESTING)
    return call_fail(call, "the file is nested past the limit of %d deep", MAX_NESTING);
  tree->nodes = arena_grow(call, tree->nodes, &tree->capacity, tree->count + 1, sizeof(TreeNode));
  if (!tree->nodes) return false;
  if (opens) tree->open[tree->depth++] = (int32_t)tree->count;
  tree->nodes[tree->count++] = (TreeNode){key, text, 1, kind};
  return call_work(call, 4);
}

void tree_close(Tree *tree) {
  ASSERT(tree->depth > 0);
  int32_t first = tree->open[--tree->depth];
  tree->nodes[first].size = (int32_t)tree->count - first;
}

bool next_child(Call *call, const TreeNode *parent, const TreeNode **child) {
  if (!parent || call->fault) return false;
  *child = *child ? *child + (*child)->size : parent + 1;
  return *child < parent + parent->size && call_work(call, 1);
}

const TreeNode *find_member(Call *call, const TreeNode *parent, const char *key) {
  const TreeNode *found = NULL;
  for (const TreeNode *child = NULL; next_child(call, parent, &child);) {
    if (!span_is(child->key, key)) continue;
    if (found) call_describe(call, "\"%s\" is given twice", key);
    found = child;
  }
  return call->fault ? NULL : found;
}

static bool is_absent(const TreeNode *node) {
  return !node || (node->kind == NODE_WORD && !is_scalar(node));
}

const TreeNode *member_list(Call *call, const TreeNode *parent, const char *key) {
  const TreeNode *list = find_member(call, parent, key);
  if (is_absent(list)) return NULL;
  bool is_list = list->kind == NODE_ARRAY;
  for (const TreeNode *item = NULL; is_list && next_child(call, list, &item);)
    is_list = item->kind == NODE_OBJECT;
  if (!is_list) call_describe(call, "\"%s\" is not an array of objects", key);
  return call->fault ? NULL : list;
}

const TreeNode *member_object(Call *call, const TreeNode *parent, const char *key) {
  const TreeNode *node = find_member(call, parent, key);
  if (is_absent(node)) return NULL;
  if (node->kind != NODE_OBJECT) call_describe(call, "\"%s\" is not an object", key);
  return call->fault ? NULL : node;
}

const TreeNode *member_collection(Call *call, const TreeNode *parent, const char *key) {
  const TreeNode *node = find_member(call, parent, key);
  return node && node->kind == NODE_OBJECT ? node : member_list(call, parent, key);
}

Items items_of(Call *call, const TreeNode *owner, const char *element, const char *array) {
  const TreeNode *list = member_list(call, owner, array);
  return list ? (Items){list, NULL, NULL} : (Items){owner, NULL, element};
}

bool next_item(Call *call, Items *items) {
  while (next_child(call, items->parent, &items->item))
    if (!items->element || span_is(items->item->key, items->element)) return true;
  return false;
}

Span member_text(Call *call, const TreeNode *parent, const char *key) {
  const TreeNode *node = find_member(call, parent, key);
  return is_scalar(node) ? node->text : span_of("");
}

/* A comment or a CDATA section splits the text into several nodes, which are joined here. */
Span element_text(Call *call, const TreeNode *element) {
  Span text = span_of("");
  i64 size = 0;
  for (const TreeNode *child = NULL; next_child(call, element, &child);) {
    if (!span_is_empty(child->key)) continue;
    text = child->text;
    size += span_size(text);
  }
  u8 *out = size > span_size(text) ? arena_alloc(call, size, 1) : NULL;
  if (!out) return text;
  text.at = out;
  for (const TreeNode *child = NULL; next_child(call, element, &child);)
    for (Span piece = child->text; span_is_empty(child->key) && !span_is_empty(piece);
         take_byte(call, &piece))
      *out++ = *piece.at;
  return (Span){text.at, out};
}

static i64 read_bounded_number(Call *call, const char *key, Span text, bool is_whole) {
  i64 number;
  Span digits = trimmed(call, text);
  NumberKind kind = is_whole ? read_number(call, digits, ALLOW_LEADING_ZEROS, &number)
                             : read_scaled(call, digits, ALLOW_LEADING_ZEROS, MILLION, &number);
  if (kind == NUMBER_WHOLE && magnitude(number) <= MAX_TREE_NUMBER * (is_whole ? 1 : MILLION))
    return number;
  call_describe(call, "\"%s\": %s is not a %snumber within +/-%lld", key, quoted(text).text,
                is_whole ? "whole " : "", MAX_TREE_NUMBER);
  return 0;
}

static i64 member_bounded_number(Call *call, const TreeNode *parent, const char *key, bool is_whole,
                                 i64 fallback) {
  const TreeNode *node = find_member(call, parent, key);
  if (node) return read_bounded_number(call, key, node->text, is_whole);
  if (fallback != REQUIRED) return fallback;
  call_describe(call, "\"%s\" is missing", key);
  return 0;
}

i64 member_whole(Call *call, const TreeNode *parent, const char *key, i64 low, i64 fallback) {
  i64 number = member_bounded_number(call, parent, key, true, fallback);
  if (number >= low || number == fallback) return number;
  call_describe(call, "\"%s\": %lld is below %lld", key, number, low);
  return low;
}

i64 text_in_millionths(Call *call, const char *key, Span text) {
  return read_bounded_number(call, key, text, false);
}

i64 member_millionths(Call *call, const TreeNode *parent, const char *key, i64 fallback) {
  return member_bounded_number(call, parent, key, false, fallback);
}

/* The node holds the whole array, with its brackets or JSONB header, so opening it succeeds. */
void open_unparsed_array(Call *call, const TreeNode *node, Json *json, Item *array) {
  *array = (Item){.kind = ITEM_ARRAY};
  json_open(call, "", (Source){node->text, node->kind == NODE_UNPARSED_JSONB_ARRAY}, json, array);
}

Scalars scalars_of(Call *call, const TreeNode *node) {
  Scalars scalars = {.array = node && node->kind != NODE_OBJECT ? node : NULL};
  if (node && node->kind >= NODE_UNPARSED_ARRAY)
    open_unparsed_array(call, node, &scalars.json, &scalars.words);
  return scalars;
}

bool next_scalar(Call *call, Scalars *scalars, Item *item) {
  while (!scalars->json.call && next_child(call, scalars->array, &scalars->child)) {
    const TreeNode *child = scalars->child;
    *item = (Item){.kind = child->kind == NODE_WORD ? ITEM_WORD : ITEM_STRING, .text = child->text};
    if (is_scalar(child)) return true;
  }
  for (Source skipped; scalars->json.call && json_next(&scalars->json, &scalars->words, item);) {
    if (item->kind > ITEM_STRING)
      json_skip(&scalars->json, item, &skipped);
    else if (!item_is_word(item, "null"))
      return true;
  }
  return false;
}

bool member_pair(Call *call, const TreeNode *parent, const char *key, i64 pair[2]) {
  const TreeNode *node = find_member(call, parent, key);
  Json json;
  Item array = {.count = 0};
  if (node && node->kind >= NODE_UNPARSED_ARRAY) {
    open_unparsed_array(call, node, &json, &array);
    for (Item item; json_next(&json, &array, &item) && array.count <= 2;)
      pair[array.count - 1] = read_bounded_number(call, key, item.text, false);
  }
  if (array.count == 2 || call->fault) return !call->fault;
  return call_fail(call, "\"%s\" is not an array of two numbers", key);
}

/* The parser is passed by value, so this looks ahead without consuming anything. A null may stand
** for an object, as in LDtk's lists of references. */
static bool begins_with_word(Json json, Item array) {
  Item first;
  return json_next(&json, &array, &first) && first.kind == ITEM_WORD &&
         !item_is_word(&first, "null");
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
         tree_add(json->call, tree, words.is_blob ? NODE_UNPARSED_JSONB_ARRAY : NODE_UNPARSED_ARRAY,
                  item->key, words.bytes);
}

bool read_json_tree(Call *call, Source source, Tree *tree) {
  Json json;
  Item *items = arena_alloc(call, MAX_NESTING + 1, sizeof *items); /* the open items, and a child */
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
