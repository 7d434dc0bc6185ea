/*
** A Call is one piece of work for the host. It has an arena that owns all memory, it collects the
** text result, and it records the first fault. A function fails by returning false (or NULL) at
** once. It has nothing to clean up, because call_end() releases everything.
**
**     i64 *row = arena_alloc(call, cols, sizeof *row);
**     if (!row || !call_work(call, cols)) return false;
*/
#ifndef DUNGEON_BASE_CALL_H
#define DUNGEON_BASE_CALL_H

#include "base/basics.h"

/* A unit of work is about one cell, so polls for an interrupt are a few milliseconds apart at most.
** Some polls also report progress to the host. Test builds shrink the scratch space and both
** intervals, so that a sanitizer sees every allocation and small inputs reach every way to fail. */
#ifdef DUNGEON_STRESS
#define CALL_SCRATCH_BYTES 8
#define WORK_BETWEEN_POLLS 4
#define WORK_BETWEEN_REPORTS 30000
#else
#define CALL_SCRATCH_BYTES 4096
#define WORK_BETWEEN_POLLS 65536
#define WORK_BETWEEN_REPORTS 1000000
#endif

typedef enum {
  FAULT_NONE,
  FAULT_INPUT, /* the only one with a message */
  FAULT_MEMORY,
  FAULT_TOO_BIG,
  FAULT_INTERRUPT
} Fault;

typedef struct Call {
  void *host;                  /* the connection */
  const struct Kernel *kernel; /* the hot loops that the connection uses */
  void *output;                /* the text result so far, kept by the host */
  void *progress;              /* what the host keeps between progress reports */
  struct Block *blocks;        /* the arena's allocations from the host */
  i64 work_until_poll, work_until_progress;
#ifdef DUNGEON_STRESS
  i64 polls;
#endif
  i64 scratch_used;
  Fault fault;
  char message[640];
  i64 scratch[CALL_SCRATCH_BYTES / sizeof(i64)];
} Call;

INTERNAL void call_begin(Call *call, void *host, const struct Kernel *kernel);
/* A call that outlasts a callback has to pause before it returns to the host. */
INTERNAL_HOT void call_pause(Call *call);
INTERNAL_HOT void call_end(Call *call);

/* These record a fault, unless there is one already. They are macros so that both a reader and a
** static analyser can see that `return call_fail(...)` returns false. */
#define call_fail(call, ...) (call_describe(call, __VA_ARGS__), false)
#define call_abort(call, fault) (call_set_fault(call, fault), false)
INTERNAL void call_describe(Call *call, const char *format, ...) PRINTF_LIKE(2);
INTERNAL void call_set_fault(Call *call, Fault fault);
/* Prefixes the message for bad input with more context, on the way out of a reader. */
#define call_fail_within(call, ...) (call_locate(call, __VA_ARGS__), false)
INTERNAL void call_locate(Call *call, const char *format, ...) PRINTF_LIKE(2);
/* Clears an input error, so that another reading can be tried. Returns false if there is a fault of
** another kind. */
INTERNAL bool call_forgive(Call *call);

/* The arena. Each function allocates `count` items of `size` bytes, aligned for an i64, and returns
** NULL after recording a fault. */
INTERNAL void *arena_alloc(Call *call, i64 count, i64 size);
INTERNAL void *arena_zeroed(Call *call, i64 count, i64 size);
static inline u8 *arena_bitset(Call *call, i64 count) {
  return arena_zeroed(call, bit_bytes(count), 1);
}
INTERNAL bool zero_bytes(Call *call, void *memory, i64 size);
/* `memory` may be NULL. On failure it is left as it was. */
INTERNAL void *arena_resize(Call *call, void *memory, i64 count, i64 size);
/* Resizes an array of `*capacity` items, if need be, so that it holds `count`. */
INTERNAL void *arena_grow(Call *call, void *memory, i64 *capacity, i64 count, i64 size);
/* Frees memory before the call ends. */
INTERNAL void arena_free(Call *call, void *memory);

/* arena_release() frees all that was allocated since the mark. Older allocations must not have been
** resized in between. */
static inline const void *arena_mark(const Call *call) { return call->blocks; }
INTERNAL void arena_release_all_but(Call *call, const void *mark, const void *kept);
static inline void arena_release(Call *call, const void *mark) {
  arena_release_all_but(call, mark, NULL);
}

/* call_work() accounts for work done. It returns false if the caller must stop, because the user
** has interrupted the query or there is a fault. */
INTERNAL bool call_poll(Call *call);
HOT bool call_work(Call *call, i64 work) {
  call->work_until_poll -= work;
  return call->work_until_poll >= 0 || call_poll(call);
}

/* These step over a byte at either end of a span that is not empty. If the call has to stop they
** empty the span, so that every loop over text ends by itself. What was read is then incomplete, so
** a reader must check for a fault as its last step. */
HOT void take_byte(Call *call, Span *text) {
  text->at = call_work(call, 1) ? text->at + 1 : text->end;
}
HOT void drop_last_byte(Call *call, Span *text) {
  text->end = call_work(call, 1) ? text->end - 1 : text->at;
}

#endif
