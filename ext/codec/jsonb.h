/* The elements of SQLite's JSONB. Nothing is trusted: each is checked against its parent. */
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

/* Takes the next element of a parent's payload. The format lets even a null have a payload. */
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

/* The one element that fills `bytes`. */
static inline JsonbType jsonb_whole(Span bytes, Span *payload) {
  JsonbType type = jsonb_take(&bytes, payload);
  return span_is_empty(bytes) ? type : JSONB_MALFORMED;
}

static inline bool jsonb_is_malformed(JsonbType type, Span payload) {
  bool is_number = type >= JSONB_INT && type <= JSONB_FLOAT5;
  return type == JSONB_MALFORMED || (is_number && span_peek(payload) > '9');
}

static inline Span jsonb_as_text(JsonbType type, Span payload) {
  static const char *const words[] = {"null", "true", "false"};
  if (type <= JSONB_FALSE) return span_of(words[type]);
  return type == JSONB_OBJECT ? span_of("{...}") : payload;
}

#endif
