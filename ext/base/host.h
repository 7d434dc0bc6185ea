/* What the core needs from the program around it. glue/host.c supplies it from SQLite. */
#ifndef DUNGEON_BASE_HOST_H
#define DUNGEON_BASE_HOST_H

#include "base/call.h"

#include <stdarg.h>

INTERNAL void *host_realloc(void *memory, i64 size);
INTERNAL void host_free(void *memory);
INTERNAL u64 host_random(void);
INTERNAL void host_format(char *buffer, int size, const char *format, va_list arguments);
INTERNAL void format_text(char *buffer, int size, const char *format, ...) PRINTF_LIKE(3);

/* Returns why the call should stop, or FAULT_NONE. */
INTERNAL Fault host_poll(Call *call);
/* The same, after letting the progress handler run. glue/progress.c supplies these two. */
INTERNAL Fault host_report_progress(Call *call);
INTERNAL void host_end_progress(Call *call);

/* These append to the call's text result. A failure shows at the next poll, or with the result. */
INTERNAL void output_write(Call *call, const char *bytes, i64 size);
INTERNAL void output_print(Call *call, const char *format, ...) PRINTF_LIKE(2);
/* The most bytes that a result may have. */
INTERNAL i64 output_limit(const Call *call);
INTERNAL Fault output_fault(Call *call);
INTERNAL void output_discard(Call *call);

#endif
