/* Caches parsed rules beyond one call, so that a scan of a table parses them only once. */
#include "base/host.h"
#include "glue/glue.h"

static bool read_cached_rules(CachedRules *cached, Source source, unsigned taken) {
  enum { PIECE = 8 * WORK_BETWEEN_POLLS };
  i64 size = span_size(source.bytes);
  u8 *copy = arena_alloc(&cached->call, size, 1);
  if (!copy) return false;
  for (i64 done = 0; done < size; done += PIECE) {
    i64 piece = least(size - done, PIECE);
    memcpy(copy + done, source.bytes.at + done, (size_t)piece);
    if (!call_work(&cached->call, piece / 8)) return false;
  }
  cached->source = (Source){{copy, copy + size}, source.is_blob};
  return read_rules(&cached->call, cached->source, taken, &cached->rules);
}

CachedRules *cache_rules(Call *call, Source source, unsigned taken) {
  CachedRules *cached = host_realloc(NULL, sizeof *cached);
  if (!cached) {
    call_set_fault(call, FAULT_MEMORY);
    return NULL;
  }
  cached->users = 1;
  call_begin(&cached->call, call->host, call->kernel);
  bool is_read = read_cached_rules(cached, source, taken);
  call_pause(&cached->call);
  if (is_read) return cached;
  if (cached->call.fault == FAULT_INPUT) call_describe(call, "%s", cached->call.message);
  call_set_fault(call, cached->call.fault);
  release_rules(cached);
  return NULL;
}

bool are_rules_of(const CachedRules *cached, Source source) {
  return cached && cached->source.is_blob == source.is_blob &&
         span_equals(cached->source.bytes, source.bytes);
}

CachedRules *share_rules(CachedRules *cached) {
  if (cached) cached->users++;
  return cached;
}

void release_rules(void *cached) {
  CachedRules *rules = cached;
  if (!rules || --rules->users > 0) return;
  call_end(&rules->call);
  host_free(rules);
}
