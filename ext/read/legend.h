/* A legend maps the characters of a map, the fields of a CSV file or tile numbers to cells. */
#ifndef DUNGEON_READ_LEGEND_H
#define DUNGEON_READ_LEGEND_H

#include "base/hash.h"
#include "codec/number.h"
#include "read/read.h"

typedef enum { KEYS_ARE_CHARACTERS, KEYS_ARE_FIELDS, KEYS_ARE_NUMBERS, KEYS_ARE_TILES } KeyKind;
/* What happens to a value that the legend does not list. It is an error, or as "default" says: it
** becomes a fixed cell, keeps its own number ("keep"), or is multiplied ({"times":n}). */
typedef enum { UNLISTED_FAILS, UNLISTED_IS_DEFAULT, UNLISTED_IS_KEPT, UNLISTED_IS_SCALED } Unlisted;

typedef struct Legend {
  const char *subject; /* the prefix of error messages about keys */
  struct LegendEntry *entries;
  i64 count, capacity;
  HashTable texts, numbers;
  KeyKind keys;
  Unlisted unlisted;
  bool has_default;
  bool has_long_numbers; /* some key is a number outside 0..9 */
  i64 default_cell;      /* for UNLISTED_IS_SCALED, the factor */
  /* A filter for the multi-character keys, which must not occur in a character map: one bit for
  ** each of their lengths in bytes, and one for each of their first bytes. */
  u64 long_key_sizes;
  u8 long_key_starts[32];
} Legend;

/* Parses a legend. If `source` is NULL, the legend is empty and keeps every number. */
INTERNAL bool read_legend(Call *call, const Source *source, KeyKind keys, Legend *legend);

/* Adds an entry for exactly this text. A duplicate is an error. A zeroed Legend is empty. */
INTERNAL bool legend_add_text(Call *call, Legend *legend, Span text, i64 cell);

/* Adds a key that the user wrote. If it is a number, it also matches other spellings of that
** number. A key that could never match is an error, since a default would hide the mistake. */
INTERNAL bool legend_add_key(Call *call, Legend *legend, Span key, i64 cell);
INTERNAL bool legend_set_default(Call *call, Legend *legend, Unlisted unlisted, i64 cell);
#define NO_DEFAULT_FOR_EDITORS                                                                     \
  "an editor's file takes no \"default\", which would hide a misspelt layer: list each layer, "    \
  "and \"\" for empty cells"
/* Validates the keys of the rule `tiles`. The same tiles serve character maps, grids and editors'
** files, so keys are restricted only if there is a default. Also records as long keys the
** multi-character keys whose characters are not all listed individually. */
INTERNAL bool legend_check_tile_keys(Call *call, Legend *legend);

/* Returns the end of an error message if unlisted text has an encoding problem or an invisible
** character, and otherwise NULL. Such text must not take the default, because it may look exactly
** like a listed key. */
INTERNAL const char *invisible_text_problem(Call *call, Span text, NumberKind kind);

/* These return the cell that is listed for some text or a number, or NULL. */
INTERNAL const i64 *legend_by_text(Call *call, const Legend *legend, Span text);
INTERNAL const i64 *legend_by_number(const Legend *legend, i64 number);

/* Returns the text of the nth entry, counted from 0. */
INTERNAL Span legend_key(const Legend *legend, i64 nth);

/* Returns true if an ASCII character is listed. A NULL legend lists nothing. */
static inline bool lists_character(Call *call, const Legend *legend, int character) {
  u8 byte = (u8)character;
  return legend && legend_by_text(call, legend, (Span){&byte, &byte + 1});
}
/* Returns true if every character of the text is listed individually. */
INTERNAL bool lists_characters(Call *call, const Legend *legend, Span text);

/* Converts text to a cell. Tries the exact text, then the number that it spells under
** read_number()'s `syntax_flags`, then the default. `place` is for error messages. */
INTERNAL bool legend_translate(Call *call, const Legend *legend, Span text, unsigned syntax_flags,
                               Coords place, i64 *cell);

#endif
