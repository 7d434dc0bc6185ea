/*
** The picture for a terminal. The start is in (), a goal in {}, and the rest of the route in [].
**
**     ( -2)>[ -3]>[  3]
**                    v
**       -5   ###  {  1}
*/
#include "base/host.h"
#include "picture/floor_plan.h"
#include "picture/roster.h"
#include "picture/trail.h"

enum { BAND_COLUMNS = 100, HEADING_COLUMNS = 11 /* "Floor 99999" */ };

typedef struct {
  Call *call;
  const Scene *scene;
  Trail trail;
  Roster roster;
  FloorPlan plan;
  int width;   /* of the widest glyph */
  int pitch;   /* from one cell to the next: a glyph, its brackets and an arrow */
  i64 column;  /* where the next text goes */
  i64 written; /* the columns of the line so far. Spaces wait, so that no line ends in any. */
} Sketch;

static void sketch_put(Sketch *sketch, const char *text, int width) {
  if (*text != ' ') {
    output_print(sketch->call, "%*s%s", (int)(sketch->column - sketch->written), "", text);
    sketch->written = sketch->column + width;
  }
  sketch->column += width;
}

static void sketch_mark(Sketch *sketch, char mark) { sketch_put(sketch, (char[]){mark, 0}, 1); }

static void sketch_end_line(Sketch *sketch) {
  output_print(sketch->call, "\n");
  sketch->written = 0;
}

static bool goes(const Sketch *sketch, i64 row, i64 col, Direction direction) {
  const Grid *grid = &sketch->scene->game->grid;
  return grid_holds(grid, (Coords){row, col}) &&
         leaves(sketch->trail.marks[row * grid->cols + col], direction);
}

static const char *brackets_for(const Sketch *sketch, Cell cell) {
  const Scene *scene = sketch->scene;
  if (stops_hero(scene, &sketch->trail, cell)) return "XX";
  if (cell == start_cell(scene->game)) return "()";
  if (is_goal(scene->game, cell)) return "{}";
  if (transit_at(&sketch->trail, scene->game, cell)) return "**";
  return sketch->trail.marks[cell] ? "[]" : "  ";
}

/* A wall has no text, unless it is a character. */
static Glyph sketch_glyph(const Sketch *sketch, Cell cell) {
  const Game *game = sketch->scene->game;
  bool is_wall = grid_nth(&game->grid, cell) == WALL;
  if (shows_needs(game)) {
    if (is_wall) return (Glyph){.width = 0};
    i64 need = cell_need(&sketch->scene->table, coords_of(&game->grid, cell));
    return need == NO_VALUE ? (Glyph){"-", 1} : number_glyph(need);
  }
  Glyph label = label_at(&sketch->roster, cell);
  return label.width > 0 || is_wall ? label : (Glyph){".", 1};
}

static void sketch_cell(Sketch *sketch, Coords place) {
  Cell cell = cell_at(&sketch->scene->game->grid, place);
  const char *brackets = brackets_for(sketch, cell);
  Glyph glyph = sketch_glyph(sketch, cell);
  if (glyph.width == 0) {
    glyph.width = sketch->width;
    memset(glyph.text, '#', (size_t)glyph.width);
  }
  sketch_mark(sketch, brackets[0]);
  sketch->column += sketch->width - glyph.width;
  sketch_put(sketch, glyph.text, glyph.width);
  sketch_mark(sketch, brackets[1]);
  bool right = goes(sketch, place.row, place.col, RIGHT);
  bool left = goes(sketch, place.row, place.col + 1, LEFT);
  sketch_mark(sketch, " ><="[right + 2 * left]);
}

/* The head of the moves that come into the cell at `place` from below, and into the one below it
** from above, out of the column `aside` from theirs. */
static void sketch_head(Sketch *sketch, Coords place, int aside) {
  static const Direction downs[] = {DOWN_RIGHT, DOWN, DOWN_LEFT};
  static const Direction ups[] = {UP_RIGHT, UP, UP_LEFT};
  bool down = goes(sketch, place.row, place.col + aside, downs[aside + 1]);
  bool up = goes(sketch, place.row + 1, place.col + aside, ups[aside + 1]);
  sketch_mark(sketch, " v^|"[down + 2 * up]);
}

/* A diagonal is a stroke where four cells meet, with a head on the side that it leads to. */
static void sketch_below_cell(Sketch *sketch, Coords place) {
  i64 row = place.row;
  i64 col = place.col;
  sketch_head(sketch, place, -1);
  sketch->column += sketch->width - 1;
  sketch_head(sketch, place, 0);
  sketch_head(sketch, place, 1);
  bool falls = goes(sketch, row, col, DOWN_RIGHT) || goes(sketch, row + 1, col + 1, UP_LEFT);
  bool rises = goes(sketch, row + 1, col, UP_RIGHT) || goes(sketch, row, col + 1, DOWN_LEFT);
  sketch_mark(sketch, " \\/X"[falls + 2 * rises]);
}

/* The floors from `first` to before `past`, and the rows of the tallest. */
typedef struct {
  i64 first, past, rows;
} SketchBand;

static SketchBand band_from(const FloorPlan *plan, i64 first) {
  SketchBand band = {first, first, 0};
  do band.rows = greatest(band.rows, floor_drawn(plan->game, band.past++).rows);
  while (band.past < floors_drawn(plan->game) && plan->corners[band.past].col > 0);
  return band;
}

static void sketch_headings(Sketch *sketch, SketchBand band) {
  for (i64 i = band.first; i < band.past; i++) {
    char heading[32];
    format_text(heading, sizeof heading, "Floor %lld", i);
    sketch->column = sketch->plan.corners[i].col * sketch->pitch;
    sketch_put(sketch, heading, (int)strlen(heading));
  }
  sketch_end_line(sketch);
}

static bool sketch_line(Sketch *sketch, SketchBand band, i64 row, void (*draw)(Sketch *, Coords)) {
  for (i64 i = band.first; i < band.past; i++) {
    Floor floor = floor_drawn(sketch->scene->game, i);
    sketch->column = sketch->plan.corners[i].col * sketch->pitch;
    for (i64 col = 0; row < floor.rows && col < floor.cols; col++) {
      draw(sketch, (Coords){floor.top + row, col});
      if (!call_work(sketch->call, 8)) return false;
    }
  }
  sketch_end_line(sketch);
  return true;
}

static bool sketch_band(Sketch *sketch, SketchBand band) {
  if (band.first > 0) sketch_end_line(sketch);
  if (has_floors(sketch->scene->game->level)) sketch_headings(sketch, band);
  for (i64 row = 0; row < band.rows; row++) {
    bool has_arrows = sketch->trail.steps >= 0 && row < band.rows - 1;
    if (!sketch_line(sketch, band, row, sketch_cell) ||
        (has_arrows && !sketch_line(sketch, band, row, sketch_below_cell)))
      return false;
  }
  return true;
}

static void sketch_transit(Call *call, const Game *game, const Transit *transit) {
  output_print(call, "* %s to %s: step%s", describe_cell(game, transit->from).text,
               describe_cell(game, linked_cell(game->level, transit->from)).text,
               transit->count > 1 ? "s" : "");
  for (i64 i = 0; i < least(transit->count, STEPS_LISTED); i++)
    output_print(call, "%s %d", i > 0 ? "," : "", transit->steps[i]);
  if (transit->count > STEPS_LISTED)
    output_print(call, " and %d more", transit->count - STEPS_LISTED);
  output_print(call, "\n");
}

static void sketch_title(Call *call, const Game *game) {
  Phrase title;
  phrase_begin(&title);
  phrase_add_name(&title, title_of(game));
  if (title.size > 0) output_print(call, "%s\n", title.text);
}

/* A line for each label that is not a tile's name. */
static void sketch_labels(Call *call, const Game *game, const RosterGroup *group) {
  for (const RosterTile *tile = group->tiles; tile < group->tiles + group->count; tile++) {
    if (!tile->is_renamed) continue;
    Phrase words;
    phrase_begin(&words);
    word_tile(game, tile->cell, true, &words);
    output_print(call, "%s = %s\n", tile->label.text, words.text);
  }
}

static void sketch_notes(const Sketch *sketch) {
  Call *call = sketch->call;
  const Game *game = sketch->scene->game;
  const Trail *trail = &sketch->trail;
  if (shows_needs(game))
    output_print(call, "Each cell shows the least health with which to enter it.\n");
  else if (game->level)
    for (TileLook look = LOOK_HEALTH; look <= LOOK_STAIRS; look++)
      sketch_labels(call, game, &sketch->roster.groups[look]);
  for (i64 i = 0; i < trail->transit_count && call_work(call, 64); i++)
    sketch_transit(call, game, &trail->transits[i]);
  output_print(call, "%s %s", trail->verdict, trail->story.text);
}

static bool measure_sketch(Sketch *sketch) {
  const Game *game = sketch->scene->game;
  for (Cell cell = 0; cell != NO_CELL; cell = next_drawn_cell(sketch->call, game, cell))
    sketch->width = (int)greatest(sketch->width, sketch_glyph(sketch, cell).width);
  sketch->pitch = sketch->width + 3;
  FloorSpacing spacing = {.across = BAND_COLUMNS / sketch->pitch,
                          .gap = 1,
                          .narrowest = HEADING_COLUMNS / sketch->pitch};
  return plan_floors(sketch->call, game, spacing, &sketch->plan);
}

bool draw_text(Call *call, const Scene *scene) {
  Sketch sketch = {.call = call, .scene = scene, .width = 1};
  if (!trail_follow(call, scene, &sketch.trail) ||
      !call_roster(call, scene->game, &sketch.roster) || !measure_sketch(&sketch))
    return false;
  sketch_title(call, scene->game);
  for (SketchBand band = {.past = 0}; band.past < floors_drawn(scene->game);) {
    band = band_from(&sketch.plan, band.past);
    if (!sketch_band(&sketch, band)) return false;
  }
  sketch_notes(&sketch);
  return !call->fault;
}
