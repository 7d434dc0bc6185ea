/*
** The marks on the SVG board that only an editor's file can need: large things, thin walls, the
** lines from openers to their doors, and the levels of a world. Lengths are in board coordinates.
*/
#include "picture/svg.h"

#define OPENER_INK "#b5650d"

/* The tokens of one thing are joined by a band of their colour. */
void draw_large_things(const Canvas *canvas) {
  const Game *game = canvas->game;
  output_print(canvas->call, "<g stroke-width='86' stroke-linecap='square' opacity='.45'>\n");
  for (Cell cell = 0; cell != NO_CELL; cell = next_drawn_cell(canvas->call, game, cell)) {
    const i64 thing = shared_thing_at(game->level, cell);
    for (Direction side = RIGHT; thing > 0 && side <= DOWN; side++) {
      const Cell next = step_target(game, cell, side);
      if (next == NO_CELL || shared_thing_at(game->level, next) != thing) continue;
      const SvgPoint centre = cell_centre(canvas, cell);
      output_print(canvas->call, "<path stroke='%s' d='M%lld %lld%c100'/>\n",
                   token_colour(canvas, cell), centre.x, centre.y, side == RIGHT ? 'h' : 'v');
    }
  }
  output_print(canvas->call, "</g>\n");
}

/* A stopped step has a bar across its middle, which for a diagonal is short. */
static void write_thin_wall(const Canvas *canvas, Cell cell, Direction move) {
  const Game *game = canvas->game;
  if (!meets_thin_wall(game, cell, move) ||
      grid_nth(&game->grid, step_target(game, cell, move)) == WALL)
    return;
  const i64 half = move <= DOWN ? 50 : 12;
  const SvgPoint from = offset_point(cell_centre(canvas, cell), move, 50, -half);
  const SvgPoint to = offset_point(cell_centre(canvas, cell), move, 50, half);
  output_print(canvas->call, "M%lld %lldL%lld %lld", from.x, from.y, to.x, to.y);
}

static void draw_thin_walls(const Canvas *canvas) {
  static const Direction moves[] = {RIGHT, DOWN, DOWN_RIGHT, DOWN_LEFT};
  const Game *game = canvas->game;
  const int count = game->rules.moves == MOVES_EIGHT ? COUNT_OF(moves) : 2;
  output_print(canvas->call,
               "<path stroke='" INK "' stroke-width='%lld' stroke-linecap='square' d='",
               visible_length(canvas, 10, 1));
  for (Cell cell = 0; cell != NO_CELL; cell = next_drawn_cell(canvas->call, game, cell))
    for (int i = 0; i < count && grid_nth(&game->grid, cell) != WALL; i++)
      write_thin_wall(canvas, cell, moves[i]);
  output_print(canvas->call, "'/>\n");
}

/* A large opener has its lines at its first cell. */
static void draw_opener_lines(const Canvas *canvas, Cell cell) {
  const Game *game = canvas->game;
  const Hero hero = hero_of(game);
  const Tile *tile = tile_at(game->level, cell);
  if (tile->large_thing > 0 && *cells_of_thing(game->level, tile->large_thing).at != cell) return;
  for (i64 i = 0; i < tile->gives.count && call_work(canvas->call, 8); i++) {
    if (!is_item_of_door(&hero, tile->gives.at[i].name)) continue;
    const SvgPoint from = cell_centre(canvas, cell);
    const SvgPoint to = cell_centre(canvas, cell_of_door(game, tile->gives.at[i].name));
    output_print(canvas->call,
                 "<path stroke='" OPENER_INK "' stroke-width='7' stroke-dasharray='1 14' "
                 "stroke-linecap='round' d='M%lld %lldL%lld %lld'/>\n",
                 from.x, from.y, to.x, to.y);
  }
}

/* The name goes in the top left corner, which is mostly wall, as far as it fits. */
static void draw_world_level(const Canvas *canvas, const WorldLevel *level) {
  Call *call = canvas->call;
  const Coords floor = canvas->plan.corners[level->floor];
  const SvgPoint corner = {(floor.col + level->corner.col) * 100,
                           (floor.row + level->corner.row) * 100};
  const i64 font_size = visible_length(canvas, 0, 12);
  output_print(call,
               "<rect x='%lld' y='%lld' width='%lld00' height='%lld00' fill='none' "
               "stroke='#9aa2ac' stroke-width='%lld'/>\n",
               corner.x, corner.y, level->size.col, level->size.row, visible_length(canvas, 0, 2));
  SafeText name = {0};
  safe_text_add_name(&name, level->name);
  if (estimate_text_width(span_of(name.text), font_size) + font_size > level->size.col * 100)
    return;
  output_print(call,
               "<text x='%lld' y='%lld' font-size='%lld' font-weight='bold' stroke='#fff' "
               "stroke-width='%lld' paint-order='stroke'>",
               corner.x + font_size / 2, corner.y + font_size * 5 / 4, font_size, font_size / 3);
  write_xml_escaped(call, span_of(name.text));
  output_print(call, "</text>\n");
}

void draw_editor_marks(const Canvas *canvas) {
  const Game *game = canvas->game;
  const Layout *layout = layout_of(game);
  for (i64 i = 0; i < layout->world_level_count && call_work(canvas->call, 64); i++)
    draw_world_level(canvas, &layout->world_levels[i]);
  if (has_thin_walls(game)) draw_thin_walls(canvas);
  for (Cell cell = 0; hero_of(game).doors && canvas->is_detailed && cell != NO_CELL;
       cell = next_drawn_cell(canvas->call, game, cell))
    draw_opener_lines(canvas, cell);
}
