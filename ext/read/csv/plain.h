/* Reads the usual CSV, which has only plain numbers, with the kernel's scan. */
#ifndef DUNGEON_READ_CSV_PLAIN_H
#define DUNGEON_READ_CSV_PLAIN_H

#include "game/builder.h"
#include "read/csv/fields.h"

/* Appends all rows that are left, less so many labels each. It only accepts: false with no fault
** leaves the builder empty, and the text to the careful reader. */
INTERNAL bool scan_csv(Csv csv, i64 labels, Builder *builder);

#endif
