/* What a move does, and the replay of a route. step.c is the definition of the rules of play. */
#ifndef DUNGEON_GAME_STEP_H
#define DUNGEON_GAME_STEP_H

#include "game/game.h"

/* One past the last Direction in which the hero can move with free movement. */
INTERNAL_HOT Direction direction_count(const Game *game);
/* Returns the cell that a move is aimed at, which may be a wall, or NO_CELL if there is none. */
INTERNAL_HOT Cell step_target(const Game *game, Cell cell, Direction direction);
HOT bool meets_thin_wall(const Game *game, Cell from, Direction direction) {
  const MoveSet *thin_walls = HAS_LEVELS && game->level ? game->level->layout.thin_walls : NULL;
  return thin_walls && thin_walls[from] >> direction & 1;
}
/* Returns the end of a step that bars it, or NO_CELL if neither does. For `leave` that is `from`,
** and for `enter` or a thin wall it is `to`. */
INTERNAL_HOT Cell barring_cell(const Game *game, Cell from, Direction direction, Cell to);
/* As step_target(), but a barred step leads to NO_CELL too. */
INTERNAL_HOT Cell step_from(const Game *game, Cell cell, Direction direction);
/* Whether the opposite move takes back a step that has led from one open cell to another. */
static inline bool is_two_way_step(const Game *game, Cell from, Direction direction, Cell to) {
  return !has_one_way_cells(game) || step_from(game, to, opposite(direction)) == from;
}
/* Returns the letter of a move from one cell to another, of which there must be one. */
INTERNAL u8 letter_of_step(const Game *game, Cell from, Cell to);
/* Enters a cell for the first time: updates the inventory, and returns the change in health. If the
** hero cannot enter, it returns WALL and changes nothing. A grid of numbers needs no inventory. */
INTERNAL_HOT i64 step_enter(const Game *game, Cell cell, i64 *inventory);
/* Whether a cell belongs to a large thing that has already acted in another of its cells. */
INTERNAL_HOT bool has_acted_elsewhere(const Game *game, Cell cell, const i64 *inventory);
/* Returns what a move on a shop would buy now, or NULL if that is not for sale. */
INTERNAL const Tile *next_purchase(const Game *game, Cell cell, Direction move,
                                   const i64 *inventory);
/* As step_enter(), for a purchase. */
INTERNAL i64 step_buy(const Game *game, Cell cell, Direction move, i64 *inventory);
/* What an open cell costs at every entry. step_enter() includes it for the first. */
INTERNAL_HOT i64 toll_at(const Game *game, Cell cell);
/* Whether the first entry of an open cell differs in any way from later ones, or opens a shop. */
INTERNAL_HOT bool acts_once(const Game *game, Cell cell);

/* The parts of step_enter(), for searches that work on tiles rather than on cells. */

/* Returns the first requirement that the inventory does not meet, with the name NO_NAME if none. */
INTERNAL_HOT Amount tile_lack(const Tile *tile, const i64 *inventory);
INTERNAL_HOT bool tile_admits(const Tile *tile, const i64 *inventory);
/* Removes from the inventory what the tile takes, and adds what it gives. */
INTERNAL_HOT void tile_trade(const Tile *tile, i64 *inventory);
INTERNAL_HOT i64 fight_damage(const Monster *monster, const i64 *inventory);
/* The number of rounds in which a monster strikes a hero whose attack exceeds its defence. */
INTERNAL_HOT i64 fight_rounds(const Monster *monster, i64 attack);
/* The damage of one blow, and the damage of `armour_break`, against a defence. */
INTERNAL_HOT i64 fight_blow(const Monster *monster, i64 defence);
INTERNAL_HOT i64 fight_broken(const Monster *monster, i64 defence);

/* Returns a copy of the inventory that the hero starts with, or NULL on a fault. */
INTERNAL i64 *starting_inventory(Call *call, const Game *game);

/*
** A Walker follows a route one step at a time:
**
**     walker_start(call, game, route.moves, route.hp, &walker);
**     do use(walker.cell, walker.hp_after); while (walker_next(&walker));
*/
typedef struct {
  Call *call;
  const Game *game;
  Span moves;     /* those still to play */
  u8 *entered;    /* a bit for each cell, if the hero can come back to one */
  i64 *inventory; /* after the step */
  i64 step;
  Cell cell;
  Direction move; /* NO_DIRECTION at the start */
  /* What the move has bought or tried to buy. NULL for a step, or if the shop is sold out. */
  const Tile *purchase;
  i64 value;         /* the change in health, or WALL if the hero could not enter or buy */
  Cell barred_by;    /* what barring_cell() says of the move */
  bool has_met_tile; /* the move has entered a cell whose tile had not acted before */
  i64 hp_before, hp_after;
} Walker;

/* Enters the start cell with `hp`. */
INTERNAL bool walker_start(Call *call, const Game *game, Span moves, i64 hp, Walker *walker);
/* Plays one move, or returns false if none is left. The caller has to check for a fault. */
INTERNAL bool walker_next(Walker *walker);

typedef enum {
  ROUTE_NONE,       /* there are no steps to show */
  ROUTE_WINS,       /* or is survived, if it stops short of a goal */
  ROUTE_DIES,       /* a replay, cut after the step that kills */
  ROUTE_FALLS_SHORT /* a replay that reaches the goal alive, but below end_hp */
} Ending;

typedef struct {
  Ending ending;
  i64 hp;     /* the starting health, or NO_VALUE */
  Span moves; /* in upper case */
} Route;

/* What can block a route. Later kinds outrank earlier ones, and a replay reports the first barrier
** of the highest kind that the route meets. */
typedef enum { NO_BARRIER, BARRIER_LOCK, BARRIER_ONE_WAY, BARRIER_WALL } Barrier;

typedef struct {
  Route route; /* its ending is ROUTE_NONE if there is a barrier */
  Barrier barrier;
  Cell stop;           /* the barrier, else the cell that kills, else the last cell */
  Amount lack;         /* what would open a lock; NO_NAME if a shop is sold out */
  bool is_at_purchase; /* that lock is a purchase that the hero cannot make */
  Cell before;         /* for a thin wall, the cell on this side of it; else NO_CELL */
  Cell crux;           /* the first cell after which health is lowest */
  Tally tally;         /* of all the moves */
} Replay;

/* Plays moves from `hp`. They must stay within the grid, and end on a goal unless the rules say
** that they stop short. */
INTERNAL bool replay_moves(Call *call, const Game *game, Span moves, i64 hp, Replay *replay);

#endif
