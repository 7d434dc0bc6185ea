/* As much of the standard header as the extension uses. libc.c defines it. */
#ifndef WASM_STRING_H
#define WASM_STRING_H

#include <stddef.h>

void *memchr(const void *bytes, int wanted, size_t size);
int memcmp(const void *first, const void *second, size_t size);
char *strchr(const char *text, int wanted);
int strcmp(const char *first, const char *second);
size_t strlen(const char *text);
char *strstr(const char *text, const char *part);

/* Each is one instruction. */
#define memcpy __builtin_memcpy
#define memmove __builtin_memmove
#define memset __builtin_memset

#endif
