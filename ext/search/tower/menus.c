/*
** Branch and bound on what is bought first.
**
** The bound lets one purchase give the best of each offer at once: its health, and all its stats. A
** *menu* allows only one offer at each of a counter's first counts, and there the bound is far
** tighter. Every play keeps to some menu, so the loosest of their bounds holds for the tower. Most
** menus cannot beat the incumbent, and are settled by their first pass.
**
** Rules 7 to 9 could move a play to another menu, so they are off for that counter. The others
** leave the order of the purchases as it is.
*/
#include "search/tower/beam.h"

/* With a higher limit, the counts that no menu covers leave the bound too loose. */
enum { MAX_BRANCHED_LIMIT = 6, MAX_MENUS = MAX_OFFERS * MAX_OFFERS * MAX_OFFERS };

typedef struct {
  Tower *tower;
  Incumbent *incumbent;
  Counter *counter;
  i64 offers, count;
  i64 bounds[MAX_MENUS];
} Menus;

/* Takes the counter with the most purchases, among those with a choice that involves a stat. */
static void choose_counter(Menus *menus) {
  const Shops *shops = &menus->tower->shops;
  for (i64 i = 0; i < shops->count; i++) {
    const TowerShop *shop = &shops->at[i];
    Counter *counter = &shops->counters[shop->counter];
    bool sells_stats = false;
    for (int stat = 0; stat < STAT_COUNT; stat++)
      sells_stats |= amount_of(shop->terms->most.gives, stat) > 0;
    if (sells_stats && shop->terms->offer_count > 1 && counter->limit <= MAX_BRANCHED_LIMIT &&
        counter->limit > (menus->counter ? menus->counter->limit : 0))
      menus->counter = counter;
  }
  for (int32_t i = menus->counter ? menus->counter->first_shop : NO_SHOP; i != NO_SHOP;
       i = shops->at[i].next)
    menus->offers = greatest(menus->offers, shops->at[i].terms->offer_count);
}

static bool is_menu_open(const Menus *menus, i64 number) {
  return improves_on(&menus->incumbent->outcome, menus->bounds[number]);
}

/* The digits of a menu's number are its offers. */
static bool search_menu(Menus *menus, i64 number, Budget *budget) {
  Call *call = budget->call;
  const void *mark = arena_mark(call);
  Incumbent copy = *menus->incumbent;
  copy.order = alloc_order(call, copy.graph);
  copy.outcome.bound = menus->bounds[number];
  for (i64 count = 0, rest = number; count < menus->counter->menu_length;
       count++, rest /= menus->offers)
    menus->counter->menu[count] = rest % menus->offers;
  if (!copy.order.nodes || !run_beam(menus->tower, budget, &copy)) return false;
  menus->bounds[number] = copy.outcome.bound;
  offer_order(menus->incumbent, copy.order);
  arena_release(call, mark);
  return true;
}

/* Shares the work evenly among the menus that are open. What one leaves goes to the rest. */
static bool search_open_menus(Menus *menus, Budget *budget) {
  i64 open = 0;
  for (i64 number = 0; number < menus->count; number++) open += is_menu_open(menus, number);
  for (i64 number = 0; open > 0 && number < menus->count && budget->work_left > 0; number++) {
    if (!is_menu_open(menus, number)) continue;
    const i64 work = budget->work_left / open--;
    Budget share = budget_like(budget, work);
    if (!search_menu(menus, number, &share)) return false;
    budget->work_left -= work - share.work_left;
    budget->lacks_memory |= share.lacks_memory;
  }
  return true;
}

/* The hard menus may come first, so they get a second turn with what the easy ones have left. */
static bool search_menus(Menus *menus, Budget *budget) {
  Outcome *outcome = &menus->incumbent->outcome;
  menus->counter->menu_length = least(menus->counter->limit, MAX_MENU);
  for (i64 i = 0; i < menus->counter->menu_length; i++) menus->count *= menus->offers;
  for (i64 number = 0; number < menus->count; number++) menus->bounds[number] = outcome->bound;
  if (!classify_purchases(budget->call, menus->tower)) return false;
  for (int turn = 0; turn < 2; turn++)
    if (!search_open_menus(menus, budget)) return false;
  i64 loosest = NO_VALUE;
  for (i64 number = 0; number < menus->count; number++)
    loosest = better_of(outcome->objective, loosest, menus->bounds[number]);
  note_bound(outcome, loosest);
  menus->counter->menu_length = 0;
  return classify_purchases(budget->call, menus->tower);
}

/* An easy tower is settled sooner as a whole, so that has an eighth of the work first. */
bool run_beam_by_menus(Tower *tower, Budget *budget, Incumbent *incumbent) {
  Menus menus = {.tower = tower, .incumbent = incumbent, .count = 1};
  choose_counter(&menus);
  if (!SHORTCUT("menus",
                menus.counter && tower->model != HEALTH_IGNORED && tower->model != HEALTH_GREEDY))
    return run_beam(tower, budget, incumbent);
  const void *mark = arena_mark(budget->call);
  const i64 spared =
      budget->work_left - SHORTCUT_VALUE("whole tower first", budget->work_left / 8, 0);
  budget->work_left -= spared;
  if (!run_beam(tower, budget, incumbent)) return false;
  budget->work_left += spared;
  arena_release(budget->call, mark);
  return is_settled(&incumbent->outcome) || search_menus(&menus, budget);
}
