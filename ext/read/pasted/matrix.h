/* Matrices as MATLAB and Julia write them. */
#ifndef DUNGEON_READ_PASTED_MATRIX_H
#define DUNGEON_READ_PASTED_MATRIX_H

#include "game/builder.h"

/* Takes a comment that starts with %, but not its line end. */
INTERNAL bool take_matlab_comment(Call *call, Span *text);

/* Whether a number is the first thing inside the bracket that comes next. */
INTERNAL bool starts_matrix(Call *call, Span text);
/* Reads from bracket to bracket. `text` is all of it, to count lines in. `is_declared` says that
** what came before, `A =` or `Int`, speaks for these languages. */
INTERNAL bool read_matrix(Builder *builder, Span text, Span *rest, bool is_declared);

#endif
