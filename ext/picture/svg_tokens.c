/* The tokens and tags of the SVG picture. */
#include "picture/svg_tokens.h"
#include "picture/svg_text.h"

const char *look_colour(TileLook look) {
  static const char *const colours[] = {"#8fd6a0", "#f7d44c", "#c62f3e", "#c9b8f2"};
  return colours[look - LOOK_GIFT];
}

const char *token_colour(const Canvas *canvas, Cell cell) {
  const Game *game = canvas->scene->game;
  TileLook look = look_at(game, cell);
  return look == LOOK_HEALTH ? shade_colour(shade_of(canvas, grid_nth(&game->grid, cell)))
                             : look_colour(look);
}

/* Each look has its own shape, so that nothing rests on colour alone: a disc, a hexagon, a square,
** a diamond and an arch. */
static void draw_token_shape(Call *call, Coords centre, TileLook look, const char *colour) {
  static const char *const outlines[] = {
      "m-33 0a33 33 0 0 0 66 0a33 33 0 0 0-66 0", "m-36 0l18-32h36l18 32-18 32h-36",
      "m-31-31h62v62h-62", "m-41 0l41-41 41 41-41 41", "m-31 32v-34a31 31 0 0 1 62 0v34"};
  output_print(call, "<path d='M%lld %lld%sz' fill='%s' stroke='" INK "' stroke-width='3'/>",
               centre.col, centre.row, outlines[look - LOOK_HEALTH], colour);
}

void draw_token(const Canvas *canvas, Cell cell, Coords centre) {
  const Game *game = canvas->scene->game;
  TileLook look = look_at(game, cell);
  Glyph glyph = label_at(&canvas->roster, cell);
  if (glyph.width == 0) return;
  i64 size = least(42, 100 / (glyph.width + 1));
  if (look != LOOK_GROUND) draw_token_shape(canvas->call, centre, look, token_colour(canvas, cell));
  const char *style = look == LOOK_GROUND  ? " fill='#a9b0b8' font-weight='normal'"
                      : look == LOOK_FIGHT ? " fill='#fff'"
                                           : "";
  output_print(canvas->call, "<text x='%lld' y='%lld' font-size='%lld'%s>", centre.col,
               centre.row + size * 7 / 20, size, style);
  write_as_xml(canvas->call, span_of(glyph.text));
  output_print(canvas->call, "</text>\n");
}

/* Walls, and the ground under the road, would only be clutter. */
void draw_tokens(const Canvas *canvas) {
  const Game *game = canvas->scene->game;
  output_print(canvas->call, "<g text-anchor='middle' font-weight='bold'>\n");
  for (Cell cell = 0; cell != NO_CELL; cell = next_drawn_cell(canvas->call, game, cell)) {
    bool is_hidden = grid_nth(&game->grid, cell) == WALL ||
                     (canvas->trail.marks[cell] && look_at(game, cell) == LOOK_GROUND);
    if (!is_hidden) draw_token(canvas, cell, centre_of(canvas, cell));
  }
  output_print(canvas->call, "</g>\n");
}

void draw_tag(Call *call, Coords centre, i64 size, TagColours colours, const char *text) {
  i64 height = size * 6 / 5;
  i64 width = greatest(height, size * (3 * (i64)strlen(text) + 2) / 5);
  output_print(call,
               "<rect x='%lld' y='%lld' width='%lld' height='%lld' rx='%lld' fill='%s' "
               "stroke='%s' stroke-width='%lld'/>"
               "<text x='%lld' y='%lld' font-size='%lld' font-weight='bold' text-anchor='middle' "
               "fill='%s'>%s</text>\n",
               centre.col - width / 2, centre.row - height / 2, width, height, size / 3,
               colours.paper, colours.ink, size / 10, centre.col, centre.row + size * 7 / 20, size,
               colours.ink, text);
}

/* a to z, then aa, ab and so on. */
static ShortText pair_letters(i64 pair) {
  ShortText letters = {""};
  int length = 0;
  for (i64 rest = pair; rest >= 0; rest = rest / 26 - 1) length++;
  for (; length > 0; pair = pair / 26 - 1) letters.text[--length] = (char)('a' + pair % 26);
  return letters;
}

/* A turn goes to the top right and a pair to the bottom left. Badges have the other corners. */
static void tag_cell(const Canvas *canvas, Cell cell) {
  const Transit *transit = transit_at(&canvas->trail, canvas->scene->game, cell);
  int32_t turn = canvas->trail.milestones[cell].turn;
  Coords centre = centre_of(canvas, cell);
  i64 size = at_least(canvas, 24, SMALLEST_TYPE);
  if (transit)
    draw_tag(canvas->call, (Coords){centre.row + 33, centre.col - 33}, size * 5 / 4, LINK_TAG,
             pair_letters(transit->pair).text);
  if (turn == 0 || !shows_turns(canvas)) return;
  char number[16];
  format_text(number, sizeof number, "%d", turn);
  draw_tag(canvas->call, (Coords){centre.row - 35, centre.col + 33}, size, TURN_TAG, number);
}

void draw_tags(const Canvas *canvas) {
  const Game *game = canvas->scene->game;
  for (Cell cell = 0; cell != NO_CELL; cell = next_drawn_cell(canvas->call, game, cell))
    if (canvas->trail.marks[cell]) tag_cell(canvas, cell);
}
