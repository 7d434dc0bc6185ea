/* The parts of the CSV reader: fields (csv_fields.c), headers (csv_header.c) and cells (csv.c). */
#ifndef DUNGEON_CSV_H
#define DUNGEON_CSV_H

#include "format/format.h"

typedef struct {
  Call *call;
  Span rest;
  int separator; /* a space stands for any run of white space */
  bool in_row;   /* another field of this row comes next */
} Csv;

/* Chooses the separator from a `sep=` line or from the data, and drops `skip` lines. */
INTERNAL bool csv_open(Call *call, Span text, i64 skip, Csv *csv);

/* False at the end of the text. */
INTERNAL bool csv_next_row(Csv *csv);
/* The next field of the row, without quotes or padding. False at its end, or on a fault. */
INTERNAL bool csv_next_field(Csv *csv, Span *field);

/* Takes what is left of a row. */
typedef struct {
  i64 fields;
  i64 filled; /* the fields up to the last that is not empty */
} RowSize;
INTERNAL RowSize csv_measure_row(Csv *csv);

/* What the lines above the numbers say about the rows. */
typedef struct {
  i64 width; /* at least this many fields count, a label included */
  bool has_labels;
} Header;
/* Passes over comments, titles and headers. */
INTERNAL bool csv_pass_header(Csv *csv, Header *header);
/* With a legend nothing is passed over, so pandas' labels are an error. */
INTERNAL bool csv_refuse_labels(Csv csv);

#endif
