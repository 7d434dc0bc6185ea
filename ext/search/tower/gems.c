/* Chooses the gems that the bound follows, and tabulates what each node does to health at each
** rank. */
#include "base/hash.h"
#include "search/tower/bound.h"

typedef struct {
  const Tower *tower;
  Budget *budget;
  Gems *gems;
  i64 capacity;
  HashTable index;
} GemChoice;

static i64 most_sold(const Tower *tower, const TowerShop *shop, int stat) {
  const Counter *counter = &tower->shops.counters[shop->counter];
  const i64 fixed = least(counter->menu_length, shop->stock);
  i64 sold = (shop->stock - fixed) * amount_of(shop->terms->most.gives, stat);
  for (i64 count = 0; count < fixed; count++)
    if (counter->menu[count] < shop->terms->offer_count)
      sold += amount_of(purchase_of(shop->terms, counter->menu[count], count)->gives, stat);
  return sold;
}

/* A shop counts as a gem that gives, for free, all the stats that could be bought there. */
static Stats stat_gain(const Tower *tower, Node node) {
  const TowerShop *shop = shop_at(tower, node);
  Stats gain = {{0}};
  Amounts gives = tower->tiles[node]->gives;
  for (i64 i = 0; i < gives.count; i++)
    if (gives.at[i].name < STAT_COUNT) gain.at[gives.at[i].name] = gives.at[i].amount;
  for (int stat = 0; shop && stat < STAT_COUNT; stat++)
    gain.at[stat] += most_sold(tower, shop, stat);
  return gain;
}

static Stats stats_plus(Stats a, int sign, Stats b) {
  for (int stat = 0; stat < STAT_COUNT; stat++) a.at[stat] += sign * b.at[stat];
  return a;
}

/* Returns a gem's share of the largest possible value of each stat, in 1024ths and rounded up. */
static i64 gem_weight(const Tower *tower, Node node) {
  if (node == START_NODE || has_trait(tower, node, TRAIT_GOAL | TRAIT_NO_REWARD)) return 0;
  Stats gain = stat_gain(tower, node);
  i64 weight = 0;
  for (int stat = 0; stat < STAT_COUNT; stat++) {
    i64 unit = tower->max_inventory[stat] / (1LL << 40) + 1;
    if (gain.at[stat] > 0)
      weight += 1 + 1024 * (gain.at[stat] / unit) / (tower->max_inventory[stat] / unit);
  }
  return tower->model == HEALTH_IGNORED ? 0 : weight;
}

static bool is_followed(const Gems *gems, Node node) {
  for (int gem = 0; gem < gems->count; gem++)
    if (gems->nodes[gem] == node) return true;
  return false;
}

/* Of equal gems it takes the farthest, since counting that one from the start is the largest
** error. */
static Node most_valuable_gem(const GemChoice *choice) {
  Node best = NO_NODE;
  i64 best_weight = 1;
  for (Node node = 0; node < choice->tower->graph.count && budget_spend(choice->budget, 2);
       node++) {
    i64 weight = gem_weight(choice->tower, node);
    if (weight < best_weight || is_followed(choice->gems, node)) continue;
    best = node;
    best_weight = weight;
  }
  return best;
}

/* Returns the rank with these stats, adding it if it is new. NO_RANK on a fault. */
static int32_t rank_of(GemChoice *choice, Stats stats) {
  Call *call = choice->budget->call;
  i64 *count = &choice->gems->rank_count;
  choice->gems->sums =
      arena_grow(call, choice->gems->sums, &choice->capacity, *count + 1, sizeof stats);
  if (!choice->gems->sums || !hash_reserve(call, &choice->index, 1)) return NO_RANK;
  Span key = {(const u8 *)&stats, (const u8 *)(&stats + 1)};
  Lookup lookup = hash_look_up(&choice->index, hash_bytes(call, choice->index.seed, key));
  while (hash_next(&lookup))
    if (memcmp(&choice->gems->sums[lookup.item], &stats, sizeof stats) == 0) return lookup.item;
  choice->gems->sums[*count] = stats;
  hash_put(&choice->index, &lookup, *count);
  return (int32_t)(*count)++;
}

/* Follows one more gem, which doubles the number of sets. */
static bool follow_gem(GemChoice *choice, Node node) {
  Gems *gems = choice->gems;
  ASSERT(gems->count < MAX_GEMS);
  i64 sets = 1LL << gems->count;
  Stats gain = stat_gain(choice->tower, node);
  gems->nodes[gems->count++] = node;
  gems->ranks = arena_resize(choice->budget->call, gems->ranks, 2 * sets, sizeof(int32_t));
  for (i64 set = 0; gems->ranks && set < sets && budget_spend(choice->budget, 8); set++)
    gems->ranks[sets + set] =
        rank_of(choice, stats_plus(choice->gems->sums[gems->ranks[set]], 1, gain));
  return budget_spend(choice->budget, 0);
}

/* A set that has a gem but not the gems that dominate it gets no rank. */
static bool order_gems(const Tower *tower, Budget *budget, Gems *gems) {
  gems->beneath = arena_zeroed(budget->call, tower->graph.count, sizeof(GemSet));
  if (!gems->beneath) return false;
  for (int gem = 0; gem < gems->count; gem++)
    for (Node node = gems->nodes[gem]; node != NO_NODE && budget_spend(budget, 1);
         node = tower->dominators[node])
      gems->beneath[node] |= 1U << gem;
  for (int gem = 0; gem < gems->count; gem++)
    for (int other = 0; other < gems->count; other++)
      if (other != gem && gems->beneath[gems->nodes[other]] >> gem & 1)
        gems->above[gem] |= 1U << other;
  for (GemSet set = 0; set < 1U << gems->count && budget_spend(budget, gems->count); set++)
    for (int gem = 0; gem < gems->count; gem++)
      if (set >> gem & 1 && gems->above[gem] & ~set) gems->ranks[set] = NO_RANK;
  return budget_spend(budget, 0);
}

/* A node is entered before all that it dominates, so those gems do not count for it. */
static bool tabulate_values(const GemChoice *choice) {
  const Tower *tower = choice->tower;
  Gems *gems = choice->gems;
  Node count = tower->graph.count;
  Stats *beneath = arena_zeroed(choice->budget->call, count, sizeof *beneath);
  gems->values = arena_alloc(choice->budget->call, gems->rank_count * count, sizeof(i64));
  if (!beneath || !gems->values) return false;
  for (Node node = count - 1; node >= 0 && budget_spend(choice->budget, 8); node--) {
    if (!has_trait(tower, node, TRAIT_GOAL) && !is_followed(gems, node))
      beneath[node] = stats_plus(beneath[node], 1, stat_gain(tower, node));
    Node above = tower->dominators[node];
    if (above != NO_NODE) beneath[above] = stats_plus(beneath[above], 1, beneath[node]);
  }
  Stats base = stats_plus((Stats){{tower->start_inventory[ATTACK], tower->start_inventory[DEFENCE],
                                   tower->start_inventory[SHIELD]}},
                          1, beneath[START_NODE]);
  for (i64 rank = 0; rank < gems->rank_count; rank++) {
    Stats stats = stats_plus(base, 1, choice->gems->sums[rank]);
    for (Node node = 0; node < count && budget_spend(choice->budget, 4); node++)
      gems->values[rank * count + node] =
          SHORTCUT_VALUE("gems beneath a node",
                         max_value(tower, node, stats_plus(stats, -1, beneath[node]).at),
                         max_value(tower, node, stats.at)) -
          (counts_tolls(tower) ? SHORTCUT_VALUE("entry costs", tower->entry_costs[node], 0) : 0);
  }
  arena_free(choice->budget->call, beneath);
  return budget_spend(choice->budget, 0);
}

bool gems_choose(const Tower *tower, Budget *budget, i64 max_entries, Gems *gems) {
  GemChoice choice = {.tower = tower, .budget = budget, .gems = gems};
  *gems = (Gems){.ranks = arena_zeroed(budget->call, 1, sizeof(int32_t))};
  if (!gems->ranks || rank_of(&choice, (Stats){{0}}) == NO_RANK) return false;
  for (;;) {
    Node gem = most_valuable_gem(&choice);
    i64 next_size = 2 * gems->rank_count * ((2LL << gems->count) + 4LL * tower->graph.count);
    gems->are_all = gem == NO_NODE;
    if (gems->are_all || !SHORTCUT("followed gems", next_size <= max_entries)) break;
    if (!follow_gem(&choice, gem)) return false;
  }
  return order_gems(tower, budget, gems) && tabulate_values(&choice);
}
