/* A legend turns a character, a field or a tile number into a cell. */
#ifndef DUNGEON_LEGEND_H
#define DUNGEON_LEGEND_H

#include "base/index.h"
#include "format/format.h"

typedef enum { KEYS_ARE_CHARACTERS, KEYS_ARE_FIELDS, KEYS_ARE_NUMBERS } KeyKind;
typedef enum { UNLISTED_FAILS, UNLISTED_IS_DEFAULT, UNLISTED_IS_KEPT } Unlisted;

typedef struct {
  struct LegendEntry *entries;
  i64 count, capacity;
  Index texts, numbers;
  KeyKind keys;
  Unlisted unlisted;
  bool has_default;
  i64 default_cell;
} Legend;

/* Without a source, the legend lists nothing and keeps every number. */
INTERNAL bool read_legend(Call *call, const Source *source, KeyKind keys, Legend *legend);

/* Adds text that is not listed yet. A zeroed Legend is an empty one. */
INTERNAL bool legend_list(Call *call, Legend *legend, Span text, i64 cell);

/* The cell that the legend lists for some text, or for a number, or NULL. */
INTERNAL const i64 *legend_by_text(Call *call, const Legend *legend, Span text);
INTERNAL const i64 *legend_by_number(const Legend *legend, i64 number);

/* The cell for text at `place`: listed as it is, listed as the number that it spells with
** read_number()'s `allowances`, or as the default says. */
INTERNAL bool legend_translate(Call *call, const Legend *legend, Span text, unsigned allowances,
                               Place place, i64 *cell);

#endif
