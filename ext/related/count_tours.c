/*
** Counts the walks from start to goal that enter every open cell once.
**
** Cells are decided one at a time, along the shorter side. All that the rest needs to know is
** which edges cross the boundary of the decided part, and how they are joined behind it. Pieces
** of a walk cannot cross, so those joins nest like brackets: a boundary is two bits an edge.
**
**      . . . .        The cell X has edge `col` on its left and `col + 1` above it.
**      . X _ _        Deciding it puts its lower edge at `col`, its right edge at `col + 1`.
*/
#include "base/hash.h"
#include "related/count.h"

#define MAX_TOUR_WIDTH 31
#define TOURS_WORK_BUDGET 200000000LL /* words of boundaries and counts carried past a cell */
#define TOURS_WORD_BUDGET 12000000LL  /* room for such words after one cell */

/* A loose end is joined to the start or the goal, not to another edge. */
typedef enum { NO_EDGE, OPENS, CLOSES, LOOSE } Edge;

/* Each record is a boundary and then its count. */
typedef struct {
  u64 *records;
  i64 count, capacity;
} Boundaries;

typedef struct {
  Counting *counting;
  i64 record_words;
  Boundaries now, next;
  HashTable index;                 /* of the records in `next` */
  i64 decided, carried, most_held; /* cells, and records, for the budget */
  /* The cell being decided. */
  int col;
  bool is_end, is_last, can_go_down, can_go_right;
} Tours;

static Edge edge_at(u64 boundary, int at) { return (Edge)(boundary >> 2 * at & 3); }

static u64 with_edge(u64 boundary, int at, Edge edge) {
  return (boundary & ~(3ULL << 2 * at)) | (u64)edge << 2 * at;
}

/* Where the other bracket of the pair is. */
static int partner_of(u64 boundary, int at) {
  int direction = edge_at(boundary, at) == OPENS ? 1 : -1;
  for (int depth = direction; depth != 0;) {
    at += direction;
    depth += (edge_at(boundary, at) == OPENS) - (edge_at(boundary, at) == CLOSES);
  }
  return at;
}

/* There is always room: see make_room(). */
static void carry_to(Tours *tours, u64 boundary, const u64 *count) {
  Lookup lookup = hash_look_up(&tours->index, mix_bits(tours->index.seed ^ boundary));
  while (hash_next(&lookup)) {
    u64 *known = tours->next.records + lookup.item * tours->record_words;
    if (known[0] != boundary) continue;
    count_add(known + 1, count, tours->counting->limbs);
    return;
  }
  u64 *record = tours->next.records + tours->next.count * tours->record_words;
  hash_put(&tours->index, &lookup, tours->next.count++);
  record[0] = boundary;
  for (i64 i = 1; i < tours->record_words; i++) record[i] = count[i - 1];
}

/* Two pieces meet in the cell. A start or a goal counts as a loose piece of no length. */
static void join_pieces(Tours *tours, u64 boundary, u64 rest, const u64 *count) {
  int far_ends[2];
  int brackets = 0;
  for (int at = tours->col; at <= tours->col + 1; at++)
    if (edge_at(boundary, at) == OPENS || edge_at(boundary, at) == CLOSES)
      far_ends[brackets++] = partner_of(boundary, at);
  if (brackets == 0) {                    /* the walk is whole, so no cell may remain */
    ASSERT(!tours->is_last || rest == 0); /* an edge leads only to an open cell */
    if (tours->is_last) count_add(tours->counting->answer, count, tours->counting->limbs);
  } else if (brackets == 1) {
    carry_to(tours, with_edge(rest, far_ends[0], LOOSE), count);
  } else if (far_ends[0] != tours->col + 1) { /* else the piece would close into a loop */
    rest = with_edge(rest, (int)least(far_ends[0], far_ends[1]), OPENS);
    carry_to(tours, with_edge(rest, (int)greatest(far_ends[0], far_ends[1]), CLOSES), count);
  }
}

static void decide_open_cell(Tours *tours, u64 boundary, const u64 *count) {
  int col = tours->col;
  Edge left = edge_at(boundary, col);
  Edge up = edge_at(boundary, col + 1);
  u64 rest = boundary & ~(15ULL << 2 * col);
  int pieces = (left != NO_EDGE) + (up != NO_EDGE) + tours->is_end;
  if (pieces == 2) join_pieces(tours, boundary, rest, count);
  if (pieces == 1) {
    Edge edge = tours->is_end ? LOOSE : (Edge)(left | up);
    if (tours->can_go_down) carry_to(tours, with_edge(rest, col, edge), count);
    if (tours->can_go_right) carry_to(tours, with_edge(rest, col + 1, edge), count);
  }
  if (pieces == 0 && tours->can_go_down && tours->can_go_right)
    carry_to(tours, with_edge(with_edge(rest, col, OPENS), col + 1, CLOSES), count);
}

/* A boundary leads to at most two others. */
static bool make_room(Tours *tours) {
  Call *call = tours->counting->call;
  i64 words = tours->now.count * tours->record_words;
  tours->decided++;
  tours->carried += tours->now.count;
  tours->most_held = greatest(tours->most_held, tours->now.count);
  i64 most_words = least((TOURS_WORK_BUDGET - 4 * tours->decided) / tours->carried,
                         TOURS_WORD_BUDGET / 2 / tours->most_held);
  tours->counting->most_limbs = most_words - 1;
  if (tours->record_words > most_words)
    return call_fail(call, "the grid is past the budget for counting tours, which an open 13 x 13 "
                           "fits; walls and a shorter side make it cheaper");
  tours->next.count = 0;
  tours->next.records =
      arena_grow(call, tours->next.records, &tours->next.capacity, 2 * words, sizeof(u64));
  return tours->next.records && hash_reset(call, &tours->index, 2 * tours->now.count);
}

/* `shift` moves the edges up by one at the start of a row, for the new left edge. */
static bool decide_cell(Tours *tours, int shift) {
  if (!make_room(tours)) return false;
  for (i64 i = 0; i < tours->now.count; i++) {
    const u64 *record = tours->now.records + i * tours->record_words;
    decide_open_cell(tours, record[0] << shift, record + 1);
    if (!call_work(tours->counting->call, tours->record_words)) return false;
  }
  Boundaries done = tours->now;
  tours->now = tours->next;
  tours->next = done;
  return true;
}

static bool is_open(const Grid *grid, i64 row, i64 col) {
  return grid_holds(grid, (Coords){row, col}) && grid_at(grid, row, col) != WALL;
}

/* The smallest view that holds every open cell, upright, and how many those are. */
static bool crop_to_open_cells(Call *call, const Grid *grid, Grid *view, i64 *open_cells) {
  Coords from = grid_corner(grid);
  Coords to = {0, 0};
  *open_cells = 0;
  for (i64 row = 0; row < grid->rows; row++) {
    for (i64 col = 0; col < grid->cols; col++) {
      if (!call_work(call, 1)) return false;
      if (grid_at(grid, row, col) == WALL) continue;
      from = (Coords){least(from.row, row), least(from.col, col)};
      to = (Coords){row, greatest(to.col, col)};
      ++*open_cells;
    }
  }
  *view = grid_upright(grid_view(grid, from, to));
  return true;
}

/* A wall has no edges, so it leaves every boundary as it is. */
static bool decide_cells(Tours *tours, const Grid *view, i64 open_cells) {
  const Game *game = tours->counting->game;
  const u8 *start = grid_address(&game->grid, game->rules.start.row, game->rules.start.col);
  const u8 *goal = grid_address(&game->grid, game->rules.goal.row, game->rules.goal.col);
  for (i64 row = 0; row < view->rows && tours->now.count > 0; row++) {
    int shift = 2;
    for (int col = 0; col < view->cols; col++) {
      if (!is_open(view, row, col)) continue;
      const u8 *cell = grid_address(view, row, col);
      tours->col = col;
      tours->is_end = cell == start || cell == goal;
      tours->is_last = --open_cells == 0;
      tours->can_go_down = is_open(view, row + 1, col);
      tours->can_go_right = is_open(view, row, col + 1);
      if (!decide_cell(tours, shift)) return false;
      shift = 0;
    }
    ASSERT(shift == 0); /* no boundary is left above a row of walls */
  }
  return true;
}

static bool add_up_tours(Counting *counting) {
  Call *call = counting->call;
  const Game *game = counting->game;
  Coords start = game->rules.start;
  Coords goal = game->rules.goal;
  if (!is_open(&game->grid, start.row, start.col) || !is_open(&game->grid, goal.row, goal.col))
    return true;
  Grid view;
  i64 open_cells;
  if (!crop_to_open_cells(call, &game->grid, &view, &open_cells)) return false;
  if (same_coords(start, goal)) {
    counting->answer[0] = open_cells == 1;
    return true;
  }
  if (view.cols > MAX_TOUR_WIDTH)
    return call_fail(call, "a shorter side of %lld is past the budget for counting tours, %d",
                     view.cols, MAX_TOUR_WIDTH);
  Tours tours = {.counting = counting, .record_words = 1 + counting->limbs};
  tours.now = (Boundaries){arena_zeroed(call, tours.record_words, sizeof(u64)), 1, 0};
  if (!tours.now.records) return false;
  tours.now.records[1] = 1; /* one way to have no edges */
  if (!decide_cells(&tours, &view, open_cells)) return false;
  arena_free(call, tours.now.records);
  arena_free(call, tours.next.records);
  arena_free(call, tours.index.slots);
  return true;
}

bool count_tours(Call *call, const Game *game, i64 *count) {
  return count_exactly(call, game, add_up_tours, count);
}
