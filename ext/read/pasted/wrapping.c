/*
** What comes along when a grid is copied: a Markdown fence, a label, its sizes, a declaration, a
** semicolon. Only what cannot hold or change a cell is passed over.
*/
#include "read/pasted/wrapping.h"
#include "codec/number.h"
#include "codec/text.h"
#include "read/pasted/matrix.h"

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
  if (span_starts(rest, "::")) return;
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

/* A declaration of Rust's has `let` or `: type`. */
static bool is_plain_assignment(Call *call, Span declaration) {
  if (span_starts(declaration, "let ")) return false;
  const u8 *colon = find_byte(call, declaration, ':');
  return !colon || !find_byte(call, (Span){colon, declaration.end}, '[');
}

/* `grid =`, `grid :=`, `int grid[2][3] =` or `const grid: number[][] =`, but not `grid -=`. */
static bool take_declaration(Span *text, Span *declaration) {
  Span rest = {text->at, text->at + least(span_size(*text), LONGEST_DECLARATION)};
  if (!starts_name(span_peek(rest))) return false;
  while (continues_name(span_peek(rest)) || is_one_of(span_peek(rest), " \t:.,;<>[]{}*&?'")) {
    if (span_starts(rest, "[[") && !is_letter(span_peek((Span){rest.at + 2, rest.end})))
      return false; /* a grid, unless it is a type such as [[Int]] */
    rest.at++;
  }
  if (span_peek(rest) != '=' || is_one_of(rest.at[-1], ".,;<{*&?'")) return false;
  *declaration = (Span){text->at, rest.at};
  text->at = rest.at + 1;
  return true;
}

/* MATLAB's comments too, where no operand stands before the %. */
static void skip_between_statements(Call *call, Span *text) {
  do skip_blanks(call, text);
  while (take_matlab_comment(call, text));
}

/* Those of the sizes, and then the grid's own. False if there is none at all. */
static bool take_declarations(Call *call, Span *text, Wrapping *wrapping) {
  const u8 *first = text->at;
  for (Span declaration; take_declaration(text, &declaration);) {
    skip_blanks(call, text);
    if (take_stated_size(call, declaration, text, &wrapping->stated)) {
      skip_between_statements(call, text);
      continue;
    }
    wrapping->is_declared = true;
    wrapping->is_assignment = is_plain_assignment(call, declaration);
    wrapping->declared[1] = take_last_dimension(call, &declaration);
    wrapping->declared[0] = take_last_dimension(call, &declaration);
    break;
  }
  return text->at > first;
}

Wrapping take_opening(Call *call, Span *text) {
  Wrapping wrapping = {.declared = {-1, -1}};
  skip_blanks(call, text);
  wrapping.fence = take_fence(call, text);
  skip_between_statements(call, text);
  if (!take_declarations(call, text, &wrapping)) {
    take_label(call, text);
    skip_blanks(call, text);
    take_declarations(call, text, &wrapping);
  }
  return wrapping;
}

void take_closing(Call *call, Span *text, const Wrapping *wrapping, bool is_code) {
  skip_blanks(call, text);
  if (span_take(text, ";") || (is_code && take_comma(text))) skip_between_statements(call, text);
  while (wrapping->fence && span_peek(*text) == wrapping->fence) take_byte(call, text);
  skip_blanks(call, text);
}
