/* A Game is a grid with rules that have been checked against it. */
#ifndef DUNGEON_GAME_GAME_H
#define DUNGEON_GAME_GAME_H

#include "game/health.h"
#include "game/level.h"

enum { USUAL_EFFORT = 100, MOST_EFFORT = 10000 };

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

  RULES_OF_PLACE = RULE_START | RULE_GOAL | RULE_TILES | RULE_HERO | RULE_LEVEL,
  RULES_OF_HEALTH = RULE_MAX_HP | RULE_ALIVE_AT | RULE_END_HP | RULE_HP,
  RULES_OF_PLAY =
      RULES_OF_PLACE | RULES_OF_HEALTH | RULE_ROUTE | RULE_MOVES | RULE_EFFORT | RULE_TERRAIN,
  RULES_OF_PICTURES = RULES_OF_PLAY | RULE_TITLE | RULE_SHOW
} Rule;

typedef enum { MOVES_RIGHT_DOWN, MOVES_ANY, MOVES_EIGHT } Moves;

typedef struct {
  Location *at;
  i64 count;
} Locations;

/* What is read once for all levels, and that most games do without. */
typedef struct {
  Locations starts, goals;
  Hero hero;
  struct Tileset *tileset; /* see format/tiles.h */
  LevelPick level;
  Span title; /* of a picture; well-formed UTF-8 */
  bool shows_need;
} RuleDetails;

typedef struct {
  unsigned given; /* the Rules that the user set */
  Moves moves;
  Coords start, goal; /* in the grid; of several goals, the first */
  i64 max_hp, alive_at, end_hp, hp;
  Span route; /* a capital letter a move */
  i64 effort;
  const RuleDetails *details; /* NULL if no rule is given */
  bool terrain, as_text;
  bool is_one_of_many; /* its searches have a hundredth of the work that the effort buys */
} Rules;

typedef struct {
  Grid grid; /* what a first entry does to health, fights aside */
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

/* Fills in the defaults that depend on the grid or on other rules, and refuses what does not
** fit. Afterwards `end_hp` is at least `alive_at`, and a given route is known to be legal. */
INTERNAL_HOT bool game_validate(Call *call, Game *game);

static inline bool moves_freely(const Game *game) { return game->rules.moves != MOVES_RIGHT_DOWN; }

/* Whether moves to the right and down lead from start to goal, walls aside. */
static inline bool goal_is_ahead(const Rules *rules) {
  return rules->goal.row >= rules->start.row && rules->goal.col >= rules->start.col;
}

/* A tower is a level on which it matters what the hero holds. */
static inline bool is_tower(const Game *game) {
  return game->level && game->level->first_check != NO_CELL;
}

static inline Cell start_cell(const Game *game) { return cell_at(&game->grid, game->rules.start); }

HOT bool is_goal(const Game *game, Cell cell) {
  return game->goals ? bit_is_set(game->goals, cell)
                     : cell == cell_at(&game->grid, game->rules.goal);
}

/* What an open cell costs at every entry. The grid has it in the first already. */
HOT i64 toll_at(const Game *game, Cell cell) {
  i64 toll = tile_at(game->level, cell)->toll;
  return game->rules.terrain ? greatest(toll, -grid_nth(&game->grid, cell)) : toll;
}

static inline bool has_tolls(const Game *game) {
  return game->rules.terrain || (game->level && game->level->first_toll != NO_CELL);
}

/* Whether the first entry of an open cell matters in any other way than later ones do. */
HOT bool acts_once(const Game *game, Cell cell) {
  const Tile *tile = tile_at(game->level, cell);
  return grid_nth(&game->grid, cell) != -toll_at(game, cell) ||
         (is_tower(game) && (tile_checks_inventory(tile) || tile->gives.count > 0));
}

/* One past the last Direction in which a free walk can go. */
HOT Direction free_directions(const Game *game) {
  if (game->rules.moves == MOVES_EIGHT) return DIRECTIONS;
  return game->level && game->level->link_count > 0 ? THROUGH + 1 : UP + 1;
}

/* The cell one move away, or NO_CELL. */
HOT Cell step_from(const Game *game, Cell cell, Direction direction) {
  if (direction == THROUGH) return linked_cell(game->level, cell);
  Coords place = coords_after(coords_of(&game->grid, cell), direction);
  return grid_holds(&game->grid, place) ? cell_at(&game->grid, place) : NO_CELL;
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

/* What the hero starts with. A game with no rules gives him nothing. */
static inline Hero hero_of(const Game *game) {
  return game->rules.details ? game->rules.details->hero : (Hero){.count = 0};
}

#endif
