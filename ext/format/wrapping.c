/*
** What comes along when a grid is copied: a Markdown fence, a label, a declaration, NumPy's
** array(), a semicolon. Only what cannot hold or change a cell is passed over.
*/
#include "format/grid_forms.h"
#include "text/number.h"
#include "text/text.h"

#define FULL_WIDTH_COLON "\xEF\xBC\x9A"
#define LONGEST_DECLARATION 200

static bool starts_name(int c) { return is_letter(c) || c == '_' || c == '$' || c >= 0x80; }
static bool continues_name(int c) { return starts_name(c) || is_digit(c); }

static int take_fence(Call *call, Span *text) {
  int fence = span_peek(*text);
  if (fence != '`' && fence != '~') return 0;
  while (span_peek(*text) == fence) take_byte(call, text);
  Span rest = *text; /* the name of a language may fill the line */
  while (continues_name(span_peek(rest)) || is_one_of(span_peek(rest), "+#- "))
    take_byte(call, &rest);
  if (take_line_end(&rest)) *text = rest;
  return fence;
}

/* `Input:` */
static void take_label(Call *call, Span *text) {
  Span rest = *text;
  if (!starts_name(span_peek(rest))) return;
  while (continues_name(span_peek(rest)) && !span_starts(rest, FULL_WIDTH_COLON))
    take_byte(call, &rest);
  if (span_take(&rest, ":") || span_take(&rest, FULL_WIDTH_COLON)) *text = rest;
}

/* Takes `[12]` off the end of a declaration, and returns its number or -1. */
static i64 take_last_dimension(Call *call, Span *declaration) {
  *declaration = trimmed(call, *declaration);
  if (declaration->end[-1] != ']') return -1;
  const u8 *closer = --declaration->end;
  while (span_size(*declaration) > 1 && *--declaration->end != '[') {}
  i64 size;
  return read_number(call, (Span){declaration->end + 1, closer}, 0, &size) == NUMBER_WHOLE ? size
                                                                                           : -1;
}

/* `grid =`, `int grid[2][3] =` or `const grid: number[][] =`, but not `grid -=`. */
static bool take_declaration(Call *call, Span *text, Place *declared) {
  Span rest = {text->at, text->at + least(span_size(*text), LONGEST_DECLARATION)};
  if (!starts_name(span_peek(rest))) return false;
  while (continues_name(span_peek(rest)) || is_one_of(span_peek(rest), " \t:.,;<>[]*&")) {
    if (span_starts(rest, "[[") && !is_letter(span_peek((Span){rest.at + 2, rest.end})))
      return false; /* a grid, unless it is a type such as [[Int]] */
    rest.at++;
  }
  if (span_peek(rest) != '=' || is_one_of(rest.at[-1], ".,;<*&")) return false;
  Span declaration = {text->at, rest.at};
  declared->col = take_last_dimension(call, &declaration);
  declared->row = take_last_dimension(call, &declaration);
  text->at = rest.at + 1;
  return true;
}

static bool take_array_call(Span *text) {
  return span_take(text, "array(") || span_take(text, "np.array(") ||
         span_take(text, "numpy.array(");
}

Wrapping take_opening(Call *call, Span *text) {
  Wrapping wrapping = {.declared = {-1, -1}};
  skip_blanks(call, text);
  wrapping.fence = take_fence(call, text);
  skip_blanks(call, text);
  if (!take_declaration(call, text, &wrapping.declared)) {
    take_label(call, text);
    skip_blanks(call, text);
    take_declaration(call, text, &wrapping.declared);
  }
  skip_blanks(call, text);
  wrapping.is_array_call = take_array_call(text);
  if (!wrapping.is_array_call) span_take(text, "new int[][]");
  skip_blanks(call, text);
  return wrapping;
}

/* `, dtype=int8)`. A bool or a string would make other cells of the same digits. */
static bool close_array_call(Call *call, Span *text) {
  if (span_take(text, ",")) {
    skip_blanks(call, text);
    if (!span_take(text, "dtype=")) return false;
    span_take(text, "np.");
    span_take(text, "u");
    if (!span_take(text, "int") && !span_take(text, "float") && !span_take(text, "object"))
      return false;
    take_digits(call, text);
  }
  return span_take(text, ")");
}

bool take_closing(Call *call, Span *text, const Wrapping *wrapping) {
  skip_blanks(call, text);
  if (wrapping->is_array_call && !close_array_call(call, text)) return false;
  skip_blanks(call, text);
  span_take(text, ";");
  skip_blanks(call, text);
  while (wrapping->fence && span_peek(*text) == wrapping->fence) take_byte(call, text);
  skip_blanks(call, text);
  return true;
}
