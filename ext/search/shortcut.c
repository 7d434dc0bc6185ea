/* The switch and the counter of the shortcut that a test is watching. */
#include "search/shortcut.h"

#ifdef DUNGEON_STRESS
static struct {
  char name[64];
  bool is_on;
  i64 count;
} watched;

i64 shortcut_watch(Span name, bool is_on) {
  i64 count = watched.count;
  memset(&watched, 0, sizeof watched);
  memcpy(watched.name, name.at, (size_t)least(span_size(name), sizeof watched.name - 1));
  watched.is_on = is_on;
  return count;
}

void shortcut_count(const char *name, i64 amount) {
  if (strcmp(name, watched.name) == 0) watched.count += amount;
}

i64 shortcut_apply(const char *name, i64 value, i64 otherwise) {
  if (value == otherwise || *name != *watched.name || strcmp(name, watched.name) != 0) return value;
  watched.count++;
  return watched.is_on ? value : otherwise;
}
#endif
