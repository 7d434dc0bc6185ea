/* What stands around a pasted grid, such as `Input: n = 2, grid =` and `;`. */
#ifndef DUNGEON_READ_PASTED_WRAPPING_H
#define DUNGEON_READ_PASTED_WRAPPING_H

#include "read/pasted/sizes.h"

typedef struct {
  int fence;          /* the character of a Markdown fence, or 0 */
  bool is_declared;   /* the last thing taken was a declaration */
  bool is_assignment; /* and one with no `let` or `: type`, as in MATLAB and Julia */
  i64 declared[2];    /* the rows and columns in a C declaration, or -1 where there are none */
  StatedSizes stated;
} Wrapping;

INTERNAL Wrapping take_opening(Call *call, Span *text);
/* `is_code` allows the comma that ends a field in a table of tests. */
INTERNAL void take_closing(Call *call, Span *text, const Wrapping *wrapping, bool is_code);

#endif
