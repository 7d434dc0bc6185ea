/* How programming languages open and close a list that is written out. */
#ifndef DUNGEON_READ_PASTED_SYNTAX_H
#define DUNGEON_READ_PASTED_SYNTAX_H

#include "game/builder.h"

typedef enum {
  LIST_BARE,  /* [ { ( */
  LIST_JULIA, /* Int[ */
  LIST_CALL,  /* listOf( */
  LIST_TYPED  /* vec![ &[ []int{ new int[] { */
} ListKind;

typedef struct {
  ListKind kind;
  int close_bracket;
  bool is_argument; /* of a call such as np.array( */
  i64 sizes[2];     /* that its type gives to it and to its items, or -1 */
} ListSyntax;

/* The bracket that closes `c`, or 0 if it opens nothing. */
static inline int closing_bracket_of(int c) {
  return c == '[' ? ']' : c == '{' ? '}' : c == '(' ? ')' : 0;
}

/* Whether it may be MATLAB's or Julia's, where a semicolon ends a row. */
static inline bool may_be_matrix(const ListSyntax *list) {
  return list->close_bracket == ']' && list->kind <= LIST_JULIA && !list->is_argument;
}

/* Takes all that comes before the opening bracket. False, with nothing taken, if no list starts. */
INTERNAL bool take_list_start(Call *call, Span *text, ListSyntax *list);
/* Takes what belongs to it after the closing bracket. False if its call is left open. */
INTERNAL bool take_list_end(Call *call, Span *text, const ListSyntax *list);

/* A cell as code spells it. */

/* Takes the text up to the next space, comment or punctuation. It may be empty. */
INTERNAL Span take_literal(Call *call, Span *text);
/* Whether a number or a bracket comes next, as after an operator. */
INTERNAL bool starts_operand(Call *call, Span text);
/* Adds a literal as a cell. A number may have a type and groups of digits, as -1_000i32 does. */
INTERNAL bool add_literal(Builder *builder, Span word);

/* Matrices as MATLAB and Julia write them. */

/* Takes a comment that starts with %, but not its line end. */
INTERNAL bool take_matlab_comment(Call *call, Span *text);

/* Whether a number is the first thing inside the bracket that comes next. */
INTERNAL bool starts_matrix(Call *call, Span text);
/* Reads from bracket to bracket. `text` is all of it, to count lines in. `is_declared` says that
** what came before, `A =` or `Int`, speaks for these languages. */
INTERNAL bool read_matrix(Builder *builder, Span text, Span *rest, bool is_declared);

/* The sizes that a problem's statement gives before its grid: `m = 2, n = 3`. */

typedef enum { SIZE_ROWS, SIZE_COLS, SIZE_M, SIZE_N, SIZE_KINDS } SizeKind;

/* It starts zeroed. */
typedef struct {
  bool is_given[SIZE_KINDS];
  i64 values[SIZE_KINDS];
  bool is_n_first;
} StatedSizes;

INTERNAL bool check_stated_sizes(Call *call, const StatedSizes *sizes, const Grid *grid);

/* What stands around a pasted grid, such as `Input: n = 2, grid =` and `;`. */

typedef struct {
  int fence;          /* the character of a Markdown fence, or 0 */
  bool is_declared;   /* the last thing taken was a declaration */
  bool is_assignment; /* and one with no `let` or `: type`, as in MATLAB and Julia */
  i64 declared[2];    /* the rows and columns in a C declaration, or -1 where there are none */
  StatedSizes stated;
} Wrapping;

INTERNAL Wrapping take_wrapping_prefix(Call *call, Span *text);
/* `is_code` allows the comma that ends a field in a table of tests. */
INTERNAL void take_wrapping_suffix(Call *call, Span *text, const Wrapping *wrapping, bool is_code);

#endif
