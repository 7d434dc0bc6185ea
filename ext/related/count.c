/* Exact counts of any size. */
#include "related/count.h"
#include "base/host.h"

static void print_count(Call *call, const u64 *limbs, i64 top) {
  while (top > 0 && limbs[top] == 0) top--;
  output_print(call, "%llu", limbs[top]);
  while (top-- > 0) output_print(call, "%018llu", limbs[top]);
}

/* Says how to get a count that has overflowed only if that will work. A limb holds 59.79 bits. */
static bool add_limbs(Counting *counting) {
  bool as_text = counting->game->rules.as_text;
  i64 bits = (i64)((counting->answer[counting->limbs - 1] - ESTIMATE) >> 32) + 31;
  i64 digits = 18 * (counting->limbs - 1) + bits * 30103 / 100000;
  counting->limbs += (bits - 63) * 100 / 5979 + 1;
  if (counting->limbs > counting->most_limbs)
    return call_fail(counting->call,
                     "%sthe count has about %lld digits, which on this grid is past the budget",
                     as_text ? "" : "integer overflow: ", digits);
  return as_text || call_fail(counting->call, "integer overflow: for a count this large, add the "
                                              "rule {\"as_text\":true}");
}

bool count_exactly(Call *call, const Game *game, bool (*counter)(Counting *), i64 *count) {
  Counting counting = {.call = call, .game = game, .limbs = game->rules.as_text ? 2 : 1};
  for (;;) {
    counting.answer = arena_zeroed(call, counting.limbs, sizeof(u64));
    if (!counting.answer || !counter(&counting)) return false;
    if (counting.answer[counting.limbs - 1] < ESTIMATE) break;
    if (!add_limbs(&counting)) return false;
  }
  if (game->rules.as_text) print_count(call, counting.answer, counting.limbs - 1);
  *count = (i64)counting.answer[0];
  return true;
}
