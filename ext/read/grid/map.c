/* Character maps: a line a row, and a Unicode character a cell. */
#include "read/grid/map.h"
#include "codec/text.h"
#include "codec/utf.h"
#include "read/grid/lookalikes.h"

bool take_map_cell(Builder *builder, Span *text) {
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

bool read_map_line(Builder *builder, Span line, Spacing spacing, i64 widest) {
  bool is_filled = spacing == SPACE_IS_A_TILE && !span_is_empty(line);
  if (is_filled && span_size(line) < widest && span_is_empty(without_margins(builder->call, line)))
    return call_fail(builder->call,
                     "row %lld is a few spaces and no more: take them out, or fill it up to a row",
                     builder->rows);
  while (!span_is_empty(line))
    if (!take_map_cell(builder, &line)) return false;
  while (is_filled && builder_coords(builder).col < widest) {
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
                             legend ? spacing_under(call, legend) : SPACE_TAKES_THE_DEFAULT);
}

/* Without a legend, a rectangle of ASCII is its own cells. */
static bool copy_map_lines(Builder *builder, MapShape shape) {
  if (!builder_reserve(builder, shape.rows * shape.cols, 1)) return false;
  for (i64 row = 0; row < shape.rows && call_work(builder->call, 1 + shape.cols / 8); row++) {
    memcpy(builder->cells + row * shape.cols, shape.lines.at, (size_t)shape.cols);
    shape.lines.at += shape.cols;
    take_line_end(&shape.lines);
  }
  builder_set_size(builder, (Coords){shape.rows, shape.cols});
  return true;
}

static bool read_map_lines(Builder *builder, MapShape shape, Spacing spacing, Grid *grid) {
  Call *call = builder->call;
  bool is_sized = shape.cols > 0 && (shape.is_plain || spacing == SPACE_IS_A_TILE);
  if (is_sized && !grid_check_shape(call, shape.rows, shape.cols)) return false;
  if (is_sized && shape.is_plain && !builder->legend)
    return copy_map_lines(builder, shape) && builder_finish(builder, grid);
  while (!span_is_empty(shape.lines)) {
    Span line = take_line(call, &shape.lines);
    if (!read_map_line(builder, shape.has_margins ? without_margins(call, line) : line, spacing,
                       shape.cols))
      return false;
  }
  return builder_finish(builder, grid);
}

bool take_map_floor(Call *call, Span *body, const Legend *legend, Grid *grid) {
  Builder builder = builder_for(call);
  Spacing spacing = spacing_under(call, legend);
  MapShape shape;
  if (!take_map_shape(call, body, legend, true, &shape) ||
      !refuse_long_keys(call, legend, shape.lines, 0) ||
      !read_map_lines(&builder, shape, spacing, grid))
    return false;
  *body = without_blank_lines(call, *body, spacing);
  return !call->fault;
}

bool read_map_body(Builder *builder, Span body, Grid *grid) {
  MapShape shape;
  return take_map_shape(builder->call, &body, builder->legend, false, &shape) &&
         read_map_lines(builder, shape, spacing_under(builder->call, builder->legend), grid);
}
