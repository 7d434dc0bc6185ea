/* Rules that outlast one call. */
#include "glue/kept_rules.h"
#include "base/host.h"

static bool read_kept_rules(KeptRules *kept, Source source, unsigned taken) {
  enum { PIECE = 8 * WORK_BETWEEN_POLLS };
  i64 size = span_size(source.bytes);
  u8 *copy = arena_alloc(&kept->call, size, 1);
  if (!copy) return false;
  for (i64 done = 0; done < size; done += PIECE) {
    i64 piece = least(size - done, PIECE);
    memcpy(copy + done, source.bytes.at + done, (size_t)piece);
    if (!call_work(&kept->call, piece / 8)) return false;
  }
  kept->source = (Source){{copy, copy + size}, source.is_blob};
  return read_rules(&kept->call, kept->source, taken, &kept->rules);
}

KeptRules *keep_rules(Call *call, Source source, unsigned taken) {
  KeptRules *kept = host_realloc(NULL, sizeof *kept);
  if (!kept) {
    call_set_fault(call, FAULT_MEMORY);
    return NULL;
  }
  kept->users = 1;
  call_begin(&kept->call, call->host, call->kernel);
  bool is_read = read_kept_rules(kept, source, taken);
  call_pause(&kept->call);
  if (is_read) return kept;
  if (kept->call.fault == FAULT_INPUT) call_describe(call, "%s", kept->call.message);
  call_set_fault(call, kept->call.fault);
  release_rules(kept);
  return NULL;
}

bool are_rules_of(const KeptRules *kept, Source source) {
  return kept && kept->source.is_blob == source.is_blob &&
         span_equals(kept->source.bytes, source.bytes);
}

KeptRules *share_rules(KeptRules *kept) {
  if (kept) kept->users++;
  return kept;
}

void release_rules(void *kept) {
  KeptRules *rules = kept;
  if (!rules || --rules->users > 0) return;
  call_end(&rules->call);
  host_free(rules);
}
