/*
** Reads the key `shop` of a tile:
**
**     {shop: {price: {gold: [20, 40]}, group: "altar", offers: [{hp: 100}, {gives: {attack: 2}}]}}
**
** Each number or list in the price and the offers is a *term*. The stock may come last, so the
** terms are collected first, and then written out as the shop's table of purchases.
*/
#include "base/host.h"
#include "codec/utf.h"
#include "read/level/tile_reader.h"

#define MAX_SHOPS_SIZE 1000000

#define OFFER_EXAMPLE "{\"gives\":{\"key\":1}}"

enum { EVERY_OFFER = -1, OF_HEALTH = 0 };

typedef struct {
  i64 offer; /* EVERY_OFFER for the price */
  int kind;  /* OF_HEALTH, IN_TAKES or IN_GIVES */
  i64 name;
  i64 *values;
  i64 length; /* of the list, or 0 for a plain number */
} Term;

/* A shop as it is being read. Its readers are given all of it. */
typedef struct {
  Shop shop;
  Term *terms;
  i64 count, capacity;
  i64 shortest; /* the length of the shortest list, or 0 */
  KeyPath shortest_path;
} ShopTerms;

/* Reading the terms. */

static bool read_term_value(const TileReader *reader, const KeyPath *path, const Item *item,
                            Term *term, i64 *capacity) {
  term->values =
      arena_grow(reader->json->call, term->values, capacity, term->length + 1, sizeof(i64));
  return term->values && read_at_least(term->kind == OF_HEALTH ? -MAX_RULE_NUMBER : 0, reader, path,
                                       item, &term->values[term->length]);
}

static bool read_term(const TileReader *reader, const KeyPath *path, Item *item, Term term,
                      ShopTerms *terms) {
  Call *call = reader->json->call;
  i64 capacity = 0;
  if (item->kind != ITEM_ARRAY && !read_term_value(reader, path, item, &term, &capacity))
    return false;
  for (Item value; item->kind == ITEM_ARRAY && json_next(reader->json, item, &value); term.length++)
    if (!read_term_value(reader, path, &value, &term, &capacity)) return false;
  if (!term.values)
    return call_fail(call, "%s is an empty list: give a number, or one for each purchase",
                     path->text);
  if (term.length > 0 && (terms->shortest == 0 || term.length < terms->shortest)) {
    terms->shortest = term.length;
    terms->shortest_path = *path;
  }
  terms->terms = arena_grow(call, terms->terms, &terms->capacity, terms->count + 1, sizeof term);
  if (!terms->terms) return false;
  terms->terms[terms->count++] = term;
  terms->shop.has_fixed_offers &= term.length == 0 || term.offer == EVERY_OFFER;
  return !call->fault;
}

static bool read_item_terms(const TileReader *reader, const KeyPath *path, Item *object, Term term,
                            ShopTerms *terms) {
  Call *call = reader->json->call;
  if (!begin_amounts(call, object, path->text, reader->names)) return false;
  for (Item member; json_next(reader->json, object, &member);) {
    if (span_is(member.key, "hp"))
      return call_fail(
          call, "%s: \"hp\" is not an item: give the offer the key hp, negative to pay with health",
          path->text);
    KeyPath inner;
    format_text(inner.text, sizeof inner.text, "%s: %s", path->text, quoted(member.key).text);
    term.name = mention_name(call, member.key, path->text, term.kind, reader->names);
    if (term.name == NO_NAME || !read_term(reader, &inner, &member, term, terms)) return false;
  }
  return !call->fault;
}

/* A term of the offer that is being read. */
static Term term_of_offer(const ShopTerms *terms, int kind) {
  return (Term){.offer = terms->shop.offer_count, .kind = kind};
}

static bool read_offer_hp(const TileReader *reader, const KeyPath *path, Item *item, void *terms) {
  return read_term(reader, path, item, term_of_offer(terms, OF_HEALTH), terms);
}
static bool read_offer_takes(const TileReader *reader, const KeyPath *path, Item *item,
                             void *terms) {
  return read_item_terms(reader, path, item, term_of_offer(terms, IN_TAKES), terms);
}
static bool read_offer_gives(const TileReader *reader, const KeyPath *path, Item *item,
                             void *terms) {
  return read_item_terms(reader, path, item, term_of_offer(terms, IN_GIVES), terms);
}
static bool read_price(const TileReader *reader, const KeyPath *path, Item *item, void *terms) {
  return read_item_terms(reader, path, item, (Term){.offer = EVERY_OFFER, .kind = IN_TAKES}, terms);
}

static const TileKey offer_keys[] = {
    {"hp", NULL, read_offer_hp, 0},
    {"takes", NULL, read_offer_takes, 0},
    {"gives", NULL, read_offer_gives, 0},
    {.name = NULL},
};

static bool read_offers(const TileReader *reader, const KeyPath *path, Item *array, void *field) {
  Call *call = reader->json->call;
  ShopTerms *terms = field;
  if (!check_item_kind(call, path, array, ITEM_ARRAY, "[" OFFER_EXAMPLE "]")) return false;
  for (Item item; json_next(reader->json, array, &item); terms->shop.offer_count++) {
    if (terms->shop.offer_count == MAX_OFFERS)
      return call_fail(call,
                       "%s has more than three: put the others in a second shop of the same group",
                       path->text);
    KeyPath inner;
    format_text(inner.text, sizeof inner.text, "%s[%lld]", path->text, terms->shop.offer_count);
    if (!check_item_kind(call, &inner, &item, ITEM_OBJECT, OFFER_EXAMPLE) ||
        !read_tile_keys(reader, &inner, &item, offer_keys, terms))
      return false;
  }
  return !call->fault;
}

static bool read_stock(const TileReader *reader, const KeyPath *path, Item *item, void *field) {
  Call *call = reader->json->call;
  i64 *stock = field;
  bool is_field;
  if (!read_field_number(1, reader, path, item, stock, &is_field)) return false;
  const bool is_valid = (is_field || !item_in_range(call, item, 1, stock)) && *stock <= MAX_STOCK;
  return check_tile_value(call, path, item,
                          is_valid ? NULL : "is not a whole number from 1 to 1000");
}

static bool read_group(const TileReader *reader, const KeyPath *path, Item *item, void *field) {
  Call *call = reader->json->call;
  Legend *groups = &reader->names->groups;
  if (item->kind != ITEM_STRING)
    return call_fail(call, "%s: %s is not a name in quotes, such as \"altar\"", path->text,
                     quoted(item->text).text);
  const i64 *known = legend_by_text(call, groups, item->text);
  *(i64 *)field = known ? *known : groups->count;
  return known || legend_add_text(call, groups, item->text, groups->count);
}

static const TileKey shop_keys[] = {
    {"offers", NULL, read_offers, 0},
    {"price", NULL, read_price, 0},
    {"stock", NULL, read_stock, offsetof(ShopTerms, shop.stock)},
    {"group", NULL, read_group, offsetof(ShopTerms, shop.group)},
    {.name = NULL},
};

static bool settle_stock(Call *call, const KeyPath *path, ShopTerms *terms) {
  Shop *shop = &terms->shop;
  if (shop->stock == 0) shop->stock = greatest(1, terms->shortest);
  shop->row_count = terms->shortest > 0 ? shop->stock : 1;
  if (shop->stock > MAX_STOCK)
    return call_fail(
        call, "%s: its lists are past the limit of %d for the stock: shorten them, or give stock",
        path->text, MAX_STOCK);
  return terms->shortest == 0 || shop->stock <= terms->shortest ||
         call_fail(call,
                   "%s has %lld number%s, but the stock is %lld: list one for each purchase, or "
                   "lower stock",
                   terms->shortest_path.text, terms->shortest, plural(terms->shortest),
                   shop->stock);
}

/* Writing out the purchases. `slots` has for each item its last place in a list of amounts. */

/* Returns the amount of an item in a list, where it is added as 0 if it is new. */
static i64 *amount_in(Amounts *amounts, i64 *slots, i64 name) {
  if (slots[name] >= amounts->count || amounts->at[slots[name]].name != name) {
    slots[name] = amounts->count++;
    amounts->at[slots[name]] = (Amount){name, 0};
  }
  return &amounts->at[slots[name]].amount;
}

/* Adds up one kind of term for a purchase. The amounts must have room for all of them. */
static void sum_terms(const ShopTerms *terms, i64 index, int kind, i64 *slots, Tile *purchase) {
  const Shop *shop = &terms->shop;
  for (const Term *term = terms->terms; term && term < terms->terms + terms->count; term++) {
    if (term->kind != kind ||
        (term->offer != EVERY_OFFER && term->offer != index % shop->offer_count))
      continue;
    i64 *sum = kind == OF_HEALTH ? &purchase->hp
                                 : amount_in(kind == IN_TAKES ? &purchase->takes : &purchase->gives,
                                             slots, term->name);
    *sum += term->values[term->length > 0 ? index / shop->offer_count : 0];
  }
}

static void raise_amounts(Amounts *most, i64 *slots, Amounts amounts) {
  for (i64 i = 0; i < amounts.count; i++) {
    i64 *amount = amount_in(most, slots, amounts.at[i].name);
    *amount = greatest(*amount, amounts.at[i].amount);
  }
}

static bool write_purchases(Call *call, ShopTerms *terms, i64 *slots) {
  Shop *shop = &terms->shop;
  const i64 count = shop->row_count * shop->offer_count;
  Amount *room = arena_alloc(call, count * terms->count, sizeof *room);
  shop->purchases = arena_zeroed(call, count, sizeof(Tile));
  if (!room || !shop->purchases) return false;
  for (i64 i = 0; i < count && call_work(call, 8 + 4 * terms->count); i++) {
    Tile *purchase = &shop->purchases[i];
    sum_terms(terms, i, OF_HEALTH, slots, purchase);
    purchase->takes.at = room + i * terms->count;
    sum_terms(terms, i, IN_TAKES, slots, purchase);
    purchase->gives.at = purchase->takes.at + purchase->takes.count;
    sum_terms(terms, i, IN_GIVES, slots, purchase);
  }
  return !call->fault;
}

static bool find_extremes(Call *call, ShopTerms *terms, i64 *slots) {
  Shop *shop = &terms->shop;
  const Tile *end = shop->purchases + shop->row_count * shop->offer_count;
  Tile *most = &shop->most;
  most->takes.at = arena_alloc(call, terms->count, sizeof(Amount));
  if (!most->takes.at) return false;
  for (const Tile *purchase = shop->purchases; purchase < end; purchase++)
    raise_amounts(&most->takes, slots, purchase->takes);
  most->gives.at = most->takes.at + most->takes.count;
  for (const Tile *purchase = shop->purchases; purchase < end; purchase++) {
    raise_amounts(&most->gives, slots, purchase->gives);
    most->hp = greatest(most->hp, purchase->hp);
    shop->most_harm = greatest(shop->most_harm, -purchase->hp);
  }
  return true;
}

bool read_shop(const TileReader *reader, const KeyPath *path, Item *item, void *field) {
  Call *call = reader->json->call;
  InventoryNames *names = reader->names;
  ShopTerms terms = {.shop = {.group = NO_GROUP, .has_fixed_offers = true}};
  if (!check_item_kind(call, path, item, ITEM_OBJECT,
                       "{\"price\":{\"gold\":5},\"offers\":[{\"hp\":50}]}") ||
      !read_tile_keys(reader, path, item, shop_keys, &terms))
    return false;
  if (terms.shop.offer_count == 0)
    return call_fail(call,
                     "%s has no offers: list one to three, as in \"offers\":[" OFFER_EXAMPLE "]",
                     path->text);
  if (!settle_stock(call, path, &terms)) return false;
  names->shops_size += terms.shop.row_count * terms.shop.offer_count * (1 + terms.count);
  if (names->shops_size > MAX_SHOPS_SIZE)
    return call_fail(
        call,
        "%s: the shops together are past the limit of %d numbers, with their lists written out",
        path->text, MAX_SHOPS_SIZE);
  Shop *shop = arena_alloc(call, 1, sizeof *shop);
  i64 *slots = arena_zeroed(call, names->count, sizeof *slots);
  if (!shop || !slots || !write_purchases(call, &terms, slots) ||
      !find_extremes(call, &terms, slots))
    return false;
  arena_free(call, slots);
  *shop = terms.shop;
  *(const Shop **)field = shop;
  return true;
}

bool assign_counters(Call *call, Level *level) {
  NumberMap of_groups = {.capacity = 0}; /* a large shop is a group, with a number below NO_GROUP */
  for (Cell cell = level->first_shop; cell < grid_cells(&level->tile_indexes) && call_work(call, 1);
       cell++) {
    const Shop *shop = tile_at(level, cell)->shop;
    if (!shop) continue;
    const i64 group =
        shop->group != NO_GROUP ? shop->group : NO_GROUP - shared_thing_at(level, cell);
    i64 counter = group == NO_GROUP ? NOT_MAPPED : number_map_get(&of_groups, group);
    if (counter == NOT_MAPPED) counter = level->counter_count++;
    if (!number_map_set(call, &of_groups, group, counter) ||
        !number_map_set(call, &level->counters, cell, counter) || !call_work(call, 16))
      return false;
  }
  return !call->fault;
}
