/*
** Answers for small levels by trying everything, fast enough for thousands in each run. Like
** support/oracle.tcl it follows the manual's words, and it knows no pruning rule.
*/
#ifndef TEST_ORACLE_H
#define TEST_ORACLE_H

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

enum {
  MOST_CELLS = 64,
  MOST_OPEN = 18,
  MOST_TOLLED = 16,
  MOST_STOCK = 6,
  MOST_COUNTERS = 4,
  MOST_FENCES = 4,
  MOST_POSITIONS = 1 << 21,
  WALL = 9999,
  NONE = -9999,
  PLENTY = 4000
};
enum { ATTACK, DEFENCE, SHIELD, KEY, SEAL, NAMES };

typedef struct {
  int of[NAMES];
} Held;

typedef struct {
  int hp;
  Held takes, gives;
} Offer;

/* The price and the offers are given for each purchase. A shop with no group has a counter of its
** own. Shops of one `kind` have the same terms. */
typedef struct {
  int offer_count, stock, counter, kind;
  bool has_group;
  Held prices[MOST_STOCK];
  Offer offers[3][MOST_STOCK];
} Shop;

/* What a cell has besides its hp. */
typedef struct {
  struct {
    int hp, attack, defence, blows;
    bool first_strike, magic, solid, armour_break;
  } monster;
  Held needs, takes, gives;
  int toll;
  int portal;                     /* 1 + the cell at its other end, or 0 */
  int to;                         /* the same, for a link that leads one way */
  char no_entry[10], no_exit[10]; /* the moves that `enter` and `leave` do not list */
  int large;                      /* the same for all cells of a thing that acts once, or 0 */
  bool is_other_goal;
  const Shop *shop;
} Thing;

/* Cells are numbered row by row. PLENTY stands for no cap, and NONE for no `hp` or no answer. */
typedef struct {
  int rows, cols, cells[MOST_CELLS];
  int start, goal, max_hp, alive_at, end_hp, hp;
  bool moves_freely, moves_diagonally, terrain;
  bool ignores_arrows; /* `enter` and `leave` bar nothing, and `to` leads back too */
  Thing *things;       /* of each cell, or NULL for a grid of numbers */
  Held hero;
  /* Each fence is one side of a cell, with both its corners: its middle, in half cells. */
  struct {
    int x, y;
  } fences[MOST_FENCES];
  int fence_count;
} Level;

static inline int larger(int a, int b) { return a > b ? a : b; }
static inline int smaller(int a, int b) { return a < b ? a : b; }

static inline bool ends_walk(const Level *level, int cell) {
  return cell == level->goal || (level->things && level->things[cell].is_other_goal);
}

static inline const char *moves_of(const Level *level) {
  return !level->moves_freely ? "RD" : level->moves_diagonally ? "RDLUT1379" : "RDLUT";
}

/* A step meets a fence only with its own middle. */
static inline bool is_fenced(const Level *level, int from, int to) {
  const int x = from % level->cols + to % level->cols + 1;
  const int y = from / level->cols + to / level->cols + 1;
  for (int i = 0; i < level->fence_count; i++)
    if (abs(x - level->fences[i].x) <= level->fences[i].x % 2 &&
        abs(y - level->fences[i].y) <= level->fences[i].y % 2)
      return true;
  return false;
}

/* The cells that act together with one, itself included. */
static inline unsigned long long cells_of_thing(const Level *level, int cell) {
  unsigned long long cells = 1ULL << cell;
  for (int other = 0;
       level->things && level->things[cell].large && other < level->rows * level->cols; other++)
    if (level->things[other].large == level->things[cell].large) cells |= 1ULL << other;
  return cells;
}

/* The open cell that a move is aimed at, or NONE. */
static inline int aimed_at(const Level *level, int cell, char move) {
  int other_end = level->things ? level->things[cell].portal + level->things[cell].to - 1 : -1;
  if (move == 'T') return other_end >= 0 && level->cells[other_end] != WALL ? other_end : NONE;
  int row = cell / level->cols + !!strchr("D13", move) - !!strchr("U79", move);
  int col = cell % level->cols + !!strchr("R39", move) - !!strchr("L17", move);
  bool is_inside = row >= 0 && row < level->rows && col >= 0 && col < level->cols;
  int next = row * level->cols + col;
  return is_inside && level->cells[next] != WALL && !is_fenced(level, cell, next) ? next : NONE;
}

/* The cell after a move, or NONE. */
static inline int moved(const Level *level, int cell, char move) {
  int next = aimed_at(level, cell, move);
  if (next == NONE || !level->things || level->ignores_arrows) return next;
  return strchr(level->things[cell].no_exit, move) || strchr(level->things[next].no_entry, move)
             ? NONE
             : next;
}

static inline bool is_one_way(const Thing *thing) {
  return thing->to || *thing->no_entry || *thing->no_exit;
}

/* The fight, blow by blow. WALL if he cannot hurt the monster. */
static inline int fought(const Thing *thing, const Held *held) {
  int hit = held->of[ATTACK] - thing->monster.defence;
  if (hit < 1) return WALL;
  int blow = larger(0, thing->monster.attack - (thing->monster.magic ? 0 : held->of[DEFENCE]));
  int damage = thing->monster.first_strike ? blow * thing->monster.blows : 0;
  for (int left = thing->monster.hp; (left -= thing->monster.solid ? 1 : hit) > 0;)
    damage += blow * thing->monster.blows;
  if (thing->monster.armour_break) damage += held->of[DEFENCE] * 9 / 10;
  return larger(0, damage - held->of[SHIELD]);
}

/* The value of a first entry, or WALL. It changes what he holds. */
static inline int first_value(const Level *level, int cell, Held *held) {
  if (!level->things || level->cells[cell] == WALL) return level->cells[cell];
  const Thing *thing = &level->things[cell];
  int damage = thing->monster.hp ? fought(thing, held) : 0;
  for (int name = 0; name < NAMES; name++) {
    if (held->of[name] < larger(thing->needs.of[name], thing->takes.of[name])) damage = WALL;
    held->of[name] += thing->gives.of[name] - thing->takes.of[name];
  }
  return damage == WALL ? WALL : level->cells[cell] - damage - thing->toll;
}

/* The value of any later entry. */
static inline int later_value(const Level *level, int cell) {
  int toll = level->things ? level->things[cell].toll : 0;
  return (level->terrain ? smaller(0, level->cells[cell]) : 0) - toll;
}

/* Health after a cell, or NONE for the dead. */
static inline int entering(const Level *level, int hp, int value) {
  if (hp == NONE || value == WALL || hp + value < level->alive_at) return NONE;
  return smaller(hp + value, level->max_hp);
}

static inline int most_left_right_and_down(const Level *level, int hp) {
  int left[MOST_CELLS] = {0};
  for (int cell = 0; cell < level->rows * level->cols; cell++) {
    int before = cell == level->start ? hp : NONE;
    for (const char *back = "LU"; *back; back++)
      if (moved(level, cell, *back) != NONE)
        before = larger(before, left[moved(level, cell, *back)]);
    left[cell] = entering(level, before, level->cells[cell]);
  }
  return left[level->goal];
}

/* The open cells, numbered so that a set of them is a small number. */
typedef struct {
  int count, cells[MOST_OPEN], numbers[MOST_CELLS], neighbours[MOST_OPEN];
} OpenCells;

static inline OpenCells open_cells(const Level *level) {
  OpenCells open = {0};
  for (int cell = 0; cell < level->rows * level->cols; cell++)
    if (level->cells[cell] != WALL) open.cells[open.numbers[cell] = open.count++] = cell;
  for (int i = 0; i < open.count; i++)
    for (const char *move = moves_of(level); *move; move++)
      if (moved(level, open.cells[i], *move) != NONE)
        open.neighbours[i] |= 1 << open.numbers[moved(level, open.cells[i], *move)];
  return open;
}

/* The most health with which he can have entered each set of cells, in any order. A set is listed
** when it is first reached, so it comes after all that lead to it. */
static inline int most_left_freely(const Level *level, int hp) {
  static struct {
    int set, hp;
    Held held;
  } listed[1 << MOST_OPEN];
  static int places[1 << MOST_OPEN]; /* of each set in the list, if that has it there */
  listed[0].held = level->hero;
  hp = entering(level, hp, first_value(level, level->start, &listed[0].held));
  if (hp == NONE || ends_walk(level, level->start)) return hp;
  OpenCells open = open_cells(level);
  listed[0].set = 1 << open.numbers[level->start];
  listed[0].hp = hp;
  int left = NONE;
  for (int at = 0, count = 1; at < count; at++) {
    for (int i = 0; i < open.count; i++) {
      if (listed[at].set >> i & 1 || !(listed[at].set & open.neighbours[i])) continue;
      Held held = listed[at].held;
      int after = entering(level, listed[at].hp, first_value(level, open.cells[i], &held));
      if (ends_walk(level, open.cells[i])) left = larger(left, after);
      if (ends_walk(level, open.cells[i]) || after == NONE) continue;
      int set = listed[at].set | 1 << i;
      if (places[set] >= count || listed[places[set]].set != set) {
        listed[count].set = set;
        listed[count].hp = NONE;
        listed[count].held = held;
        places[set] = count++;
      }
      listed[places[set]].hp = larger(listed[places[set]].hp, after);
    }
  }
  return left;
}

typedef struct {
  int set, hps[MOST_OPEN]; /* the most with which he can stand on each open cell */
  Held held;
} Stand;

/* Walks to and fro among the cells that he has entered, until that betters nothing. */
static inline void wander(const Level *level, const OpenCells *open, Stand *stand) {
  for (bool has_changed = true; has_changed;) {
    has_changed = false;
    for (int from = 0; from < open->count; from++) {
      for (int to = 0; stand->hps[from] != NONE && to < open->count; to++) {
        if (!((stand->set & open->neighbours[from]) >> to & 1)) continue;
        int after = entering(level, stand->hps[from], later_value(level, open->cells[to]));
        has_changed |= after > stand->hps[to];
        stand->hps[to] = larger(stand->hps[to], after);
      }
    }
  }
}

static inline Stand stand_nowhere(int set, Held held) {
  Stand stand = {.set = set, .held = held};
  for (int i = 0; i < MOST_OPEN; i++) stand.hps[i] = NONE;
  return stand;
}

/* As above, but going back may cost or be barred, so his place is part of the state. */
static inline int most_left_by_place(const Level *level, int hp) {
  static Stand listed[1 << MOST_TOLLED];
  static int places[1 << MOST_TOLLED];
  Held held = level->hero;
  hp = entering(level, hp, first_value(level, level->start, &held));
  if (hp == NONE || ends_walk(level, level->start)) return hp;
  OpenCells open = open_cells(level);
  listed[0] = stand_nowhere(1 << open.numbers[level->start], held);
  listed[0].hps[open.numbers[level->start]] = hp;
  int left = NONE;
  for (int at = 0, count = 1; at < count; at++) {
    wander(level, &open, &listed[at]);
    for (int i = 0; i < open.count; i++) {
      int before = NONE;
      for (int from = 0; !(listed[at].set >> i & 1) && from < open.count; from++)
        if (open.neighbours[from] >> i & 1) before = larger(before, listed[at].hps[from]);
      held = listed[at].held;
      int after = entering(level, before, first_value(level, open.cells[i], &held));
      if (ends_walk(level, open.cells[i])) left = larger(left, after);
      if (ends_walk(level, open.cells[i]) || after == NONE) continue;
      int set = listed[at].set | 1 << i;
      if (places[set] >= count || listed[places[set]].set != set)
        listed[places[set] = count++] = stand_nowhere(set, held);
      listed[places[set]].hps[i] = larger(listed[places[set]].hps[i], after);
    }
  }
  return left;
}

/* All that a play has changed, apart from health. It has no padding, so it can be compared as
** bytes. */
typedef struct {
  unsigned long long entered; /* a bit for each cell */
  Held held;
  int cell, counts[MOST_COUNTERS];
} Position;

/* These three change the position and give the change in health, or WALL if that is not allowed. */

static inline int bought(const Level *level, Position *at, int offer) {
  const Shop *shop = level->things ? level->things[at->cell].shop : NULL;
  if (!shop || offer >= shop->offer_count || at->counts[shop->counter] >= shop->stock) return WALL;
  const int nth = at->counts[shop->counter]++;
  const Offer *deal = &shop->offers[offer][nth];
  for (int name = 0; name < NAMES; name++) {
    at->held.of[name] -= shop->prices[nth].of[name] + deal->takes.of[name];
    if (at->held.of[name] < 0) return WALL;
    at->held.of[name] += deal->gives.of[name];
  }
  return deal->hp;
}

static inline int arrived(const Level *level, Position *at, int cell) {
  if (cell == NONE) return WALL;
  const bool is_first = !(at->entered & cells_of_thing(level, cell));
  at->cell = cell;
  at->entered |= 1ULL << cell;
  return is_first ? first_value(level, cell, &at->held) : later_value(level, cell);
}

static inline int made_move(const Level *level, Position *at, char move) {
  if (ends_walk(level, at->cell)) return WALL;
  if (move >= 'A' && move <= 'C') return bought(level, at, move - 'A');
  return strchr(moves_of(level), move) ? arrived(level, at, moved(level, at->cell, move)) : WALL;
}

/* Every position that a hero who cannot die gets to, from the start on, and the moves between them.
** All levels share the memory, so only the last graph is valid. */
typedef struct {
  int count, move_count, start_value;
  Position *positions;
  struct PositionMove {
    int from, to, value;
  } * moves;
} PositionGraph;

/* Returns the number of a position, and adds it if it is new. An old slot is known by its number.
 */
static inline int number_of_position(PositionGraph *graph, const Position *position) {
  static unsigned numbers[2 * MOST_POSITIONS];
  static unsigned slots[MOST_POSITIONS];
  unsigned long long hash = position->entered * 64 + (unsigned)position->cell;
  for (int name = 0; name < NAMES; name++)
    hash = hash * 1000003 + (unsigned)position->held.of[name];
  for (int i = 0; i < MOST_COUNTERS; i++) hash = hash * 31 + (unsigned)position->counts[i];
  unsigned slot = (unsigned)(hash * 0x9E3779B97F4A7C15ULL >> 42);
  for (; numbers[slot] < (unsigned)graph->count && slots[numbers[slot]] == slot;
       slot = (slot + 1) % (2 * MOST_POSITIONS))
    if (memcmp(&graph->positions[numbers[slot]], position, sizeof *position) == 0)
      return (int)numbers[slot];
  if (graph->count == MOST_POSITIONS) abort();
  graph->positions[graph->count] = *position;
  slots[graph->count] = slot;
  numbers[slot] = (unsigned)graph->count;
  return graph->count++;
}

static inline PositionGraph all_positions(const Level *level) {
  static Position positions[MOST_POSITIONS];
  static struct PositionMove moves[12 * MOST_POSITIONS];
  Position start = {.held = level->hero};
  PositionGraph graph = {0, 0, arrived(level, &start, level->start), positions, moves};
  if (graph.start_value != WALL) number_of_position(&graph, &start);
  for (int from = 0; from < graph.count; from++) {
    for (const char *move = level->moves_diagonally ? "RDLUTABC1379" : "RDLUTABC"; *move; move++) {
      Position next = positions[from];
      const int value = made_move(level, &next, *move);
      if (value != WALL)
        moves[graph.move_count++] =
            (struct PositionMove){from, number_of_position(&graph, &next), value};
    }
  }
  return graph;
}

/* With shops, the cells entered no longer say what he holds. Large things need the positions
** too. */
static inline int most_left_by_position(const Level *level, int hp) {
  static int hps[MOST_POSITIONS];
  const PositionGraph graph = all_positions(level);
  for (int i = 0; i < graph.count; i++)
    hps[i] = i == 0 ? entering(level, hp, graph.start_value) : NONE;
  for (bool has_changed = true; has_changed;) {
    has_changed = false;
    for (const struct PositionMove *move = graph.moves; move < graph.moves + graph.move_count;
         move++) {
      const int after = entering(level, hps[move->from], move->value);
      has_changed |= after > hps[move->to];
      hps[move->to] = larger(hps[move->to], after);
    }
  }
  int left = NONE;
  for (int i = 0; i < graph.count; i++)
    if (ends_walk(level, graph.positions[i].cell)) left = larger(left, hps[i]);
  return left;
}

static inline bool has_shop_or_large_thing(const Level *level) {
  for (int cell = 0; level->things && cell < level->rows * level->cols; cell++)
    if (level->things[cell].shop || level->things[cell].large) return true;
  return false;
}

static inline bool place_matters(const Level *level) {
  for (int cell = 0; cell < level->rows * level->cols; cell++)
    if (level->cells[cell] != WALL &&
        (later_value(level, cell) < 0 || (level->things && is_one_way(&level->things[cell]))))
      return true;
  return false;
}

/* The most health that a win from `hp` leaves. */
static inline int most_left(const Level *level, int hp) {
  int left = !level->moves_freely             ? most_left_right_and_down(level, hp)
             : has_shop_or_large_thing(level) ? most_left_by_position(level, hp)
             : place_matters(level)           ? most_left_by_place(level, hp)
                                              : most_left_freely(level, hp);
  return left >= level->end_hp ? left : NONE;
}

static inline int least_health(const Level *level) {
  int low = level->alive_at;
  int high = smaller(level->max_hp, PLENTY / 4);
  if (most_left(level, high) == NONE) return NONE;
  while (low < high) {
    int middle = low + (high - low) / 2;
    if (most_left(level, middle) != NONE)
      high = middle;
    else
      low = middle + 1;
  }
  return low;
}

static inline bool leads_to(const Level *level, int from, int to) {
  for (const char *move = moves_of(level); *move; move++)
    if (moved(level, from, *move) == to) return true;
  return level->ignores_arrows && level->things && level->things[to].to == 1 + from;
}

static inline bool walls_leave_a_way(const Level *level) {
  bool is_reached[MOST_CELLS] = {false};
  int queue[MOST_CELLS] = {level->start};
  for (int at = 0, count = level->cells[level->start] != WALL; at < count; at++) {
    if (ends_walk(level, queue[at])) return true;
    for (int cell = 0; cell < level->rows * level->cols; cell++) {
      if (is_reached[cell] || cell == level->start || !leads_to(level, queue[at], cell)) continue;
      is_reached[cell] = true;
      queue[count++] = cell;
    }
  }
  return false;
}

static inline const char *cause_of_loss(const Level *level) {
  Level eased = *level;
  eased.max_hp = PLENTY;
  eased.moves_freely = true;
  eased.ignores_arrows = true;
  if (!walls_leave_a_way(&eased)) return "wall";
  if (!walls_leave_a_way(level)) return level->moves_freely ? "one_way" : "moves";
  eased.ignores_arrows = false;
  return least_health(level) != NONE ? "health" : least_health(&eased) != NONE ? "cap" : "locked";
}

/* The health that a route leaves if it wins. `crux` is the first cell with the lowest. */
static inline int played(const Level *level, const char *route, int hp, int *crux) {
  if (!route) return NONE;
  int lowest = PLENTY + 1;
  Position at = {.held = level->hero};
  for (int value = arrived(level, &at, level->start); value != WALL;
       value = made_move(level, &at, *route++)) {
    hp = entering(level, hp, value);
    if (hp < lowest) *crux = at.cell;
    lowest = smaller(lowest, hp);
    if (!*route) return ends_walk(level, at.cell) && hp >= level->end_hp ? hp : NONE;
  }
  return NONE;
}

#endif
