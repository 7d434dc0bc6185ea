/*
** Decodes the elements of SQLite's JSONB. An element is a header byte, with the type in its low
** four bits and the payload's size in its high four, followed by the payload. Numbers are stored as
** text.
**
**     4B 13 31 00 01     [1,null,true]
**
** The input is untrusted, so every size is checked against the parent element.
*/
#ifndef DUNGEON_CODEC_JSONB_H
#define DUNGEON_CODEC_JSONB_H

#include "base/basics.h"

typedef enum {
  JSONB_NULL,
  JSONB_TRUE,
  JSONB_FALSE,
  JSONB_INT,
  JSONB_INT5,
  JSONB_FLOAT,
  JSONB_FLOAT5,
  JSONB_TEXT,
  JSONB_TEXTJ,
  JSONB_TEXT5,
  JSONB_TEXTRAW,
  JSONB_ARRAY,
  JSONB_OBJECT,
  JSONB_MALFORMED
} JsonbType;

static inline bool jsonb_is_text(JsonbType type) {
  return type >= JSONB_TEXT && type <= JSONB_TEXTRAW;
}

/* Takes the next element from its parent's payload. Even a null may have a payload. */
static inline JsonbType jsonb_take(Span *parent, Span *payload) {
  *payload = (Span){parent->at, parent->at};
  if (span_is_empty(*parent)) return JSONB_MALFORMED;
  int type = *parent->at & 15;
  u64 size = *parent->at++ >> 4;
  if (size >= 12) { /* the size follows, big-endian, in 1, 2, 4 or 8 bytes */
    int size_bytes = 1 << (size - 12);
    if (span_size(*parent) < size_bytes) return JSONB_MALFORMED;
    for (size = 0; size_bytes > 0; size_bytes--) size = size << 8 | *parent->at++;
  }
  if (size > (u64)span_size(*parent) || type > JSONB_OBJECT) return JSONB_MALFORMED;
  *payload = (Span){parent->at, parent->at + size};
  parent->at += size;
  return (JsonbType)type;
}

/* Decodes an element that must fill `bytes` exactly. */
static inline JsonbType jsonb_whole(Span bytes, Span *payload) {
  JsonbType type = jsonb_take(&bytes, payload);
  return span_is_empty(bytes) ? type : JSONB_MALFORMED;
}

/* Checks a result of jsonb_take(). A number must not hold a word such as null. */
static inline bool jsonb_is_malformed(JsonbType type, Span payload) {
  bool is_number = type >= JSONB_INT && type <= JSONB_FLOAT5;
  return type == JSONB_MALFORMED || (is_number && span_peek(payload) > '9');
}

/* Returns the text of a scalar, or a placeholder for an object. */
static inline Span jsonb_as_text(JsonbType type, Span payload) {
  static const char *const words[] = {"null", "true", "false"};
  if (type <= JSONB_FALSE) return span_of(words[type]);
  return type == JSONB_OBJECT ? span_of("{...}") : payload;
}

#endif
