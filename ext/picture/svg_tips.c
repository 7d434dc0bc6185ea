/*
** A tooltip is a clear box over a cell. Each cell that acts has one, as has the crux. On a large
** board they would be most of the file, so only those of the route have.
*/
#include "picture/svg_tips.h"
#include "picture/svg_text.h"

static bool deserves_tip(const Canvas *canvas, Cell cell) {
  return look_at(canvas->scene->game, cell) != LOOK_GROUND ||
         cell == canvas->scene->explanation.crux;
}

/* `walker` has just entered the cell for the first time, or is NULL. */
static void draw_tip(const Canvas *canvas, Cell cell, const Walker *walker) {
  const Game *game = canvas->scene->game;
  Coords corner = planned_place(&canvas->plan, cell);
  Phrase words;
  phrase_begin(&words);
  if (look_at(game, cell) != LOOK_GROUND)
    word_tile(game, cell, game->level, &words);
  else
    phrase_print(&words, "%s", grid_nth(&game->grid, cell) == WALL ? "wall" : "ground");
  output_print(canvas->call, "<path d='M%lld %lldh1v1h-1'><title>%s: ", corner.col, corner.row,
               describe_cell(game, cell).text);
  write_as_xml(canvas->call, span_of(words.text));
  if (walker)
    output_print(canvas->call, "; step %lld: health %lld to %lld", walker->step, walker->hp_before,
                 walker->hp_after);
  output_print(canvas->call, "</title></path>\n");
  call_work(canvas->call, 64 + words.size);
}

static bool draw_route_tips(const Canvas *canvas) {
  const Scene *scene = canvas->scene;
  u8 *has_tip = arena_bitset(canvas->call, grid_cells(&scene->game->grid));
  Walker walker;
  if (!has_tip ||
      !walker_start(canvas->call, scene->game, scene->route.moves, scene->route.hp, &walker))
    return false;
  i64 count = 0;
  do {
    if (bit_is_set(has_tip, walker.cell) || !deserves_tip(canvas, walker.cell)) continue;
    bit_set(has_tip, walker.cell);
    draw_tip(canvas, walker.cell, &walker);
    count++;
  } while (count < MOST_DETAILED && call_work(canvas->call, 1) && walker_next(&walker));
  return true;
}

bool draw_tips(const Canvas *canvas) {
  const Game *game = canvas->scene->game;
  output_print(canvas->call, "<g transform='scale(100)' fill-opacity='0'>\n");
  if (canvas->trail.steps >= 0 && !draw_route_tips(canvas)) return false;
  for (Cell cell = 0; canvas->is_detailed && cell != NO_CELL;
       cell = next_drawn_cell(canvas->call, game, cell))
    if (!canvas->trail.marks[cell] && deserves_tip(canvas, cell)) draw_tip(canvas, cell, NULL);
  output_print(canvas->call, "</g>\n");
  return true;
}
