/* Splits CSV, TSV and space-separated text into rows and fields. */
#ifndef DUNGEON_READ_CSV_CSV_H
#define DUNGEON_READ_CSV_CSV_H

#include "read/legend.h"

#define CSV_NUMBER_FLAGS (ALLOW_LEADING_ZEROS | ALLOW_DECIMAL_COMMA)

typedef struct {
  Call *call;
  const Legend *legend;
  Span rest;
  int separator;           /* a space stands for any run of white space */
  bool in_row;             /* another field of this row comes next */
  bool is_quoted;          /* the last field was */
  bool has_escaped_quotes; /* in the last field, each "" stands for one quote */
} Csv;

/* Chooses the separator from a `sep=` line or from the data, and drops `skip` lines. */
INTERNAL bool csv_open(Call *call, const Legend *legend, Span text, i64 skip, Csv *csv);

/* False at the end of the text. */
INTERNAL bool csv_next_row(Csv *csv);
/* The next field of the row, without the quotes around it, and without padding unless that is
** quoted and the legend lists it so. False at the end of the row, or on a fault. */
INTERNAL bool csv_next_field(Csv *csv, Span *field);
/* Replaces a field that `has_escaped_quotes` with a copy in which each is one quote, for
 * arena_free(). */
INTERNAL bool csv_unescape_quotes(Call *call, Span *field);

/* Takes what is left of a row. */
typedef struct {
  i64 fields;
  i64 filled; /* the fields up to the last that is not empty */
} CsvRowSize;
INTERNAL CsvRowSize csv_measure_row(Csv *csv);

/* Takes the rows up to and including the next that has a field in it, as fast as can be. `row`
** then stands at the start of that one, for these two to look at. */
INTERNAL bool csv_next_nonblank_row(Csv *csv, Csv *row);
INTERNAL Span csv_field_at(Csv row, i64 index); /* empty past the last */
static inline i64 csv_width(Csv row) { return csv_measure_row(&row).filled; }

/* Finds where the numbers of a CSV file begin. */

/* What the lines above the numbers say about the rows. */
typedef struct {
  Span titles; /* the lines themselves */
  i64 width;   /* at least this many fields count, a label included */
  i64 labels;  /* how many fields at the start of a row are no cells */
} CsvHeader;
/* Passes over comments, titles and headers. `text` is all that the cursor was opened on. */
INTERNAL bool csv_skip_header(Csv *csv, Span text, CsvHeader *header);
/* With a legend nothing is passed over, so pandas' labels are an error. */
INTERNAL bool csv_check_no_labels(Csv csv);

/* Whether a field is a usual name of row labels, such as "index". */
INTERNAL bool is_label_name(Span field);
/* How many rows are left, if a column of theirs is 0, 1, 2... as pandas numbers them, or counts
** from 1 as R does. Otherwise -1. */
INTERNAL i64 csv_rows_counting_up(Csv csv, i64 column);

/* Refuses CSV that would give a grid, but may as well mean another. */

/* For a file with neither legend nor skip. `text` is what skip would count lines in, and `rows`
** stands below the header. */
INTERNAL bool csv_check_unambiguous(Span text, Csv rows, const CsvHeader *header);

/* For a file whose legend lists the empty field. */
INTERNAL bool csv_check_spaces(Span text, Csv rows);

/* ESRI's ASCII rasters. */

/* Whether the text starts with a header that has ncols and nrows. */
INTERNAL bool is_raster(Call *call, Span text);
/* `all` is the text with what stands around it, to count lines in. */
INTERNAL bool read_raster(Call *call, Span all, Span text, const Legend *legend, Grid *grid);

#endif
