/* Maps bytes through two tables of 128 entries, as `tr` does through one. This turns the characters
** of an ASCII map into tiles and values. */
#include "dp/kernel/vector.h"

/* No look-up finds this, since a shuffle gives 0 for a negative byte. */
enum { FREE_SLOT = INT8_MIN };

void translation_clear(Translation *tables) {
  memset(tables->kinds, UNTRANSLATED, sizeof tables->kinds);
  tables->layer_count = 0;
}

void translation_add(Translation *tables, int8_t character, int8_t kind, int8_t value) {
  ASSERT(character >= 0 && !is_translated(tables, (u8)character));
  const int slot = character & 15;
  int depth = 0;
  while (depth < tables->layer_count && tables->layers[depth].characters[slot] != FREE_SLOT)
    depth++;
  struct TranslationLayer *layer = &tables->layers[depth];
  if (depth == tables->layer_count) {
    memset(layer, FREE_SLOT, sizeof *layer);
    tables->layer_count++;
  }
  layer->characters[slot] = character;
  layer->kinds[slot] = tables->kinds[(u8)character] = kind;
  layer->values[slot] = tables->values[(u8)character] = value;
}

i64 portable_translate(const Translation *tables, Span bytes, u8 *kinds, u8 *values) {
  i64 done = 0;
  for (; done < span_size(bytes); done++) {
    const u8 byte = bytes.at[done];
    if (!is_translated(tables, byte)) break;
    kinds[done] = (u8)tables->kinds[byte];
    values[done] = (u8)tables->values[byte];
  }
  return done;
}

#ifdef VECTOR_NAME

/* The last vector overlaps the one before it, so that it ends with the last byte. */
VECTOR i64 vector_translate(const Translation *tables, Span bytes, u8 *kinds, u8 *values) {
  i64 size = span_size(bytes);
  if (size < VECTOR_BYTES) return portable_translate(tables, bytes, kinds, values);
  const struct TranslationLayer *end = tables->layers + tables->layer_count;
  for (i64 next = 0; next < size; next += VECTOR_BYTES) {
    i64 at = least(next, size - VECTOR_BYTES);
    Bytes input = load_bytes(bytes.at + at);
    Bytes is_known = {0};
    Bytes kind = {0};
    Bytes value = {0};
    for (const struct TranslationLayer *layer = tables->layers; layer < end; layer++) {
      Bytes is_here = opaque_mask(table_lookup(load_table(layer->characters), input) == input);
      is_known |= is_here;
      kind |= table_lookup(load_table(layer->kinds), input) & is_here;
      value |= table_lookup(load_table(layer->values), input) & is_here;
    }
    memcpy(kinds + at, &kind, sizeof kind);
    memcpy(values + at, &value, sizeof value);
    uint32_t stops = byte_bitmask(~is_known);
    if (stops) return at + lowest_bit(stops);
  }
  return size;
}

#endif
