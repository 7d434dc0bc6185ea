/* The routines of libc that the extension calls. SQLite's module exports none of its own. */
#include <string.h>
#include <wasm_simd128.h>

/* The readers find the end of each row with this, so it takes 16 bytes at a time. */
void *memchr(const void *bytes, int wanted, size_t size) {
  const unsigned char *at = bytes;
  for (v128_t pattern = wasm_i8x16_splat((int8_t)wanted); size >= 16; at += 16, size -= 16) {
    uint32_t matches = wasm_i8x16_bitmask(wasm_i8x16_eq(wasm_v128_load(at), pattern));
    if (matches) return (void *)(at + __builtin_ctz(matches));
  }
  for (; size > 0; at++, size--)
    if (*at == (unsigned char)wanted) return (void *)at;
  return NULL;
}

int memcmp(const void *first, const void *second, size_t size) {
  const unsigned char *a = first;
  const unsigned char *b = second;
  for (size_t i = 0; i < size; i++)
    if (a[i] != b[i]) return a[i] - b[i];
  return 0;
}

size_t strlen(const char *text) {
  size_t length = 0;
  while (text[length]) length++;
  return length;
}

char *strchr(const char *text, int wanted) { return memchr(text, wanted, strlen(text) + 1); }

/* memcmp() above stops at the first difference, so neither of these reads past a terminator. */
int strcmp(const char *first, const char *second) {
  return memcmp(first, second, strlen(first) + 1);
}

char *strstr(const char *text, const char *part) {
  for (size_t length = strlen(part); memcmp(text, part, length) != 0; text++)
    if (!*text) return NULL;
  return (char *)text;
}
