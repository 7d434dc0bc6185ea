/*
** The arena of a Call. Small allocations come from scratch space inside the Call, so a small grid
** never reaches the host's allocator. The others are blocks in a doubly linked list, newest first,
** which can be freed one by one, back to a mark, or all at once when the call ends.
*/
#include "base/call.h"
#include "base/host.h"

/* The header of an allocation from the host. */
typedef struct Block {
  _Alignas(i64) struct Block *next;
  struct Block **link; /* the pointer that points here */
} Block;

static bool in_scratch(const Call *call, const void *memory) {
  return (uintptr_t)memory - (uintptr_t)call->scratch < sizeof call->scratch;
}

/* Resizes `old`, or adds a block if it is NULL, and relinks the list around the block. */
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
  /* The old size is not recorded, but the allocation cannot pass the end of the scratch in use. */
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

void arena_release_all_but(Call *call, const void *mark, const void *kept) {
  for (Block *block = call->blocks, *next; block != mark; block = next) {
    next = block->next;
    if (block + 1 != kept) arena_free(call, block + 1);
  }
}

void call_end(Call *call) {
  if (call->blocks) arena_release(call, NULL);
  if (call->output) output_discard(call);
  call_pause(call);
}
