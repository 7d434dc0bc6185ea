/* Maps bytes through two tables of 128 entries, as `tr` does through one. This turns the characters
** of an ASCII map into tiles and values. */
#include "dp/kernel/vector.h"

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

/* A shuffle can only look up 16 entries, so a table is split into eight parts, each stored as the
** XOR with the part before it. A shuffle gives 0 for a negative index. So a byte collects every
** part up to its own, and the XOR of those is its entry. */
HOT VECTOR void split_table(const int8_t table[128], Bytes parts[8]) {
  parts[0] = load_table(table);
#pragma GCC unroll 8
  for (i64 part = 1; part < 8; part++)
    parts[part] = load_table(table + 16 * part) ^ load_table(table + 16 * part - 16);
}

/* The last vector overlaps the one before it, so that it ends with the last byte. */
VECTOR i64 vector_translate(const Translation *tables, Span bytes, u8 *kinds, u8 *values) {
  i64 size = span_size(bytes);
  if (size < VECTOR_BYTES) return portable_translate(tables, bytes, kinds, values);
  Bytes kind_parts[8];
  Bytes value_parts[8];
  split_table(tables->kinds, kind_parts);
  split_table(tables->values, value_parts);
  for (i64 next = 0; next < size; next += VECTOR_BYTES) {
    i64 at = least(next, size - VECTOR_BYTES);
    Bytes input = load_bytes(bytes.at + at);
    Bytes index = input & INT8_MAX;
    Bytes kind = {0};
    Bytes value = {0};
#pragma GCC unroll 8
    for (int part = 0; part < 8; part++, index -= 16) {
      kind ^= table_lookup(kind_parts[part], index);
      value ^= table_lookup(value_parts[part], index);
    }
    memcpy(kinds + at, &kind, sizeof kind);
    memcpy(values + at, &value, sizeof value);
    uint32_t stops = byte_bitmask((kind == UNTRANSLATED) | (input < 0));
    if (stops) return at + lowest_bit(stops);
  }
  return size;
}

#endif
