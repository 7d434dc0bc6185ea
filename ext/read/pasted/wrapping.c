/*
** Skips the text that gets copied along with a grid: a Markdown fence, a label, sizes, a
** declaration and a final semicolon.
**
**     Input: m = 1, n = 2, grid = [[-2,3]];
**
** Only text that cannot contain or change a cell is skipped. Stated sizes are checked against the
** grid. Any other number, such as `k = 2`, belongs to a different problem, and so is an error.
*/
#include "codec/number.h"
#include "codec/text.h"
#include "read/pasted/syntax.h"

#define MAX_SIZE_NAME_LENGTH 16

/* Returns the size that a variable names, ignoring case and underscores, or else SIZE_KINDS. */
static SizeKind size_named(Span name) {
  static const char *const names[SIZE_KINDS] = {
      [SIZE_ROWS] = "r row rows nrow nrows numrows rowcount h height",
      [SIZE_COLS] = "c col cols column columns ncol ncols numcols numcolumns colcount w width",
      [SIZE_M] = "m",
      [SIZE_N] = "n size"};
  u8 letters[MAX_SIZE_NAME_LENGTH];
  u8 *out = letters;
  for (; !span_is_empty(name) && out < letters + sizeof letters; name.at++)
    if (*name.at != '_') *out++ = *name.at | 0x20;
  SizeKind kind = SIZE_ROWS;
  while (kind < SIZE_KINDS && !is_in_word_list((Span){letters, out}, names[kind])) kind++;
  return kind;
}

/* Tries every word of a declaration, since the name may come before or after the type. A
** declaration's length is bounded, so the loop need not report its work. */
static SizeKind size_declared(Span declaration) {
  for (const u8 *at = declaration.at; at < declaration.end; at++) {
    Span name = {at, at};
    while (at < declaration.end && (is_letter(*at) || is_digit(*at) || *at == '_')) name.end = ++at;
    SizeKind kind = size_named(name);
    if (kind < SIZE_KINDS) return kind;
  }
  return SIZE_KINDS;
}

/* Takes the `2,` after a declaration such as `int m =`, if it names a size not yet given. */
static bool take_stated_size(Call *call, Span declaration, Span *text, StatedSizes *sizes) {
  Span rest = *text;
  i64 value;
  if (read_number(call, take_digits(call, &rest), 0, &value) != NUMBER_WHOLE) return false;
  const u8 *number_end = rest.at;
  skip_blanks(call, &rest);
  if (!take_comma(&rest)) span_take(&rest, ";");
  SizeKind kind = size_declared(declaration);
  if (rest.at == number_end || kind == SIZE_KINDS || sizes->is_given[kind]) return false;
  sizes->is_given[kind] = true;
  sizes->values[kind] = value;
  sizes->is_n_first |= kind == SIZE_N && !sizes->is_given[SIZE_M];
  *text = rest;
  return true;
}

static bool size_agrees(const StatedSizes *sizes, SizeKind kind, i64 size) {
  return !sizes->is_given[kind] || sizes->values[kind] == size;
}

/* Usually m counts rows and n columns. But some problems use whichever they name first for the
** rows, and one of the two alone may mean either. */
static bool m_and_n_agree(const StatedSizes *sizes, const Grid *grid) {
  bool may_swap = sizes->is_n_first || !sizes->is_given[SIZE_N];
  return (size_agrees(sizes, SIZE_M, grid->rows) && size_agrees(sizes, SIZE_N, grid->cols)) ||
         (may_swap && size_agrees(sizes, SIZE_N, grid->rows) &&
          size_agrees(sizes, SIZE_M, grid->cols));
}

bool check_stated_sizes(Call *call, const StatedSizes *sizes, const Grid *grid) {
  return (size_agrees(sizes, SIZE_ROWS, grid->rows) && size_agrees(sizes, SIZE_COLS, grid->cols) &&
          m_and_n_agree(sizes, grid)) ||
         call_fail(call, "the sizes stated before the grid do not fit its %lld x %lld cells",
                   grid->rows, grid->cols);
}

#define FULL_WIDTH_COLON "\xEF\xBC\x9A"
#define MAX_DECLARATION_LENGTH 200

static bool starts_name(int c) { return is_letter(c) || c == '_' || c == '$' || c >= 0x80; }
static bool continues_name(int c) { return starts_name(c) || is_digit(c); }

static int take_fence(Call *call, Span *text) {
  int fence = span_peek(*text);
  if (fence != '`' && fence != '~') return 0;
  while (span_peek(*text) == fence) take_byte(call, text);
  Span rest = *text; /* a language name may follow the fence */
  while (continues_name(span_peek(rest)) || is_one_of(span_peek(rest), "+#- "))
    take_byte(call, &rest);
  if (take_line_end(&rest)) *text = rest;
  return fence;
}

/* Takes a label such as `Input:`. */
static void take_label(Call *call, Span *text) {
  Span rest = *text;
  if (!starts_name(span_peek(rest))) return;
  while (continues_name(span_peek(rest)) && !span_starts(rest, FULL_WIDTH_COLON))
    take_byte(call, &rest);
  if (span_starts(rest, "::")) return;
  if (span_take(&rest, ":") || span_take(&rest, FULL_WIDTH_COLON)) *text = rest;
}

/* Removes `[12]` from the end of a declaration, and returns its number or -1. */
static i64 take_last_dimension(Call *call, Span *declaration) {
  *declaration = trimmed(call, *declaration);
  if (declaration->end[-1] != ']') return -1;
  const u8 *close_bracket = --declaration->end;
  while (span_size(*declaration) > 1 && *--declaration->end != '[') {}
  i64 size;
  return read_number(call, (Span){declaration->end + 1, close_bracket}, 0, &size) == NUMBER_WHOLE
             ? size
             : -1;
}

/* Returns false for a Rust declaration, which has `let` or an array type after a colon. */
static bool is_plain_assignment(Call *call, Span declaration) {
  if (span_starts(declaration, "let ")) return false;
  const u8 *colon = find_byte(call, declaration, ':');
  return !colon || !find_byte(call, (Span){colon, declaration.end}, '[');
}

/* Takes `grid =`, `grid :=`, `int grid[2][3] =` or `const grid: number[][] =`, but not `grid
** -=`. */
static bool take_declaration(Span *text, Span *declaration) {
  Span rest = {text->at, text->at + least(span_size(*text), MAX_DECLARATION_LENGTH)};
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

/* Also skips MATLAB's comments. No operand precedes the % here, so it cannot be a remainder. */
static void skip_between_statements(Call *call, Span *text) {
  do skip_blanks(call, text);
  while (take_matlab_comment(call, text));
}

/* Takes the declarations of sizes, and then that of the grid. Returns false if there are none. */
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

Wrapping take_wrapping_prefix(Call *call, Span *text) {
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

void take_wrapping_suffix(Call *call, Span *text, const Wrapping *wrapping, bool is_code) {
  skip_blanks(call, text);
  if (span_take(text, ";") || (is_code && take_comma(text))) skip_between_statements(call, text);
  while (wrapping->fence && span_peek(*text) == wrapping->fence) take_byte(call, text);
  skip_blanks(call, text);
}
