/* Refuses CSV that would give a grid, but may as well mean another. */
#ifndef DUNGEON_READ_CSV_AMBIGUITY_H
#define DUNGEON_READ_CSV_AMBIGUITY_H

#include "read/csv/header.h"

/* For a file with neither legend nor skip. `text` is what skip would count lines in, and `rows`
** stands below the header. */
INTERNAL bool refuse_ambiguous_csv(Span text, Csv rows, const Header *header);

/* For a file whose legend lists the empty field. */
INTERNAL bool refuse_ambiguous_spaces(Span text, Csv rows);

#endif
