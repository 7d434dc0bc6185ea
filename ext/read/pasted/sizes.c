/*
** The sizes that a problem's statement gives before its grid. Any other number, such as `k = 2`,
** is part of another problem, and is not passed over.
*/
#include "read/pasted/sizes.h"
#include "codec/number.h"
#include "codec/text.h"

#define LONGEST_SIZE_NAME 16

/* Without regard to case or underscores. SIZE_KINDS if it is no size. */
static SizeKind size_named(Span name) {
  static const char *const names[SIZE_KINDS] = {
      [SIZE_ROWS] = "r row rows nrow nrows numrows rowcount h height",
      [SIZE_COLS] = "c col cols column columns ncol ncols numcols numcolumns colcount w width",
      [SIZE_M] = "m",
      [SIZE_N] = "n size"};
  u8 letters[LONGEST_SIZE_NAME];
  u8 *out = letters;
  for (; !span_is_empty(name) && out < letters + sizeof letters; name.at++)
    if (*name.at != '_') *out++ = *name.at | 0x20;
  SizeKind kind = SIZE_ROWS;
  while (kind < SIZE_KINDS && !is_among((Span){letters, out}, names[kind])) kind++;
  return kind;
}

/* The name may stand after a type or before one. A declaration is short. */
static SizeKind size_declared(Span declaration) {
  for (const u8 *at = declaration.at; at < declaration.end; at++) {
    Span name = {at, at};
    while (at < declaration.end && (is_letter(*at) || is_digit(*at) || *at == '_')) name.end = ++at;
    SizeKind kind = size_named(name);
    if (kind < SIZE_KINDS) return kind;
  }
  return SIZE_KINDS;
}

bool take_stated_size(Call *call, Span declaration, Span *text, StatedSizes *sizes) {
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

/* m counts rows and n columns. But some statements mean rows by whichever they name first, and
** one alone may be either. */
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
