/*
** The one cursor over JSON, JSON5 and JSONB. Its user descends by calling, so input of any depth
** takes no stack. An array or object that it gives has to be read to its end, or skipped.
**
**     if (!json_open(call, "rules: ", source, &json, &object)) return false;
**     while (json_next(&json, &object, &member)) use(member.key, member.text);
**     return json_close(&json);
*/
#ifndef DUNGEON_CODEC_JSON_H
#define DUNGEON_CODEC_JSON_H

#include "codec/text.h"
#include "codec/utf.h"

typedef struct {
  Call *call;
  const char *subject; /* starts each message */
  Span text;           /* all of it, to count lines in */
  Span rest;
  bool is_jsonb, is_array;
} Json;

/* A word is a number, true, false, null or something misspelt. */
typedef enum { ITEM_WORD, ITEM_STRING, ITEM_ARRAY, ITEM_OBJECT } ItemKind;

typedef struct {
  ItemKind kind;
  Span key;        /* in an object */
  Span text;       /* a string without quotes and escapes; of an array or object, how it begins */
  Span whole;      /* of an array or object in JSONB, all its bytes */
  Span unread;     /* and those of its items that are still to come */
  i64 count;       /* of the items that it has given */
  bool is_escaped; /* a string from json_next_escaped() that has yet to go through unescape() */
} Item;

/* Begins on a value of the kind that `top->kind` asks for: an array or an object. */
INTERNAL bool json_open(Call *call, const char *subject, Source source, Json *json, Item *top);
/* The next item of an array or object. False at its end, or on a fault. */
INTERNAL bool json_next(Json *json, Item *parent, Item *item);
/* The same, but a string that may never be wanted is left as it is written. */
INTERNAL bool json_next_escaped(Json *json, Item *parent, Item *item);
/* Passes over an array or object, unread, and gives it as a value of its own. */
INTERNAL bool json_skip(Json *json, const Item *item, Source *source);
/* True if there was no fault, and nothing follows the top value. */
INTERNAL bool json_close(Json *json);

static inline bool item_is_word(const Item *item, const char *word) {
  return item->kind == ITEM_WORD && span_is(item->text, word);
}

static inline bool item_is_string(const Item *item, const char *text) {
  return item->kind == ITEM_STRING && span_is(item->text, text);
}

/* The end of a message about an item that should have been an array or an object. */
static inline const char *quoted_json_advice(const Item *item) {
  bool is_quoted = item->kind == ITEM_STRING && is_one_of(span_peek(item->text), "[{");
  return is_quoted ? ", but a string: wrap it in json()" : "";
}

/* The end of a message about an item that should have been a string. */
static inline const char *bare_word_advice(const Item *item) {
  bool is_bare = item->kind == ITEM_WORD && is_letter(span_peek(item->text));
  return is_bare ? " (it stands without quotes, which only a key may do)" : "";
}

/* These read a number, spelled as a cell is, or a flag; or say what the item is instead. */
INTERNAL const char *item_number(Call *call, const Item *item, i64 *number);
INTERNAL const char *item_flag(const Item *item, bool *flag);

/* Replaces the inside of a string with a copy that has no escapes, if it has any. */
INTERNAL bool unescape(Call *call, const char *subject, Span *text);

#endif
