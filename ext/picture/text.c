/*
** The picture for a terminal.
**
**     SELECT dungeon_render('[[-2,0],[null,-10]]');
**
**     ( -2)>[  0]
**              v
**      ###  {-10}
**     Needs 13 health. From 13, ends with 1 after 2 moves.
**
** The start is in (), a goal in {}, a link that the route takes in **, the end of an unfinished
** route in !!, the cell that stops the hero in XX, and the rest of the route in []. A one-way cell
** has an arrow after its label, and a thin wall is | or - between two cells. Each row of the grid
** is a line of cells, followed by a line of vertical and diagonal arrows if there is a route or a
** thin wall.
*/
#include "base/host.h"
#include "picture/floor_plan.h"
#include "picture/picture.h"
#include "picture/scene.h"

enum { SHELF_COLUMNS = 100, HEADING_COLUMNS = 11 /* "Floor 99999" */ };

/* Lengths are in terminal columns. */
typedef struct {
  Call *call;
  const Scene *scene;
  FloorPlan plan;
  int cell_width; /* of the widest text in a cell */
  int pitch;      /* from one cell to the next: the text, two brackets and an arrow */
  i64 column;     /* where the next text goes */
  i64 written;    /* how much of the current line has been output */
} Terminal;

/* Spaces are only output when something follows them, so that no line has trailing spaces. */
static void terminal_put(Terminal *out, const char *text, int width) {
  if (*text != ' ') {
    output_print(out->call, "%*s%s", (int)(out->column - out->written), "", text);
    out->written = out->column + width;
  }
  out->column += width;
}

static void terminal_put_char(Terminal *out, char c) { terminal_put(out, (char[]){c, 0}, 1); }

static void terminal_end_line(Terminal *out) {
  output_print(out->call, "\n");
  out->written = 0;
}

/* ---- Cells and arrows ---- */

/* Returns true if the route moves in `direction` from a position, which may be outside the grid. */
static bool has_move_from(const Terminal *out, i64 row, i64 col, Direction direction) {
  const Grid *grid = &out->scene->game->grid;
  const Coords at = {row, col};
  return grid_holds(grid, at) && route_leaves(out->scene, cell_at(grid, at), direction);
}

static bool has_thin_wall_at(const Terminal *out, Coords at, Direction side) {
  const Game *game = out->scene->game;
  const Cell cell = cell_at(&game->grid, at);
  return meets_thin_wall(game, cell, side) && grid_nth(&game->grid, cell) != WALL &&
         grid_nth(&game->grid, step_target(game, cell, side)) != WALL;
}

/* Returns true if the hero dies in the cell, or dungeon_solve names it as the obstacle. */
static bool stops_hero(const Scene *scene, Cell cell) {
  return (scene->status == STATUS_UNWINNABLE && cell == scene->explanation.crux) ||
         (scene->route.ending == ROUTE_DIES && cell == scene->trace.last_cell);
}

static const char *brackets_for(const Scene *scene, Cell cell) {
  if (stops_hero(scene, cell)) return "XX";
  if (route_stops_short(scene) && cell == scene->trace.last_cell) return "!!";
  if (cell == start_cell(scene->game)) return "()";
  if (is_goal(scene->game, cell)) return "{}";
  if (is_end_of_used_link(scene, cell)) return "**";
  return route_visits(scene, cell) ? "[]" : "  ";
}

/* Adds an arrow if there is only one direction in which to leave the cell, or else to enter it. */
static CellText with_one_way_arrow(CellText label, const Tile *tile) {
  MoveSet moves = (MoveSet)~tile->barred_out;
  if (count_bits(moves) != 1) moves = (MoveSet)~tile->barred_in;
  if (count_bits(moves) != 1 || moves == 1 << THROUGH) return label;
  const char *arrow = move_symbol((Direction)lowest_bit(moves));
  CellText marked = {.width = label.width + 1};
  format_text(marked.text, sizeof marked.text, "%s%s", label.text, arrow);
  return strcmp(label.text, arrow) == 0 ? label : marked;
}

/* Returns what goes between the brackets. It is empty for a wall that is to be filled with #. */
static CellText terminal_cell_text(const Scene *scene, Cell cell) {
  bool is_wall = grid_nth(&scene->game->grid, cell) == WALL;
  if (shows_needs(scene->game)) {
    if (is_wall) return (CellText){.width = 0};
    i64 need = need_shown_at(scene, cell);
    return need == NO_VALUE ? (CellText){"-", 1} : number_cell_text(need);
  }
  CellText label =
      with_one_way_arrow(label_at(&scene->labels, cell), tile_at(scene->game->level, cell));
  return label.width > 0 || is_wall ? label : (CellText){".", 1};
}

/* Prints a cell in its brackets, and the arrow between it and the cell on its right. */
static void print_cell_and_arrow(Terminal *out, Coords at) {
  Cell cell = cell_at(&out->scene->game->grid, at);
  const char *brackets = brackets_for(out->scene, cell);
  CellText content = terminal_cell_text(out->scene, cell);
  if (content.width == 0) {
    content.width = out->cell_width;
    memset(content.text, '#', (size_t)content.width);
  }
  terminal_put_char(out, brackets[0]);
  out->column += out->cell_width - content.width;
  terminal_put(out, content.text, content.width);
  terminal_put_char(out, brackets[1]);
  bool right = has_move_from(out, at.row, at.col, RIGHT);
  bool left = has_move_from(out, at.row, at.col + 1, LEFT);
  terminal_put_char(out, " ><=|"[has_thin_wall_at(out, at, RIGHT) ? 4 : right + 2 * left]);
}

/* Prints the arrowhead for a move up into the cell `at`, or down into the cell below it. The move
** starts `offset` columns away: 0 if it is vertical, and -1 or 1 if it is diagonal. */
static void print_arrowhead(Terminal *out, Coords at, int offset) {
  static const Direction downs[] = {DOWN_RIGHT, DOWN, DOWN_LEFT};
  static const Direction ups[] = {UP_RIGHT, UP, UP_LEFT};
  bool down = has_move_from(out, at.row, at.col + offset, downs[offset + 1]);
  bool up = has_move_from(out, at.row + 1, at.col + offset, ups[offset + 1]);
  terminal_put_char(out, " v^|"[down + 2 * up]);
}

/* A diagonal is a slash where four cells meet, with an arrowhead on the side that it leads to. */
static void print_arrows_below(Terminal *out, Coords at) {
  print_arrowhead(out, at, -1);
  const bool is_walled = has_thin_wall_at(out, at, DOWN);
  for (int i = !is_walled; i < out->cell_width; i++) terminal_put_char(out, is_walled ? '-' : ' ');
  if (!is_walled) print_arrowhead(out, at, 0);
  print_arrowhead(out, at, 1);
  bool falls = has_move_from(out, at.row, at.col, DOWN_RIGHT) ||
               has_move_from(out, at.row + 1, at.col + 1, UP_LEFT);
  bool rises = has_move_from(out, at.row + 1, at.col, UP_RIGHT) ||
               has_move_from(out, at.row, at.col + 1, DOWN_LEFT);
  terminal_put_char(out, " \\/X"[falls + 2 * rises]);
}

/* ---- Floors ---- */

/* The floors that are printed side by side; see floor_plan.h. */
typedef struct {
  i64 first, end; /* `end` is one past the last floor */
  i64 rows;       /* of the tallest */
} FloorShelf;

static FloorShelf shelf_starting_at(const FloorPlan *plan, i64 first) {
  FloorShelf shelf = {first, first, 0};
  do shelf.rows = greatest(shelf.rows, floor_drawn(plan->game, shelf.end++).rows);
  while (shelf.end < floors_drawn(plan->game) && plan->corners[shelf.end].col > 0);
  return shelf;
}

static void print_floor_headings(Terminal *out, FloorShelf shelf) {
  for (i64 i = shelf.first; i < shelf.end; i++) {
    char heading[32];
    format_text(heading, sizeof heading, "Floor %lld", i);
    out->column = out->plan.corners[i].col * out->pitch;
    terminal_put(out, heading, (int)strlen(heading));
  }
  terminal_end_line(out);
}

/* Prints one line, by calling `print` for each cell of `row` on each floor of the shelf. */
static bool print_shelf_line(Terminal *out, FloorShelf shelf, i64 row,
                             void (*print)(Terminal *, Coords)) {
  for (i64 i = shelf.first; i < shelf.end; i++) {
    Floor floor = floor_drawn(out->scene->game, i);
    out->column = out->plan.corners[i].col * out->pitch;
    for (i64 col = 0; row < floor.rows && col < floor.cols; col++) {
      print(out, (Coords){floor.top + row, col});
      if (!call_work(out->call, 8)) return false;
    }
  }
  terminal_end_line(out);
  return true;
}

static bool print_shelf(Terminal *out, FloorShelf shelf) {
  if (shelf.first > 0) terminal_end_line(out);
  if (has_floors(out->scene->game->level)) print_floor_headings(out, shelf);
  for (i64 row = 0; row < shelf.rows; row++) {
    bool has_arrows =
        (scene_has_route(out->scene) || has_thin_walls(out->scene->game)) && row < shelf.rows - 1;
    if (!print_shelf_line(out, shelf, row, print_cell_and_arrow) ||
        (has_arrows && !print_shelf_line(out, shelf, row, print_arrows_below)))
      return false;
  }
  return true;
}

/* ---- The notes under the floors ---- */

static void print_link_use(Call *call, const Game *game, const LinkUse *use) {
  output_print(call, "* %s to %s: step%s", describe_cell(game, use->from).text,
               describe_cell(game, linked_cell(game->level, use->from)).text,
               use->count > 1 ? "s" : "");
  for (i64 i = 0; i < least(use->count, MAX_LINK_STEPS_LISTED); i++)
    output_print(call, "%s %d", i > 0 ? "," : "", use->steps[i]);
  if (use->count > MAX_LINK_STEPS_LISTED)
    output_print(call, " and %d more", use->count - MAX_LINK_STEPS_LISTED);
  output_print(call, "\n");
}

/* Explains each label that differs from its tile's name, and each one-way tile or large thing. */
static void print_explained_tiles(Call *call, const Game *game, const LabelList *list) {
  for (const LabelledTile *tile = list->tiles; tile < list->tiles + list->count; tile++)
    if (tile->is_renamed || tile_is_one_way(tile_at(game->level, tile->cell)) ||
        shared_thing_at(game->level, tile->cell))
      output_print(call, "%s = %s\n", tile->label.text,
                   describe_effects(game, tile->cell, tile->is_renamed).text);
}

static void print_picture_notes(Call *call, const Scene *scene) {
  const Game *game = scene->game;
  if (shows_needs(game))
    output_print(call, "Each cell shows the least health with which to enter it.\n");
  else if (game->level)
    for (int i = 0; i < CATEGORY_COUNT; i++)
      print_explained_tiles(call, game, &scene->labels.lists[i]);
  for (i64 i = 0; i < scene->trace.link_use_count && call_work(call, 64); i++)
    print_link_use(call, game, &scene->trace.link_uses[i]);
  for (i64 i = 0; i < purchase_note_count(scene); i++)
    output_print(call, "%s\n", purchase_note(scene, i).text);
  output_print(call, "%s %s", scene->verdict.text, scene->summary.text);
}

/* ---- The whole picture ---- */

static bool lay_out_terminal(Call *call, const Scene *scene, Terminal *out) {
  *out = (Terminal){.call = call, .scene = scene, .cell_width = 1};
  for (Cell cell = 0; cell != NO_CELL; cell = next_drawn_cell(call, scene->game, cell))
    out->cell_width = (int)greatest(out->cell_width, terminal_cell_text(scene, cell).width);
  out->pitch = out->cell_width + 3;
  FloorSpacing spacing = {.shelf_width = SHELF_COLUMNS / out->pitch,
                          .gap = 1,
                          .min_floor_width = HEADING_COLUMNS / out->pitch};
  return plan_floors(call, scene->game, spacing, &out->plan);
}

bool draw_text(Call *call, const Game *game) {
  Scene scene;
  Terminal out;
  if (!build_scene(call, game, &scene) || !lay_out_terminal(call, &scene, &out)) return false;
  if (scene.title.size > 0) output_print(call, "%s\n", scene.title.text);
  for (FloorShelf shelf = {.end = 0}; shelf.end < floors_drawn(game);) {
    shelf = shelf_starting_at(&out.plan, shelf.end);
    if (!print_shelf(&out, shelf)) return false;
  }
  print_picture_notes(call, &scene);
  return !call->fault;
}
