/* Runs a counting algorithm with as many limbs as its answer needs; see big_count.h. */
#include "related/big_count.h"
#include "base/host.h"

static void print_big_count(Call *call, const u64 *limbs, i64 top) {
  while (top > 0 && limbs[top] == 0) top--;
  output_print(call, "%llu", limbs[top]);
  while (top-- > 0) output_print(call, "%018llu", limbs[top]);
}

/* Raises the number of limbs to fit an answer that came out as an estimate, or fails. The error
** suggests `as_text` only if the larger run would fit the budget. A limb holds 59.79 bits, and a
** bit is 0.30103 decimal digits. */
static bool widen_for_retry(CountAttempt *attempt) {
  ASSERT(attempt->answer[attempt->limbs - 1] >= ESTIMATE_BIT);
  bool as_text = attempt->game->rules.as_text;
  i64 bits = (i64)((attempt->answer[attempt->limbs - 1] - ESTIMATE_BIT) >> 32) + 31;
  i64 digits = 18 * (attempt->limbs - 1) + bits * 30103 / 100000;
  attempt->limbs += (bits - 63) * 100 / 5979 + 1;
  if (attempt->limbs > attempt->max_limbs)
    return call_fail(attempt->call,
                     "%sthe count has about %lld digits, which on this grid is past the budget",
                     as_text ? "" : "integer overflow: ", digits);
  return as_text || call_fail(attempt->call, "integer overflow: for a count this large, add the "
                                             "rule {\"as_text\":true}");
}

bool count_exactly(Call *call, const Game *game, bool (*run_attempt)(CountAttempt *), i64 *count) {
  CountAttempt attempt = {.call = call, .game = game, .limbs = game->rules.as_text ? 2 : 1};
  for (;;) {
    attempt.answer = arena_zeroed(call, attempt.limbs, sizeof(u64));
    if (!attempt.answer || !run_attempt(&attempt)) return false;
    if (attempt.answer[attempt.limbs - 1] < ESTIMATE_BIT) break;
    if (!widen_for_retry(&attempt)) return false;
  }
  if (game->rules.as_text) print_big_count(call, attempt.answer, attempt.limbs - 1);
  *count = (i64)attempt.answer[0];
  return true;
}
