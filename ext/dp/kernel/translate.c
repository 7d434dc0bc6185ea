/* Maps bytes through a table of 128 entries, as `tr` does. This turns the characters of an ASCII
** map into cells. */
#include "dp/kernel/vector.h"

bool portable_translate(const int8_t table[128], Span bytes, u8 *out) {
  for (; !span_is_empty(bytes); bytes.at++)
    if (*bytes.at >= 128 || (*out++ = (u8)table[*bytes.at]) == UNTRANSLATED) return false;
  return true;
}

#ifdef VECTOR_NAME

/* A shuffle can only look up 16 entries, so the table is split into eight parts, each stored as the
** XOR with the part before it. A shuffle gives 0 for a negative index. So a byte collects every
** part up to its own, and the XOR of those is its entry. */
HOT VECTOR Bytes translate_vector(const Bytes parts[8], Bytes bytes) {
  Bytes found = {0};
#pragma GCC unroll 8
  for (int part = 0; part < 8; part++)
    found ^= table_lookup(parts[part], (bytes & INT8_MAX) - (int8_t)(16 * part));
  return found;
}

/* The last vector overlaps the one before it, so that it ends with the last byte. */
VECTOR bool vector_translate(const int8_t table[128], Span bytes, u8 *out) {
  i64 size = span_size(bytes);
  if (size < VECTOR_BYTES) return portable_translate(table, bytes, out);
  Bytes parts[8];
  parts[0] = load_table(table);
#pragma GCC unroll 8
  for (int part = 1; part < 8; part++)
    parts[part] = load_table(table + 16 * part) ^ load_table(table + 16 * part - 16);
  Bytes errors = {0};
  for (i64 next = 0; next < size; next += VECTOR_BYTES) {
    i64 at = least(next, size - VECTOR_BYTES);
    Bytes input = load_bytes(bytes.at + at);
    Bytes found = translate_vector(parts, input);
    errors |= (found == UNTRANSLATED) | (input < 0);
    memcpy(out + at, &found, sizeof found);
  }
  return !byte_bitmask(errors);
}

#endif
