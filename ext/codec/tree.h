/*
** A document tree (DOM) for both XML and JSON, so that one reader handles both forms of an editor's
** file and can look up members in any order. An XML element becomes an object whose members are its
** attributes, its text and its child elements.
**
** Every accessor accepts a NULL node, and returns a default once the call has a fault. So a reader
** can make several look-ups and check for a fault once, afterwards.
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
  /* An array that begins with a number or a Boolean stays unparsed, because a tile layer has
  ** millions. */
  NODE_UNPARSED_ARRAY,
  NODE_UNPARSED_JSONB_ARRAY
} NodeKind;

/* Nodes are stored in pre-order, each followed by its descendants. Array items and XML text have an
** empty key. */
typedef struct {
  Span key, text;
  int32_t size; /* the number of nodes in the subtree */
  NodeKind kind;
} TreeNode;

/* A tree under construction. Initialise it to zero. */
typedef struct {
  TreeNode *nodes;
  i64 count, capacity;
  int depth;
  int32_t open[MAX_NESTING]; /* the stack of unclosed arrays and objects */
} Tree;

/* Adds a child to the innermost open node. An array or object stays open until tree_close(). */
INTERNAL bool tree_add(Call *call, Tree *tree, NodeKind kind, Span key, Span text);
INTERNAL void tree_close(Tree *tree);

/* Advances `*child`, which starts as NULL, to the next child. Returns false after the last. */
INTERNAL bool next_child(Call *call, const TreeNode *parent, const TreeNode **child);
/* Returns the child with this key, or NULL. A duplicate key is an error. */
INTERNAL const TreeNode *find_member(Call *call, const TreeNode *parent, const char *key);

/* Like find_member(), but the member must be an array of objects. null counts as missing. */
INTERNAL const TreeNode *member_list(Call *call, const TreeNode *parent, const char *key);

/* The same for an object. member_collection() accepts an object or an array of objects. */
INTERNAL const TreeNode *member_object(Call *call, const TreeNode *parent, const char *key);
INTERNAL const TreeNode *member_collection(Call *call, const TreeNode *parent, const char *key);

/* Iterates over a list that is a repeated element in XML, such as <layer>, and an array in JSON,
** such as "layers". */
typedef struct {
  const TreeNode *parent, *item;
  const char *element; /* NULL in JSON */
} Items;
INTERNAL Items items_of(Call *call, const TreeNode *owner, const char *element, const char *array);
INTERNAL bool next_item(Call *call, Items *items);

/* Opens a parser on a node of kind NODE_UNPARSED_ARRAY or NODE_UNPARSED_JSONB_ARRAY. */
INTERNAL void open_unparsed_array(Call *call, const TreeNode *node, Json *json, Item *array);

static inline bool is_scalar(const TreeNode *node) {
  return node &&
         (node->kind == NODE_STRING || (node->kind == NODE_WORD && !span_is(node->text, "null")));
}

/* Iterates over the strings, numbers and booleans of an array. Other nodes yield nothing. */
typedef struct {
  const TreeNode *array, *child;
  Json json; /* used for an unparsed array */
  Item words;
} Scalars;
INTERNAL Scalars scalars_of(Call *call, const TreeNode *node);
INTERNAL bool next_scalar(Call *call, Scalars *scalars, Item *item);

/* Returns the text of a scalar member, or empty text if there is none. */
INTERNAL Span member_text(Call *call, const TreeNode *parent, const char *key);
/* Returns the text directly inside an XML element, without that of its children. */
INTERNAL Span element_text(Call *call, const TreeNode *element);

/* These read a member that is a number within +/-MAX_TREE_NUMBER. member_whole() requires a whole
** number of at least `low`, and member_millionths() returns any number times a million. A missing
** member gives `fallback`, or an error if that is REQUIRED. */
#define MAX_TREE_NUMBER 1000000000LL
#define MILLION 1000000LL
#define REQUIRED INT64_MIN
INTERNAL i64 member_whole(Call *call, const TreeNode *parent, const char *key, i64 low,
                          i64 fallback);
INTERNAL i64 member_millionths(Call *call, const TreeNode *parent, const char *key, i64 fallback);
/* Reads such a number from a part of the member `key`. */
INTERNAL i64 text_in_millionths(Call *call, const char *key, Span text);
/* Reads a member that is an array of two numbers, each times a million. */
INTERNAL bool member_pair(Call *call, const TreeNode *parent, const char *key, i64 pair[2]);

/* Parses a JSON, JSON5 or JSONB object, which becomes node 0. */
INTERNAL bool read_json_tree(Call *call, Source source, Tree *tree);

#endif
