/*
** Reads ESRI ASCII rasters for dungeon_from_csv(): a header, and then the cells row by row.
**
**     ncols 3
**     nrows 1
**     xllcorner 0.0         ignored, like the other georeferencing lines
**     NODATA_value -9999    the value of a wall; -9999 is also the default
**     2 -9999 4
*/
#include "codec/text.h"
#include "codec/utf.h"
#include "game/builder.h"
#include "read/csv/csv.h"

/* Only the first three keys affect the cells. */
enum { RASTER_COLS, RASTER_ROWS, RASTER_NODATA };
static const char *const raster_keys[] = {"ncols",     "nrows",     "nodata_value", "xllcorner",
                                          "yllcorner", "xllcenter", "yllcenter",    "cellsize",
                                          "dx",        "dy"};

typedef struct {
  Span values[COUNT_OF(raster_keys)]; /* by key; `at` is NULL if absent */
  Span body;
} RasterHeader;

typedef struct {
  Csv csv;
  Builder builder;
  i64 rows, cols;
  Span nodata;
  NumberKind nodata_kind;
  i64 nodata_value;
  i64 nodata_as_float; /* NODATA rounded to a 32-bit float, or WALL if not applicable */
} Raster;

/* Strips the separators that a spreadsheet leaves around a value. */
static Span header_value(Call *call, Span text) {
  skip_bytes_in(call, &text, ",;");
  while (!span_is_empty(text) && is_one_of(text.end[-1], ",;")) drop_last_byte(call, &text);
  return trimmed(call, text);
}

/* Stores a header line's value. Returns false if its key is unknown or repeated. */
static bool note_header_line(Call *call, Span line, RasterHeader *header) {
  Span name = line;
  while (is_letter(span_peek(line)) || span_peek(line) == '_') take_byte(call, &line);
  name.end = line.at;
  int key = index_of_word(name, raster_keys, COUNT_OF(raster_keys));
  if (key < 0 || header->values[key].at) return false;
  header->values[key] = header_value(call, line);
  return true;
}

static RasterHeader read_raster_header(Call *call, Span text) {
  RasterHeader header = {.body = text};
  while (!span_is_empty(text) && call_work(call, 1)) {
    Span line = trimmed(call, take_line(call, &text));
    if (!span_is_empty(line) && !note_header_line(call, line, &header)) break;
    header.body = text;
  }
  return header;
}

bool is_raster(Call *call, Span text) {
  RasterHeader header = read_raster_header(call, text);
  return is_digit(span_peek(header.values[RASTER_COLS])) &&
         is_digit(span_peek(header.values[RASTER_ROWS]));
}

static bool read_raster_size(Call *call, const RasterHeader *header, int key, i64 *size) {
  return (!read_trimmed_number(call, header->values[key], size) && *size > 0) ||
         call_fail(call, "the raster's %s, %s, is not a positive whole number", raster_keys[key],
                   quoted(header->values[key]).text);
}

static bool is_nan(Span text) {
  take_sign(&text);
  return is_word(text, "nan");
}

static bool has_exponent(Call *call, Span text) {
  return find_byte(call, text, 'e') || find_byte(call, text, 'E');
}

/* A program that stores cells as floats may print NODATA with different digits in the header and in
** the cells, so floats are compared approximately. Whole numbers are compared exactly if they are
** below a million or have no exponent, since then no digit was lost. */
static bool is_nodata(const Raster *raster, Span field) {
  Call *call = raster->csv.call;
  i64 value;
  NumberKind kind = read_number(call, field, CSV_NUMBER_FLAGS, &value);
  if (kind == NUMBER_WHOLE && value == raster->nodata_as_float) return true;
  if (kind == NUMBER_WHOLE && raster->nodata_kind == NUMBER_WHOLE)
    return value == raster->nodata_value ||
           (magnitude(value) >= 1000000 &&
            (has_exponent(call, raster->nodata) || has_exponent(call, field)) &&
            is_same_float32(call, field, raster->nodata));
  if (kind != raster->nodata_kind) return false;
  if (span_equals(field, raster->nodata)) return true;
  if (kind <= NUMBER_HUGE) return is_same_float32(call, field, raster->nodata);
  return (is_nan(field) && is_nan(raster->nodata)) ||
         (is_word(field, "null") && is_word(raster->nodata, "null"));
}

/* Rounds to the 24 significant bits of a 32-bit float, with ties to even. Returns WALL for a value
** below 2^24, which needs no rounding, and for one too large to be a cell. */
static i64 rounded_as_float(i64 value) {
  i64 size = magnitude(value);
  if (size < 1 << 24 || size > MAX_ROUTE_SUM) return WALL;
  i64 step = 1;
  while (size / step >= 1 << 24) step *= 2;
  i64 steps = (size + (step - 1 + (size / step & 1)) / 2) / step;
  return value < 0 ? -steps * step : steps * step;
}

/* GDAL shows that a raster holds floats by giving at least one cell a decimal point. */
static bool read_nodata(Raster *raster, const RasterHeader *header) {
  Call *call = raster->csv.call;
  Span nodata = header->values[RASTER_NODATA].at ? header->values[RASTER_NODATA] : span_of("-9999");
  NumberKind kind = read_number(call, nodata, CSV_NUMBER_FLAGS, &raster->nodata_value);
  if (kind == NUMBER_EMPTY ||
      (kind == NUMBER_WORD && !is_one_character(nodata) && !is_word(nodata, "null")))
    return call_fail(call, "the raster's NODATA_value, %s, is not a number", quoted(nodata).text);
  i64 whole;
  bool has_decimals = find_byte(call, header->body, '.') ||
                      (raster->csv.separator != ',' && find_byte(call, header->body, ','));
  raster->nodata = nodata;
  raster->nodata_kind = kind;
  raster->nodata_as_float =
      has_decimals && read_scaled(call, nodata, CSV_NUMBER_FLAGS, 1, &whole) == NUMBER_WHOLE
          ? rounded_as_float(whole)
          : WALL;
  return true;
}

/* NODATA is a wall unless the legend lists it. */
static bool is_raster_wall(const Raster *raster, Span field) {
  const Legend *legend = raster->csv.legend;
  return is_nodata(raster, field) && !legend_by_text(raster->csv.call, legend, field) &&
         !(raster->nodata_kind == NUMBER_WHOLE && legend_by_number(legend, raster->nodata_value));
}

static bool add_raster_cell(Raster *raster, Span field) {
  Builder *builder = &raster->builder;
  Coords place = builder_coords(builder);
  unsigned syntax_flags = ambiguous_separator(field) == ',' ? 0 : CSV_NUMBER_FLAGS;
  i64 cell = WALL;
  if (!(is_raster_wall(raster, field) ||
        legend_translate(builder->call, raster->csv.legend, field, syntax_flags, place, &cell)) ||
      !builder_add(builder, cell))
    return false;
  if (place.col + 1 == raster->cols)
    builder_set_size(builder, (Coords){place.row + 1, raster->cols});
  return true;
}

/* The format allows line breaks anywhere, so a line need not be a row. */
static bool read_raster_line(Raster *raster) {
  i64 count = csv_width(raster->csv);
  for (Span field; csv_next_field(&raster->csv, &field); count--)
    if (count > 0 && !add_raster_cell(raster, field)) return false;
  return !raster->csv.call->fault;
}

/* Returns true if the guessed separator splits the first line into exactly one row, or the whole
** body into the right number of cells. */
static bool fits_separator(const Raster *raster) {
  Csv csv = raster->csv;
  i64 count = 0;
  for (bool is_first = true; csv_next_row(&csv); is_first = false) {
    for (Span field; csv_next_field(&csv, &field); count += !span_is_empty(field))
      if (find_byte(csv.call, field, ' ')) return false;
    if (is_first && count == raster->cols) return true;
  }
  return count == raster->rows * raster->cols;
}

/* Cells are separated by spaces and a comma is a decimal comma, unless a spreadsheet saved the file
** with its own separator. */
static bool open_raster_body(Call *call, const Legend *legend, Span body, Raster *raster) {
  if (!csv_open(call, legend, body, 0, &raster->csv)) return false;
  if (is_one_of(raster->csv.separator, " \t") || !fits_separator(raster))
    raster->csv.separator = ' ';
  return true;
}

bool read_raster(Call *call, Span all, Span text, const Legend *legend, Grid *grid) {
  RasterHeader header = read_raster_header(call, text);
  Raster raster = {.builder = builder_for(call)};
  if (!read_raster_size(call, &header, RASTER_COLS, &raster.cols) ||
      !read_raster_size(call, &header, RASTER_ROWS, &raster.rows) ||
      !grid_check_shape(call, raster.rows, raster.cols) ||
      !open_raster_body(call, legend, header.body, &raster) || !read_nodata(&raster, &header))
    return false;
  while (csv_next_row(&raster.csv)) {
    Span before = {all.at, raster.csv.rest.at};
    if (!read_raster_line(&raster)) return add_line_to_error(call, before);
  }
  if (raster.builder.count != raster.rows * raster.cols)
    return call_fail(call, "the header says nrows %lld and ncols %lld, but %lld cells follow",
                     raster.rows, raster.cols, raster.builder.count);
  return builder_finish(&raster.builder, grid);
}
