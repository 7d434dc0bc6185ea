/* The colours and badges that the parts of the SVG picture share. */
#include "picture/canvas.h"

/* Orange against blue, which every kind of colour blindness tells apart. All bear dark text. */
const char *shade_colour(int shade) {
  static const char *const colours[2 * SHADES + 1] = {"#e8752a", "#f29448", "#f8b272", "#fccfa0",
                                                      "#fee7cd", "#f6f6f3", "#dcebf6", "#bcdaef",
                                                      "#98c5e6", "#72aedb", "#4e96cf"};
  return colours[shade + SHADES];
}

/* Harm and healing each have their own scale, so that one great potion hides no monster. */
int shade_of(const Canvas *canvas, i64 value) {
  if (value == 0) return 0;
  i64 most = value < 0 ? canvas->most_harm : canvas->most_healing;
  int shade = (int)((magnitude(value) * SHADES + most - 1) / most);
  return value < 0 ? -shade : shade;
}

void draw_badge(Call *call, i64 x, i64 y, i64 radius, char letter) {
  bool is_dark = letter == 'G';
  output_print(call,
               "<circle cx='%lld' cy='%lld' r='%lld' fill='%s' stroke='" INK
               "' stroke-width='%lld'/><text x='%lld' y='%lld' font-size='%lld' font-weight='bold' "
               "text-anchor='middle' fill='%s'>%c</text>\n",
               x, y, radius, is_dark ? INK : "#fff", (radius + 3) / 7, x, y + radius * 9 / 20,
               radius * 13 / 10, is_dark ? "#fff" : INK, letter);
}
