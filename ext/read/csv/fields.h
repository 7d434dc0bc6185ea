/* Splits CSV, TSV and space-separated text into rows and fields. */
#ifndef DUNGEON_READ_CSV_FIELDS_H
#define DUNGEON_READ_CSV_FIELDS_H

#include "read/legend.h"

#define FIELD_ALLOWANCES (ALLOW_LEADING_ZEROS | ALLOW_DECIMAL_COMMA)

typedef struct {
  Call *call;
  const Legend *legend;
  Span rest;
  int separator;  /* a space stands for any run of white space */
  bool in_row;    /* another field of this row comes next */
  bool is_quoted; /* the last field was */
  bool has_pairs; /* in the last field, each "" stands for one quote */
} Csv;

/* Chooses the separator from a `sep=` line or from the data, and drops `skip` lines. */
INTERNAL bool csv_open(Call *call, const Legend *legend, Span text, i64 skip, Csv *csv);

/* False at the end of the text. */
INTERNAL bool csv_next_row(Csv *csv);
/* The next field of the row, without the quotes around it, and without padding unless that is
** quoted and the legend lists it so. False at the end of the row, or on a fault. */
INTERNAL bool csv_next_field(Csv *csv, Span *field);
/* Replaces a field that `has_pairs` with a copy in which each is one quote, for arena_free(). */
INTERNAL bool csv_undouble_quotes(Call *call, Span *field);

/* Takes what is left of a row. */
typedef struct {
  i64 fields;
  i64 filled; /* the fields up to the last that is not empty */
} RowSize;
INTERNAL RowSize csv_measure_row(Csv *csv);

/* Takes the rows up to and including the next that has a field in it, as fast as can be. `row`
** then stands at the start of that one, for these two to look at. */
INTERNAL bool csv_next_filled_row(Csv *csv, Csv *row);
INTERNAL Span csv_field_at(Csv row, i64 index); /* empty past the last */
static inline i64 csv_width(Csv row) { return csv_measure_row(&row).filled; }

#endif
