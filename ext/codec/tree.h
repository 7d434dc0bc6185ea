/*
** An XML or JSON document as one tree, so that one reader serves both and finds what it wants in
** any order. An element is an object, whose members are its attributes, text and elements.
**
** Every question may be asked of NULL, and gives a default once the call has a fault. So a reader
** asks several, and then looks for the fault.
*/
#ifndef DUNGEON_CODEC_TREE_H
#define DUNGEON_CODEC_TREE_H

#include "codec/json.h"

#define MAX_NESTING 200

typedef enum {
  NODE_WORD, /* a number, true, false or null */
  NODE_STRING,
  NODE_ARRAY,
  NODE_OBJECT,
  /* An array that begins with a word is kept as it is written, since a layer has millions. */
  NODE_WORDS,
  NODE_JSONB_WORDS
} NodeKind;

/* A node is followed by its descendants. An item of an array, and XML's text, have no key. */
typedef struct {
  Span key, text;
  int32_t size; /* in nodes, with its descendants */
  NodeKind kind;
} TreeNode;

/* For the parsers. It starts zeroed. */
typedef struct {
  TreeNode *nodes;
  i64 count, capacity;
  int depth;
  int32_t open[MAX_NESTING]; /* the arrays and objects that have not ended */
} Tree;

/* Adds a node to the innermost open one. An array or object is then open, until it is closed. */
INTERNAL bool tree_add(Call *call, Tree *tree, NodeKind kind, Span key, Span text);
INTERNAL void tree_close(Tree *tree);

/* Steps `*child`, which starts as NULL, to the next child. */
INTERNAL bool next_child(Call *call, const TreeNode *parent, const TreeNode **child);
/* The child with a key, or NULL. Two are a fault. */
INTERNAL const TreeNode *find_member(Call *call, const TreeNode *parent, const char *key);

/* The same for a member that is an array of objects. JSON's null is as none. */
INTERNAL const TreeNode *member_list(Call *call, const TreeNode *parent, const char *key);

/* For one that is an object or an element; and for one that may be that or such an array. */
INTERNAL const TreeNode *member_object(Call *call, const TreeNode *parent, const char *key);
INTERNAL const TreeNode *member_collection(Call *call, const TreeNode *parent, const char *key);

/* XML repeats an element where JSON has an array, whose name is the plural. */
typedef struct {
  const TreeNode *parent, *item;
  const char *element; /* NULL in JSON */
} Items;
INTERNAL Items items_of(Call *call, const TreeNode *owner, const char *element, const char *array);
INTERNAL bool next_item(Call *call, Items *items);

/* Begins on a node of NODE_WORDS or NODE_JSONB_WORDS. */
INTERNAL void open_words(Call *call, const TreeNode *node, Json *json, Item *array);

static inline bool is_scalar(const TreeNode *node) {
  return node &&
         (node->kind == NODE_STRING || (node->kind == NODE_WORD && !span_is(node->text, "null")));
}

/* Steps through the strings, numbers and flags of a node that is an array, and of no other. */
typedef struct {
  const TreeNode *array, *child;
  Json json; /* for an array that is kept as it is written */
  Item words;
} Scalars;
INTERNAL Scalars scalars_of(Call *call, const TreeNode *node);
INTERNAL bool next_scalar(Call *call, Scalars *scalars, Item *item);

/* The text of a scalar member; empty if there is none. */
INTERNAL Span member_text(Call *call, const TreeNode *parent, const char *key);
/* All the text that stands directly inside an element. */
INTERNAL Span element_text(Call *call, const TreeNode *element);

/* A number of at most MAX_MEASURE either way: a whole one from `low` up, or any in millionths.
** If it is missing, that is `fallback`, or with REQUIRED a fault. */
#define MAX_MEASURE 1000000000LL
#define MILLION 1000000LL
#define REQUIRED INT64_MIN
INTERNAL i64 member_whole(Call *call, const TreeNode *parent, const char *key, i64 low,
                          i64 fallback);
INTERNAL i64 member_millionths(Call *call, const TreeNode *parent, const char *key, i64 fallback);
/* A member that is an array of two numbers, in millionths. */
INTERNAL bool member_pair(Call *call, const TreeNode *parent, const char *key, i64 pair[2]);

/* The source is an object, which becomes the first node. */
INTERNAL bool read_json_tree(Call *call, Source source, Tree *tree);

#endif
