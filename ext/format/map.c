/* Character maps: a line a row, and a Unicode character a cell. */
#include "format/map.h"
#include "base/builder.h"
#include "base/utf8.h"
#include "text/number.h"
#include "text/text.h"

static bool take_header_number(Call *call, Span *text, const char *name, i64 *number) {
  Span line = take_line(call, text);
  return span_take(&line, name) && !read_lone_number(call, line, number);
}

/* The four lines above a map of the MovingAI benchmarks: type, height, width and "map". */
static bool take_movingai_header(Call *call, Span *text, Place *size) {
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

static bool add_character(Builder *builder, const Legend *legend, Span *text) {
  Span symbol = *text;
  i64 cell = utf8_take(text);
  symbol.end = text->at;
  Place place = builder_place(builder);
  if (cell == NOT_A_CHARACTER)
    return call_fail(builder->call, "row %lld, col %lld: %s is not UTF-8: save the file as UTF-8",
                     place.row, place.col, quoted(symbol).text);
  return (!legend || legend_translate(builder->call, legend, symbol, 0, place, &cell)) &&
         builder_add(builder, cell) && call_work(builder->call, 4);
}

static bool read_map_row(Builder *builder, const Legend *legend, Span *text) {
  while (!span_is_empty(*text) && !is_line_end(*text->at))
    if (!add_character(builder, legend, text)) return false;
  take_line_end(text);
  return builder_end_row(builder);
}

bool read_map_line(Builder *builder, Span line) { return read_map_row(builder, NULL, &line); }

Span map_body(Call *call, Span text) {
  return without_empty_lines(call, without_fence(call, text));
}

/* Reads to the end of the text, or for a floor, to an empty line. */
static bool take_map(Call *call, Span *text, const Legend *legend, bool is_floor, Grid *grid) {
  Place size;
  bool has_header = take_movingai_header(call, text, &size);
  Builder builder = builder_for(call);
  while (!span_is_empty(*text) && !(is_floor && is_line_end(*text->at)))
    if (!read_map_row(&builder, legend, text)) return false;
  if (has_header && (size.row != builder.rows || size.col != builder.cols))
    return call_fail(call, "the header says height %lld and width %lld, but the map is %lld x %lld",
                     size.row, size.col, builder.rows, builder.cols);
  return builder_finish(&builder, grid);
}

bool take_map_floor(Call *call, Span *body, Grid *grid) {
  if (!take_map(call, body, NULL, true, grid)) return false;
  *body = without_empty_lines(call, *body);
  return !call->fault;
}

bool read_map_cells(Call *call, Source map, const Legend *legend, Grid *grid) {
  Span text;
  if (!decode_text(call, map, &text)) return false;
  text = map_body(call, text);
  return take_map(call, &text, legend, false, grid);
}

bool read_map(Call *call, Source map, const Source *legend_source, Grid *grid) {
  Legend legend;
  return read_legend(call, legend_source, KEYS_ARE_CHARACTERS, &legend) &&
         read_map_cells(call, map, &legend, grid);
}
