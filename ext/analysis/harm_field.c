/* Shortest paths on a field of harm, and the walks that fetch one potion from it. */
#include "analysis/harm_field.h"
#include "analysis/alike_cells.h"
#include "search/dijkstra.h"

/* Returns the harm of the cheapest path from the origin to each cell, with the origin's own and
** without the cell's. Every step can be taken back, so that is also the harm of the way back. */
static i64 *harm_from(Dijkstra *dijkstra, Cell origin) {
  const Grid *grid = &dijkstra->game->grid;
  i64 *harms = dijkstra->costs = arena_alloc(dijkstra->call, grid_cells(grid), sizeof(i64));
  Cell goal;
  i64 cost;
  if (!harms || !dijkstra_begin(dijkstra, origin)) return NULL;
  for (Cell cell = 0; cell < grid_cells(grid) && call_work(dijkstra->call, 1); cell++)
    harms[cell] = NO_VALUE;
  while (dijkstra_next_stop(dijkstra, &goal, &cost)) {}
  for (Cell cell = 0; cell < grid_cells(grid) && call_work(dijkstra->call, 1); cell++)
    if (harms[cell] != NO_VALUE) harms[cell] += grid_nth(grid, cell) - grid_nth(grid, origin);
  return dijkstra->call->fault ? NULL : harms;
}

bool measure_harm_field(Call *call, const Game *game, HarmField *field) {
  const Grid *grid = &game->grid;
  const Cell start = start_cell(game);
  const Cell goal = cell_at(grid, game->rules.goal);
  i64 healing;
  Cell potion;
  *field = (HarmField){.call = call, .game = game};
  if (!moves_freely(game) || is_tower(game) || game->goals || has_one_way_cells(game) ||
      start == goal || grid_nth(grid, start) == WALL || grid_nth(grid, goal) == WALL)
    return true;
  if (!grid_total(call, grid, 1, &healing, &potion)) return false;
  if (healing > 0) return true;
  Dijkstra *dijkstra = dijkstra_create(call, game, -1);
  field->before = dijkstra ? harm_from(dijkstra, start) : NULL;
  field->after = field->before ? harm_from(dijkstra, goal) : NULL;
  if (!field->after) return false;
  dijkstra_release(dijkstra);
  return true;
}

i64 need_of_field(const HarmField *field) {
  const Game *game = field->game;
  const i64 harm = field->after[start_cell(game)];
  return harm == NO_VALUE
             ? NO_VALUE
             : health_for_harm(&game->rules, harm - grid_nth(&game->grid, start_cell(game)));
}

/*
** If a cell becomes a potion, the hero has to survive the way to it, and the potion has to pay for
** the whole walk. Cleared cells are free, so he may walk back to a *fork* and go on to the goal
** from there. A walk thus has two costs: the harm before the potion, and the harm in all.
**
** This is a shortest path problem with a resource constraint, solved by label setting. Every cell
** begins a label as a fork, and labels spread from there in the order of their harm in all. So the
** first to reach a cell is its best, and a later one is of use only if it has less harm before.
** A label whose paths overlap counts some harm twice, but then another has the same walk for less.
*/
typedef struct {
  const HarmField *field;
  i64 *least_before; /* of the labels that each cell has had */
  RadixHeap queue;
  struct ForkLabel {
    i64 before;
    Cell cell;
  } * labels;
  i64 count, capacity;
  int32_t spare; /* a label that is done with, whose `cell` is the next such; or -1 */
} ForkLabels;

static bool add_fork_label(ForkLabels *search, Cell cell, i64 before, i64 in_all) {
  Call *call = search->field->call;
  if (before >= search->least_before[cell]) return true;
  search->labels = arena_grow(call, search->labels, &search->capacity, search->count + 1,
                              sizeof *search->labels);
  if (!search->labels) return false;
  const int32_t index = search->spare < 0 ? (int32_t)search->count++ : search->spare;
  if (search->spare >= 0) search->spare = search->labels[index].cell;
  search->labels[index] = (struct ForkLabel){before, cell};
  return radix_push(call, &search->queue, in_all, index);
}

static bool spread_fork_label(ForkLabels *search, struct ForkLabel label) {
  const Game *game = search->field->game;
  const i64 harm = -grid_nth(&game->grid, label.cell);
  for (Direction direction = RIGHT; direction < direction_count(game); direction++) {
    const Cell next = open_neighbour(game, label.cell, direction);
    if (next != NO_CELL &&
        !add_fork_label(search, next, label.before + harm, search->queue.last + harm))
      return false;
  }
  return true;
}

/* On terrain the way back costs as much again, so the potion's own cell is the best fork. So it is
** on a cheapest path. If that wins, no other cell is asked about. */
static bool settle_fork_labels(ForkLabels *search, i64 hp, i64 *values) {
  const Game *game = search->field->game;
  Call *call = search->field->call;
  const bool spreads = !game->rules.terrain && need_of_field(search->field) > hp;
  for (int32_t index; radix_pop(call, &search->queue, &index) && call_work(call, 16);) {
    const struct ForkLabel label = search->labels[index];
    search->labels[index].cell = search->spare;
    search->spare = index;
    if (label.before >= search->least_before[label.cell]) continue;
    search->least_before[label.cell] = label.before;
    if (values[label.cell] == NO_VALUE)
      values[label.cell] = game->rules.end_hp + search->queue.last - hp;
    if (spreads && !is_goal(game, label.cell) && !spread_fork_label(search, label)) return false;
  }
  return !call->fault;
}

/* Tolls must be on all harm or on none. And a label may reach its fork over the potion itself, as
 *if
 ** the hero could leave that for later. This would matter only if the cap were too low for the way
 ** from the potion. A fork at the start is then better, provided that the cap allows that one. */
bool has_passing_values(const HarmField *field) {
  const Game *game = field->game;
  return (!game->level || game->level->first_toll == NO_CELL) &&
         (game->rules.terrain || need_of_field(field) != NO_VALUE);
}

/* The potion heals only up to the cap, which must be enough for the way from the fork. */
i64 *find_passing_values(const HarmField *field, i64 hp) {
  Call *call = field->call;
  const Rules *rules = &field->game->rules;
  const i64 count = grid_cells(&field->game->grid);
  i64 *values = arena_alloc(call, count, sizeof *values);
  const void *mark = arena_mark(call);
  ForkLabels *search = arena_zeroed(call, 1, sizeof *search);
  i64 *least_before = arena_alloc(call, count, sizeof *least_before);
  if (!values || !search || !least_before) return NULL;
  search->field = field;
  search->least_before = least_before;
  search->spare = -1;
  radix_clear(&search->queue);
  for (Cell cell = 0; cell < count; cell++) {
    values[cell] = NO_VALUE;
    least_before[cell] = hp - rules->alive_at + 1;
    const i64 in_all = harm_around(field, cell);
    if (!call_work(call, 4) ||
        (in_all != NO_VALUE && health_for_harm(rules, field->after[cell]) != NO_VALUE &&
         !add_fork_label(search, cell, field->before[cell], in_all)))
      return NULL;
  }
  if (!settle_fork_labels(search, hp, values)) return NULL;
  arena_release(call, mark);
  return values;
}
