/*
** The picture for a terminal. The start is in (), the goal in {}, and the rest of the route in [].
**
**     ( -2)>[ -3]>[  3]
**                    v
**       -5   ###  {  1}
*/
#include "base/host.h"
#include "picture/trail.h"

typedef struct {
  Call *call;
  const Scene *scene;
  Trail trail;
  int width;   /* of the widest number */
  i64 pending; /* spaces not yet written, so that no line ends in any */
} Sketch;

static void sketch_put(Sketch *sketch, const char *text) {
  if (*text == 0 || *text == ' ') {
    sketch->pending += (i64)strlen(text);
    return;
  }
  output_print(sketch->call, "%*s%s", *text == '\n' ? 0 : (int)sketch->pending, "", text);
  sketch->pending = 0;
}

static int marks_at(const Sketch *sketch, i64 row, i64 col) {
  const Grid *grid = &sketch->scene->game->grid;
  return grid_holds(grid, (Place){row, col}) ? sketch->trail.marks[row * grid->cols + col] : 0;
}

static const char *brackets_for(const Sketch *sketch, Place place) {
  const Scene *scene = sketch->scene;
  if (scene->route.ending == ROUTE_DIES && same_place(place, sketch->trail.end)) return "XX";
  if (same_place(place, scene->game->rules.start)) return "()";
  if (same_place(place, scene->game->rules.goal)) return "{}";
  return marks_at(sketch, place.row, place.col) ? "[]" : "  ";
}

static void sketch_cell(Sketch *sketch, Place place) {
  static const char *const arrows[] = {" ", ">", "<", "="};
  const char *brackets = brackets_for(sketch, place);
  i64 value = grid_at(&sketch->scene->game->grid, place.row, place.col);
  char text[24];
  if (value == WALL)
    format_text(text, sizeof text, "%.*s", sketch->width, "####################");
  else
    format_text(text, sizeof text, "%lld", value);
  sketch_put(sketch, (char[]){brackets[0], 0});
  sketch->pending += sketch->width - (i64)strlen(text);
  sketch_put(sketch, text);
  sketch_put(sketch, (char[]){brackets[1], 0});
  bool right = leaves(marks_at(sketch, place.row, place.col), RIGHT);
  bool left = leaves(marks_at(sketch, place.row, place.col + 1), LEFT);
  sketch_put(sketch, arrows[right + 2 * left]);
}

static void sketch_below_cell(Sketch *sketch, Place place) {
  static const char *const arrows[] = {" ", "v", "^", "|"};
  bool down = leaves(marks_at(sketch, place.row, place.col), DOWN);
  bool up = leaves(marks_at(sketch, place.row + 1, place.col), UP);
  sketch->pending += sketch->width;
  sketch_put(sketch, arrows[down + 2 * up]);
  sketch->pending += 2;
}

static bool sketch_line(Sketch *sketch, i64 row, void (*draw)(Sketch *, Place)) {
  for (i64 col = 0; col < sketch->scene->game->grid.cols; col++) {
    draw(sketch, (Place){row, col});
    if (!call_work(sketch->call, 8)) return false;
  }
  sketch_put(sketch, "\n");
  return true;
}

bool draw_text(Call *call, const Scene *scene) {
  const Grid *grid = &scene->game->grid;
  Sketch sketch = {.call = call, .scene = scene, .width = 1};
  if (!trail_follow(call, scene, &sketch.trail)) return false;
  for (i64 i = 0; i < grid_cells(grid); i++)
    if (grid_nth(grid, i) != WALL)
      sketch.width = (int)greatest(sketch.width, number_width(grid_nth(grid, i)));
  for (i64 row = 0; row < grid->rows; row++) {
    bool has_arrows = sketch.trail.steps >= 0 && row < grid->rows - 1;
    if (!sketch_line(&sketch, row, sketch_cell) ||
        (has_arrows && !sketch_line(&sketch, row, sketch_below_cell)))
      return false;
  }
  const char *story = sketch.trail.story;
  output_print(call, "%s%s%s", sketch.trail.verdict, *story ? " " : "", story);
  return true;
}
