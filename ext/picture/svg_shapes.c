/* The colours, marks and text routines that several parts of the SVG picture use. */
#include "codec/utf.h"
#include "picture/svg.h"

/* ---- Colours ---- */

/* Harm and healing each have their own scale, so that one large potion does not make all harm look
** pale. Any value but 0 has at least the first shade. */
int shade_of(const Canvas *canvas, i64 value) {
  if (value == 0) return 0;
  i64 extreme = value < 0 ? canvas->max_harm : canvas->max_healing;
  ASSERT(magnitude(value) <= extreme);
  int shade = (int)((magnitude(value) * MAX_SHADE + extreme - 1) / extreme);
  return value < 0 ? -shade : shade;
}

/* The scale runs from orange to blue, which stay distinct with every kind of colour blindness. Dark
** text is legible on every shade, and the palest ones still stand out from plain ground. */
const char *shade_colour(int shade) {
  static const char *const colours[2 * MAX_SHADE + 1] = {"#ea7a2e", "#f09147", "#f5a764", "#f9bc83",
                                                         "#fcd2a4", "#f6f6f3", "#c3def2", "#a9cfeb",
                                                         "#8ebee4", "#72addb", "#559bd2"};
  return colours[shade + MAX_SHADE];
}

const char *category_colour(TileCategory category) {
  static const char *const colours[] = {
      [CATEGORY_PICKUP] = "#8fd6a0", [CATEGORY_LOCK] = "#f7d44c",    [CATEGORY_MONSTER] = "#c62f3e",
      [CATEGORY_SHOP] = "#f5b8d8",   [CATEGORY_ONE_WAY] = "#b5e6ea", [CATEGORY_LINK] = "#c9b8f2"};
  ASSERT(category > CATEGORY_HEALTH);
  return colours[category];
}

const char *token_colour(const Canvas *canvas, Cell cell) {
  TileCategory category = category_at(canvas->game, cell);
  if (category != CATEGORY_HEALTH) return category_colour(category);
  return shade_colour(shade_of(canvas, grid_nth(&canvas->game->grid, cell)));
}

i64 round_up_to_1_2_5(i64 number) {
  i64 power = 1;
  while (5 * power < number) power *= 10;
  return number <= power ? power : number <= 2 * power ? 2 * power : 5 * power;
}

i64 segment_steps(const Canvas *canvas) {
  i64 steps = canvas->scene->trace.steps;
  return round_up_to_1_2_5((steps + MAX_LINE_SEGMENTS - 1) / MAX_LINE_SEGMENTS);
}

/* The colours run from green through blue to wine red, however few the segments. All are legible on
** white, and none is also a colour of the cells. */
const char *segment_colour(const Canvas *canvas, i64 step) {
  static const char *const colours[MAX_LINE_SEGMENTS] = {
      "#5c940d", "#0b8457", "#0b7f96", "#1c54c4", "#1f1f7a", "#6f2dbd", "#b5179e", "#7d0f3c"};
  ASSERT(step >= 1 && step <= canvas->scene->trace.steps);
  i64 last = greatest(1, (canvas->scene->trace.steps - 1) / segment_steps(canvas));
  return colours[(step - 1) / segment_steps(canvas) * (MAX_LINE_SEGMENTS - 1) / last];
}

/* ---- Marks ---- */

void draw_tag(Call *call, SvgPoint centre, i64 font_size, TagColours colours, const char *text) {
  i64 height = font_size * 6 / 5;
  i64 width = greatest(height, font_size * (3 * (i64)strlen(text) + 2) / 5);
  output_print(call,
               "<rect x='%lld' y='%lld' width='%lld' height='%lld' rx='%lld' fill='%s' "
               "stroke='%s' stroke-width='%lld'/>"
               "<text x='%lld' y='%lld' font-size='%lld' font-weight='bold' text-anchor='middle' "
               "fill='%s'>%s</text>\n",
               centre.x - width / 2, centre.y - height / 2, width, height, font_size / 3,
               colours.background, colours.ink, font_size / 10, centre.x,
               centred_baseline(centre.y, font_size), font_size, colours.ink, text);
}

/* The red circle lies on a wider white one, so that it shows on any background. */
void draw_ring(Call *call, SvgPoint centre, i64 radius, i64 stroke_width) {
  for (int is_halo = 1; is_halo >= 0; is_halo--)
    output_print(call,
                 "<circle cx='%lld' cy='%lld' r='%lld' fill='none' stroke='%s' "
                 "stroke-width='%lld'/>\n",
                 centre.x, centre.y, radius, is_halo ? "#fff" : DEATH_COLOUR,
                 is_halo ? 2 * stroke_width : stroke_width);
}

void write_arrowhead(Call *call, SvgPoint tip, Direction move, i64 length, i64 half_width) {
  SvgPoint back = offset_point((SvgPoint){0, 0}, move, -length, half_width);
  SvgPoint across = offset_point((SvgPoint){0, 0}, move, 0, -2 * half_width);
  output_print(call, "M%lld %lldl%lld %lld %lld %lldz", tip.x, tip.y, back.x, back.y, across.x,
               across.y);
}

void draw_badge(Call *call, SvgPoint centre, i64 radius, char letter) {
  bool is_dark = letter == 'G';
  output_print(call,
               "<circle cx='%lld' cy='%lld' r='%lld' fill='%s' stroke='" INK
               "' stroke-width='%lld'/><text x='%lld' y='%lld' font-size='%lld' font-weight='bold' "
               "text-anchor='middle' fill='%s'>%c</text>\n",
               centre.x, centre.y, radius, is_dark ? INK : "#fff", (radius + 3) / 7, centre.x,
               centre.y + radius * 9 / 20, radius * 13 / 10, is_dark ? "#fff" : INK, letter);
}

/* Each category has its own shape, so that no information depends on colour alone. */
static void draw_token_shape(Call *call, SvgPoint centre, TileCategory category,
                             const char *colour) {
  static const char *const outlines[] = {
      [CATEGORY_HEALTH] = "m-33 0a33 33 0 0 0 66 0a33 33 0 0 0-66 0",     /* a disc */
      [CATEGORY_PICKUP] = "m-36 0l18-32h36l18 32-18 32h-36",              /* a hexagon */
      [CATEGORY_LOCK] = "m-31-31h62v62h-62",                              /* a square */
      [CATEGORY_MONSTER] = "m-41 0l41-41 41 41-41 41",                    /* a diamond */
      [CATEGORY_SHOP] = "m-33 33v-46l33-25 33 25v46",                     /* a house */
      [CATEGORY_ONE_WAY] = "m-28-12l16-16h24l16 16v24l-16 16h-24l-16-16", /* an octagon */
      [CATEGORY_LINK] = "m-31 32v-34a31 31 0 0 1 62 0v34"};               /* an arch */
  output_print(call, "<path d='M%lld %lld%sz' fill='%s' stroke='" INK "' stroke-width='3'/>",
               centre.x, centre.y, outlines[category], colour);
}

void draw_token(const Canvas *canvas, Cell cell, SvgPoint centre) {
  TileCategory category = category_at(canvas->game, cell);
  CellText label = label_at(&canvas->scene->labels, cell);
  if (label.width == 0) return;
  i64 font_size = least(42, 100 / (label.width + 1));
  if (category != CATEGORY_INERT)
    draw_token_shape(canvas->call, centre, category, token_colour(canvas, cell));
  const char *style = category == CATEGORY_INERT     ? " fill='#a9b0b8' font-weight='normal'"
                      : category == CATEGORY_MONSTER ? " fill='#fff'"
                                                     : "";
  output_print(canvas->call, "<text x='%lld' y='%lld' font-size='%lld'%s>", centre.x,
               centred_baseline(centre.y, font_size), font_size, style);
  write_xml_escaped(canvas->call, span_of(label.text));
  output_print(canvas->call, "</text>\n");
}

/* ---- Text ---- */

void write_xml_escaped(Call *call, Span text) {
  while (!span_is_empty(text)) {
    const u8 *first = text.at;
    while (!span_is_empty(text) && *text.at != '&' && *text.at != '<' && *text.at != '>') text.at++;
    output_write(call, (const char *)first, text.at - first);
    if (span_is_empty(text)) return;
    output_print(call, "&%s;", *text.at == '&' ? "amp" : *text.at == '<' ? "lt" : "gt");
    text.at++;
  }
}

/* Estimates the advance width of a character, as a percentage of the font size. */
static i64 advance_width(int32_t character) {
  if (character >= 0x2000) return character_width(character) == 2 ? 125 : 100;
  if (character >= 0x80) return 75;
  if (strchr(" !\"'(),.:;fijlrt", character)) return 35;
  if (strchr("%@MWmw", character)) return 100;
  return character >= '0' && character <= 'z' && (character <= '9' || character >= 'a') ? 60 : 75;
}

i64 estimate_text_width(Span text, i64 font_size) {
  i64 width = 0;
  while (!span_is_empty(text)) width += advance_width(utf8_take(&text));
  return (width * font_size + 99) / 100;
}

Span take_wrapped_line(Span *text, i64 font_size, i64 max_width) {
  ASSERT(max_width >= 2 * font_size); /* any character fits, so every line makes progress */
  Span line = {text->at, text->at};
  const u8 *last_space = NULL;
  for (i64 width = 0; !span_is_empty(*text); line.end = text->at) {
    if (*text->at == ' ') last_space = text->at;
    width += advance_width(utf8_take(text));
    if (width * font_size <= max_width * 100) continue;
    text->at = last_space ? last_space + 1 : line.end;
    return (Span){line.at, last_space ? last_space : line.end};
  }
  return line;
}
