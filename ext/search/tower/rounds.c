/*
** Passes up the tower with ever wider beams and sharper forecasts, until the best play meets the
** bound. A pass can only add real plays and proven losses, so their order and their widths decide
** what is settled, never what the answer is.
*/
#include "search/tower/rounds.h"
#include "search/tower/beam.h"

#define FEWEST_FORECAST_ENTRIES 4000
enum { WIDENING = 4 };
/* More than the memory holds, of positions or of chains. Where a list of chains has met its limit,
** a wider pass takes no more work, so the budget alone would not stop the width from growing. */
#define MOST_WIDTH (1LL << 24)

typedef struct {
  Ascent *ascent;
  Outcome *outcome;
  Beam beam;
  i64 width;
  i64 pass_work; /* the most that one has taken at this width */
  i64 room;      /* of the forecast */
} Rounds;

/* Like all that follows, it says whether to go on. */
static bool run_pass(Rounds *rounds, Pass *pass) {
  const Budget *budget = rounds->beam.budget;
  i64 before = budget->work_left;
  pass->width = rounds->width;
  bool goes_on = beam_pass(&rounds->beam, pass);
  rounds->pass_work = greatest(rounds->pass_work, before - budget->work_left);
  if (!budget->call->fault) offer_climb(rounds->ascent, pass->play);
  return goes_on;
}

static bool has_lost(const Pass *pass) {
  return pass->left == NO_VALUE && pass->dropped == NO_VALUE;
}

static bool round_from_hp(Rounds *rounds) {
  Outcome *outcome = rounds->outcome;
  Pass pass = {.hp = rounds->ascent->hp, .limits = rounds->ascent->limits};
  if (outcome->best != NO_VALUE) pass.limits.end_hp = outcome->best + 1;
  if (!run_pass(rounds, &pass)) return false;
  if (outcome->objective == MOST_LEFT || has_lost(&pass)) note_bound(outcome, pass.dropped);
  return true;
}

/* The play that leaves most is likely to need least. And with no cap, each point less at the start
** is one less at the end, so a bound on what is left is one on what is needed. */
static bool probe_health(Rounds *rounds, i64 hp, Pass *pass) {
  const Limits *limits = &rounds->ascent->limits;
  pass->hp = hp;
  pass->limits = *limits;
  if (!run_pass(rounds, pass)) return false;
  if (has_lost(pass))
    offer_loss(rounds->ascent, hp, pass->shortfall);
  else if (!pass->is_proof && limits->max_hp == NO_CAP)
    note_bound(rounds->outcome, hp - (greatest(pass->left, pass->dropped) - limits->end_hp));
  return true;
}

/* Tries one less than the best, which is all that a proof takes, and while that wins, ever less. */
static bool round_of_least_health(Rounds *rounds) {
  i64 low = rounds->outcome->bound;
  for (i64 stride = 0; !is_settled(rounds->outcome); stride = least(4 * stride + 1, MAX_WALK_SUM)) {
    i64 high = highest_open_health(rounds->ascent);
    low = greatest(low, rounds->outcome->bound);
    if (low > high) break;
    i64 hp = high - least(stride, (high - low) / 2);
    Pass pass = {.is_proof = false};
    if (!probe_health(rounds, hp, &pass)) return false;
    if (pass.left == NO_VALUE) low = hp + 1;
  }
  return true;
}

/* Where the least health is not settled, losses far below it can still be proven. */
static void prove_losses(Rounds *rounds) {
  const Outcome *outcome = rounds->outcome;
  i64 high = highest_open_health(rounds->ascent);
  for (i64 stride = 0; !is_settled(outcome) && outcome->bound <= high;
       stride = least(2 * stride + 1, MAX_WALK_SUM)) {
    i64 hp = outcome->bound + least(stride, (high - outcome->bound) / 2);
    Pass pass = {.is_proof = true};
    if (!probe_health(rounds, hp, &pass)) return;
    if (!has_lost(&pass)) high = hp - 1;
  }
}

/* The forecast grows with the passes, so that an easy tower does not wait for it. */
static bool sharpen_forecast(Rounds *rounds) {
  Beam *beam = &rounds->beam;
  i64 room = least(FEWEST_FORECAST_ENTRIES + rounds->pass_work, MOST_FORECAST_ENTRIES);
  if (rounds->room > 0 && (beam->forecast.gems.are_all || room < 2 * rounds->room)) return true;
  rounds->room = room;
  i64 tuning = least(beam->budget->work_left / 16, 100000 + 4 * rounds->pass_work);
  return beam_sharpen(beam, room, beam->tower->model == HEALTH_IGNORED ? 0 : tuning);
}

/* The width grows no further than the work that is left can pay for, since a pass that is cut
** short proves nothing. */
static void widen(Rounds *rounds, bool (*round)(Rounds *), i64 passes_a_round) {
  for (rounds->width = 1; sharpen_forecast(rounds);) {
    rounds->pass_work = 0;
    if (!round(rounds) || is_settled(rounds->outcome)) return;
    i64 tenths = least(10 * WIDENING, rounds->beam.budget->work_left /
                                          (passes_a_round * rounds->pass_work / 9 + 1));
    if (tenths < 12 || rounds->width > MOST_WIDTH) return;
    rounds->width = (rounds->width * tenths + 9) / 10;
  }
}

bool run_rounds(const Tower *tower, Budget *budget, Ascent *ascent) {
  Rounds rounds = {.ascent = ascent, .outcome = &ascent->outcome};
  if (!beam_create(tower, budget, &rounds.beam)) return !budget->call->fault;
  if (ascent->outcome.objective != LEAST_HEALTH) {
    widen(&rounds, round_from_hp, 1);
    return !budget->call->fault;
  }
  i64 spared = tower->model == HEALTH_THIRSTY ? 0 : budget->work_left / 8;
  budget->work_left -= spared;
  widen(&rounds, round_of_least_health, 2);
  budget->work_left += spared;
  if (rounds.beam.is_ready && !budget->call->fault && !budget->lacks_memory) prove_losses(&rounds);
  return !budget->call->fault;
}
