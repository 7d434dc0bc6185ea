/* The faults and the memory of a Call. */
#include "base/call.h"
#include "base/host.h"

/* The header of an allocation from the host. */
typedef struct Block {
  _Alignas(i64) struct Block *next;
  struct Block **link; /* the pointer that points here */
} Block;

void call_begin(Call *call, void *host, const struct Kernel *kernel) {
  call->host = host;
  call->kernel = kernel;
  call->output = NULL;
  call->pulse = NULL;
  call->blocks = NULL;
  call->work_until_poll = WORK_BETWEEN_POLLS;
  call->work_until_pulse = WORK_BETWEEN_PULSES;
  call->scratch_used = 0;
  call->fault = FAULT_NONE;
}

void arena_release_all_but(Call *call, const void *mark, const void *kept) {
  for (Block *block = call->blocks, *next; block != mark; block = next) {
    next = block->next;
    if (block + 1 != kept) arena_free(call, block + 1);
  }
}

void call_pause(Call *call) {
  if (call->pulse) host_end_pulses(call);
}

void call_end(Call *call) {
  if (call->blocks) arena_release(call, NULL);
  if (call->output) output_discard(call);
  call_pause(call);
}

void call_set_fault(Call *call, Fault fault) {
  if (call->fault == FAULT_NONE) call->fault = fault;
}

bool call_forgive(Call *call) {
  if (call->fault == FAULT_INPUT) call->fault = FAULT_NONE;
  return call->fault == FAULT_NONE;
}

void call_describe(Call *call, const char *format, ...) {
  if (call->fault != FAULT_NONE) return;
  call->fault = FAULT_INPUT;
  va_list arguments;
  va_start(arguments, format);
  host_format(call->message, sizeof call->message, format, arguments);
  va_end(arguments);
}

void call_locate(Call *call, const char *format, ...) {
  if (call->fault != FAULT_INPUT) return;
  char message[sizeof call->message];
  memcpy(message, call->message, sizeof message);
  va_list arguments;
  va_start(arguments, format);
  host_format(call->message, sizeof call->message, format, arguments);
  va_end(arguments);
  int used = (int)strlen(call->message);
  format_text(call->message + used, (int)sizeof message - used, ": %s", message);
}

bool call_poll(Call *call) {
  call_set_fault(call, host_poll(call));
  call->work_until_pulse -= WORK_BETWEEN_POLLS - call->work_until_poll;
  if (call->fault == FAULT_NONE && call->work_until_pulse < 0) {
    call->work_until_pulse = WORK_BETWEEN_PULSES;
    call_set_fault(call, host_pulse(call));
  }
  call->work_until_poll = call->fault == FAULT_NONE ? WORK_BETWEEN_POLLS : -1;
  return call->fault == FAULT_NONE;
}

static bool in_scratch(const Call *call, const void *memory) {
  return (uintptr_t)memory - (uintptr_t)call->scratch < sizeof call->scratch;
}

/* Resizes `old`, or adds a block if it is NULL, and mends the list around it. */
static void *place_block(Call *call, Block *old, i64 bytes) {
  Block links = old ? *old : (Block){.next = call->blocks, .link = &call->blocks};
  Block *block = host_realloc(old, bytes + (i64)sizeof *block);
  if (!block) {
    call_set_fault(call, FAULT_MEMORY);
    return NULL;
  }
  *block = links;
  *block->link = block;
  if (block->next) block->next->link = &block->next;
  return block + 1;
}

void *arena_alloc(Call *call, i64 count, i64 size) {
  i64 words = count * size / 8 + 1;
  if (words > COUNT_OF(call->scratch) - call->scratch_used)
    return place_block(call, NULL, count * size);
  call->scratch_used += words;
  return call->scratch + call->scratch_used - words;
}

bool zero_bytes(Call *call, void *memory, i64 size) {
  for (i64 done = 0; done < size; done += WORK_BETWEEN_POLLS) {
    i64 piece = least(size - done, WORK_BETWEEN_POLLS);
    memset((u8 *)memory + done, 0, (size_t)piece);
    if (!call_work(call, piece / 8)) return false;
  }
  return true;
}

void *arena_zeroed(Call *call, i64 count, i64 size) {
  void *memory = arena_alloc(call, count, size);
  return memory && zero_bytes(call, memory, count * size) ? memory : NULL;
}

void *arena_resize(Call *call, void *memory, i64 count, i64 size) {
  if (!memory) return arena_alloc(call, count, size);
  if (!in_scratch(call, memory)) return place_block(call, (Block *)memory - 1, count * size);
  /* The old size is not kept, but it cannot pass the end of the scratch in use. */
  i64 old_bytes = (call->scratch + call->scratch_used - (i64 *)memory) * 8;
  void *moved = arena_alloc(call, count, size);
  if (moved) memcpy(moved, memory, (size_t)least(old_bytes, count * size));
  return moved;
}

void *arena_grow(Call *call, void *memory, i64 *capacity, i64 count, i64 size) {
  if (memory && count <= *capacity) return memory;
  i64 wanted = count + count / 4 + 16;
  void *grown = arena_resize(call, memory, wanted, size);
  if (grown) *capacity = wanted;
  return grown;
}

void arena_free(Call *call, void *memory) {
  if (!memory || in_scratch(call, memory)) return;
  Block *block = (Block *)memory - 1;
  *block->link = block->next;
  if (block->next) block->next->link = block->link;
  host_free(block);
}
