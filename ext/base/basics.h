/* Integer types, spans of bytes, and the few things that differ between compilers. */
#ifndef DUNGEON_BASE_BASICS_H
#define DUNGEON_BASE_BASICS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

/* INTERNAL marks what one file offers to the others, and is static in the single-file build.
** INTERNAL_HOT is also inlined there, since the calls on the way to the answer for a tiny grid
** would take a twentieth of its time. */
#if defined(DUNGEON_SINGLE_FILE) && defined(DUNGEON_OMIT_LEVELS) && defined(__GNUC__)
#define INTERNAL static __attribute__((unused))
#define INTERNAL_HOT HOT
#elif defined(DUNGEON_SINGLE_FILE)
#define INTERNAL static
#define INTERNAL_HOT HOT
#else
#define INTERNAL
#define INTERNAL_HOT
#endif

/* -DDUNGEON_OMIT_LEVELS builds only right/down play on grids of numbers. It cuts the few calls that
** lead elsewhere, and the compiler drops what is then unused. */
#ifdef DUNGEON_OMIT_LEVELS
#define HAS_LEVELS false
#else
#define HAS_LEVELS true
#endif

/* With sanitizers, forcing the inlining takes minutes to compile. */
#if defined(__GNUC__) && defined(__OPTIMIZE__) && !defined(DUNGEON_QUICK_BUILD)
#define HOT static inline __attribute__((always_inline))
#else
#define HOT static inline
#endif

/* For a loop that needs the registers to itself. */
#ifdef __GNUC__
#define NOT_INLINED __attribute__((noinline))
#else
#define NOT_INLINED
#endif

#if defined(__GNUC__) && !defined(_WIN32)
#define PRINTF_LIKE(at) __attribute__((format(printf, at, (at) + 1)))
#else
#define PRINTF_LIKE(at)
#endif

/* States an invariant, which the test builds check. */
#ifdef DUNGEON_CHECKED
#include <assert.h>
#define ASSERT(condition) assert(condition)
#else
#define ASSERT(condition) ((void)sizeof(condition))
#endif

#define COUNT_OF(array) ((int)(sizeof(array) / sizeof((array)[0])))

typedef long long i64;
typedef unsigned long long u64;
typedef unsigned char u8;

static inline i64 least(i64 a, i64 b) { return a < b ? a : b; }
static inline i64 greatest(i64 a, i64 b) { return a > b ? a : b; }
static inline i64 magnitude(i64 a) { return a < 0 ? -a : a; }

#if defined(__BYTE_ORDER__) && __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__
#define IS_LITTLE_ENDIAN
#endif

/* Little-endian loads and stores at any address. Compilers turn each into one instruction, but for
** eight bytes only reliably if told so. */
HOT uint16_t load16(const u8 *at) { return (uint16_t)(at[0] | at[1] << 8); }
HOT uint32_t load32(const u8 *at) {
  return at[0] | (uint32_t)at[1] << 8 | (uint32_t)at[2] << 16 | (uint32_t)at[3] << 24;
}
HOT u64 load64(const u8 *at) {
#ifdef IS_LITTLE_ENDIAN
  u64 value;
  memcpy(&value, at, sizeof value);
  return value;
#else
  return load32(at) | (u64)load32(at + 4) << 32;
#endif
}

HOT void store_little_endian(u8 *at, int size, u64 value) {
  for (int i = 0; i < size; i++) at[i] = (u8)(value >> 8 * i);
}

HOT void store64(u8 *at, u64 value) {
#ifdef IS_LITTLE_ENDIAN
  memcpy(at, &value, sizeof value);
#else
  store_little_endian(at, sizeof value, value);
#endif
}

#define EACH_BYTE(byte) (0x0101010101010101ULL * (byte))

/* Returns the position of the lowest set bit. `bits` must not be 0. */
HOT int lowest_bit(u64 bits) {
#ifdef __GNUC__
  return __builtin_ctzll(bits);
#else
  int position = 0;
  while (!(bits >> position & 1)) position++;
  return position;
#endif
}

HOT int count_bits(u64 bits) {
  bits -= bits >> 1 & 0x5555555555555555;
  bits = (bits & 0x3333333333333333) + (bits >> 2 & 0x3333333333333333);
  return (int)(((bits + (bits >> 4)) & 0x0F0F0F0F0F0F0F0F) * 0x0101010101010101 >> 56);
}

static inline i64 bit_bytes(i64 count) { return count / 8 + 1; }
static inline bool bit_is_set(const u8 *bits, i64 index) {
  return bits[index >> 3] >> (index & 7) & 1;
}
static inline void bit_set(u8 *bits, i64 index) { bits[index >> 3] |= (u8)(1 << (index & 7)); }

/* A row and a column, counted from 0. */
typedef struct {
  i64 row, col;
} Coords;

/* Borrowed bytes, with no terminator. Readers consume a span by advancing `at`. */
typedef struct {
  const u8 *at, *end;
} Span;

static inline i64 span_size(Span span) { return span.end - span.at; }
static inline bool span_is_empty(Span span) { return span.at == span.end; }

static inline Span span_of(const char *text) {
  return (Span){(const u8 *)text, (const u8 *)text + strlen(text)};
}

/* Returns the first byte, or -1 at the end. */
static inline int span_peek(Span span) { return span.at < span.end ? *span.at : -1; }

static inline bool span_starts(Span span, const char *prefix) {
  for (; *prefix; prefix++, span.at++)
    if (span_peek(span) != (u8)*prefix) return false;
  return true;
}

static inline bool span_is(Span span, const char *text) {
  return span_starts(span, text) && span_size(span) == (i64)strlen(text);
}

/* Steps over `prefix` if it comes next. */
static inline bool span_take(Span *span, const char *prefix) {
  if (!span_starts(*span, prefix)) return false;
  span->at += strlen(prefix);
  return true;
}

static inline bool span_equals(Span a, Span b) {
  return span_size(a) == span_size(b) && memcmp(a.at, b.at, (size_t)span_size(a)) == 0;
}

#endif
