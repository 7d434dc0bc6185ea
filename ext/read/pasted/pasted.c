/*
** The general parser for grids in text. It accepts JSON, source code in many languages, and NumPy's
** printed output, and it reports the syntax errors for all of them.
**
**     SELECT dungeon_json('Input: grid = {{-2, +3}, {0x4, None},};  // level 1');
**
** It parses a list of lists. wrapping.c handles the text around them, literals.c their brackets and
** cells, and matrix.c MATLAB's syntax. Nothing is evaluated, so whatever could be an expression is
** an error. Each row is offered to the kernel's scan before it is parsed cell by cell.
*/
#include "codec/number.h"
#include "codec/utf.h"
#include "dp/kernel/digits.h"
#include "dp/kernel/kernel.h"
#include "read/advice.h"
#include "read/grid/formats.h"
#include "read/pasted/syntax.h"

typedef struct {
  Call *call;
  Span text; /* the whole input, for line numbers in messages */
  Span rest;
  Builder builder;
  bool has_commas, has_space_separators; /* mixing the two is an error */
  ListSyntax outer;
  i64 unusual_rows;    /* rows that the scan declined; after too many it is not tried */
  bool has_semicolons; /* between the rows, as in MATLAB's [[1 2]; [3 4]] */
  bool has_slash;      /* text without a slash needs no check for division */
} PastedReader;

#define pasted_expects(reader, wanted)                                                             \
  fail_expected((reader)->call, "", (reader)->text, (reader)->rest, wanted)

/* Takes a word or a string. An array is recognised, but not consumed. */
static bool take_element(PastedReader *reader, const char *wanted, Element *element, Span *text) {
  Span *rest = &reader->rest;
  int first = span_peek(*rest);
  *text = (Span){rest->at, rest->at};
  *element = closing_bracket_of(first) ? ELEMENT_ARRAY : ELEMENT_WORD;
  if (*element == ELEMENT_ARRAY) return true;
  if (first == '"' || first == '\'') {
    *element = ELEMENT_STRING;
    *text = (Span){rest->at + 1, find_byte(reader->call, (Span){rest->at + 1, rest->end}, first)};
    if (!text->end) return pasted_expects(reader, "a string with a closing quote");
    rest->at = text->end + 1;
    return true;
  }
  *text = take_literal(reader->call, rest);
  return !span_is_empty(*text) || pasted_expects(reader, wanted);
}

/* Takes the comma or space after an item, and stops at the next item or the closing bracket. */
HOT bool take_separator(PastedReader *reader, int close_bracket) {
  Span *rest = &reader->rest;
  const u8 *item_end = rest->at;
  skip_blanks(reader->call, rest);
  int next = span_peek(*rest);
  if (next == close_bracket) return true;
  Span after = *rest;
  if ((next == ',' || next >= 0x80) && take_comma(&after)) {
    if (reader->has_space_separators)
      return pasted_expects(reader, "a space (commas go everywhere or nowhere)");
    reader->has_commas = true;
    *rest = after;
    skip_blanks(reader->call, rest);
    return true;
  }
  if (next == ';' && close_bracket == ']')
    return pasted_expects(reader, "a comma or ] (write out what [value; count] would repeat)");
  reader->has_space_separators = !reader->has_commas && rest->at > item_end && next >= 0;
  return reader->has_space_separators ||
         pasted_expects(reader, close_bracket == ']'   ? "a comma or ]"
                                : close_bracket == '}' ? "a comma or }"
                                                       : "a comma or )");
}

/* Semicolons must separate all rows or none, because [[1] [2]; [3] [4]] concatenates blocks. */
static bool take_row_separator(PastedReader *reader, int close_bracket) {
  Span rest = reader->rest;
  skip_blanks(reader->call, &rest);
  if (reader->builder.rows == 1)
    reader->has_semicolons = may_be_matrix(&reader->outer) && span_peek(rest) == ';';
  if (!reader->has_semicolons) return take_separator(reader, close_bracket);
  reader->rest = rest;
  if (span_peek(rest) != close_bracket && !span_take(&reader->rest, ";"))
    return pasted_expects(reader, "a semicolon or ]");
  skip_blanks(reader->call, &reader->rest);
  return true;
}

/* Reads the items of the list whose opening bracket comes next. */
HOT bool read_list(PastedReader *reader, const ListSyntax *list, bool (*read_item)(PastedReader *),
                   bool (*take_item_separator)(PastedReader *, int)) {
  reader->has_commas |= list->kind != LIST_BARE; /* in code, 1 -2 is a subtraction */
  reader->rest.at++;
  skip_blanks(reader->call, &reader->rest);
  while (span_peek(reader->rest) != list->close_bracket)
    if (!read_item(reader) || !take_item_separator(reader, list->close_bracket)) return false;
  reader->rest.at++;
  return true;
}

/* After a value, // is a division in Python but a comment in other languages. It is rejected as
** ambiguous if it touches the value, or if a number or a parenthesis follows. */
static bool check_no_division(PastedReader *reader) {
  Span rest = reader->rest;
  while (is_one_of(span_peek(rest), " \t")) take_byte(reader->call, &rest);
  Span divisor = rest;
  if (!span_take(&divisor, "//") ||
      (rest.at > reader->rest.at && !starts_operand(reader->call, divisor)))
    return true;
  Coords place = coords_at_end(reader->call, (Span){reader->text.at, rest.at});
  return call_fail(reader->call,
                   "line %lld, column %lld: // may be a division or a comment: write the result of "
                   "a division, or a comment as /* ... */",
                   place.row + 1, place.col + 1);
}

/* Takes what follows a list. A NumPy array can be divided as a whole, so that is checked too. */
static bool end_list(PastedReader *reader, const ListSyntax *list) {
  if (!take_list_end(reader->call, &reader->rest, list))
    return pasted_expects(reader, "the ) that closes array(, after no more than a plain dtype");
  return !list->is_argument || check_no_division(reader);
}

/* Tries the kernel's scan on one row. Whatever the brackets, the cells are usually plain. */
static bool scan_pasted_row(PastedReader *reader, const ListSyntax *row) {
  if (reader->has_space_separators || reader->builder.legend ||
      reader->unusual_rows > 2 + reader->builder.rows / 4)
    return false;
  const u8 *close_bracket = find_byte(reader->call, reader->rest, row->close_bracket);
  bool is_plain = close_bracket &&
                  scan_rows(&reader->builder, (Span){reader->rest.at + 1, close_bracket + 1}, ',');
  reader->unusual_rows += !is_plain;
  if (!is_plain) return false;
  reader->has_commas |= row->kind != LIST_BARE || reader->builder.cols > 1;
  reader->rest.at = close_bracket + 1;
  return true;
}

/* The fast path for a short number before a comma or a space. Searching eight bytes at a time
** avoids an unpredictable branch on each byte. */
HOT bool take_short_cell(PastedReader *reader, i64 *value) {
  Span *rest = &reader->rest;
  if (span_size(*rest) < 17 || reader->builder.legend) return false;
  u64 stops = first_comma_or_space(load64(rest->at));
  i64 size = stops ? lowest_bit(stops) / 8
                   : 8 + lowest_bit(first_comma_or_space(load64(rest->at + 8)) | 1ULL << 63) / 8;
  i64 quotes = *rest->at == '"' && size > 2 && rest->at[size - 1] == '"';
  if (size == 15 || !read_short_decimal((Span){rest->at + quotes, rest->at + size - quotes}, value))
    return false;
  rest->at += size;
  return true;
}

HOT bool end_number(PastedReader *reader) {
  return !reader->has_slash || check_no_division(reader);
}

HOT bool read_pasted_cell(PastedReader *reader) {
  i64 value;
  if (take_short_cell(reader, &value))
    return builder_add(&reader->builder, value) && call_work(reader->call, 1) && end_number(reader);
  Element element;
  Span text;
  if (!take_element(reader, "a cell", &element, &text)) return false;
  if (element == ELEMENT_WORD)
    return add_literal(&reader->builder, text) && (is_wall_word(text) || end_number(reader));
  return add_cell_from_text(&reader->builder, element, text) && call_work(reader->call, 1);
}

static bool starts_object(Call *call, Span text) {
  if (!span_take(&text, "{")) return false;
  skip_blanks(call, &text);
  take_alphanumeric(call, &text, "\"'_- ");
  return span_peek(text) == ':';
}

/* Checks a declared length, or -1 for none. C and Go fill a short initialiser with zeros, so the
** program's grid would differ from the one written. */
static bool check_declared(Call *call, i64 declared, i64 found, const char *what) {
  return declared < 0 || declared == found ||
         call_fail(call, "the declaration has %lld %s, but the grid has %lld", declared, what,
                   found);
}

static bool check_declared_size(Call *call, const i64 declared[2], const Grid *grid) {
  return check_declared(call, declared[0], grid->rows, "rows") &&
         check_declared(call, declared[1], grid->cols, "columns");
}

static bool refuse_pasted_row(PastedReader *reader) {
  Span row = reader->rest;
  Element element;
  Span text;
  if (!take_element(reader, "a row", &element, &text)) return false;
  if (element == ELEMENT_WORD &&
      (closing_bracket_of(span_peek(reader->rest)) || span_is(text, "new")))
    return call_fail(reader->call, "row %lld: %s does not write its cells out, and code is not run",
                     reader->builder.rows, quoted(row).text);
  describe_bad_row(&reader->builder, element, text);
  return false;
}

/* In JavaScript, [Array(3)] is a row of three empty cells. So a row may be a call only if the outer
** list is a call too. */
static bool read_pasted_row(PastedReader *reader) {
  Call *call = reader->call;
  if (starts_object(call, reader->rest))
    return call_fail(
        call,
        "row %lld is a JSON object, not an array of cells (in pandas, save with orient=\"values\")",
        reader->builder.rows);
  Span rest = reader->rest;
  ListSyntax row;
  if (!take_list_start(call, &rest, &row) ||
      (row.kind == LIST_CALL && reader->outer.kind != LIST_CALL))
    return refuse_pasted_row(reader);
  reader->rest = rest;
  return (scan_pasted_row(reader, &row) ||
          (!call->fault && read_list(reader, &row, read_pasted_cell, take_separator) &&
           builder_end_row(&reader->builder))) &&
         end_list(reader, &row) &&
         check_declared(call, row.sizes[0], reader->builder.cols, "columns");
}

static bool read_pasted_rows(PastedReader *reader, const Wrapping *wrapping) {
  const ListSyntax *outer = &reader->outer;
  if (may_be_matrix(outer) && starts_matrix(reader->call, reader->rest))
    return read_matrix(&reader->builder, reader->text, &reader->rest,
                       wrapping->is_assignment || outer->kind == LIST_JULIA);
  return read_list(reader, outer, read_pasted_row, take_row_separator) && end_list(reader, outer);
}

static bool read_as_written(Call *call, Span text, const struct Legend *legend, Grid *grid) {
  PastedReader reader = {.call = call, .text = text, .rest = text, .builder = builder_for(call)};
  reader.builder.legend = legend;
  reader.has_slash = find_byte(call, text, '/');
  Wrapping wrapping = take_wrapping_prefix(call, &reader.rest);
  const Span start = reader.rest;
  if (starts_object(call, start)) {
    refuse_json_object(call, start);
    return refuse_go_struct(call, start);
  }
  if (!take_list_start(call, &reader.rest, &reader.outer))
    return refuse_missing_grid(call, text, start, wrapping.is_declared);
  if (!read_pasted_rows(&reader, &wrapping)) return refuse_go_struct(call, start);
  take_wrapping_suffix(call, &reader.rest, &wrapping, reader.outer.kind != LIST_BARE);
  if (!span_is_empty(reader.rest)) return pasted_expects(&reader, "nothing after the grid");
  return builder_finish(&reader.builder, grid) &&
         (reader.outer.close_bracket != '}' ||
          check_declared_size(call, wrapping.declared, grid)) &&
         check_declared_size(call, reader.outer.sizes, grid) &&
         check_stated_sizes(call, &wrapping.stated, grid);
}

/* Full-width characters are converted to ASCII only after the text has failed as written. They thus
** stay harmless in a label or a comment, and other text pays nothing for them. */
bool read_pasted(Call *call, Span text, const struct Legend *legend, Grid *grid) {
  const void *mark = arena_mark(call);
  if (read_as_written(call, text, legend, grid)) return true;
  char message[sizeof call->message];
  if (!save_and_clear_error(call, message) || !check_not_foreign_file(call, text)) return false;
  arena_release(call, mark);
  if (!full_width_to_ascii(call, &text)) return call_fail(call, "%s", message);
  return read_as_written(call, text, legend, grid);
}
