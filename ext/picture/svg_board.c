/*
** The board of the SVG picture. draw_board(), at the end of this file, paints its layers from the
** bottom up. The floors are in svg_floors.c, the marks of editors' levels and of one-way cells in
** svg_editors.c and svg_one_way.c, and the route in svg_route.c; the layers that mark single cells
** are here. Lengths are in board coordinates, in which a cell is 100 wide.
*/
#include "picture/svg.h"

/* ---- Tokens and numbers ---- */

/* Walls, and plain ground under the route, have no token, since it would only be clutter. */
static void draw_tokens(const Canvas *canvas) {
  const Game *game = canvas->game;
  output_print(canvas->call, "<g text-anchor='middle' font-weight='bold'>\n");
  for (Cell cell = 0; cell != NO_CELL; cell = next_drawn_cell(canvas->call, game, cell)) {
    bool is_hidden = grid_nth(&game->grid, cell) == WALL ||
                     (route_visits(canvas->scene, cell) && !cell_has_effect(game, cell));
    if (!is_hidden) draw_token(canvas, cell, cell_centre(canvas, cell));
  }
  output_print(canvas->call, "</g>\n");
}

/* `baseline` is measured down from the centre of the cell. Numbers on the route are bold. */
static void draw_number_in_cell(const Canvas *canvas, Cell cell, i64 baseline, const char *sign,
                                const char *digits) {
  SvgPoint centre = cell_centre(canvas, cell);
  output_print(canvas->call, "<text x='%lld' y='%lld'%s>%s%s</text>\n", centre.x,
               centre.y + baseline, route_visits(canvas->scene, cell) ? " font-weight='bold'" : "",
               sign, digits);
}

/* Writes the value of each cell, unless it is 0, at `drop` below the cell's centre. */
static void draw_values(const Canvas *canvas, i64 font_size, i64 drop) {
  const Game *game = canvas->game;
  output_print(canvas->call, "<g font-size='%lld' text-anchor='middle'>\n", font_size);
  for (Cell cell = 0; cell != NO_CELL; cell = next_drawn_cell(canvas->call, game, cell)) {
    i64 value = grid_nth(&game->grid, cell);
    if (value != WALL && value != 0)
      draw_number_in_cell(canvas, cell, centred_baseline(drop, font_size), value > 0 ? "+" : "",
                          number_cell_text(value).text);
  }
  output_print(canvas->call, "</g>\n");
}

/* Writes the DP table in large type, with each cell's value under it if that would be legible. */
static void draw_needs(const Canvas *canvas) {
  const Game *game = canvas->game;
  const i64 value_size = least(17, 100 / canvas->value_digits);
  const bool has_values = is_legible(canvas, value_size);
  const i64 font_size = least(has_values ? 32 : 42, 108 / canvas->need_digits);
  if (has_values) draw_values(canvas, value_size, 17);
  output_print(canvas->call, "<g font-size='%lld' text-anchor='middle'>\n", font_size);
  for (Cell cell = 0; cell != NO_CELL; cell = next_drawn_cell(canvas->call, game, cell)) {
    if (grid_nth(&game->grid, cell) == WALL) continue;
    i64 need = need_shown_at(canvas->scene, cell);
    draw_number_in_cell(canvas, cell, centred_baseline(has_values ? -7 : 0, font_size), "",
                        need == NO_VALUE ? INFINITY_SIGN : number_cell_text(need).text);
  }
  output_print(canvas->call, "</g>\n");
}

/* The route hides the colours of its cells, so each one with an effect gets a disc on top. */
static void draw_discs_on_route(const Canvas *canvas, i64 radius) {
  const Game *game = canvas->game;
  output_print(canvas->call, "<g stroke='" INK "' stroke-width='%lld'>\n",
               visible_length(canvas, 2, 1));
  for (Cell cell = 0; cell != NO_CELL; cell = next_drawn_cell(canvas->call, game, cell)) {
    if (!route_visits(canvas->scene, cell) || !cell_has_effect(game, cell)) continue;
    SvgPoint centre = cell_centre(canvas, cell);
    output_print(canvas->call, "<circle cx='%lld' cy='%lld' r='%lld' fill='%s'/>\n", centre.x,
                 centre.y, radius, token_colour(canvas, cell));
  }
  output_print(canvas->call, "</g>\n");
}

/* Returns true if the route is narrower than a number, which then needs a disc behind it. */
static bool has_thin_route(const Canvas *canvas) {
  return has_route_line(canvas) || has_narrow_ribbon(canvas);
}

/* For a board without tokens: draws needs, values or only discs, as the size of a cell allows. */
static void draw_cell_numbers(const Canvas *canvas) {
  if (shows_needs(canvas->game)) {
    draw_needs(canvas);
  } else if (shows_values(canvas)) {
    if (has_thin_route(canvas))
      draw_discs_on_route(canvas, 10 + value_font_size(canvas) * canvas->value_digits * 3 / 10);
    draw_values(canvas, value_font_size(canvas), 0);
  } else if (canvas->cell_size >= MIN_CELL_FOR_RIBBON) {
    draw_discs_on_route(canvas, 27);
  }
}

/* ---- Rings, tags and badges ---- */

static void draw_ring_round_cell(const Canvas *canvas, Cell cell) {
  i64 radius = has_thin_route(canvas) ? 47 : 37; /* wide enough for a token or a disc, if any */
  draw_ring(canvas->call, cell_centre(canvas, cell), visible_length(canvas, radius, 12),
            visible_length(canvas, 4, 3));
}

/* There can be two rings. A given route may kill the hero before the crux, which is where it would
** fail even from full health. */
static void draw_rings(const Canvas *canvas) {
  const Scene *scene = canvas->scene;
  Cell crux = scene->explanation.crux;
  if (crux != NO_CELL) draw_ring_round_cell(canvas, crux);
  if (scene->route.ending == ROUTE_DIES && scene->trace.last_cell != crux)
    draw_ring_round_cell(canvas, scene->trace.last_cell);
}

/* Names links as a spreadsheet names its columns: a to z, then aa, ab and so on. */
static ShortText link_letters(i64 number) {
  ShortText letters = {""};
  int length = 0;
  for (i64 rest = number; rest >= 0; rest = rest / 26 - 1) length++;
  for (; length > 0; number = number / 26 - 1) letters.text[--length] = (char)('a' + number % 26);
  return letters;
}

/* A link's letter goes in the bottom left corner and an encounter's number in the top right. The
** other two corners are kept for badges. A cell where one link ends and another starts has both
** letters. */
static void draw_corner_tags(const Canvas *canvas, Cell cell) {
  const RouteTrace *trace = &canvas->scene->trace;
  const int32_t uses[] = {trace->ordinals[cell].arrival, trace->ordinals[cell].link_use};
  int32_t encounter = trace->ordinals[cell].encounter;
  SvgPoint centre = cell_centre(canvas, cell);
  i64 font_size = visible_length(canvas, 24, MIN_FONT_PIXELS);
  for (i64 i = 0, x = centre.x - 33, last = -1; i < COUNT_OF(uses); i++) {
    if (uses[i] == 0 || trace->link_uses[uses[i] - 1].link_number == last) continue;
    last = trace->link_uses[uses[i] - 1].link_number;
    draw_tag(canvas->call, (SvgPoint){x, centre.y + 33}, font_size * 5 / 4, LINK_TAG,
             link_letters(last).text);
    x += font_size * 3 / 2;
  }
  if (encounter > 0 && shows_encounter_order(canvas))
    draw_tag(canvas->call, (SvgPoint){centre.x + 33, centre.y - 35}, font_size, ENCOUNTER_TAG,
             number_cell_text(encounter).text);
}

static void draw_tile_tags(const Canvas *canvas) {
  for (Cell cell = 0; cell != NO_CELL; cell = next_drawn_cell(canvas->call, canvas->game, cell))
    if (route_visits(canvas->scene, cell)) draw_corner_tags(canvas, cell);
}

/* A badge is centred in its cell, unless something else is there. Then S moves to the top left
** corner and G to the bottom right. */
static void draw_badge_in_cell(const Canvas *canvas, Cell cell, char letter) {
  const Game *game = canvas->game;
  bool in_corner = shows_needs(game) || (shows_values(canvas) && grid_nth(&game->grid, cell)) ||
                   (shows_tokens(canvas) && cell_has_effect(game, cell)) ||
                   (cell == start_cell(game) && is_goal(game, cell));
  i64 distance = !in_corner ? 0 : canvas->cell_size >= MIN_CELL_FOR_INNER_BADGE ? 32 : 48;
  SvgPoint centre =
      offset_point(cell_centre(canvas, cell), letter == 'S' ? UP_LEFT : DOWN_RIGHT, distance, 0);
  draw_badge(canvas->call, centre, visible_length(canvas, in_corner ? 14 : 24, 7), letter);
}

static void draw_badges(const Canvas *canvas) {
  const Game *game = canvas->game;
  draw_badge_in_cell(canvas, start_cell(game), 'S');
  for (Cell cell = 0; cell != NO_CELL; cell = next_drawn_cell(canvas->call, game, cell))
    if (is_goal(game, cell)) draw_badge_in_cell(canvas, cell, 'G');
}

/* ---- Tooltips ---- */

static bool needs_tooltip(const Canvas *canvas, Cell cell) {
  return cell_has_effect(canvas->game, cell) || cell == canvas->scene->explanation.crux;
}

/* A tooltip is a transparent square with a <title>. For a cell on the route, `walker` has just
** entered it for the first time; otherwise `walker` is NULL. */
static void draw_tooltip(const Canvas *canvas, Cell cell, const Walker *walker) {
  const Game *game = canvas->game;
  Coords corner = coords_in_plan(&canvas->plan, cell);
  output_print(canvas->call, "<path d='M%lld %lldh1v1h-1'><title>", corner.col, corner.row);
  write_xml_escaped(canvas->call, span_of(describe_cell(game, cell).text));
  output_print(canvas->call, ": ");
  if (cell_has_effect(game, cell)) {
    SafeText effects = describe_effects(game, cell, game->level != NULL);
    write_xml_escaped(canvas->call, span_of(effects.text));
    call_work(canvas->call, 64 + effects.size);
  } else {
    output_print(canvas->call, "%s", grid_nth(&game->grid, cell) == WALL ? "wall" : "ground");
  }
  if (walker)
    output_print(canvas->call, "; step %lld: health %lld to %lld", walker->step, walker->hp_before,
                 walker->hp_after);
  output_print(canvas->call, "</title></path>\n");
}

static bool draw_route_tooltips(const Canvas *canvas) {
  u8 *is_done = arena_bitset(canvas->call, grid_cells(&canvas->game->grid));
  Walker walker;
  if (!is_done || !walk_scene_route(canvas->call, canvas->scene, &walker)) return false;
  i64 count = 0;
  do {
    if (bit_is_set(is_done, walker.cell) || !needs_tooltip(canvas, walker.cell)) continue;
    bit_set(is_done, walker.cell);
    draw_tooltip(canvas, walker.cell, &walker);
    count++;
  } while (count < MAX_DETAILED_CELLS && call_work(canvas->call, 1) && walker_next(&walker));
  return true;
}

/* On a large board, tooltips would make up most of the file, so only the route has them. */
static bool draw_tooltips(const Canvas *canvas) {
  output_print(canvas->call, "<g transform='scale(100)' fill-opacity='0'>\n");
  if (scene_has_route(canvas->scene) && !draw_route_tooltips(canvas)) return false;
  for (Cell cell = 0; canvas->is_detailed && cell != NO_CELL;
       cell = next_drawn_cell(canvas->call, canvas->game, cell))
    if (!route_visits(canvas->scene, cell) && needs_tooltip(canvas, cell))
      draw_tooltip(canvas, cell, NULL);
  output_print(canvas->call, "</g>\n");
  return true;
}

/* ---- The layers in order ---- */

bool draw_board(const Canvas *canvas, i64 top) {
  Call *call = canvas->call;
  output_print(call, "<g transform='translate(%lld %lld) scale(%lld.%02lld)'>\n", canvas->gutter,
               top, canvas->cell_size / 100, canvas->cell_size % 100);
  if (!draw_floors(canvas)) return false;
  if (has_shared_things(canvas->game) && shows_tokens(canvas)) draw_large_things(canvas);
  if (!draw_route(canvas)) return false;
  if (canvas->game->level) draw_editor_marks(canvas);
  if (shows_one_way_marks(canvas)) draw_one_way_marks(canvas);
  if (shows_tokens(canvas)) draw_tokens(canvas);
  if (canvas->reachable.cells) draw_reachable_area(canvas); /* it fades tokens, but not numbers */
  if (!shows_tokens(canvas)) draw_cell_numbers(canvas);
  draw_rings(canvas);
  if (canvas->game->level) draw_tile_tags(canvas);
  if (has_route_line(canvas)) draw_step_numbers(canvas);
  draw_badges(canvas);
  if (!draw_tooltips(canvas)) return false;
  output_print(call, "</g>\n");
  return !call->fault;
}
