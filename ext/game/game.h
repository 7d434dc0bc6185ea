/* A Game is a grid with rules that have been validated against it. */
#ifndef DUNGEON_GAME_GAME_H
#define DUNGEON_GAME_GAME_H

#include "game/health.h"
#include "game/level.h"

enum { USUAL_EFFORT = 100, MAX_EFFORT = 10000 };

typedef enum {
  RULE_START = 1 << 0,
  RULE_GOAL = 1 << 1,
  RULE_MAX_HP = 1 << 2,
  RULE_ALIVE_AT = 1 << 3,
  RULE_END_HP = 1 << 4,
  RULE_HP = 1 << 5,
  RULE_ROUTE = 1 << 6,
  RULE_MOVES = 1 << 7,
  RULE_AS_TEXT = 1 << 8,
  RULE_EFFORT = 1 << 9,
  RULE_TILES = 1 << 10,
  RULE_HERO = 1 << 11,
  RULE_TERRAIN = 1 << 12,
  RULE_TITLE = 1 << 13,
  RULE_SHOW = 1 << 14,
  RULE_LEVEL = 1 << 15,
  RULE_OVERRIDES = 1 << 16,
  RULE_WORLD = 1 << 17,
  /* Not a rule, but a mark on the functions that only show a route, which may then stop
  ** anywhere. */
  TAKES_UNFINISHED_ROUTES = 1 << 18,

  RULES_OF_TILES = RULE_TILES | RULE_HERO | RULE_LEVEL | RULE_WORLD | RULE_OVERRIDES,
  RULES_OF_PLACE = RULE_START | RULE_GOAL | RULES_OF_TILES,
  RULES_OF_HEALTH = RULE_MAX_HP | RULE_ALIVE_AT | RULE_END_HP | RULE_HP,
  RULES_OF_PLAY =
      RULES_OF_PLACE | RULES_OF_HEALTH | RULE_ROUTE | RULE_MOVES | RULE_EFFORT | RULE_TERRAIN,
  RULES_OF_REPLAYS = RULES_OF_PLAY | TAKES_UNFINISHED_ROUTES,
  RULES_OF_PICTURES = RULES_OF_REPLAYS | RULE_TITLE | RULE_SHOW
} Rule;

typedef enum { MOVES_RIGHT_DOWN, MOVES_ANY, MOVES_EIGHT } Moves;

typedef struct {
  Location *at;
  i64 count;
} Locations;

/* The rules that need memory. They are parsed once and shared by all levels of a query. */
typedef struct {
  Locations starts, goals;
  Hero hero;
  struct TileTable *tile_table; /* see read/level/tiles.h */
  LevelPick level;
  Span title; /* of a picture; well-formed UTF-8 */
  bool shows_need;
} RuleDetails;

typedef struct {
  unsigned given; /* a Rule bit for each that the user gave */
  Moves moves;
  Coords start, goal; /* in the grid; of several goals, the first */
  i64 max_hp, alive_at, end_hp, hp;
  Span route; /* one character for each move; letters are in upper case */
  i64 effort;
  const RuleDetails *details; /* NULL if no rule is given */
  bool terrain, as_text;
  bool may_stop_short; /* the route need not end on a goal */
  bool stops_short;    /* and it does not, so the hero only has to survive it */
  bool is_one_of_many; /* as for a row of dungeon_impact; it gets a hundredth of the work */
} Rules;

typedef struct {
  Grid grid; /* each cell's effect on health at the first entry, fights aside */
  Rules rules;
  const Level *level; /* NULL without the rule `tiles` */
  const u8 *goals;    /* a bit for each cell, if there are several goals; else NULL */
} Game;

static inline Rules default_rules(void) {
  return (Rules){.max_hp = NO_CAP, .alive_at = 1, .hp = NO_VALUE, .effort = USUAL_EFFORT};
}

static inline Limits limits_of(const Rules *rules) {
  return (Limits){rules->max_hp, rules->alive_at, rules->end_hp};
}

/* Fills in the defaults that depend on the grid or on other rules, and rejects rules that do not
** fit. Afterwards `end_hp` is at least `alive_at`, and a given route is known to be legal. */
INTERNAL_HOT bool game_validate(Call *call, Game *game);

/* Finds the cell at a location. An error begins with `subject`, such as "rules: start". */
INTERNAL bool resolve_location(Call *call, const Game *game, const char *subject, Location location,
                               Coords *place);

static inline bool moves_freely(const Game *game) {
  return HAS_LEVELS && game->rules.moves != MOVES_RIGHT_DOWN;
}

/* Whether moves to the right and down lead from start to goal, walls aside. */
static inline bool goal_is_ahead(const Rules *rules) {
  return rules->goal.row >= rules->start.row && rules->goal.col >= rules->start.col;
}

static inline bool has_shops(const Game *game) {
  return HAS_LEVELS && game->level && game->level->first_shop != NO_CELL;
}

static inline bool has_shared_things(const Game *game) {
  return HAS_LEVELS && game->level && game->level->first_shared != NO_CELL;
}

static inline i64 count_large_things(const Game *game) {
  return game->level ? game->level->large_thing_count : 0;
}

static inline bool has_locks(const Game *game) {
  return (game->level && game->level->first_lock != NO_CELL) || has_shops(game);
}

/* A tower, after the game Magic Tower, is a level on which the hero's inventory matters. Large
** things count, since the inventory also records which of them have acted. */
static inline bool is_tower(const Game *game) { return has_locks(game) || has_shared_things(game); }

static inline Cell start_cell(const Game *game) { return cell_at(&game->grid, game->rules.start); }

HOT bool is_goal(const Game *game, Cell cell) {
  return game->goals ? bit_is_set(game->goals, cell)
                     : cell == cell_at(&game->grid, game->rules.goal);
}

static inline bool has_tolls(const Game *game) {
  return game->rules.terrain || (game->level && game->level->first_toll != NO_CELL);
}

static inline bool has_one_way_cells(const Game *game) {
  return HAS_LEVELS && game->level && game->level->first_one_way != NO_CELL;
}

static inline bool has_thin_walls(const Game *game) {
  return HAS_LEVELS && game->level && game->level->first_thin_wall != NO_CELL;
}

static inline bool has_barred_steps(const Game *game) {
  return has_one_way_cells(game) || has_thin_walls(game);
}

static inline const Layout *layout_of(const Game *game) {
  return game->level ? &game->level->layout : NULL;
}

static inline Location cell_location(const Game *game, Cell cell) {
  return location_of(layout_of(game), coords_of(&game->grid, cell));
}

static inline ShortText describe_cell(const Game *game, Cell cell) {
  return describe_coords(layout_of(game), coords_of(&game->grid, cell));
}

/* Returns the hero's starting inventory, which is empty in a game without rules. */
static inline Hero hero_of(const Game *game) {
  return game->rules.details ? game->rules.details->hero : (Hero){.count = 0};
}

/* Returns the cell of the door that needs an unnamed item: see Hero.doors. */
static inline Cell cell_of_door(const Game *game, i64 item) {
  const Location door = hero_of(game).doors[item];
  return cell_at(&game->grid,
                 (Coords){game->level->layout.floors[door.floor].top + door.row, door.col});
}

/* After its items, an inventory has the count of purchases on each of the level's counters, and
** then a 1 for each large thing that has acted. */
static inline i64 inventory_size(const Game *game) {
  const Level *level = game->level;
  return hero_of(game).count + (level ? level->counter_count + level->large_thing_count : 0);
}

/* overflow.c */

/* With free movement a play may enter every cell, and some many times, so the grid's own limit is
** not enough. After this check, no sum of steps and no amount in the inventory exceeds
** MAX_WALK_SUM. */
INTERNAL bool check_overflow(Call *call, const Game *game);

/* Returns the inventory of a hero who gains every item, buys all that each shop has, and spends
** nothing, or NULL on a fault. */
INTERNAL i64 *largest_inventory(Call *call, const Game *game);

/* Finds the most that an optimal play can lose or gain, or MAX_WALK_SUM + 1 if that is more. */
INTERNAL bool walk_total(Call *call, const Game *game, i64 *total);

#endif
