/* The pieces of source-code syntax that pasted grids and pasted maps share. */
#ifndef DUNGEON_READ_PASTED_SYNTAX_H
#define DUNGEON_READ_PASTED_SYNTAX_H

#include "game/builder.h"

/* literals.c: list literals and number literals. */
typedef enum {
  LIST_BARE,  /* [ { ( */
  LIST_JULIA, /* Int[ */
  LIST_CALL,  /* listOf( */
  LIST_TYPED  /* vec![ &[ []int{ new int[] { */
} ListKind;

typedef struct {
  ListKind kind;
  int close_bracket;
  bool is_argument; /* the list is inside a call such as np.array( */
  i64 sizes[2];     /* the lengths that its type declares for it and its items, or -1 */
} ListSyntax;

/* Returns the bracket that closes `c`, or 0 if `c` is not an opening bracket. */
static inline int closing_bracket_of(int c) {
  return c == '[' ? ']' : c == '{' ? '}' : c == '(' ? ')' : 0;
}

/* Returns true if the list may be a MATLAB or Julia matrix, in which a semicolon ends a row. */
static inline bool may_be_matrix(const ListSyntax *list) {
  return list->close_bracket == ']' && list->kind <= LIST_JULIA && !list->is_argument;
}

/* Takes everything before a list's opening bracket, such as `new int[]`. Returns false, and takes
** nothing, if no list starts here. */
INTERNAL bool take_list_start(Call *call, Span *text, ListSyntax *list);
/* Takes what follows the closing bracket, such as `.to_vec()`. Returns false if an enclosing call
** such as np.array( is not properly closed. */
INTERNAL bool take_list_end(Call *call, Span *text, const ListSyntax *list);

/* Takes the text up to the next space, comment or punctuation. The result may be empty. */
INTERNAL Span take_literal(Call *call, Span *text);
/* Returns true if a number or a parenthesis comes next, as it would after an operator. */
INTERNAL bool starts_operand(Call *call, Span text);
/* Appends a literal as a cell. It may have digit separators and a type suffix: -1_000i32. */
INTERNAL bool add_literal(Builder *builder, Span word);

/* matrix.c: MATLAB and Julia matrices. */

/* Takes a % comment, but not its line end. */
INTERNAL bool take_matlab_comment(Call *call, Span *text);

/* Returns true if a number follows the opening bracket with which the text starts. */
INTERNAL bool starts_matrix(Call *call, Span text);
/* Reads the matrix at `rest`. `text` is the whole input, for line numbers. `is_declared` says that
** a prefix such as `A =` or `Int` suggests MATLAB or Julia. */
INTERNAL bool read_matrix(Builder *builder, Span text, Span *rest, bool is_declared);

/* wrapping.c: the text around a pasted grid, such as `Input: n = 2, grid =` and `;`. */

typedef enum { SIZE_ROWS, SIZE_COLS, SIZE_M, SIZE_N, SIZE_KINDS } SizeKind;

/* The sizes given before a grid, as in `m = 2, n = 3`. Initialise it to zero. */
typedef struct {
  bool is_given[SIZE_KINDS];
  i64 values[SIZE_KINDS];
  bool is_n_first;
} StatedSizes;

INTERNAL bool check_stated_sizes(Call *call, const StatedSizes *sizes, const Grid *grid);

typedef struct {
  int fence;          /* the character of a Markdown fence, or 0 */
  bool is_declared;   /* a declaration directly precedes the grid */
  bool is_assignment; /* it has no `let` or `: type`, so it may be MATLAB or Julia */
  i64 declared[2];    /* the rows and columns in a C declaration, or -1 where there are none */
  StatedSizes stated;
} Wrapping;

INTERNAL Wrapping take_wrapping_prefix(Call *call, Span *text);
/* `is_code` also allows a trailing comma, as after a field in a table-driven test. */
INTERNAL void take_wrapping_suffix(Call *call, Span *text, const Wrapping *wrapping, bool is_code);

#endif
