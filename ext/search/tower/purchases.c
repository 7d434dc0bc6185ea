/*
** Three pruning rules for purchases. Without them, a large stock would give a state for every
** mixture of the offers, at every point of the play.
**
** Rule 7: a useless purchase is not made. It is one that does not heal, and gives only items of
** which the hero has all that he can ever use. Left out, it leaves him with no less of anything
** that matters, and with a lower count. That is no worse, unless a later purchase can be better
** than an earlier one. A counter with such a list has to be played through.
**
** Rule 8: one offer that only heals is *credit*, and is bought only as it is needed. Without a cap,
** and if the hero can always go back to the shop for free, such a purchase can be put off past any
** step that he survives without it. That includes other purchases from the same counter if only the
** price depends on the count, since he has then never paid more, and in the end the same. So some
** optimal play buys it only just before a move that would kill, as often as that move needs, and
** before the goal, as often as it can.
**
** Rule 9: of the twins that are at hand, only the cheapest is used. Shops with the same terms are
** *twins* if they share a counter, or if only their price depends on the count, and never falls. A
** shop is *at hand* if the hero can go there and back for free. Two that are both at hand can never
** again be reached one without the other, and sell the same goods. So by taking the lower price
** each time he has never paid more. For rule 8 too, twins thus act as one shop.
*/
#include "search/tower/state.h"

/* Rule 7. */

static void raise_ceilings(const Tower *tower, const Monster *monster, i64 *ceilings) {
  const bool counts_health = tower->model != HEALTH_IGNORED;
  ceilings[ATTACK] =
      greatest(ceilings[ATTACK], monster->defence + (counts_health ? monster->hp : 1));
  if (!counts_health) return;
  ceilings[DEFENCE] = greatest(ceilings[DEFENCE], monster->attack);
  ceilings[SHIELD] =
      greatest(ceilings[SHIELD], tower->start_inventory[SHIELD] +
                                     min_damage(tower, monster, tower->start_inventory) +
                                     fight_broken(monster, tower->max_inventory[DEFENCE]));
}

static void add_to_ceilings(Amounts takes, i64 times, i64 *ceilings) {
  for (const Amount *take = takes.at; take && take < takes.at + takes.count; take++)
    ceilings[take->name] =
        saturating_sum(ceilings[take->name], saturating_product(take->amount, times));
}

/* An item's ceiling is the most that any node needs, plus all that can be taken of it. */
static bool find_ceilings(Call *call, const Tower *tower, i64 *ceilings) {
  const Shops *shops = &tower->shops;
  memset(ceilings, 0, (size_t)tower->name_count * sizeof *ceilings);
  for (Node node = 0;
       node < tower->graph.count && call_work(call, 2 + tile_size(tower->tiles[node])); node++) {
    const Tile *tile = tower->tiles[node];
    if (tile->monster.hp > 0) raise_ceilings(tower, &tile->monster, ceilings);
    for (i64 i = 0; i < tile->needs.count; i++)
      ceilings[tile->needs.at[i].name] =
          greatest(ceilings[tile->needs.at[i].name], tile->needs.at[i].amount);
  }
  for (Node node = 0; node < tower->graph.count; node++)
    add_to_ceilings(tower->tiles[node]->takes, 1, ceilings);
  for (const TowerShop *shop = shops->at; shop < shops->at + shops->count; shop++)
    add_to_ceilings(shop->terms->most.takes, shop->stock, ceilings);
  return !call->fault;
}

/* Any change in what is given may be for the better, since more defence can hurt. */
static bool may_be_better(const Tower *tower, const Tile *later, const Tile *earlier) {
  bool is_better = purchase_value(tower, later) > purchase_value(tower, earlier);
  for (i64 i = 0; i < later->takes.count; i++)
    is_better |= later->takes.at[i].amount < earlier->takes.at[i].amount;
  for (i64 i = 0; i < later->gives.count; i++)
    is_better |= later->gives.at[i].amount != earlier->gives.at[i].amount;
  return is_better;
}

static bool may_improve(Call *call, const Tower *tower, const TowerShop *shop) {
  const Shop *terms = shop->terms;
  const i64 count = least(terms->row_count, shop->stock) * terms->offer_count;
  for (i64 i = terms->offer_count; i < count && call_work(call, 2 + tile_size(&terms->most)); i++)
    if (may_be_better(tower, &terms->purchases[i], &terms->purchases[i - terms->offer_count]))
      return true;
  return false;
}

bool is_useless_purchase(const TowerState *state, Node purchase, const Tile *tile, i64 toll) {
  const Tower *tower = state->tower;
  if (tower->shops.counters[seller_of(tower, purchase)->counter].may_improve ||
      (purchase_value(tower, tile) > 0 && state->hp - toll < state->max_hp))
    return false;
  for (const Amount *gift = tile->gives.at; gift < tile->gives.at + tile->gives.count; gift++)
    if (gift->amount > 0 && state->inventory[gift->name] < tower->shops.ceilings[gift->name])
      return false;
  return true;
}

/* Rule 9. */

static bool has_steady_terms(const Shops *shops, const TowerShop *shop) {
  return shop->terms->has_fixed_offers && !shops->counters[shop->counter].may_improve;
}

static bool are_twins(const Shops *shops, const TowerShop *a, const TowerShop *b) {
  return a->counter == b->counter ||
         SHORTCUT("twin shops", has_steady_terms(shops, a) && has_steady_terms(shops, b));
}

/* A shop that is no twin of its original makes a list by itself. */
static void link_twins(const Tower *tower) {
  const Shops *shops = &tower->shops;
  for (int32_t i = 0; i < shops->count; i++) {
    TowerShop *shop = &shops->at[i];
    TowerShop *original = &shops->at[shop->original];
    shop->first_twin = i;
    shop->next_twin = NO_SHOP;
    if (shop == original || counts_tolls(tower) || !are_twins(shops, shop, original)) continue;
    shop->first_twin = shop->original;
    shop->next_twin = original->next_twin;
    original->next_twin = i;
  }
}

static i64 purchases_left(const TowerState *state, const TowerShop *shop) {
  if (!is_at_hand(state, shop)) return 0;
  return greatest(0, shop->stock - count_at(state->tower, shop, state->inventory));
}

/* Rows are compared, not counts, so that at a flat price one shop is sold out before the next is
** begun. The counts then follow from their sum, which leaves fewer states. */
const TowerShop *cheapest_twin(const TowerState *state, const TowerShop *shop) {
  const Tower *tower = state->tower;
  const TowerShop *cheapest = NULL;
  i64 lowest_row = INT64_MAX;
  for (int32_t i = shop->first_twin; i != NO_SHOP; i = tower->shops.at[i].next_twin) {
    const TowerShop *twin = &tower->shops.at[i];
    const i64 row = least(count_at(tower, twin, state->inventory), twin->terms->row_count - 1);
    budget_spend(state->budget, i != shop->first_twin);
    if (purchases_left(state, twin) == 0 || row >= lowest_row) continue;
    cheapest = twin;
    lowest_row = row;
  }
  return cheapest;
}

/* Rule 8. */

/* Whether all shops of a counter are alike, and only their price depends on the count. */
static bool has_fixed_terms(const Shops *shops, const Counter *counter) {
  for (int32_t i = counter->first_shop; i != NO_SHOP; i = shops->at[i].next)
    if (shops->at[i].terms != shops->at[counter->first_shop].terms) return false;
  return counter->limit > 0 && counter->menu_length == 0 &&
         shops->at[counter->first_shop].terms->has_fixed_offers;
}

/* Of the offers that could be credit, the one with the largest stock saves the most. */
static void choose_credit(Tower *tower) {
  Shops *shops = &tower->shops;
  shops->credit = NULL;
  for (const Counter *counter = shops->counters;
       !has_position(tower) && counter < shops->counters + shops->counter_count; counter++) {
    const Shop *terms =
        has_fixed_terms(shops, counter) ? shops->at[counter->first_shop].terms : NULL;
    for (i64 offer = 0; terms && offer < terms->offer_count; offer++) {
      const Tile *tile = purchase_of(terms, offer, 0);
      if (purchase_value(tower, tile) <= 0 || tile->gives.count > 0 ||
          (shops->credit && counter->limit <= shops->credit->limit))
        continue;
      shops->credit = counter;
      shops->credit_offer = offer;
    }
  }
}

bool classify_purchases(Call *call, Tower *tower) {
  Shops *shops = &tower->shops;
  if (!shops->of_nodes) return true;
  for (i64 i = 0; i < shops->counter_count; i++)
    shops->counters[i].may_improve = shops->counters[i].menu_length > 0;
  for (const TowerShop *shop = shops->at; shop < shops->at + shops->count; shop++)
    shops->counters[shop->counter].may_improve |= may_improve(call, tower, shop);
  link_twins(tower);
  choose_credit(tower);
  return find_ceilings(call, tower, shops->ceilings);
}

static const TowerShop *credit_shop(const Tower *tower) {
  return &tower->shops.at[tower->shops.credit->first_shop];
}

/* The stock of a group is counted once for each of its shops, which only overestimates it. */
Credit credit_of(const TowerState *state) {
  const Shops *shops = &state->tower->shops;
  if (!shops->credit || state->max_hp != NO_CAP) return (Credit){0, 0};
  const TowerShop *shop = credit_shop(state->tower);
  const i64 step = purchase_of(shop->terms, shops->credit_offer, 0)->hp;
  i64 left = 0;
  for (int32_t i = shop->first_twin; i != NO_SHOP; i = shops->at[i].next_twin)
    left += purchases_left(state, &shops->at[i]);
  return (Credit){step, SHORTCUT("credit", left > 0) ? step * left : 0};
}

bool is_credit(const Tower *tower, Credit credit, Node purchase) {
  return credit.left > 0 && offer_of(tower, purchase) == tower->shops.credit_offer &&
         seller_of(tower, purchase)->first_twin == credit_shop(tower)->first_twin;
}

/* Returns the next purchase on credit, or NO_NODE if the hero cannot make it. */
static Node next_on_credit(const TowerState *state) {
  const Tower *tower = state->tower;
  const TowerShop *shop = cheapest_twin(state, credit_shop(tower));
  if (!shop) return NO_NODE;
  const Node purchase = purchase_node(tower, shop->node, tower->shops.credit_offer);
  return state_allows(state, purchase) ? purchase : NO_NODE;
}

bool draw_on_credit(TowerState *state, i64 lack) {
  for (const i64 wanted = state->hp + lack; state->hp < wanted;) {
    const Node purchase = next_on_credit(state);
    if (purchase == NO_NODE) return false;
    state_enter(state, purchase);
  }
  return true;
}

void use_up_credit(TowerState *state, Node goal, i64 *scratch) {
  const Tower *tower = state->tower;
  memcpy(scratch, state->inventory, (size_t)inventory_slots(tower) * sizeof *scratch);
  for (Node purchase; (purchase = next_on_credit(state)) != NO_NODE; state_enter(state, purchase)) {
    trade_purchase(tower, purchase, scratch);
    if (!tile_admits(tower->tiles[goal], scratch)) break;
  }
}
