/* Reads the flat objects that rules and legends are, from JSON, JSON5 or JSONB. */
#ifndef DUNGEON_OBJECT_H
#define DUNGEON_OBJECT_H

#include "text/source.h"

/* A word is a number, true, false, null or something misspelt. */
typedef enum { ITEM_WORD, ITEM_STRING, ITEM_PAIR, ITEM_OTHER } ItemKind;

typedef struct {
  ItemKind kind;
  Span text; /* strings are without quotes and escapes */
} Item;

typedef struct {
  Span key;
  Item value;
  Item pair[2]; /* if the value is an array of two */
} Member;

/* Takes one member, or fails the call. Reading stops at the first failure, so a sink need only
** accept words, strings and pairs: nothing nested is ever read. */
typedef bool (*MemberSink)(Call *call, const Member *member, void *target);

/* `subject` starts each message: "rules: ". */
INTERNAL bool read_object(Call *call, const char *subject, Source source, MemberSink sink,
                          void *target);

static inline bool item_is_word(Item item, const char *word) {
  return item.kind == ITEM_WORD && span_is(item.text, word);
}

/* Reads a number spelled as a cell is, or says what the item is instead. */
INTERNAL const char *item_number(Call *call, Item item, i64 *number);

#endif
