/* A legend turns a character, a field or a tile number into a cell. */
#ifndef DUNGEON_READ_LEGEND_H
#define DUNGEON_READ_LEGEND_H

#include "base/hash.h"
#include "codec/number.h"
#include "read/read.h"

typedef enum { KEYS_ARE_CHARACTERS, KEYS_ARE_FIELDS, KEYS_ARE_NUMBERS, KEYS_ARE_TILES } KeyKind;
typedef enum { UNLISTED_FAILS, UNLISTED_IS_DEFAULT, UNLISTED_IS_KEPT, UNLISTED_IS_SCALED } Unlisted;

typedef struct Legend {
  const char *subject; /* starts a message about a key */
  struct LegendEntry *entries;
  i64 count, capacity;
  HashTable texts, numbers;
  KeyKind keys;
  Unlisted unlisted;
  bool has_default;
  bool has_long_numbers; /* a key is a number, but no digit */
  i64 default_cell;      /* or what a number is scaled by */
  /* The keys that a map must not hold: a bit for each size in bytes, and each first byte. */
  u64 long_key_sizes;
  u8 long_key_starts[32];
} Legend;

/* Without a source, the legend lists nothing and keeps every number. */
INTERNAL bool read_legend(Call *call, const Source *source, KeyKind keys, Legend *legend);

/* Adds text that is not listed yet. A zeroed Legend is an empty one. */
INTERNAL bool legend_list(Call *call, Legend *legend, Span text, i64 cell);

/* The same for a key, which is also listed as the number that it spells. One that could match
** nothing is a mistake, which a default would hide. */
INTERNAL bool legend_add_key(Call *call, Legend *legend, Span key, i64 cell);
INTERNAL bool legend_set_default(Call *call, Legend *legend, Unlisted unlisted, i64 cell);
#define NO_DEFAULT_FOR_EDITORS                                                                     \
  "an editor's file takes no \"default\", which would hide a misspelt layer: list each layer, "    \
  "and \"\" for empty cells"
/* One set of tiles serves maps and grids, so its keys are checked only under a default. Those of
** several characters, which are not all listed themselves, are noted as its long keys. */
INTERNAL bool legend_check_tile_keys(Call *call, Legend *legend);

/* Why text must not take a default, or NULL: the legend may well list what the user sees there. */
INTERNAL const char *hidden_flaw(Call *call, Span text, NumberKind kind);

/* The cell that the legend lists for some text, or for a number, or NULL. */
INTERNAL const i64 *legend_by_text(Call *call, const Legend *legend, Span text);
INTERNAL const i64 *legend_by_number(const Legend *legend, i64 number);

/* The text that was listed as the nth, from 0. */
INTERNAL Span legend_key(const Legend *legend, i64 nth);

/* The legend may be NULL, which lists nothing. */
static inline bool lists_character(Call *call, const Legend *legend, int character) {
  u8 byte = (u8)character;
  return legend && legend_by_text(call, legend, (Span){&byte, &byte + 1});
}
/* Whether it lists each character of some text. */
INTERNAL bool lists_characters(Call *call, const Legend *legend, Span text);

/* The cell for text at `place`: listed as it is, listed as the number that it spells with
** read_number()'s `syntax_flags`, or as the default says. */
INTERNAL bool legend_translate(Call *call, const Legend *legend, Span text, unsigned syntax_flags,
                               Coords place, i64 *cell);

#endif
