/* Finds where the numbers of a CSV file begin. */
#ifndef DUNGEON_READ_CSV_HEADER_H
#define DUNGEON_READ_CSV_HEADER_H

#include "read/csv/fields.h"

/* What the lines above the numbers say about the rows. */
typedef struct {
  Span titles; /* the lines themselves */
  i64 width;   /* at least this many fields count, a label included */
  i64 labels;  /* how many fields at the start of a row are no cells */
} Header;
/* Passes over comments, titles and headers. `text` is all that the cursor was opened on. */
INTERNAL bool csv_pass_header(Csv *csv, Span text, Header *header);
/* With a legend nothing is passed over, so pandas' labels are an error. */
INTERNAL bool csv_refuse_labels(Csv csv);

/* Whether a field is a usual name of row labels, such as "index". */
INTERNAL bool is_label_name(Span field);
/* How many rows are left, if a column of theirs is 0, 1, 2... as pandas numbers them, or counts
** from 1 as R does. Otherwise -1. */
INTERNAL i64 csv_rows_counting_up(Csv csv, i64 column);

#endif
