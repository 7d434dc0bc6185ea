/* Values and needs on the SVG board, in units. */
#include "picture/svg_numbers.h"
#include "picture/svg_tokens.h"

static void write_in_cell(const Canvas *canvas, Cell cell, i64 drop, const char *sign,
                          const char *text) {
  Coords centre = centre_of(canvas, cell);
  output_print(canvas->call, "<text x='%lld' y='%lld'%s>%s%s</text>\n", centre.col,
               centre.row + drop, canvas->trail.marks[cell] ? " font-weight='bold'" : "", sign,
               text);
}

/* `middle` is how far the middle of the text lies below that of its cell. */
static void draw_values(const Canvas *canvas, i64 size, i64 middle) {
  const Game *game = canvas->scene->game;
  output_print(canvas->call, "<g font-size='%lld' text-anchor='middle'>\n", size);
  for (Cell cell = 0; cell != NO_CELL; cell = next_drawn_cell(canvas->call, game, cell)) {
    i64 value = grid_nth(&game->grid, cell);
    if (value != WALL && value != 0)
      write_in_cell(canvas, cell, middle + size * 7 / 20, value > 0 ? "+" : "",
                    number_glyph(value).text);
  }
  output_print(canvas->call, "</g>\n");
}

/* The need is written large, over the value if there is room for that. */
static void draw_needs(const Canvas *canvas) {
  const Game *game = canvas->scene->game;
  const i64 small = least(17, 100 / canvas->digits);
  const bool has_values = small * canvas->cell_size >= SMALLEST_TYPE * 100LL;
  const i64 size = least(has_values ? 32 : 42, 108 / canvas->need_digits);
  if (has_values) draw_values(canvas, small, 17);
  output_print(canvas->call, "<g font-size='%lld' text-anchor='middle'>\n", size);
  for (Cell cell = 0; cell != NO_CELL; cell = next_drawn_cell(canvas->call, game, cell)) {
    if (grid_nth(&game->grid, cell) == WALL) continue;
    i64 need = cell_need(&canvas->scene->table, coords_of(&game->grid, cell));
    write_in_cell(canvas, cell, size * 7 / 20 - 7 * has_values, "",
                  need == NO_VALUE ? INFINITY_SIGN : number_glyph(need).text);
  }
  output_print(canvas->call, "</g>\n");
}

/* A route hides the colour of its cells, so those that act come up through it as discs. */
static void draw_discs(const Canvas *canvas, i64 radius) {
  const Game *game = canvas->scene->game;
  output_print(canvas->call, "<g stroke='" INK "' stroke-width='%lld'>\n", at_least(canvas, 2, 1));
  for (Cell cell = 0; cell != NO_CELL; cell = next_drawn_cell(canvas->call, game, cell)) {
    if (!canvas->trail.marks[cell] || look_at(game, cell) == LOOK_GROUND) continue;
    Coords centre = centre_of(canvas, cell);
    output_print(canvas->call, "<circle cx='%lld' cy='%lld' r='%lld' fill='%s'/>\n", centre.col,
                 centre.row, radius, token_colour(canvas, cell));
  }
  output_print(canvas->call, "</g>\n");
}

void draw_numbers(const Canvas *canvas) {
  if (shows_needs(canvas->scene->game)) {
    draw_needs(canvas);
  } else if (shows_values(canvas)) {
    if (has_line(canvas) || has_narrow_road(canvas))
      draw_discs(canvas, 10 + value_type_size(canvas) * canvas->digits * 3 / 10);
    draw_values(canvas, value_type_size(canvas), 0);
  } else if (canvas->cell_size >= 14) {
    draw_discs(canvas, 27);
  }
}
