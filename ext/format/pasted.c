/*
** The careful reader: a grid as people paste it, from JSON, C, Python or NumPy's print.
**
**     Input: grid = {{-2, +3}, {0x4, None},};  // level 1
*/
#include "format/grid_forms.h"
#include "text/number.h"
#include "text/text.h"

typedef struct {
  Call *call;
  Span text; /* all of it, to count lines in */
  Span rest;
  Builder builder;
  bool has_commas, has_gaps; /* how items were parted so far; both at once is an error */
} Pasted;

#define pasted_expects(reader, wanted)                                                             \
  fail_expected((reader)->call, "", (reader)->text, (reader)->rest, wanted)

/* The bracket that closes `c`, or 0 if it opens nothing. */
static int closer_of(int c) { return c == '[' ? ']' : c == '{' ? '}' : c == '(' ? ')' : 0; }

static bool word_ends(Span text) {
  int c = span_peek(text);
  if (is_digit(c) || c == '-') return false;
  return c < 0 || is_one_of(c, ",]})[{(;#\r\n") || take_space(&text) || take_comma(&text) ||
         span_starts(text, "//") || span_starts(text, "/*");
}

/* Takes a word or a string, or only recognises an array. */
static bool take_element(Pasted *reader, const char *wanted, Element *element, Span *text) {
  Span *rest = &reader->rest;
  int first = span_peek(*rest);
  *text = (Span){rest->at, rest->at};
  *element = closer_of(first) ? ELEMENT_ARRAY : ELEMENT_WORD;
  if (*element == ELEMENT_ARRAY) return true;
  if (first == '"' || first == '\'') {
    *element = ELEMENT_STRING;
    *text = (Span){rest->at + 1, find_byte(reader->call, (Span){rest->at + 1, rest->end}, first)};
    if (!text->end) return pasted_expects(reader, "a string with a closing quote");
    rest->at = text->end + 1;
    return true;
  }
  while (take_hidden_gap(reader->call, text->at, rest) || !word_ends(*rest))
    take_byte(reader->call, rest);
  text->end = rest->at;
  return !span_is_empty(*text) || pasted_expects(reader, wanted);
}

/* Takes what parts an item from the next, and stops at that or at the closing bracket. */
static bool take_separator(Pasted *reader, int closer) {
  Span *rest = &reader->rest;
  const u8 *item_end = rest->at;
  skip_blanks(reader->call, rest);
  int next = span_peek(*rest);
  if (next == closer) return true;
  Span after = *rest;
  if (take_comma(&after)) {
    if (reader->has_gaps)
      return pasted_expects(reader, "a space (commas go everywhere or nowhere)");
    reader->has_commas = true;
    *rest = after;
    skip_blanks(reader->call, rest);
    return true;
  }
  reader->has_gaps = !reader->has_commas && rest->at > item_end && next >= 0;
  return reader->has_gaps || pasted_expects(reader, closer == ']'   ? "a comma or ]"
                                                    : closer == '}' ? "a comma or }"
                                                                    : "a comma or )");
}

/* Reads the items of the list whose opening bracket comes next. */
static bool read_list(Pasted *reader, bool (*read_item)(Pasted *)) {
  int closer = closer_of(*reader->rest.at++);
  skip_blanks(reader->call, &reader->rest);
  while (span_peek(reader->rest) != closer)
    if (!read_item(reader) || !take_separator(reader, closer)) return false;
  reader->rest.at++;
  return true;
}

static bool read_pasted_cell(Pasted *reader) {
  Element element;
  Span text;
  return take_element(reader, "a cell", &element, &text) &&
         add_spelled_cell(&reader->builder, element, text) && call_work(reader->call, 1);
}

static bool starts_object(Call *call, Span text) {
  if (!span_take(&text, "{")) return false;
  skip_blanks(call, &text);
  while (is_letter(span_peek(text)) || is_one_of(span_peek(text), "\"'_- 0123456789"))
    take_byte(call, &text);
  return span_peek(text) == ':';
}

static bool read_pasted_row(Pasted *reader) {
  if (starts_object(reader->call, reader->rest))
    return call_fail(
        reader->call,
        "row %lld is a JSON object, not an array of cells (in pandas, save with orient=\"values\")",
        reader->builder.rows);
  Element element;
  Span text;
  if (!take_element(reader, "a row", &element, &text)) return false;
  if (element == ELEMENT_ARRAY)
    return read_list(reader, read_pasted_cell) && builder_end_row(&reader->builder);
  describe_bad_row(&reader->builder, element, text);
  return false;
}

/* What to ask for, given text that does not start with a bracket. */
static const char *grid_wanted(Span text) {
  if (span_starts(text, "\"[") || span_starts(text, "'["))
    return "a grid without quotes around it (->> '$' takes them off JSON)";
  if (span_is_empty(text)) return "a grid such as [[-2,3],[4,-5]]";
  span_take(&text, "\"");
  take_sign(&text);
  if (is_digit(span_peek(text)))
    return "a grid in brackets (for CSV or columns of numbers, use dungeon_from_csv())";
  return "a grid such as [[-2,3],[4,-5]] (for a character map use the rule tiles or "
         "dungeon_from_map(), for CSV "
         "dungeon_from_csv(), and for a file readfile())";
}

/* C fills what an initialiser leaves out with zeros, which would be another grid. */
static bool check_declared_size(Call *call, const Grid *grid, Place declared) {
  if (declared.row >= 0 && declared.row != grid->rows)
    return call_fail(call, "the declaration has %lld rows, but the grid has %lld", declared.row,
                     grid->rows);
  if (declared.col >= 0 && declared.col != grid->cols)
    return call_fail(call, "the declaration has %lld columns, but the grid has %lld", declared.col,
                     grid->cols);
  return true;
}

bool read_pasted(Call *call, Span text, const struct Legend *legend, Grid *grid) {
  Pasted reader = {.call = call, .text = text, .rest = text, .builder = builder_for(call)};
  reader.builder.legend = legend;
  Wrapping wrapping = take_opening(call, &reader.rest);
  int opener = span_peek(reader.rest);
  if (starts_object(call, reader.rest)) return call_fail(call, OBJECT_IS_NO_GRID);
  if (!closer_of(opener)) {
    if (span_is_empty(reader.rest)) reader.rest = text; /* a map of # reads as comments */
    return pasted_expects(&reader, grid_wanted(trimmed(call, reader.rest)));
  }
  if (!read_list(&reader, read_pasted_row)) return false;
  if (!take_closing(call, &reader.rest, &wrapping))
    return pasted_expects(&reader, "the ) that closes array(, after no more than a plain dtype");
  if (!span_is_empty(reader.rest)) return pasted_expects(&reader, "nothing after the grid");
  return builder_finish(&reader.builder, grid) &&
         (opener != '{' || check_declared_size(call, grid, wrapping.declared));
}
