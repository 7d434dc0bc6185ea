/* As much of the standard header as the extension uses. A browser has no environment. */
#ifndef WASM_STDLIB_H
#define WASM_STDLIB_H

#include <stddef.h>

static inline char *getenv(const char *name) {
  (void)name;
  return NULL;
}

#endif
