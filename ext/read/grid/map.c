/*
** Character maps, in which each Unicode character is a cell.
**
**     SELECT dungeon_from_map('.m' || char(10) || '#.', '{".": 0, "#": null, "m": -4}');
**
** A map is either lines of text or an array of rows: [".m", "#."] or [[".", "m"], ["#", "."]].
** Lines may follow a MovingAI header or a contest's size line, and may be indented or have lost
** their trailing spaces.
**
** The file first finds the shape of a text map, then reads its cells, then reads arrays.
** read_map_cells(), at the end, chooses between the forms.
*/
#include "read/grid/map.h"
#include "codec/jsonb.h"
#include "codec/text.h"
#include "codec/utf.h"
#include "read/advice.h"
#include "read/grid/formats.h"
#include "read/grid/lookalikes.h"

#include "read/pasted/pasted_map.h"

/* What a space means. If the legend lists it, it is a tile, and also pads short lines. If the
** legend would reject it, it can only be a margin. */
typedef enum { SPACE_IS_A_TILE, SPACE_TAKES_THE_DEFAULT, SPACE_IS_A_MARGIN } SpaceRole;

typedef struct {
  Span lines;
  i64 rows, cols; /* `cols` is the width of the widest row */
  bool is_ragged;
  bool is_plain;    /* each line is `cols` bytes of printable ASCII */
  bool has_margins; /* leading and trailing spaces are not cells */
} MapShape;

/* Without a legend, a space is a tile like any other character. */
static SpaceRole space_role_in(Call *call, const Legend *legend) {
  if (!legend || lists_character(call, legend, ' ')) return SPACE_IS_A_TILE;
  return legend->unlisted == UNLISTED_IS_DEFAULT ? SPACE_TAKES_THE_DEFAULT : SPACE_IS_A_MARGIN;
}

static Span without_margins(Call *call, Span line) {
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

/* Returns true if some line's length in bytes is in the given range. */
static bool has_line_between(Call *call, Span lines, i64 least_size, i64 most_size) {
  while (!span_is_empty(lines)) {
    i64 size = span_size(take_line(call, &lines));
    if (size >= least_size && size <= most_size) return true;
  }
  return false;
}

/* Strips the leading and trailing lines that hold no cells. When spaces take the default, a line of
** spaces is a row only if it is as wide as the adjacent row. Above the map, wider lines are kept
** too, so that dungeon_find() numbers the rows as a legend that pads lines would. */
static Span without_blank_lines(Call *call, Span text, SpaceRole space_role) {
  if (space_role == SPACE_IS_A_MARGIN) return without_lines_of_spaces(call, text);
  text = without_empty_lines(call, text);
  if (space_role == SPACE_IS_A_TILE) return text;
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

/* The fast path for the rest of a plain rectangle, which takes lines while they are like those
** before. It knows where each should end, and a printable line has no line end within it. It
** leaves a line with a space at either end, which may be a margin, to measure_lines(). */
static void take_plain_lines(Call *call, Span *text, MapShape *shape) {
  const i64 cols = shape->cols;
  while (span_size(*text) > cols && is_line_end(text->at[cols]) && text->at[0] != ' ' &&
         text->at[cols - 1] != ' ' && is_printable_ascii(call, (Span){text->at, text->at + cols})) {
    text->at += cols;
    take_line_end(text);
    shape->rows++;
  }
}

/* Takes and measures all lines, or for a floor those up to a blank one. Margins are stripped only
** if that leaves a rectangle of several rows with equal indentation. Otherwise a space may be a
** cell that is missing from the legend. */
static MapShape measure_lines(Call *call, Span *text, SpaceRole space_role, bool is_floor) {
  MapShape shape = {.lines = {text->at, text->at}, .is_plain = true};
  bool is_uniform = space_role == SPACE_IS_A_MARGIN;
  i64 indent = 0;
  i64 content_width = 0;
  for (; !span_is_empty(*text); shape.rows++, shape.lines.end = text->at) {
    Span line = take_line(call, text);
    Span content = space_role == SPACE_IS_A_MARGIN ? without_margins(call, line) : line;
    if (is_floor && span_is_empty(content)) break;
    bool is_all_ascii = is_printable_ascii(call, content);
    i64 width = is_all_ascii ? span_size(content) : count_characters(call, content);
    is_uniform &= shape.rows == 0 || (content.at - line.at == indent && width == content_width);
    shape.is_ragged |= shape.rows > 0 && width != content_width;
    shape.is_plain &= !shape.is_ragged && width == span_size(line) && is_all_ascii;
    indent = content.at - line.at;
    content_width = width;
    shape.cols = greatest(shape.cols, width + span_size(line) - span_size(content));
    if (shape.is_plain && width > 0) take_plain_lines(call, text, &shape);
  }
  shape.has_margins = is_uniform && shape.rows > 1;
  if (shape.has_margins) shape.cols = content_width;
  return shape;
}

static bool take_header_number(Call *call, Span *text, const char *name, i64 *number) {
  Span line = take_line(call, text);
  return span_take(&line, name) && !read_trimmed_number(call, line, number);
}

/* Takes the four header lines of a MovingAI benchmark map: type, height, width and "map". */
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

/* Parses a line of one or two numbers, and returns their count, or 0 for any other line. A single
** number is stored as both sizes. */
static int read_size_line(Call *call, Span line, i64 size[2]) {
  int count = 0;
  for (line = trimmed(call, line); !span_is_empty(line); skip_spaces(call, &line)) {
    if (count == 2 || read_number(call, take_digits(call, &line), 0, &size[1]) != NUMBER_WHOLE)
      return 0;
    if (count++ == 0) size[0] = size[1];
  }
  return count;
}

/* Contests give either the rows or the columns first, so both orders are accepted. */
static bool is_size_of(const i64 size[2], const MapShape *shape) {
  return (size[0] == shape->rows && size[1] == shape->cols) ||
         (size[0] == shape->cols && size[1] == shape->rows);
}

static bool lists_first_digit(Call *call, const Legend *legend, Span line) {
  return !legend || lists_character(call, legend, *trimmed(call, line).at);
}

/* Returns true if the line's first digit would silently become a cell, without being listed. */
static bool default_hides_first_digit(Call *call, const Legend *legend, Span line) {
  return !legend ||
         (legend->unlisted == UNLISTED_IS_DEFAULT && !lists_first_digit(call, legend, line));
}

/* Returns true if a line of numbers could also be the map's first row. If it has a space that the
** legend does not list, the rest of the map shows whether spaces are cells. */
static bool could_be_a_row(Call *call, const Legend *legend, Span line, const MapShape *rest) {
  if (count_characters(call, line) != rest->cols) return false;
  if (!find_byte(call, line, ' ') || (legend && space_role_in(call, legend) == SPACE_IS_A_TILE))
    return true;
  return lists_first_digit(call, legend, line) &&
         space_role_in(call, legend) != SPACE_IS_A_MARGIN && find_byte(call, rest->lines, ' ');
}

/* Takes a size line and the map below it. Returns false if there is no size line, or on a fault. A
** wrong size is an error, since it must not be padded into a row. */
static bool take_sized_map(Call *call, Span *text, const Legend *legend, bool is_floor,
                           MapShape *shape) {
  Span rest = *text;
  Span line = take_line(call, &rest);
  i64 size[2];
  int numbers = read_size_line(call, line, size);
  if (numbers == 0) return false;
  *shape = measure_lines(call, &rest, space_role_in(call, legend), is_floor);
  if (shape->rows == 0) return false;
  bool is_size = is_size_of(size, shape);
  if (is_size && !could_be_a_row(call, legend, line, shape)) {
    *text = rest;
    return true;
  }
  /* Two numbers that do not match may still be a size, if a closing "0 0" follows the map. */
  if (count_characters(call, line) == shape->cols)
    return (is_size || numbers == 2) && default_hides_first_digit(call, legend, line) &&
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

static bool check_not_number_line(Call *call, const Legend *legend, Span line) {
  Span rest = trimmed(call, line);
  if (!is_digit(span_peek(rest)) || lists_first_digit(call, legend, line)) return true;
  skip_bytes_in(call, &rest, "0123456789 ");
  return !span_is_empty(rest) || call_fail(call,
                                           "the line %s is only numbers, in a map whose lines "
                                           "differ in length: take it out, or list its digits",
                                           quoted(line).text);
}

/* With both padding and a default, any text at all would be a map, so apply extra checks. */
static bool check_ragged_map(Call *call, const Legend *legend, Span lines) {
  if (!legend || !legend->has_default || space_role_in(call, legend) != SPACE_IS_A_TILE)
    return true;
  lines = without_empty_lines(call, lines);
  Span copy = lines;
  return check_not_editor_file(call, lines) &&
         check_not_number_line(call, legend, take_line(call, &copy)) &&
         check_not_number_line(call, legend, take_last_line(call, &lines));
}

/* Takes a map's header, if it has one, and its lines. */
static bool take_map_shape(Call *call, Span *text, const Legend *legend, bool is_floor,
                           MapShape *shape) {
  Coords size;
  bool has_header = take_movingai_header(call, text, &size);
  if (has_header || !take_sized_map(call, text, legend, is_floor, shape))
    *shape = measure_lines(call, text, space_role_in(call, legend), is_floor);
  if (has_header && (size.row != shape->rows || size.col != shape->cols))
    return call_fail(call, "the header says height %lld and width %lld, but the map is %lld x %lld",
                     size.row, size.col, shape->rows, shape->cols);
  return !call->fault && (!shape->is_ragged || check_ragged_map(call, legend, shape->lines));
}

/* Reading the cells of lines of text. */

static bool take_map_cell(Builder *builder, Span *text) {
  ASSERT(!span_is_empty(*text));
  Span symbol = *text;
  i64 cell = utf8_take(text);
  symbol.end = text->at;
  Coords place = builder_coords(builder);
  if (cell == NOT_A_CHARACTER)
    return call_fail(builder->call, "row %lld, col %lld: %s is not UTF-8: save the file as UTF-8",
                     place.row, place.col, quoted(symbol).text);
  return (!builder->legend ||
          legend_translate(builder->call, builder->legend, symbol, 0, place, &cell)) &&
         builder_add(builder, cell) && call_work(builder->call, 4);
}

/* Appends a row, which has no line end. If a space is a tile, pads the row to `widest` cells; the
** caller has checked that size against the limit. */
static bool read_map_line(Builder *builder, Span line, SpaceRole space_role, i64 widest) {
  bool is_padded = space_role == SPACE_IS_A_TILE && !span_is_empty(line);
  if (is_padded && span_size(line) < widest && span_is_empty(without_margins(builder->call, line)))
    return call_fail(builder->call,
                     "row %lld is a few spaces and no more: take them out, or fill it up to a row",
                     builder->rows);
  while (!span_is_empty(line))
    if (!take_map_cell(builder, &line)) return false;
  while (is_padded && builder_coords(builder).col < widest) {
    Span space = span_of(" ");
    if (!take_map_cell(builder, &space)) return false;
  }
  i64 length = builder_coords(builder).col;
  if (builder->rows == 0 || length == 0 || length == builder->cols) return builder_end_row(builder);
  return call_fail(builder->call,
                   "row %lld has %lld cell%s, but row 0 has %lld (short lines are filled with "
                   "spaces if \" \" is listed as a tile)",
                   builder->rows, length, length == 1 ? "" : "s", builder->cols);
}

Span map_body(Call *call, Span text, const Legend *legend) {
  return without_blank_lines(call, without_fence(call, text),
                             legend ? space_role_in(call, legend) : SPACE_TAKES_THE_DEFAULT);
}

/* The fast path for an ASCII rectangle without a legend, whose bytes are its cells. */
static bool copy_map_lines(Builder *builder, MapShape shape) {
  ASSERT(shape.is_plain && builder->count == 0);
  if (!builder_reserve(builder, shape.rows * shape.cols, 1)) return false;
  for (i64 row = 0; row < shape.rows && call_work(builder->call, 1 + shape.cols / 8); row++) {
    memcpy(builder->cells + row * shape.cols, shape.lines.at, (size_t)shape.cols);
    shape.lines.at += shape.cols;
    take_line_end(&shape.lines);
  }
  builder_set_size(builder, (Coords){shape.rows, shape.cols});
  return true;
}

static bool read_map_lines(Builder *builder, MapShape shape, SpaceRole space_role, Grid *grid) {
  Call *call = builder->call;
  bool is_sized = shape.cols > 0 && (shape.is_plain || space_role == SPACE_IS_A_TILE);
  if (is_sized && !grid_check_shape(call, shape.rows, shape.cols)) return false;
  if (is_sized && shape.is_plain && !builder->legend)
    return copy_map_lines(builder, shape) && builder_finish(builder, grid);
  while (!span_is_empty(shape.lines)) {
    Span line = take_line(call, &shape.lines);
    if (!read_map_line(builder, shape.has_margins ? without_margins(call, line) : line, space_role,
                       shape.cols))
      return false;
  }
  return builder_finish(builder, grid);
}

bool take_map_floor(Call *call, Span *body, const Legend *legend, Grid *grid) {
  Builder builder = builder_for(call);
  SpaceRole space_role = space_role_in(call, legend);
  MapShape shape;
  if (!take_map_shape(call, body, legend, true, &shape) ||
      !check_no_long_keys(call, legend, shape.lines, 0) ||
      !read_map_lines(&builder, shape, space_role, grid))
    return false;
  *body = without_blank_lines(call, *body, space_role);
  return !call->fault;
}

/* Maps that are JSON arrays. */

bool has_line_end(Call *call, Span text) {
  return find_byte(call, text, '\n') || find_byte(call, text, '\r');
}

/* The parser is passed by value, so this looks ahead without consuming anything. */
static MapShape measure_rows(Json json, Item array) {
  MapShape shape = {.rows = 0};
  for (Item row; json_next(&json, &array, &row) && row.kind == ITEM_STRING; shape.rows++)
    shape.cols = greatest(shape.cols, count_characters(json.call, row.text));
  return shape;
}

static bool read_character_row(Builder *builder, Json *json, Item *row) {
  for (Item cell; json_next(json, row, &cell);) {
    if (cell.kind != ITEM_STRING || !is_one_character(cell.text))
      return call_fail(builder->call, "row %lld, col %lld: %s is not one character in quotes",
                       builder->rows, row->count - 1, quoted(cell.text).text);
    if (!take_map_cell(builder, &cell.text)) return false;
  }
  return !builder->call->fault && builder_end_row(builder);
}

static bool read_string_row(Builder *builder, const Legend *legend, Span row, i64 widest) {
  Call *call = builder->call;
  if (has_line_end(call, row)) return call_fail(call, "row %lld holds a line break", builder->rows);
  return check_map_row(call, legend, row, builder->rows) &&
         read_map_line(builder, row, space_role_in(call, legend), widest);
}

bool read_map_rows(Builder *builder, const Legend *legend, Json *json, Item *array, Grid *grid) {
  Call *call = builder->call;
  bool pads = space_role_in(call, legend) == SPACE_IS_A_TILE;
  MapShape padded = pads ? measure_rows(*json, *array) : (MapShape){.cols = 0};
  if (padded.cols > 0 && !grid_check_shape(call, padded.rows, padded.cols)) return false;
  bool is_matrix = false;
  for (Item row; json_next(json, array, &row);) {
    if (builder->rows == 0) is_matrix = row.kind == ITEM_ARRAY;
    if (row.kind != (is_matrix ? ITEM_ARRAY : ITEM_STRING))
      return call_fail(call, "item %lld of the array, %s, is not %s like the first", builder->rows,
                       quoted(row.text).text, is_matrix ? "an array" : "a string");
    if (!(is_matrix ? read_character_row(builder, json, &row)
                    : read_string_row(builder, legend, row.text, padded.cols)))
      return false;
  }
  return builder_finish(builder, grid);
}

/* Short text can have a valid JSONB header by chance, as the map "K@.+X" does. So a BLOB that could
** be text counts as JSONB only if its elements are well-formed strings or arrays. */
bool is_jsonb_array(Call *call, Source source) {
  Span rows;
  if (!source.is_blob || jsonb_whole(source.bytes, &rows) != JSONB_ARRAY) return false;
  if (*source.bytes.at >= 0x80 && !is_utf8(call, source.bytes)) return true;
  for (Span bytes = source.bytes; !span_is_empty(bytes); take_byte(call, &bytes))
    if (*bytes.at < ' ' && !is_one_of(*bytes.at, "\t\n\r")) return true;
  Span payload;
  while (!span_is_empty(rows) && call_work(call, 1)) {
    JsonbType type = jsonb_take(&rows, &payload);
    if (!jsonb_is_text(type) && type != JSONB_ARRAY) return false;
  }
  return true;
}

/* Choosing between the forms: lines of text, a JSON array, or an array in source code. */

static bool read_map_array(Builder *builder, Source source, Grid *grid) {
  Json json;
  Item array = {.kind = ITEM_ARRAY};
  return json_open(builder->call, "", source, &json, &array) &&
         read_map_rows(builder, builder->legend, &json, &array, grid) && json_close(&json);
}

static bool check_not_number_grid(Call *call, const Legend *legend, Span body) {
  Grid grid;
  if (has_unlisted(call, legend, body, "[[") && read_grid(call, (Source){body, false}, &grid))
    return call_fail(call, "the text is a grid of numbers, not a map: use dungeon_remap()");
  return call_forgive(call);
}

bool read_map_cells(Call *call, Source map, const Legend *legend, const Legend *known, Grid *grid) {
  Builder builder = builder_for(call);
  builder.legend = legend;
  if (is_jsonb_array(call, map)) return read_map_array(&builder, map, grid);
  Span text;
  if (!decode_text(call, map, &text)) return false;
  if (map.is_blob && !legend && is_binary(text))
    return call_fail(call, "the BLOB is not a grid or the text of a map (text in UTF-16 needs its "
                           "byte-order mark)");
  Span body = map_body(call, text, legend);
  if (!check_not_foreign_file(call, body) || !check_not_editor_file(call, body)) return false;
  StatedSizes sizes;
  if (begins_as_pasted_map(call, known, body))
    return pasted_map_to_json(call, known, body, &map, &sizes) &&
           read_map_array(&builder, map, grid) && check_stated_sizes(call, &sizes, grid);
  MapShape shape;
  return check_not_number_grid(call, known, body) && check_map_text(call, known, body) &&
         (legend || check_no_margin(call, body, " ", "take them out")) &&
         take_map_shape(call, &body, legend, false, &shape) &&
         read_map_lines(&builder, shape, space_role_in(call, legend), grid);
}

bool read_map(Call *call, Source map, const Source *legend_source, Grid *grid) {
  Legend legend;
  return read_legend(call, legend_source, KEYS_ARE_CHARACTERS, &legend) &&
         read_map_cells(call, map, &legend, &legend, grid);
}
