/* Puts bytes through a table of 128. */
#include "dp/kernel/vector.h"

bool portable_translate(const int8_t table[128], Span bytes, u8 *out) {
  for (; !span_is_empty(bytes); bytes.at++)
    if (*bytes.at >= 128 || (*out++ = (u8)table[*bytes.at]) == UNTRANSLATED) return false;
  return true;
}

#ifdef VECTOR_NAME

/* A shuffle looks up 16 entries, and gives 0 for a negative byte. Each part of the table is kept as
** its difference from the part before, so a byte gathers all up to its own, and those cancel out.
*/
HOT VECTOR Bytes translate_vector(const Bytes parts[8], Bytes bytes) {
  Bytes found = {0};
#pragma GCC unroll 8
  for (int part = 0; part < 8; part++)
    found ^= look_up(parts[part], (bytes & INT8_MAX) - (int8_t)(16 * part));
  return found;
}

/* The last vector is pulled back, so that it ends with the last byte. */
VECTOR bool vector_translate(const int8_t table[128], Span bytes, u8 *out) {
  i64 size = span_size(bytes);
  if (size < VECTOR_BYTES) return portable_translate(table, bytes, out);
  Bytes parts[8];
  parts[0] = load_table(table);
#pragma GCC unroll 8
  for (int part = 1; part < 8; part++)
    parts[part] = load_table(table + 16 * part) ^ load_table(table + 16 * part - 16);
  Bytes faults = {0};
  for (i64 next = 0; next < size; next += VECTOR_BYTES) {
    i64 at = least(next, size - VECTOR_BYTES);
    Bytes names = load_bytes(bytes.at + at);
    Bytes found = translate_vector(parts, names);
    faults |= (found == UNTRANSLATED) | (names < 0);
    memcpy(out + at, &found, sizeof found);
  }
  return !byte_bits(faults);
}

#endif
