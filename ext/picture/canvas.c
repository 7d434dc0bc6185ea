/* The colours and badges that the parts of the SVG picture share. */
#include "picture/canvas.h"

/* Orange against blue, which every kind of colour blindness tells apart. All bear dark text,
** and the palest stand well off the floor. */
const char *shade_colour(int shade) {
  static const char *const colours[2 * SHADES + 1] = {"#ea7a2e", "#f09147", "#f5a764", "#f9bc83",
                                                      "#fcd2a4", "#f6f6f3", "#c3def2", "#a9cfeb",
                                                      "#8ebee4", "#72addb", "#559bd2"};
  return colours[shade + SHADES];
}

/* Harm and healing each have their own scale, so that one great potion hides no monster. */
int shade_of(const Canvas *canvas, i64 value) {
  if (value == 0) return 0;
  i64 most = value < 0 ? canvas->most_harm : canvas->most_healing;
  int shade = (int)((magnitude(value) * SHADES + most - 1) / most);
  return value < 0 ? -shade : shade;
}

i64 round_number_from(i64 number) {
  i64 power = 1;
  while (5 * power < number) power *= 10;
  return number <= power ? power : number <= 2 * power ? 2 * power : 5 * power;
}

i64 leg_length(const Canvas *canvas) {
  return round_number_from((canvas->trail.steps + MOST_LEGS - 1) / MOST_LEGS);
}

/* From green through blue to magenta. All read well on white, and none is a colour of the cells. */
const char *leg_colour(const Canvas *canvas, i64 step) {
  static const char *const colours[MOST_LEGS] = {"#5c940d", "#0b8457", "#0b7f96", "#1c54c4",
                                                 "#1f1f7a", "#6f2dbd", "#b5179e", "#7d0f3c"};
  i64 last = greatest(1, (canvas->trail.steps - 1) / leg_length(canvas));
  return colours[(step - 1) / leg_length(canvas) * (MOST_LEGS - 1) / last];
}

void write_arrowhead(Call *call, Coords tip, Direction move, i64 length, i64 half_width) {
  Coords back = shifted((Coords){0, 0}, move, -length, half_width);
  Coords across = shifted((Coords){0, 0}, move, 0, -2 * half_width);
  output_print(call, "M%lld %lldl%lld %lld %lld %lldz", tip.col, tip.row, back.col, back.row,
               across.col, across.row);
}

void draw_ring(Call *call, Coords centre, i64 radius, i64 width) {
  for (int is_rim = 1; is_rim >= 0; is_rim--)
    output_print(call,
                 "<circle cx='%lld' cy='%lld' r='%lld' fill='none' stroke='%s' "
                 "stroke-width='%lld'/>\n",
                 centre.col, centre.row, radius, is_rim ? "#fff" : DEATH_COLOUR,
                 is_rim ? 2 * width : width);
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
