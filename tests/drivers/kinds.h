/* The kinds of seeded level that levels.c, edits.c and checks.c try. */
#ifndef TEST_KINDS_H
#define TEST_KINDS_H

#include "driver.h"
#include "oracle.h"

static inline int open_cell(const Level *level) {
  for (;;) {
    int cell = between(0, level->rows * level->cols - 1);
    if (level->cells[cell] != WALL) return cell;
  }
}

/* Digs from one cell outwards, so that a large grid becomes corridors with side branches. */
static inline Level dug(int rows, int cols, int open, int low, int high) {
  Level level = {.rows = rows,
                 .cols = cols,
                 .max_hp = PLENTY,
                 .alive_at = 1,
                 .end_hp = 1,
                 .hp = NONE,
                 .moves_freely = true};
  for (int cell = 0; cell < rows * cols; cell++) level.cells[cell] = WALL;
  level.cells[between(0, rows * cols - 1)] = 0;
  for (int count = 1; count < open;) {
    int cell = between(0, rows * cols - 1);
    int beside = 0;
    for (const char *move = "RDLU"; *move; move++) beside += moved(&level, cell, *move) != NONE;
    if (level.cells[cell] != WALL || beside == 0 || (beside > 1 && !one_in(12))) continue;
    level.cells[cell] = one_in(8) ? 0 : between(low, high);
    count++;
  }
  level.start = open_cell(&level);
  level.goal = open_cell(&level);
  return level;
}

/* A boss makes the hero gather all he can, which is where the pruning rules decide. */
static inline Level with_boss(void) {
  Level level = one_in(2) ? dug(3, 4, between(8, 12), -9, 9) : dug(5, 5, between(9, 13), -9, 12);
  level.cells[level.goal] = -between(8, 22);
  return level;
}

static inline Level capped(void) {
  Level level = with_boss();
  if (one_in(3)) level.cells[level.goal] = -between(0, 9);
  level.max_hp = larger(8, -level.cells[level.goal]) + between(1, 4);
  return level;
}

/* Few potions among many monsters, which is where the Steiner tables take over. */
static inline Level field(void) {
  Level level = one_in(2) ? dug(3, 4, 12, -9, -1) : dug(4, 4, between(10, 14), -9, -1);
  for (int potions = between(1, 4); potions > 0; potions--)
    level.cells[open_cell(&level)] = between(3, 25);
  return level;
}

/* A strong hero among potions that he has to cross, which is where banking decides. */
static inline Level spilling(void) {
  Level level = dug(between(1, 2), 14, between(8, 13), -9, 7);
  level.max_hp = between(12, 24);
  level.hp = level.max_hp - between(0, 4);
  return level;
}

static inline Level under_any_rules(void) {
  Level level = dug(3, 4, between(1, 12), -9, 7);
  for (int walls = between(-2, 2); walls > 0; walls--) level.cells[between(0, 11)] = WALL;
  level.moves_freely = !one_in(3);
  level.alive_at = one_in(3) ? between(-3, 5) : 1;
  level.end_hp = level.alive_at + (one_in(3) ? between(0, 20) : 0);
  if (one_in(2)) level.max_hp = level.alive_at + between(0, 20);
  return level;
}

/* Harm alone, on which shortest paths answer for every edit. */
static inline Level wastes(void) {
  Level level = dug(3, 4, between(9, 12), one_in(2) ? -9 : -2, -1);
  if (one_in(4)) level.cells[between(0, 11)] = WALL;
  level.moves_diagonally = one_in(4);
  level.terrain = one_in(3);
  level.end_hp += one_in(3) ? between(0, 9) : 0;
  if (one_in(2)) level.max_hp = between(5, 30);
  return level;
}

/* Right/down play with many routes, of which the richest is often not the safest. */
static inline Level slopes(void) {
  Level level = dug(4, 4, 1, 0, 0);
  for (int cell = 0; cell < 16; cell++) level.cells[cell] = one_in(15) ? WALL : between(-9, 7);
  level.start = 0;
  level.goal = 15;
  level.moves_freely = false;
  if (one_in(2)) level.max_hp = between(6, 16);
  return level;
}

static inline void put_monster(Thing *thing) {
  thing->monster.hp = between(1, 9);
  thing->monster.attack = between(0, 7);
  thing->monster.defence = one_in(3) ? between(1, 3) : 0;
  thing->monster.blows = one_in(6) ? 2 : 1;
  thing->monster.first_strike = one_in(6);
  thing->monster.magic = one_in(8);
  thing->monster.solid = one_in(12);
  thing->monster.armour_break = one_in(10);
}

static inline void put_obstacle(Level *level, int cell) {
  Thing *thing = &level->things[cell];
  int luck = between(1, 12);
  if (luck <= 6) put_monster(thing);
  if (luck >= 6 && luck <= 9) thing->takes.of[one_in(6) ? SEAL : KEY] = one_in(8) ? 2 : 1;
  if (luck == 10) thing->needs.of[between(ATTACK, SEAL)] = between(1, 3);
  if (luck > 10) level->cells[cell] = -between(1, 9);
}

static inline void put_reward(Level *level, int cell) {
  Thing *thing = &level->things[cell];
  int luck = between(1, 12);
  if (luck <= 4 && !thing->monster.hp) level->cells[cell] = between(2, 16);
  if (luck >= 4 && luck <= 7) thing->gives.of[one_in(4) ? SEAL : KEY] = between(1, 2);
  if (luck > 7) thing->gives.of[one_in(8) ? SHIELD : between(ATTACK, DEFENCE)] = between(1, 3);
}

static inline int ways_out(const Level *level, int cell) {
  int ways = 0;
  for (const char *move = "RDLU"; *move; move++) ways += moved(level, cell, *move) != NONE;
  return ways;
}

/* All levels share these, so only the last one made is valid. */
static inline Thing *no_things(void) {
  static Thing things[MOST_CELLS];
  return memset(things, 0, sizeof things);
}

/* Rewards lie in the dead ends above all, so that keys and health are tight. */
static inline Level furnished(Level level) {
  Thing *things = level.things = no_things();
  level.hero = (Held){{between(1, 3), between(0, 2), 0, between(0, 2), 0}};
  for (int cell = 0; cell < level.rows * level.cols; cell++) {
    if (level.cells[cell] == WALL || one_in(8) || (cell == level.start && !one_in(6))) continue;
    bool is_reward = ways_out(&level, cell) == 1 ? !one_in(8) : one_in(4);
    if (!is_reward || one_in(10)) put_obstacle(&level, cell);
    if (is_reward || one_in(10)) put_reward(&level, cell);
  }
  if (level.cells[level.goal] <= 0 && one_in(2)) put_monster(&things[level.goal]);
  if (one_in(2)) things[level.goal].monster.hp *= 3;
  return level;
}

static inline Level tower_of_corridors(void) { return furnished(dug(7, 7, between(11, 18), 0, 0)); }

/* A solid block, or a ring with a few cells knocked out: many ways to everything. */
static inline Level tower_of_rooms(void) {
  Level level = dug(one_in(2) ? 3 : 4, 4, 1, 0, 0);
  for (int cell = 0; cell < level.rows * level.cols; cell++)
    level.cells[cell] = one_in(4) && cell != level.start ? WALL : 0;
  level.goal = open_cell(&level);
  return furnished(level);
}

/* A ladder of rooms with an obstacle on each way between them, and a gem in many. */
static inline Level tower_of_loops(void) {
  Level level = furnished(dug(3, 5, 1, 0, 0));
  memset(level.things, 0, MOST_CELLS * sizeof(Thing));
  for (int cell = 0; cell < 15; cell++) {
    int odd = cell / 5 % 2 + cell % 5 % 2;
    level.cells[cell] = odd == 2 || (odd == 1 && one_in(8)) ? WALL : 0;
    if (level.cells[cell] == WALL || one_in(6)) continue;
    if (odd == 1 && one_in(3)) level.things[cell].monster.hp = between(1, 9);
    if (odd == 1 && !level.things[cell].monster.hp) put_obstacle(&level, cell);
    if (odd == 1 && level.things[cell].monster.hp) put_monster(&level.things[cell]);
    if (odd == 0) put_reward(&level, cell);
  }
  level.start = 10 * between(0, 1) + 2 * between(0, 1);
  level.goal = 10 * between(0, 1) + (one_in(2) ? 4 : 2 * between(0, 2));
  if (level.cells[level.goal] == 0) level.cells[level.goal] = -between(0, 30);
  return level;
}

static inline void add_portal_and_goals(Level *level) {
  const int ends[2] = {open_cell(level), open_cell(level)};
  if (one_in(2) && ends[0] != ends[1]) {
    level->cells[ends[1]] = level->cells[ends[0]]; /* both ends are one tile */
    level->things[ends[1]] = level->things[ends[0]];
    for (int end = 0; end < 2; end++) level->things[ends[end]].portal = 1 + ends[!end];
  }
  for (int goals = between(-2, 3); goals > 0; goals--)
    level->things[open_cell(level)].is_other_goal = true;
}

static inline Level tower_under_any_rules(void) {
  Level level = one_in(3) ? tower_of_rooms() : furnished(dug(6, 6, between(6, 15), 0, 0));
  add_portal_and_goals(&level);
  level.alive_at = one_in(3) ? between(-3, 5) : 1;
  level.end_hp = level.alive_at + (one_in(3) ? between(0, 20) : 0);
  if (!one_in(4)) level.max_hp = level.alive_at + between(4, 30);
  return level;
}

/* Tiles that only harm and heal, with a portal and several goals. */
static inline Level linked(void) {
  Level level = one_in(2) ? with_boss() : capped();
  level.things = no_things();
  add_portal_and_goals(&level);
  return level;
}

/* Harm at every entry, and chargers that are worth a detour. */
static inline Level raster(void) {
  Level level = one_in(2) ? dug(3, 4, between(9, 12), -4, -1) : dug(4, 5, between(9, 14), -4, 0);
  for (int chargers = between(0, 7); chargers > 0; chargers--)
    level.cells[open_cell(&level)] = between(2, 12);
  if (one_in(2)) level.cells[level.goal] = -between(5, 25);
  if (one_in(2)) level.max_hp = larger(8, -level.cells[level.goal]) + between(1, 8);
  level.terrain = true;
  level.moves_diagonally = level.rows == 4 && one_in(4);
  return level;
}

static inline Level mixture(void) {
  Level level = one_in(4) ? linked() : furnished(dug(4, 5, between(5, 12), 0, 0));
  for (int cell = 0; cell < level.rows * level.cols; cell++) {
    Thing *thing = &level.things[cell];
    if (one_in(4) && !thing->portal) thing->toll = between(1, 4);
  }
  if (level.hero.of[ATTACK] > 0) add_portal_and_goals(&level);
  level.terrain = one_in(4);
  level.moves_diagonally = one_in(3);
  level.alive_at = one_in(3) ? between(-3, 5) : 1;
  level.end_hp = level.alive_at + (one_in(3) ? between(0, 20) : 0);
  level.max_hp = one_in(2) ? level.alive_at + between(8, 35) : PLENTY;
  return level;
}

static inline Level diagonal(void) {
  Level level = one_in(3)   ? capped()
                : one_in(2) ? with_boss()
                            : furnished(dug(7, 7, between(8, 12), 0, 0));
  level.moves_diagonally = true;
  return level;
}

/* Bars all moves but one, or some at random. */
static inline void bar_moves(char *barred, char spared) {
  for (const char *move = "RDLUT1379"; *move; move++)
    if (spared ? *move != spared : one_in(4)) *barred++ = *move;
  *barred = 0;
}

/* Ledges, conveyors, pits and teleporters. Most lie on a loop, or the level would rarely be won. */
static inline Level with_arrows(Level level) {
  if (!level.things) level.things = no_things();
  for (int count = between(1, 4); count > 0; count--) {
    const int cell = open_cell(&level);
    const int other = open_cell(&level);
    const int luck = between(1, 8);
    char move = "RDLU"[between(0, 3)];
    Thing *thing = &level.things[cell];
    if (thing->portal) continue;
    for (int tries = 0; tries < 4 && aimed_at(&level, cell, move) == NONE; tries++)
      move = "RDLU"[between(0, 3)];
    if (luck <= 2 || luck == 4) bar_moves(thing->no_entry, (char)(luck == 4 ? 0 : move));
    if (luck >= 2 && luck <= 5) bar_moves(thing->no_exit, (char)(luck >= 4 ? 0 : move));
    if (luck >= 6 && other != cell) thing->to = 1 + other;
    if (luck == 8) bar_moves(thing->no_exit, 'T');
  }
  return level;
}

static inline Level ledges(void) {
  Level level = one_in(2) ? dug(3, 4, between(9, 12), -9, 9) : dug(4, 4, between(9, 12), -9, 12);
  level.cells[level.goal] = -between(0, 22);
  if (one_in(2)) level.max_hp = larger(8, -level.cells[level.goal]) + between(1, 6);
  return with_arrows(level);
}

static inline Level keep(void) {
  Level level = one_in(2) ? tower_of_loops() : furnished(dug(4, 5, between(8, 13), 0, 0));
  if (one_in(4)) add_portal_and_goals(&level);
  if (one_in(4)) level.max_hp = between(12, 40);
  return with_arrows(level);
}

static inline Level streets(void) { return with_arrows(one_in(2) ? raster() : mixture()); }

/* Few monsters and many keys and doors, so that most levels can be won, and many lost. */
static inline Level keys_and_doors(void) {
  Level level = one_in(2) ? dug(3, 5, between(9, 13), 0, 0) : dug(5, 5, between(9, 13), 0, 0);
  Thing *things = level.things = no_things();
  level.hero = (Held){{1, 0, 0, one_in(3), 0}};
  for (int cell = 0; cell < level.rows * level.cols; cell++) {
    const int luck = level.cells[cell] == WALL || cell == level.start ? 0 : between(1, 14);
    if (luck >= 1 && luck <= 4) things[cell].gives.of[luck == 4 ? SEAL : KEY] = 1;
    if (luck >= 5 && luck <= 8) things[cell].takes.of[luck == 8 ? SEAL : KEY] = 1;
    if (luck == 9) things[cell].needs.of[between(KEY, SEAL)] = between(1, 2);
    if (luck == 10 && one_in(2)) put_monster(&things[cell]);
    if (luck == 11 || (luck >= 5 && luck <= 10 && one_in(8)))
      things[cell].gives.of[one_in(2) ? ATTACK : KEY] = between(1, 2);
  }
  if (one_in(5)) add_portal_and_goals(&level);
  return one_in(3) ? level : with_arrows(level);
}

static inline Offer random_offer(void) {
  Offer offer = {.hp = 0};
  const int luck = between(1, 12);
  if (luck <= 5) offer.hp = between(1, 9);
  if (luck >= 5 && luck <= 9)
    offer.gives.of[one_in(8) ? SHIELD : between(ATTACK, DEFENCE)] = between(1, 2);
  if (luck > 9) offer.gives.of[one_in(3) ? SEAL : KEY] = between(1, 2);
  if (luck > 5 && one_in(6)) offer.hp = -between(1, 5);
  if (one_in(6)) offer.takes.of[between(KEY, SEAL)] = 1;
  return offer;
}

/* Seals are the money. Prices mostly stay or rise, and now and then an offer changes. */
static inline void stock_shop(Shop *shop, int most_stock) {
  const int rise = one_in(2) ? 0 : one_in(4) ? -1 : 1;
  shop->offer_count = between(1, 3);
  shop->stock = between(1, most_stock);
  for (int nth = 0, price = between(0, 2); nth < shop->stock;
       nth++, price = larger(0, price + rise))
    shop->prices[nth] = (Held){{[SEAL] = price}};
  for (int offer = 0; offer < shop->offer_count; offer++) {
    const bool changes = one_in(5);
    for (int nth = 0; nth < shop->stock; nth++)
      shop->offers[offer][nth] =
          nth == 0 || (changes && one_in(2)) ? random_offer() : shop->offers[offer][nth - 1];
  }
}

/* Copies a shop to another cell. With no group, the copy needs a counter of its own, in `spare`. */
static inline void add_twin(Level *level, int cell, Shop *spare) {
  const Shop *shop = level->things[cell].shop;
  const int twin = open_cell(level);
  if (level->things[cell].to || ends_walk(level, twin) || level->things[twin].portal) return;
  level->things[twin] = level->things[cell];
  level->cells[twin] = level->cells[cell];
  if (shop->has_group) return;
  *spare = *shop;
  spare->counter++;
  level->things[twin].shop = spare;
}

/* All levels share the shops too. Monsters drop money, and so does some ground. */
static inline Level with_shops(Level level) {
  static Shop shops[MOST_COUNTERS];
  const int count = one_in(2) ? 1 : between(2, 3);
  level.hero.of[SEAL] = between(0, 6);
  for (int cell = 0; cell < level.rows * level.cols; cell++)
    if (!level.things[cell].portal && one_in(level.things[cell].monster.hp ? 2 : 8))
      level.things[cell].gives.of[SEAL] = between(1, 3);
  for (int i = 0; i < count; i++) {
    const int cell = open_cell(&level);
    const bool has_group = one_in(2);
    if (ends_walk(&level, cell) || level.things[cell].portal) continue;
    shops[i] = (Shop){.has_group = has_group, .counter = has_group ? 0 : 1 + i, .kind = i};
    stock_shop(&shops[i], count == 1 ? MOST_STOCK : 5 - count);
    level.things[cell].shop = &shops[i];
    if (has_group ? one_in(3) : count == 1) add_twin(&level, cell, &shops[1]);
  }
  return level;
}

static inline Level market(void) {
  Level level =
      furnished(one_in(3) ? dug(3, 3, between(6, 8), 0, 0) : dug(5, 5, between(5, 9), 0, 0));
  if (one_in(5)) add_portal_and_goals(&level);
  if (one_in(3)) level.max_hp = between(8, 30);
  if (one_in(4)) level.end_hp = between(1, 15);
  return with_shops(level);
}

/* Shops where it matters where the hero stands. */
static inline Level bazaar(void) {
  Level level = market();
  const int luck = between(1, 5);
  for (int cell = 0; luck <= 3 && cell < level.rows * level.cols; cell++)
    if (one_in(3) && !level.things[cell].portal) level.things[cell].toll = between(1, 3);
  level.terrain = luck == 1;
  return luck >= 3 ? with_arrows(level) : level;
}

/* Shops among keys and doors, where the wrong purchase loses. */
static inline Level merchants(void) {
  Level level = keys_and_doors();
  for (int cell = 0; cell < level.rows * level.cols; cell++)
    if (!level.things[cell].portal && one_in(6)) level.things[cell].gives = (Held){{0}};
  return with_shops(level);
}

/* Shops compete for the money with tiles that need or take it, and harm makes healing urgent. */
static inline Level tollgates(void) {
  Level level = one_in(4) ? bazaar() : market();
  for (int cell = 0; cell < level.rows * level.cols; cell++) {
    Thing *thing = &level.things[cell];
    if (level.cells[cell] == WALL || thing->portal || thing->shop || one_in(3)) continue;
    if (one_in(2))
      level.cells[cell] = -between(1, 8);
    else
      (one_in(3) ? &thing->takes : &thing->needs)->of[SEAL] = between(1, 3);
  }
  return level;
}

/* What only an editor can draw. */

static inline bool is_in_block(const Level *level, int cell, int first, int last) {
  return cell >= first && cell <= last && cell % level->cols >= first % level->cols &&
         cell % level->cols <= last % level->cols && level->cells[cell] != WALL;
}

/* Gives all open cells of a rectangle what one of them does once. They keep what holds at every
** entry. */
static inline void enlarge(Level *level, int cell, int number) {
  const int row = cell / level->cols;
  const int col = cell % level->cols;
  const int first = larger(0, row - between(0, 1)) * level->cols + larger(0, col - between(0, 1));
  const int last = smaller(level->rows - 1, row + between(0, 1)) * level->cols +
                   smaller(level->cols - 1, col + between(0, 1));
  Thing model = level->things[cell];
  int count = 0;
  for (int other = first; other <= last; other++) {
    if (!is_in_block(level, other, first, last)) continue;
    if (level->things[other].large || level->things[other].portal ||
        (model.shop && ends_walk(level, other)))
      return;
    count++;
  }
  Held held = {{0}};
  const bool acts_once = first_value(level, cell, &held) != later_value(level, cell) ||
                         memcmp(&held, &(Held){{0}}, sizeof held) != 0 || model.shop;
  for (int other = first; acts_once && count > 1 && other <= last; other++) {
    if (!is_in_block(level, other, first, last)) continue;
    Thing *thing = &level->things[other];
    level->cells[other] = level->cells[cell];
    thing->monster = model.monster;
    thing->needs = model.needs;
    thing->takes = model.takes;
    thing->gives = model.gives;
    thing->shop = model.shop;
    thing->large = number;
  }
}

static inline Level drawn(Level level) {
  if (!level.things) level.things = no_things();
  for (int number = between(0, 4); number > 0; number--) enlarge(&level, open_cell(&level), number);
  for (level.fence_count = 0;
       level.fence_count < MOST_FENCES && (level.fence_count == 0 || one_in(3));
       level.fence_count++) {
    const int cell = one_in(2) ? open_cell(&level) : 0;
    const bool is_upright = one_in(2);
    level.fences[level.fence_count].x = cell % level.cols * 2 + !is_upright;
    level.fences[level.fence_count].y = cell / level.cols * 2 + is_upright;
  }
  return level;
}

/* The oracle lists every position of such a level, so it has to be small. */
static inline Level small(Level (*make)(void)) {
  for (;;) {
    const Level level = make();
    if (open_cells(&level).count <= 9) return level;
  }
}

static inline Level giants(void) {
  return drawn(one_in(2) ? small(linked) : furnished(dug(4, 4, between(6, 10), 0, 0)));
}
static inline Level giants_on_terrain(void) {
  return drawn(small(one_in(2) ? mixture : one_in(2) ? ledges : streets));
}
static inline Level wide_chargers(void) {
  return drawn(one_in(4) ? with_arrows(small(raster)) : small(raster));
}
static inline Level wide_doors(void) { return drawn(keys_and_doors()); }
static inline Level halls(void) { return drawn(one_in(2) ? market() : bazaar()); }

static const struct Kind {
  const char *name;
  Level (*make)(void);
} kinds[] = {{"boss", with_boss},
             {"capped", capped},
             {"field", field},
             {"spilling", spilling},
             {"any", under_any_rules},
             {"wastes", wastes},
             {"slopes", slopes},
             {"linked", linked},
             {"corridors", tower_of_corridors},
             {"rooms", tower_of_rooms},
             {"loops", tower_of_loops},
             {"towers", tower_under_any_rules},
             {"diagonal", diagonal},
             {"raster", raster},
             {"mixture", mixture},
             {"ledges", ledges},
             {"keeps", keep},
             {"streets", streets},
             {"doors", keys_and_doors},
             {"market", market},
             {"bazaar", bazaar},
             {"merchants", merchants},
             {"tollgates", tollgates},
             {"giants", giants},
             {"marshes", giants_on_terrain},
             {"stations", wide_chargers},
             {"gates", wide_doors},
             {"halls", halls}};

#endif
