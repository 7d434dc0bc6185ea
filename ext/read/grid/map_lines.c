/* Finds the rows of a character map among its lines, and how wide they are. */
#include "read/grid/map_lines.h"
#include "codec/text.h"
#include "codec/utf.h"
#include "read/advice.h"

Spacing spacing_under(Call *call, const Legend *legend) {
  if (!legend || legend_by_text(call, legend, span_of(" "))) return SPACE_IS_A_TILE;
  return legend->unlisted == UNLISTED_IS_DEFAULT ? SPACE_TAKES_THE_DEFAULT : SPACE_IS_A_MARGIN;
}

Span without_margins(Call *call, Span line) {
  while (span_peek(line) == ' ') take_byte(call, &line);
  while (!span_is_empty(line) && line.end[-1] == ' ') drop_last_byte(call, &line);
  return line;
}

static Span without_lines_of_spaces(Call *call, Span text) {
  for (Span rest = text; is_one_of(span_peek(rest), " \r\n"); take_byte(call, &rest))
    if (*rest.at != ' ') text.at = rest.at + 1;
  for (Span rest = text; !span_is_empty(rest) && is_one_of(rest.end[-1], " \r\n");
       drop_last_byte(call, &rest))
    if (rest.end[-1] != ' ') text.end = rest.end - 1;
  return text;
}

static bool has_line_between(Call *call, Span lines, i64 least_size, i64 most_size) {
  while (!span_is_empty(lines)) {
    i64 size = span_size(take_line(call, &lines));
    if (size >= least_size && size <= most_size) return true;
  }
  return false;
}

/* Under a default, spaces are a row only if they are as wide as the row beside them. Above the map
** wider ones stay too, since dungeon_find() has to count them as a legend that fills lines does. */
Span without_blank_lines(Call *call, Span text, Spacing spacing) {
  if (spacing == SPACE_IS_A_MARGIN) return without_lines_of_spaces(call, text);
  text = without_empty_lines(call, text);
  if (spacing == SPACE_IS_A_TILE) return text;
  Span map = without_lines_of_spaces(call, text);
  Span rest = map;
  if (map.at > text.at &&
      !has_line_between(call, (Span){text.at, map.at},
                        count_characters(call, take_line(call, &rest)), INT64_MAX))
    text.at = map.at;
  i64 width = map.end < text.end ? count_characters(call, take_last_line(call, &map)) : 0;
  if (!has_line_between(call, (Span){rest.end, text.end}, width, width)) text.end = rest.end;
  return text;
}

/* Margins are taken off only if that leaves a rectangle of several rows, all indented alike.
** Anywhere else a space may be a cell that the legend lacks. */
static MapShape measure_lines(Call *call, Span *text, Spacing spacing, bool is_floor) {
  MapShape shape = {.lines = {text->at, text->at}, .is_plain = true};
  bool is_even = spacing == SPACE_IS_A_MARGIN;
  i64 indent = 0;
  i64 inside = 0;
  for (; !span_is_empty(*text); shape.rows++, shape.lines.end = text->at) {
    Span line = take_line(call, text);
    Span ink = spacing == SPACE_IS_A_MARGIN ? without_margins(call, line) : line;
    if (is_floor && span_is_empty(ink)) break;
    bool is_bytewise = is_ascii(call, ink);
    i64 width = is_bytewise ? span_size(ink) : count_characters(call, ink);
    is_even &= shape.rows == 0 || (ink.at - line.at == indent && width == inside);
    shape.is_ragged |= shape.rows > 0 && width != inside;
    shape.is_plain &= !shape.is_ragged && width == span_size(line) && is_bytewise;
    indent = ink.at - line.at;
    inside = width;
    shape.cols = greatest(shape.cols, width + span_size(line) - span_size(ink));
  }
  shape.has_margins = is_even && shape.rows > 1;
  if (shape.has_margins) shape.cols = inside;
  return shape;
}

static bool take_header_number(Call *call, Span *text, const char *name, i64 *number) {
  Span line = take_line(call, text);
  return span_take(&line, name) && !read_lone_number(call, line, number);
}

/* The four lines above a map of the MovingAI benchmarks: type, height, width and "map". */
static bool take_movingai_header(Call *call, Span *text, Coords *size) {
  Span rest = *text;
  if (!span_starts(rest, "type ")) return false;
  take_line(call, &rest);
  if (!take_header_number(call, &rest, "height ", &size->row) ||
      !take_header_number(call, &rest, "width ", &size->col) ||
      !span_is(trimmed(call, take_line(call, &rest)), "map"))
    return false;
  *text = without_empty_lines(call, rest);
  return true;
}

/* How many numbers a line has, if it is nothing but one or two; else 0. One stands for both. */
static int read_size_line(Call *call, Span line, i64 size[2]) {
  int count = 0;
  for (line = trimmed(call, line); !span_is_empty(line); skip_spaces(call, &line)) {
    if (count == 2 || read_number(call, take_digits(call, &line), 0, &size[1]) != NUMBER_WHOLE)
      return 0;
    if (count++ == 0) size[0] = size[1];
  }
  return count;
}

/* Judges write the rows first or the columns, and the map itself shows which. */
static bool is_size_of(const i64 size[2], const MapShape *shape) {
  return (size[0] == shape->rows && size[1] == shape->cols) ||
         (size[0] == shape->cols && size[1] == shape->rows);
}

static bool lists_first_digit(Call *call, const Legend *legend, Span line) {
  const u8 *digit = trimmed(call, line).at;
  return !legend || legend_by_text(call, legend, (Span){digit, digit + 1});
}

/* Whether nothing would tell the user that it became a cell. */
static bool hides_first_digit(Call *call, const Legend *legend, Span line) {
  return !legend ||
         (legend->unlisted == UNLISTED_IS_DEFAULT && !lists_first_digit(call, legend, line));
}

/* Whether a line of numbers could as well be the first row. Where spaces are not listed, the rest
** of the map shows whether they are cells. */
static bool could_be_a_row(Call *call, const Legend *legend, Span line, const MapShape *rest) {
  if (count_characters(call, line) != rest->cols) return false;
  if (!find_byte(call, line, ' ') || (legend && spacing_under(call, legend) == SPACE_IS_A_TILE))
    return true;
  return lists_first_digit(call, legend, line) &&
         spacing_under(call, legend) != SPACE_IS_A_MARGIN && find_byte(call, rest->lines, ' ');
}

/* False if there is none, or on a fault: a size that is wrong must not be filled up to a row. */
static bool take_sized_map(Call *call, Span *text, const Legend *legend, bool is_floor,
                           MapShape *shape) {
  Span rest = *text;
  Span line = take_line(call, &rest);
  i64 size[2];
  int numbers = read_size_line(call, line, size);
  if (numbers == 0) return false;
  *shape = measure_lines(call, &rest, spacing_under(call, legend), is_floor);
  if (shape->rows == 0) return false;
  bool is_size = is_size_of(size, shape);
  if (is_size && !could_be_a_row(call, legend, line, shape)) {
    *text = rest;
    return true;
  }
  /* A pair that does not fit may still be a size, with a judge's closing 0 0 below the map. */
  if (count_characters(call, line) == shape->cols)
    return (is_size || numbers == 2) && hides_first_digit(call, legend, line) &&
           call_fail(call,
                     "the first line, %s, may be a size or a row: take it out, use "
                     "dungeon_cases() for a judge's input, or list its digits as tiles",
                     quoted(line).text);
  if (legend && lists_first_digit(call, legend, line)) return false;
  return call_fail(
      call,
      "the first line, %s, is no row, nor the size of the rest, which is %lld x %lld characters "
      "(for a judge's input of numbers, or of several maps, use dungeon_cases())",
      quoted(line).text, shape->rows, shape->cols);
}

static bool refuse_numbers(Call *call, const Legend *legend, Span line) {
  Span rest = trimmed(call, line);
  if (!is_digit(span_peek(rest)) || lists_first_digit(call, legend, line)) return true;
  while (is_digit(span_peek(rest)) || span_peek(rest) == ' ') take_byte(call, &rest);
  return !span_is_empty(rest) || call_fail(call,
                                           "the line %s is only numbers, in a map whose lines "
                                           "differ in length: take it out, or list its digits",
                                           quoted(line).text);
}

/* Filling and a default together would make a map of any text. */
static bool refuse_filling(Call *call, const Legend *legend, Span lines) {
  if (!legend || !legend->has_default || spacing_under(call, legend) != SPACE_IS_A_TILE)
    return true;
  lines = without_empty_lines(call, lines);
  Span copy = lines;
  return refuse_editor_file(call, lines) && refuse_numbers(call, legend, take_line(call, &copy)) &&
         refuse_numbers(call, legend, take_last_line(call, &lines));
}

bool take_map_shape(Call *call, Span *text, const Legend *legend, bool is_floor, MapShape *shape) {
  Coords size;
  bool has_header = take_movingai_header(call, text, &size);
  if (has_header || !take_sized_map(call, text, legend, is_floor, shape))
    *shape = measure_lines(call, text, spacing_under(call, legend), is_floor);
  if (has_header && (size.row != shape->rows || size.col != shape->cols))
    return call_fail(call, "the header says height %lld and width %lld, but the map is %lld x %lld",
                     size.row, size.col, shape->rows, shape->cols);
  return !call->fault && (!shape->is_ragged || refuse_filling(call, legend, shape->lines));
}
