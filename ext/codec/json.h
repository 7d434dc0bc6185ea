/*
** A pull parser for JSON, JSON5 and JSONB. The caller descends into each array or object itself, so
** the parser uses no stack however deeply the input is nested. Every array or object that it
** returns must be either read to its end or skipped.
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
  const char *subject; /* the prefix of every error message */
  Span text;           /* the whole input, for line numbers in messages */
  Span rest;
  bool is_jsonb, is_array;
} Json;

/* A word is any unquoted token: a number, true, false, null or a misspelling. */
typedef enum { ITEM_WORD, ITEM_STRING, ITEM_ARRAY, ITEM_OBJECT } ItemKind;

typedef struct {
  ItemKind kind;
  Span key;        /* set for a member of an object */
  Span text;       /* a word, an unescaped string, or the start of an array or object */
  Span whole;      /* JSONB only: all bytes of the element */
  Span unread;     /* JSONB only: the children that have not been read yet */
  i64 count;       /* how many children have been read */
  bool is_escaped; /* the string came from json_next_escaped() and needs unescape() */
} Item;

/* Starts parsing. The caller sets `top->kind` to what it expects: an array or an object. */
INTERNAL bool json_open(Call *call, const char *subject, Source source, Json *json, Item *top);
/* Reads the next child of an array or object. Returns false at its end, or on a fault. */
INTERNAL bool json_next(Json *json, Item *parent, Item *item);
/* Like json_next(), but leaves strings escaped, for a caller that may not need them. */
INTERNAL bool json_next_escaped(Json *json, Item *parent, Item *item);
/* Skips an array or object, and returns its bytes as a source that can be opened later. */
INTERNAL bool json_skip(Json *json, const Item *item, Source *source);
/* Returns true if there was no fault and nothing follows the top-level value. */
INTERNAL bool json_close(Json *json);

static inline bool item_is_word(const Item *item, const char *word) {
  return item->kind == ITEM_WORD && span_is(item->text, word);
}

static inline bool item_is_string(const Item *item, const char *text) {
  return item->kind == ITEM_STRING && span_is(item->text, text);
}

/* Returns a hint to append to an error when an array or object was given as a string. */
static inline const char *quoted_json_advice(const Item *item) {
  bool is_quoted = item->kind == ITEM_STRING && is_one_of(span_peek(item->text), "[{");
  return is_quoted ? ", but a string: wrap it in json()" : "";
}

/* Returns a hint to append to an error when a string was given without quotes. */
static inline const char *bare_word_advice(const Item *item) {
  bool is_bare = item->kind == ITEM_WORD && is_letter(span_peek(item->text));
  return is_bare ? " (it stands without quotes, which only a key may do)" : "";
}

/* These convert an item to a whole number (in any spelling that a cell may have) or a boolean. They
** return NULL on success, or else the end of an error message, such as "is too large". */
INTERNAL const char *item_number(Call *call, const Item *item, i64 *number);
INTERNAL const char *item_flag(const Item *item, bool *flag);

/* Replaces the contents of a string with an unescaped copy, if it has any escapes. */
INTERNAL bool unescape(Call *call, const char *subject, Span *text);

#endif
