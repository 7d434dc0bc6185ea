/* Exact counts of any size. */
#include "family/count.h"
#include "base/host.h"

static void print_count(Call *call, const u64 *limbs, i64 top) {
  while (top > 0 && limbs[top] == 0) top--;
  output_print(call, "%llu", limbs[top]);
  while (top-- > 0) output_print(call, "%018llu", limbs[top]);
}

bool count_exactly(Call *call, const Game *game, bool (*counter)(Counting *), i64 *count) {
  Counting counting = {.call = call, .game = game};
  for (counting.limbs = game->rules.as_text ? 2 : 1;; counting.limbs *= 2) {
    counting.answer = call_zeroed(call, counting.limbs, sizeof(u64));
    if (!counting.answer || !counter(&counting)) return false;
    if (counting.answer[counting.limbs - 1] != SATURATED) break;
    if (!game->rules.as_text)
      return call_fail(call, "integer overflow: for a count this large, add the rule "
                             "{\"as_text\":true}");
  }
  if (game->rules.as_text) print_count(call, counting.answer, counting.limbs - 1);
  *count = (i64)counting.answer[0];
  return true;
}
