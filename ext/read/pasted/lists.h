/* How programming languages open and close a list that is written out. */
#ifndef DUNGEON_READ_PASTED_LISTS_H
#define DUNGEON_READ_PASTED_LISTS_H

#include "game/grid.h"

typedef enum {
  LIST_BARE,  /* [ { ( */
  LIST_JULIA, /* Int[ */
  LIST_CALL,  /* listOf( */
  LIST_TYPED  /* vec![ &[ []int{ new int[] { */
} ListKind;

typedef struct {
  ListKind kind;
  int closer;
  bool is_argument; /* of a call such as np.array( */
  i64 sizes[2];     /* that its type gives to it and to its items, or -1 */
} List;

/* The bracket that closes `c`, or 0 if it opens nothing. */
static inline int closer_of(int c) { return c == '[' ? ']' : c == '{' ? '}' : c == '(' ? ')' : 0; }

/* Whether it may be MATLAB's or Julia's, where a semicolon ends a row. */
static inline bool may_be_matrix(const List *list) {
  return list->closer == ']' && list->kind <= LIST_JULIA && !list->is_argument;
}

/* Takes all that comes before the opening bracket. False, with nothing taken, if no list starts. */
INTERNAL bool take_list_start(Call *call, Span *text, List *list);
/* Takes what belongs to it after the closing bracket. False if its call is left open. */
INTERNAL bool take_list_end(Call *call, Span *text, const List *list);

#endif
