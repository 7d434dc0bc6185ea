/*
** Matrices as MATLAB and Julia write them: one pair of brackets, and rows that end at a semicolon
** or a line end.
**
**     [-2 -3 ...
**       3; -5, -10, 1   % a comment
**      10 30 -5]
**
** A flat array from JSON, NumPy or Rust can look much the same, and must still be an error.
*/
#include "codec/number.h"
#include "codec/text.h"
#include "read/grid/formats.h"
#include "read/pasted/syntax.h"

#define NUMPY_LINE_WIDTH 74 /* without the closing bracket */

typedef struct {
  Call *call;
  Builder *builder;
  Span text, rest;
  Span first_cell, last_cell;
  bool has_commas, has_semicolons;
} Matrix;

#define matrix_expects(matrix, wanted)                                                             \
  fail_expected((matrix)->call, "", (matrix)->text, (matrix)->rest, wanted)

static void skip_to_line_end(Call *call, Span *text) {
  while (!span_is_empty(*text) && !is_line_end(*text->at)) take_byte(call, text);
}

/* %{ opens a block comment, which is not supported. */
bool take_matlab_comment(Call *call, Span *text) {
  if (span_peek(*text) != '%' || span_starts(*text, "%{")) return false;
  skip_to_line_end(call, text);
  return true;
}

/* After a value, `% 3` is Julia's remainder operator, not a comment. */
static bool is_remainder(Call *call, Span text) {
  return span_take(&text, "%") && starts_operand(call, text);
}

/* Skips a line comment. Julia's #= is left, since it opens a block comment that may end
** mid-line. */
static void skip_matrix_comment(Call *call, Span *text) {
  if (!take_matlab_comment(call, text) && span_peek(*text) == '#' && !span_starts(*text, "#="))
    skip_to_line_end(call, text);
}

/* Takes MATLAB's line continuation, `...`. If anything but a comment follows the dots, they stand
** for omitted cells instead. */
static bool take_continuation(Call *call, Span *text) {
  Span rest = *text;
  if (!span_take(&rest, "...")) return false;
  skip_spaces(call, &rest);
  take_matlab_comment(call, &rest);
  if (!take_line_end(&rest)) return false;
  *text = rest;
  return true;
}

static void skip_within_row(Call *call, Span *text) {
  do skip_spaces(call, text);
  while (take_continuation(call, text) && call_work(call, 1));
}

/* Skips blank lines and comments. Dots on a line of their own stand for omitted rows, so they are
** left to cause an error. */
static void skip_to_row(Call *call, Span *text) {
  skip_within_row(call, text);
  do {
    skip_spaces(call, text);
    skip_matrix_comment(call, text);
  } while (take_line_end(text) && call_work(call, 1));
}

bool starts_matrix(Call *call, Span text) {
  text.at++;
  skip_to_row(call, &text);
  take_sign(&text);
  if (is_digit(span_peek(text))) return true;
  i64 ignored;
  NumberKind kind = read_number(call, take_literal(call, &text), 0, &ignored);
  return kind <= NUMBER_FRACTION || kind == NUMBER_NOT_FINITE;
}

static bool refuse_flat_array(Matrix *matrix) {
  matrix->builder->rows = 0;
  describe_bad_row(matrix->builder, ELEMENT_WORD, matrix->first_cell);
  return false;
}

static bool read_matrix_cell(Matrix *matrix) {
  matrix->last_cell = take_literal(matrix->call, &matrix->rest);
  if (span_is_empty(matrix->last_cell)) return matrix_expects(matrix, "a cell or ]");
  if (!matrix->first_cell.at) matrix->first_cell = matrix->last_cell;
  return add_literal(matrix->builder, matrix->last_cell);
}

/* A comma at the end of a line suggests a flat JSON array that continues on the next line. */
static bool read_matrix_row(Matrix *matrix) {
  Call *call = matrix->call;
  Span *rest = &matrix->rest;
  for (;;) {
    if (!read_matrix_cell(matrix)) return false;
    skip_within_row(call, rest);
    if (is_remainder(call, *rest)) return matrix_expects(matrix, "a comment that is no remainder");
    bool has_comma = take_comma(rest);
    matrix->has_commas |= has_comma;
    skip_within_row(call, rest);
    skip_matrix_comment(call, rest);
    if (is_line_end(span_peek(*rest)) && has_comma) return refuse_flat_array(matrix);
    if (is_one_of(span_peek(*rest), ";]\r\n")) return builder_end_row(matrix->builder);
  }
}

/* Julia prints a one-column matrix as [1; 2;;]. Anywhere else ;; would separate columns, so it is
** not accepted. */
static void take_row_end(Matrix *matrix) {
  if (span_starts(matrix->rest, ";;]")) matrix->rest.at++;
  matrix->has_semicolons |= span_take(&matrix->rest, ";");
  skip_to_row(matrix->call, &matrix->rest);
}

/* NumPy wraps a long flat array into lines of equal width that have no room for another cell. */
static bool is_wrapped_by_numpy(const Matrix *matrix, Span lines) {
  i64 first = span_size(take_line(matrix->call, &lines));
  i64 second = span_size(take_line(matrix->call, &lines));
  i64 cell = first / matrix->builder->cols;
  return !matrix->has_commas && first <= NUMPY_LINE_WIDTH && first + cell > NUMPY_LINE_WIDTH &&
         magnitude(second - first) < cell;
}

static bool check_not_flat(Matrix *matrix, Span start, bool is_declared) {
  const Builder *cells = matrix->builder;
  if (matrix->has_semicolons) {
    bool may_repeat = cells->count == 2 && cells->rows == 2 && is_digit(*matrix->last_cell.at);
    return is_declared || !may_repeat ||
           call_fail(matrix->call, "[value; count] repeats a value in Rust: write the cells out, "
                                   "or a column as [[1],[2]]");
  }
  if (cells->rows == 1 && is_declared && !matrix->has_commas && cells->cols > 1) return true;
  if (cells->rows == 1) return refuse_flat_array(matrix);
  return !is_wrapped_by_numpy(matrix, start) ||
         call_fail(matrix->call, "this may be a flat array that NumPy printed on several lines: "
                                 "if they are rows, end each with a semicolon");
}

bool read_matrix(Builder *builder, Span text, Span *rest, bool is_declared) {
  Matrix matrix = {builder->call, builder, text, .rest = {rest->at + 1, rest->end}};
  for (skip_to_row(matrix.call, &matrix.rest); !span_take(&matrix.rest, "]"); take_row_end(&matrix))
    if (!read_matrix_row(&matrix)) return false;
  if (!check_not_flat(&matrix, *rest, is_declared)) return false;
  skip_spaces(matrix.call, &matrix.rest);
  if (is_remainder(matrix.call, matrix.rest) || span_starts(matrix.rest, "//"))
    return matrix_expects(&matrix, "nothing after the grid");
  skip_to_row(matrix.call, &matrix.rest);
  *rest = matrix.rest;
  return true;
}
