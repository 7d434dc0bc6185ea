/* The moves that lose a level for good, whatever the hero's health. */
#ifndef DUNGEON_ANALYSIS_CHECK_SOFT_LOCKS_H
#define DUNGEON_ANALYSIS_CHECK_SOFT_LOCKS_H

#include "analysis/check/positions.h"
#include "base/hash.h"

/* A move from a position that the search has stored. */
typedef struct {
  int32_t entry;
  Node node;
  bool is_free; /* it is known to be a free trip */
} EntryMove;

typedef struct {
  EntryMove *at;
  i64 count, capacity;
} EntryMoves;

typedef enum {
  NO_LOSS,
  LOSS_BY_TRAP,     /* no path leads on to a goal */
  LOSS_BY_SPENDING, /* the step could be taken back, but not what it takes */
  LOSS_BY_LEAVING,  /* the step cannot be taken back */
  LOSS_BY_BOTH,
  LOSS_BY_BUYING
} LossKind;

/* Shows that a step or a purchase can lose the level. */
typedef struct {
  LossKind kind;
  int32_t entry;  /* the position before it */
  Direction move; /* of a purchase */
} Witness;

typedef struct {
  Positions positions;
  u8 *entries;
  i64 entry_count, entry_capacity;
  HashTable index;
  Witness *witnesses;      /* for each edge of a node, of the step that enters the node by it */
  u64 *losing;             /* the nodes that have one */
  Witness *shop_witnesses; /* for each shop, of a purchase there */
  bool is_complete;        /* every losing step has one, and every shop with a losing purchase */

  /* Working memory. */
  EntryMoves queue, moves, stack;
  u64 *seen, *repeats;
  Demand *later_demands;
  const Tile **tried_tiles;
  struct RouteBuilder *route;
} SoftLocks;

/* The game must ignore health, and be one that can be won, but not at the start. */
INTERNAL bool find_soft_locks(Call *call, const Game *game, SoftLocks *locks);

/* Plays from the start to the position of a witness, and logs what happens. */
INTERNAL bool replay_to_entry(SoftLocks *locks, int32_t entry, Events *log);

/* losing_moves.c */

typedef struct {
  Cell from, cell;
  Witness witness;
} LosingMove;

/* Lists one losing move into or in each cell that has any, in reading order. */
INTERNAL bool list_losing_moves(const SoftLocks *locks, LosingMove **moves, i64 *count);

/* Finds a play from the start that ends with such a move. It is valid until the next call. */
INTERNAL bool route_to_loss(SoftLocks *locks, const LosingMove *move, Span *moves);

#endif
