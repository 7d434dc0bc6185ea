/* Chooses the kernel for a connection, by run-time detection of the processor. */
#include "dp/kernel/kernel.h"
#include "dp/kernel/vector.h"

#include <stdlib.h>

#ifdef DUNGEON_STRESS
/* With this scan, all text goes to the general parsers. Tests compare the fast scans with them. */
static bool decline_rows(Builder *builder, Span rows, int comma) {
  (void)builder, (void)rows, (void)comma;
  return false;
}
#endif

static inline bool is_named_in_environment(const Kernel *kernel) {
  const char *wanted = getenv("DUNGEON_KERNEL");
  return wanted && strcmp(wanted, kernel->name) == 0;
}

const Kernel *kernel_choose(void) {
  static const Kernel portable = {.name = "portable",
                                  .scan = portable_scan,
                                  .sweep = portable_sweep,
                                  .translate = portable_translate};
#ifdef DUNGEON_STRESS
  static const Kernel general = {.name = "general",
                                 .scan = decline_rows,
                                 .sweep = portable_sweep,
                                 .translate = portable_translate};
  if (is_named_in_environment(&general)) return &general;
#endif
#ifdef VECTOR_NAME
  static const Kernel vector = {.name = VECTOR_NAME,
                                .scan = vector_scan,
#ifdef VECTOR_IS_WIDE
                                .scan_jsonb = vector_scan_jsonb,
#endif
                                .sweep = vector_sweep,
                                .translate = vector_translate};
  if (!is_named_in_environment(&portable) && vector_is_supported()) return &vector;
#endif
  return &portable;
}
