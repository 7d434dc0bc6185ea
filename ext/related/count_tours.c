/*
** Counts the Hamiltonian paths from start to goal, which enter every open cell exactly once: Unique
** Paths III (LeetCode 980).
**
**     SELECT dungeon_count_tours('[[0,0,0],[0,0,0],[0,0,0]]');   --> 2
**
** The method is known as broken-profile or plug DP, and as the transfer-matrix method. Cells are
** processed row by row, with the rows along the shorter side. Within the processed cells, a path is
** a set of fragments. A *plug* is a place where a fragment crosses into the unprocessed cells, and
** the *profile* says where the plugs are and which of them are connected. Nothing else matters to
** the rest of the path, so for each cell:
**
**     ways'[q] = the sum of ways[p], over the profiles p that some use of the cell turns into q
**
** Fragments cannot cross, so connected plugs nest like brackets, and a profile takes two bits a
** plug.
**
**     # # # #      Cell X has plug `col` on its left and plug `col + 1` above it.
**     # X . .      Afterwards, plug `col` is below it and plug `col + 1` on its right.
*/
#include "base/hash.h"
#include "related/big_count.h"

#define MAX_TOUR_WIDTH 31              /* a profile of 32 plugs fills a word */
#define TOURS_WORK_BUDGET 200000000LL  /* in words of records, summed over all cells */
#define TOURS_MEMORY_BUDGET 12000000LL /* in words of records after any one cell */

/* The two plugs of a fragment are an opening and a closing bracket. A fragment that ends at the
** start or the goal has a single plug. */
typedef enum { NO_PLUG, PLUG_OPEN, PLUG_CLOSE, PLUG_SINGLE } Plug;

/* Each record is one word of profile, followed by the limbs of its number of ways. */
typedef struct {
  u64 *records;
  i64 count, capacity;
} ProfileList;

typedef struct {
  CountAttempt *attempt;
  i64 record_words;
  ProfileList current, next;
  HashTable index;                               /* finds a profile in `next` */
  i64 cells_done, total_profiles, peak_profiles; /* for the budgets */
  /* The cell being processed. An endpoint is the start or the goal. */
  int col;
  bool is_endpoint, is_last, can_go_down, can_go_right;
} TourCounter;

static Plug plug_at(u64 profile, int at) { return (Plug)(profile >> 2 * at & 3); }

static u64 with_plug(u64 profile, int at, Plug plug) {
  return (profile & ~(3ULL << 2 * at)) | (u64)plug << 2 * at;
}

/* Returns the position of the plug at the other end of the same fragment. */
static int matching_bracket(u64 profile, int at) {
  ASSERT(plug_at(profile, at) == PLUG_OPEN || plug_at(profile, at) == PLUG_CLOSE);
  int direction = plug_at(profile, at) == PLUG_OPEN ? 1 : -1;
  for (int depth = direction; depth != 0;) {
    at += direction;
    depth += (plug_at(profile, at) == PLUG_OPEN) - (plug_at(profile, at) == PLUG_CLOSE);
  }
  return at;
}

/* Adds `count` ways to a profile in `next`. reserve_next_profiles() has made room for it. */
static void add_next_profile(TourCounter *counter, u64 profile, const u64 *count) {
  Lookup lookup = hash_look_up(&counter->index, mix_bits(counter->index.seed ^ profile));
  while (hash_next(&lookup)) {
    u64 *known = counter->next.records + lookup.item * counter->record_words;
    if (known[0] != profile) continue;
    big_count_add(known + 1, count, counter->attempt->limbs);
    return;
  }
  u64 *record = counter->next.records + counter->next.count * counter->record_words;
  ASSERT((counter->next.count + 1) * counter->record_words <= counter->next.capacity);
  hash_put(&counter->index, &lookup, counter->next.count++);
  record[0] = profile;
  for (i64 i = 1; i < counter->record_words; i++) record[i] = count[i - 1];
}

/* Joins two fragments in the cell. An endpoint counts as a fragment of no length with a single
** plug. `rest` is the profile without the cell's two plugs. */
static void join_fragments(TourCounter *counter, u64 profile, u64 rest, const u64 *count) {
  int far_ends[2];
  int brackets = 0;
  for (int at = counter->col; at <= counter->col + 1; at++)
    if (plug_at(profile, at) == PLUG_OPEN || plug_at(profile, at) == PLUG_CLOSE)
      far_ends[brackets++] = matching_bracket(profile, at);
  if (brackets == 0) { /* the path is complete, so it counts only if no cell remains */
    ASSERT(!counter->is_last || rest == 0); /* a plug leads only to an open cell */
    if (counter->is_last) big_count_add(counter->attempt->answer, count, counter->attempt->limbs);
  } else if (brackets == 1) {
    add_next_profile(counter, with_plug(rest, far_ends[0], PLUG_SINGLE), count);
  } else if (far_ends[0] != counter->col + 1) { /* otherwise the fragment would become a cycle */
    rest = with_plug(rest, (int)least(far_ends[0], far_ends[1]), PLUG_OPEN);
    add_next_profile(counter, with_plug(rest, (int)greatest(far_ends[0], far_ends[1]), PLUG_CLOSE),
                     count);
  }
}

/* Tries each way to use the cell. Exactly two ends must meet in it, and an endpoint is one. */
static void extend_profile(TourCounter *counter, u64 profile, const u64 *count) {
  int col = counter->col;
  Plug left = plug_at(profile, col);
  Plug up = plug_at(profile, col + 1);
  u64 rest = profile & ~(15ULL << 2 * col);
  int ends = (left != NO_PLUG) + (up != NO_PLUG) + counter->is_endpoint;
  if (ends == 2) join_fragments(counter, profile, rest, count);
  if (ends == 1) {
    Plug plug = counter->is_endpoint ? PLUG_SINGLE : (Plug)(left | up);
    if (counter->can_go_down) add_next_profile(counter, with_plug(rest, col, plug), count);
    if (counter->can_go_right) add_next_profile(counter, with_plug(rest, col + 1, plug), count);
  }
  if (ends == 0 && counter->can_go_down && counter->can_go_right)
    add_next_profile(counter, with_plug(with_plug(rest, col, PLUG_OPEN), col + 1, PLUG_CLOSE),
                     count);
}

/* Checks the budgets, and empties `next`. Each profile has at most two successors. */
static bool reserve_next_profiles(TourCounter *counter) {
  Call *call = counter->attempt->call;
  i64 words = counter->current.count * counter->record_words;
  counter->cells_done++;
  counter->total_profiles += counter->current.count;
  counter->peak_profiles = greatest(counter->peak_profiles, counter->current.count);
  i64 max_words = least((TOURS_WORK_BUDGET - 4 * counter->cells_done) / counter->total_profiles,
                        TOURS_MEMORY_BUDGET / 2 / counter->peak_profiles);
  counter->attempt->max_limbs = max_words - 1;
  if (counter->record_words > max_words)
    return call_fail(call, "the grid is past the budget for counting tours, which an open 13 x 13 "
                           "fits; walls and a shorter side make it cheaper");
  counter->next.count = 0;
  counter->next.records =
      arena_grow(call, counter->next.records, &counter->next.capacity, 2 * words, sizeof(u64));
  return counter->next.records && hash_reset(call, &counter->index, 2 * counter->current.count);
}

/* `shift` is 2 bits for the first open cell of a row, and otherwise 0. It moves every plug up by
** one position, to make room for the left side of the new row. */
static bool process_tour_cell(TourCounter *counter, int shift) {
  if (!reserve_next_profiles(counter)) return false;
  for (i64 i = 0; i < counter->current.count; i++) {
    const u64 *record = counter->current.records + i * counter->record_words;
    extend_profile(counter, record[0] << shift, record + 1);
    if (!call_work(counter->attempt->call, counter->record_words)) return false;
  }
  ProfileList done = counter->current;
  counter->current = counter->next;
  counter->next = done;
  return true;
}

static bool is_open_for_tour(const Grid *grid, i64 row, i64 col) {
  return grid_holds(grid, (Coords){row, col}) && grid_at(grid, row, col) != WALL;
}

/* Finds the bounding box of the open cells, transposed if necessary so that its rows are the
** shorter side, and counts the open cells. */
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
  *view = grid_with_short_rows(grid_view(grid, from, to));
  return true;
}

/* Walls are skipped: they have no plugs, so they leave every profile as it is. */
static bool process_tour_cells(TourCounter *counter, const Grid *view, i64 open_cells) {
  const Game *game = counter->attempt->game;
  const u8 *start = grid_address(&game->grid, game->rules.start.row, game->rules.start.col);
  const u8 *goal = grid_address(&game->grid, game->rules.goal.row, game->rules.goal.col);
  for (i64 row = 0; row < view->rows && counter->current.count > 0; row++) {
    int shift = 2;
    for (int col = 0; col < view->cols; col++) {
      if (!is_open_for_tour(view, row, col)) continue;
      const u8 *cell = grid_address(view, row, col);
      counter->col = col;
      counter->is_endpoint = cell == start || cell == goal;
      counter->is_last = --open_cells == 0;
      counter->can_go_down = is_open_for_tour(view, row + 1, col);
      counter->can_go_right = is_open_for_tour(view, row, col + 1);
      if (!process_tour_cell(counter, shift)) return false;
      shift = 0;
    }
    ASSERT(shift == 0); /* no profile survives to a row of walls */
  }
  return true;
}

static bool try_counting_tours(CountAttempt *attempt) {
  Call *call = attempt->call;
  const Game *game = attempt->game;
  Coords start = game->rules.start;
  Coords goal = game->rules.goal;
  if (!is_open_for_tour(&game->grid, start.row, start.col) ||
      !is_open_for_tour(&game->grid, goal.row, goal.col))
    return true;
  Grid view;
  i64 open_cells;
  if (!crop_to_open_cells(call, &game->grid, &view, &open_cells)) return false;
  if (same_coords(start, goal)) {
    attempt->answer[0] = open_cells == 1;
    return true;
  }
  if (view.cols > MAX_TOUR_WIDTH)
    return call_fail(call, "a shorter side of %lld is past the budget for counting tours, %d",
                     view.cols, MAX_TOUR_WIDTH);
  TourCounter counter = {.attempt = attempt, .record_words = 1 + attempt->limbs};
  counter.current = (ProfileList){arena_zeroed(call, counter.record_words, sizeof(u64)), 1, 0};
  if (!counter.current.records) return false;
  counter.current.records[1] = 1; /* there is one way to have no plugs */
  if (!process_tour_cells(&counter, &view, open_cells)) return false;
  arena_free(call, counter.current.records);
  arena_free(call, counter.next.records);
  arena_free(call, counter.index.slots);
  return true;
}

bool count_tours(Call *call, const Game *game, i64 *count) {
  return count_exactly(call, game, try_counting_tours, count);
}
