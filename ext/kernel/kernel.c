/* Chooses the kernel for a connection. */
#include "kernel/kernel.h"
#include "kernel/vector.h"

#include <stdlib.h>

const Kernel *kernel_choose(void) {
  static const Kernel portable = {
      .name = "portable", .scan = portable_scan, .sweep = portable_sweep};
#ifdef VECTOR_NAME
  static const Kernel vector = {.name = VECTOR_NAME, .scan = vector_scan, .sweep = vector_sweep};
  const char *wanted = getenv("DUNGEON_KERNEL");
  bool forced = wanted && strcmp(wanted, portable.name) == 0;
  if (!forced && vector_is_supported()) return &vector;
#endif
  return &portable;
}
