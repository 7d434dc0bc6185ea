/* What the files of the CSV reader share. */
#ifndef DUNGEON_READ_CSV_CSV_H
#define DUNGEON_READ_CSV_CSV_H

#include "read/legend.h"

#define CSV_NUMBER_FLAGS (ALLOW_LEADING_ZEROS | ALLOW_DECIMAL_COMMA)

/* fields.c: the tokeniser. Copy a Csv to look ahead without consuming anything. */
typedef struct {
  Call *call;
  const Legend *legend;
  Span rest;
  int separator;           /* a space stands for any run of white space */
  bool in_row;             /* the current row has another field */
  bool is_quoted;          /* the last field was in quotes */
  bool has_escaped_quotes; /* the last field contains "", which stands for one quote */
} Csv;

/* Drops `skip` lines, and takes the separator from a `sep=` line or guesses it from the data. */
INTERNAL bool csv_open(Call *call, const Legend *legend, Span text, i64 skip, Csv *csv);

/* Starts the next row. Returns false at the end of the text. */
INTERNAL bool csv_next_row(Csv *csv);
/* Takes the next field, without its enclosing quotes. Spaces are trimmed, unless they are inside
** the quotes and the legend lists the field with them. Returns false at the end of the row, or on a
** fault. */
INTERNAL bool csv_next_field(Csv *csv, Span *field);
/* Replaces a field with a copy in which each "" is one quote. The caller may free the copy. */
INTERNAL bool csv_unescape_quotes(Call *call, Span *field);

typedef struct {
  i64 fields;
  i64 filled; /* the count without trailing empty fields */
} CsvRowSize;
/* Takes the rest of the row, and counts its fields. */
INTERNAL CsvRowSize csv_measure_row(Csv *csv);

/* Advances past the next row that has a non-empty field, without tokenising it if possible. `row`
** is left at the start of that row, for csv_field_at() and csv_width(). */
INTERNAL bool csv_next_nonblank_row(Csv *csv, Csv *row);
INTERNAL Span csv_field_at(Csv row, i64 index); /* empty past the last */
static inline i64 csv_width(Csv row) { return csv_measure_row(&row).filled; }

/* header.c: what the lines above the data say about the rows. */
typedef struct {
  Span titles; /* the skipped lines */
  i64 width;   /* the least number of fields in a row, including labels */
  i64 labels;  /* how many leading fields of each row are labels */
} CsvHeader;
/* Skips comments, titles and column names. `text` is what csv_open() was given. */
INTERNAL bool csv_skip_header(Csv *csv, Span text, CsvHeader *header);
/* With a legend no header is skipped, so this fails if the file has pandas' default labels. */
INTERNAL bool csv_check_no_labels(Csv csv);

/* Returns true for a common name of a column of row labels, such as "index". */
INTERNAL bool is_label_name(Span field);
/* Returns the number of remaining rows if `column` counts up from 0 (as in pandas) or from 1 (as in
** R), and otherwise -1. */
INTERNAL i64 csv_rows_counting_up(Csv csv, i64 column);

/* ambiguity.c: fails if a file read with neither legend nor skip has a second plausible reading.
** `text` is the text whose lines skip counts, and `rows` is positioned after the header. */
INTERNAL bool csv_check_unambiguous(Span text, Csv rows, const CsvHeader *header);

/* For a legend that lists the empty field: fails if spaces could be either alignment or empty
** cells. */
INTERNAL bool csv_check_spaces(Span text, Csv rows);

/* raster.c: returns true if the text starts with an ESRI header that has ncols and nrows. */
INTERNAL bool is_raster(Call *call, Span text);
/* Reads the raster in `text`. `all` includes any Markdown fence, for line numbers. */
INTERNAL bool read_raster(Call *call, Span all, Span text, const Legend *legend, Grid *grid);

#endif
