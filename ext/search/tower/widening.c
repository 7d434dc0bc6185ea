/*
** Iterative widening: passes with ever wider beams and a tighter bound, until the best play meets
** the bound. A pass can only add real plays and proven losses, so the order and the widths of the
** passes decide what is settled, but never what the answer is.
*/
#include "search/tower/beam.h"

#define MIN_BOUND_ENTRIES 4000
enum { WIDENING = 4 };
/* This is more states or chains than fit in memory. Once a list of chains has reached its limit, a
** wider pass takes no more work, so the budget alone would not stop the width from growing. */
#define MAX_BEAM_WIDTH (1LL << 24)

typedef struct {
  Incumbent *incumbent;
  Outcome *outcome;
  Beam beam;
  i64 width;
  i64 pass_work;   /* the most work that a pass has taken at this width */
  i64 max_entries; /* the number of entries allowed in the bound's table */
} Widening;

/* This and the functions below return false if the search must stop. */
static bool run_pass(Widening *widening, Pass *pass) {
  const Budget *budget = widening->beam.budget;
  i64 before = budget->work_left;
  pass->width = widening->width;
  bool goes_on = beam_pass(&widening->beam, pass);
  widening->pass_work = greatest(widening->pass_work, before - budget->work_left);
  if (!budget->call->fault) offer_order(widening->incumbent, pass->play);
  return goes_on;
}

static bool has_lost(const Pass *pass) {
  return pass->left == NO_VALUE && pass->dropped == NO_VALUE;
}

static bool round_from_hp(Widening *widening) {
  Outcome *outcome = widening->outcome;
  Pass pass = {.hp = widening->incumbent->hp, .limits = widening->incumbent->limits};
  if (SHORTCUT("beating the incumbent", outcome->best != NO_VALUE))
    pass.limits.end_hp = outcome->best + 1;
  if (!run_pass(widening, &pass)) return false;
  if (outcome->objective == MOST_LEFT || has_lost(&pass)) note_bound(outcome, pass.dropped);
  return true;
}

/* The play that leaves most is likely to need least. Without a cap, each point less at the start is
** one less at the end, so a bound on the health left is also one on the health needed. */
static bool pass_from(Widening *widening, i64 hp, Pass *pass) {
  const Limits *limits = &widening->incumbent->limits;
  pass->hp = hp;
  pass->limits = *limits;
  if (!run_pass(widening, pass)) return false;
  if (has_lost(pass))
    offer_loss(widening->incumbent, hp, SHORTCUT_VALUE("gap of a pass", pass->gap, 1));
  else if (SHORTCUT("need from health left", !pass->is_proof && limits->max_hp == NO_CAP))
    note_bound(widening->outcome, hp - (greatest(pass->left, pass->dropped) - limits->end_hp));
  return true;
}

/* Tries one less than the incumbent, which is all that a proof needs. While that wins, it gallops
** downwards. */
static bool round_of_least_health(Widening *widening) {
  i64 low = widening->outcome->bound;
  for (i64 stride = 0; !is_settled(widening->outcome);
       stride = least(4 * stride + 1, MAX_WALK_SUM)) {
    i64 high = highest_open_health(widening->incumbent);
    low = greatest(low, widening->outcome->bound);
    if (low > high) break;
    i64 hp = high - least(stride, (high - low) / 2);
    Pass pass = {.is_proof = false};
    if (!pass_from(widening, hp, &pass)) return false;
    if (pass.left == NO_VALUE) low = hp + 1;
  }
  return true;
}

/* Where the least health is not settled, losses far below it can still be proven. */
static void prove_losses(Widening *widening) {
  const Outcome *outcome = widening->outcome;
  i64 high = highest_open_health(widening->incumbent);
  for (i64 stride = 0; !is_settled(outcome) && outcome->bound <= high;
       stride = least(2 * stride + 1, MAX_WALK_SUM)) {
    i64 hp = outcome->bound + least(stride, (high - outcome->bound) / 2);
    Pass pass = {.is_proof = true};
    if (!pass_from(widening, hp, &pass)) return;
    if (!has_lost(&pass)) high = hp - 1;
  }
}

/* The bound's table grows with the passes, so that an easy tower does not wait for a large one. So
** does the work of tuning it, of which a large stock needs much. */
static bool refine_bound(Widening *widening) {
  Beam *beam = &widening->beam;
  i64 max_entries = least(MIN_BOUND_ENTRIES + widening->pass_work, MAX_BOUND_ENTRIES);
  bool is_due = (!beam->bound.gems.are_all || beam->tower->shops.count > 0) &&
                max_entries >= 2 * widening->max_entries;
  if (widening->max_entries > 0 && !SHORTCUT("refined bound", is_due)) return true;
  widening->max_entries = max_entries;
  i64 tuning = least(beam->budget->work_left / 16, 100000 + 4 * widening->pass_work);
  return beam_refine_bound(beam, max_entries, beam->tower->model == HEALTH_IGNORED ? 0 : tuning);
}

/* The width grows only as far as the remaining work can pay for, since a pass that is cut short
** proves nothing. */
static void widen(Widening *widening, bool (*round)(Widening *), i64 passes_a_round) {
  for (widening->width = 1; refine_bound(widening);) {
    widening->pass_work = 0;
    if (!round(widening) || is_settled(widening->outcome)) return;
    i64 tenths = least(10 * WIDENING, widening->beam.budget->work_left /
                                          (passes_a_round * widening->pass_work / 9 + 1));
    if (tenths < 12 || widening->width > MAX_BEAM_WIDTH) return;
    widening->width = (widening->width * tenths + 9) / 10;
  }
}

bool run_beam(const Tower *tower, Budget *budget, Incumbent *incumbent) {
  Widening widening = {.incumbent = incumbent, .outcome = &incumbent->outcome};
  if (!beam_create(tower, budget, &widening.beam)) return !budget->call->fault;
  if (incumbent->outcome.objective != LEAST_HEALTH) {
    widen(&widening, round_from_hp, 1);
    return !budget->call->fault;
  }
  i64 spared = tower->model == HEALTH_GREEDY ? 0 : budget->work_left / 8;
  budget->work_left -= spared;
  widen(&widening, round_of_least_health, 2);
  budget->work_left += spared;
  if (SHORTCUT("proofs from below",
               widening.beam.is_ready && !budget->call->fault && !budget->lacks_memory))
    prove_losses(&widening);
  return !budget->call->fault;
}
