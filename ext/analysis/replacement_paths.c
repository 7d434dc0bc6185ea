/*
** The cheapest path that avoids a cell, for all cells of a field of harm at once. This is the
** replacement paths problem, for vertices of an undirected graph.
**
** Only the cells of one cheapest path matter. They are numbered from the start, and every other
** cell belongs to the *branch* with the number at which its own cheapest path leaves that one. Now
** take away cell i. The cheapest paths from the start to lower branches avoid it. So do some from
** higher branches to the goal, since they can go back up their branch instead. So the best detour
** has one step into a higher branch: from a lower one, or from branch i, which it has entered from
** a lower one. Each step between two branches thus offers a detour for a range of cells.
*/
#include "analysis/alike_cells.h"
#include "analysis/harm_field.h"
#include "search/dijkstra.h"

enum { NO_BRANCH = -1 };

typedef struct {
  const HarmField *field;
  Cell *path;
  int32_t length;
  int32_t *branches; /* of each cell */
  i64 *detours;      /* a segment tree over the path; a node's harm holds for all leaves below it */
  RadixHeap queue;
} Replacements;

static bool trace_cheapest_path(Replacements *search) {
  Call *call = search->field->call;
  const Game *game = search->field->game;
  Span moves;
  i64 harm;
  if (!find_cheapest_path(call, game, -1, &harm, &moves)) return false;
  search->length = (int32_t)span_size(moves) + 1;
  search->path = arena_alloc(call, search->length, sizeof(Cell));
  search->detours = arena_alloc(call, search->length, 2 * sizeof(i64));
  if (!search->path || !search->detours) return false;
  for (int32_t i = 0; i < search->length && call_work(call, 1); i++) {
    search->path[i] = i == 0 ? start_cell(game)
                             : step_from(game, search->path[i - 1], direction_of(moves.at[i - 1]));
    search->branches[search->path[i]] = i;
    search->detours[i] = search->detours[search->length + i] = INT64_MAX;
  }
  return !call->fault;
}

/* Returns the least harm up to and including a cell. */
static i64 harm_up_to(const HarmField *field, Cell cell) {
  return field->before[cell] - grid_nth(&field->game->grid, cell);
}

/* Floods the steps that lie on cheapest paths. No path goes on from the goal. */
static bool find_branches(Replacements *search) {
  const HarmField *field = search->field;
  const Game *game = field->game;
  Cell *stack = arena_alloc(field->call, grid_cells(&game->grid), sizeof *stack);
  for (int32_t branch = search->length - 2; stack && branch >= 0; branch--) {
    stack[0] = search->path[branch];
    for (i64 count = 1; count > 0 && call_work(field->call, 8);) {
      const Cell cell = stack[--count];
      for (Direction direction = RIGHT; direction < direction_count(game); direction++) {
        const Cell next = open_neighbour(game, cell, direction);
        if (next == NO_CELL || search->branches[next] != NO_BRANCH ||
            field->before[next] != harm_up_to(field, cell))
          continue;
        search->branches[next] = branch;
        stack[count++] = next;
      }
    }
  }
  return !field->call->fault;
}

/* Offers a detour round the cells of the path from `first` up to before `end`. */
static void offer_detour(Replacements *search, i64 first, i64 end, i64 harm) {
  i64 *tree = search->detours;
  for (first += search->length, end += search->length; first < end;
       first = (first + 1) / 2, end /= 2) {
    if (first % 2) tree[first] = least(tree[first], harm);
    if (end % 2) tree[end - 1] = least(tree[end - 1], harm);
  }
}

/* Tries the steps from a cell that has been reached with so much harm, its own included. They are
** detours round the path from `first` on, and may enter the side of any branch from there on. */
static bool step_on_from(Replacements *search, Cell cell, i64 harm, int32_t first) {
  const HarmField *field = search->field;
  const Game *game = field->game;
  for (Direction direction = RIGHT; direction < direction_count(game); direction++) {
    const Cell next = open_neighbour(game, cell, direction);
    if (next == NO_CELL || search->branches[next] < first) continue;
    const int32_t branch = search->branches[next];
    const i64 up_to_next = harm - grid_nth(&game->grid, next);
    offer_detour(search, first, branch, up_to_next + field->after[next]);
    const bool is_allowed = first > search->branches[cell] || branch == first;
    if (is_allowed && next != search->path[branch] &&
        !radix_push(field->call, &search->queue, up_to_next, next))
      return false;
  }
  return true;
}

/* One run of Dijkstra's algorithm finds the ways within all branches that avoid their roots. */
static bool find_detours(Replacements *search) {
  Call *call = search->field->call;
  const i64 count = grid_cells(&search->field->game->grid);
  u8 *is_done = arena_bitset(call, count);
  if (!is_done) return false;
  radix_clear(&search->queue);
  for (Cell cell = 0; cell < count && call_work(call, 8); cell++)
    if (search->branches[cell] != NO_BRANCH &&
        !step_on_from(search, cell, harm_up_to(search->field, cell), search->branches[cell] + 1))
      return false;
  for (Cell cell; radix_pop(call, &search->queue, &cell) && call_work(call, 8);) {
    if (bit_is_set(is_done, cell)) continue;
    bit_set(is_done, cell);
    if (!step_on_from(search, cell, search->queue.last, search->branches[cell])) return false;
  }
  return !call->fault;
}

static bool replace_path(const HarmField *field, i64 *needs) {
  Call *call = field->call;
  const i64 count = grid_cells(&field->game->grid);
  Replacements *search = arena_zeroed(call, 1, sizeof *search);
  int32_t *branches = arena_alloc(call, count, sizeof *branches);
  if (!search || !branches) return false;
  for (Cell cell = 0; cell < count; cell++) branches[cell] = NO_BRANCH;
  search->field = field;
  search->branches = branches;
  if (!trace_cheapest_path(search) || !find_branches(search) || !find_detours(search)) return false;
  for (int32_t i = 0; i < search->length && call_work(call, 8); i++) {
    i64 harm = INT64_MAX;
    for (i64 node = search->length + i; node > 0; node /= 2)
      harm = least(harm, search->detours[node]);
    needs[search->path[i]] = health_for_harm(&field->game->rules, harm);
  }
  return !call->fault;
}

i64 *find_needs_if_wall(const HarmField *field) {
  const i64 count = grid_cells(&field->game->grid);
  const i64 need = need_of_field(field);
  i64 *needs = arena_alloc(field->call, count, sizeof *needs);
  if (!needs) return NULL;
  for (Cell cell = 0; cell < count; cell++) needs[cell] = need;
  const void *mark = arena_mark(field->call);
  if (need != NO_VALUE && !replace_path(field, needs)) return NULL;
  arena_release(field->call, mark);
  return needs;
}
