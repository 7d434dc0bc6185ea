/* The sizes that a problem's statement gives before its grid: `m = 2, n = 3`. */
#ifndef DUNGEON_READ_PASTED_SIZES_H
#define DUNGEON_READ_PASTED_SIZES_H

#include "game/grid.h"

typedef enum { SIZE_ROWS, SIZE_COLS, SIZE_M, SIZE_N, SIZE_KINDS } SizeKind;

/* It starts zeroed. */
typedef struct {
  bool is_given[SIZE_KINDS];
  i64 values[SIZE_KINDS];
  bool is_n_first;
} StatedSizes;

/* Takes the `2,` after a declaration such as `int m =`, if that names a size for the first time. */
INTERNAL bool take_stated_size(Call *call, Span declaration, Span *text, StatedSizes *sizes);
INTERNAL bool check_stated_sizes(Call *call, const StatedSizes *sizes, const Grid *grid);

#endif
