/*
** Rejects text that would parse as a character map but was meant as something else. Once a legend
** has a default, any text with lines of equal length is a valid map, so each of these mistakes
** would otherwise give a plausible, wrong answer:
**
**     1,2,3            CSV
**     levels/one.txt   a path without readfile()
**     "S.G"            a JSON string with its quotes
**     S.\n#G           \n in an SQL literal, where it is not an escape
**
** The user overrides a check by listing the suspicious character in the legend.
*/
#include "read/grid/lookalikes.h"
#include "codec/text.h"
#include "codec/utf.h"
#include "read/advice.h"

bool has_unlisted(Call *call, const Legend *legend, Span text, const char *run) {
  return !lists_character(call, legend, *run) && contains_text(call, text, run);
}

/* A run of spaces counts as one separator, and as none at either end of the line. */
static i64 count_fields(Call *call, Span line, int separator) {
  i64 count = 1;
  if (separator == ' ') line = trimmed(call, line);
  for (int last = 0; !span_is_empty(line); last = *line.at, take_byte(call, &line))
    count += *line.at == separator && (separator != ' ' || last != ' ');
  return count;
}

static bool has_equal_field_counts(Call *call, Span text, int separator) {
  i64 count = count_fields(call, take_line(call, &text), separator);
  while (count > 1 && !span_is_empty(text)) {
    Span line = take_line(call, &text);
    if (!span_is_empty(line) && count_fields(call, line, separator) != count) return false;
  }
  return count > 1;
}

static bool has_digit_in_each_line(Call *call, Span text) {
  for (Span line; take_nonblank_line(call, &text, &line);) {
    while (!span_is_empty(line) && !is_digit(*line.at)) take_byte(call, &line);
    if (span_is_empty(line)) return false;
  }
  return true;
}

/* Spaces are common in maps, so they need more evidence than other separators. A single line must
** begin with a number. Several lines need no more under the rule `tiles`, which also accepts grids.
** A function that expects a map needs a digit in each line, or every other character to be a
** space. */
static bool may_be_space_separated(Call *call, const Legend *legend, Span text) {
  Span rest = text;
  Span first = take_line(call, &rest);
  i64 count = count_fields(call, first, ' ');
  bool is_spaced_out = legend->has_default && count > 2 && span_size(first) == 2 * count - 1;
  take_sign(&first);
  if (span_is_empty(rest)) return is_digit(span_peek(first));
  return legend->keys == KEYS_ARE_TILES || is_spaced_out || has_digit_in_each_line(call, text);
}

static bool check_not_csv(Call *call, const Legend *legend, Span text) {
  static const char *const separators[][2] = {
      {"\t", "a tab"}, {";", "\";\""}, {",", "\",\""}, {" ", "\" \""}};
  int i = 0;
  while (i < COUNT_OF(separators) && !find_byte(call, text, *separators[i][0])) i++;
  if (i == COUNT_OF(separators) || lists_character(call, legend, *separators[i][0]))
    return !call->fault;
  int separator = (u8)*separators[i][0];
  bool is_csv = (legend && has_equal_field_counts(call, text, separator) &&
                 (separator != ' ' || may_be_space_separated(call, legend, text))) ||
                is_csv_of_numbers(call, text);
  if (!is_csv) return !call->fault;
  return call_fail(call,
                   "the text reads as CSV, not as a map: use dungeon_from_csv(), or "
                   "if %s is a tile, list it as one, or give dungeon_find() a JSON array of rows",
                   separators[i][1]);
}

static bool may_have_number_rows(const Legend *legend) {
  return legend && legend->has_default && legend->has_long_numbers;
}

/* Fails if a whole row is listed as one tile, such as -5: the text is a column of numbers. */
static bool check_not_number_row(Call *call, const Legend *legend, Span row) {
  if (!may_have_number_rows(legend) || is_one_character(row) || !legend_by_text(call, legend, row))
    return true;
  return call_fail(call,
                   "the row %s of a map is several cells, but tiles lists it as one: for a column "
                   "of numbers, use dungeon_from_csv(text, NULL, 0)",
                   quoted(row).text);
}

/* Returns the multi-character key with which the text begins, or a NULL span. */
static Span long_key_at(Call *call, const Legend *legend, Span text) {
  for (u64 sizes = legend->long_key_sizes; sizes && call_work(call, 4); sizes &= sizes - 1) {
    Span key = {text.at, text.at + least(lowest_bit(sizes), span_size(text))};
    if (legend_by_text(call, legend, key) && !lists_characters(call, legend, key)) return key;
  }
  return (Span){NULL, NULL};
}

bool check_no_long_keys(Call *call, const Legend *legend, Span lines, i64 row) {
  if (!legend || !legend->long_key_sizes) return true;
  for (Span rest = lines; !span_is_empty(rest); take_byte(call, &rest)) {
    if (!bit_is_set(legend->long_key_starts, *rest.at)) continue;
    Span key = long_key_at(call, legend, rest);
    if (!key.at) continue;
    Coords place = coords_at_end(call, (Span){lines.at, rest.at});
    return call_fail(call,
                     "row %lld, col %lld: the key %s of tiles stands in a map, where each "
                     "character is a cell: for longer cells pass a JSON grid of numbers, or else "
                     "list each of its characters",
                     row + place.row, place.col, quoted(key).text);
  }
  return !call->fault;
}

bool check_no_margin(Call *call, Span lines, const char *margin, const char *remedy) {
  i64 count = 0;
  while (!span_is_empty(lines)) {
    Span line = take_line(call, &lines);
    if (!span_is_empty(line) && !span_starts(line, margin)) return true;
    count += !span_is_empty(line);
  }
  return count < 2 ||
         call_fail(call, "every line begins with %s, which may be a margin or cells: %s",
                   *margin == ' ' ? "spaces" : "tabs", remedy);
}

static bool is_file_name_character(int c) {
  return is_letter(c) || is_digit(c) || is_one_of(c, "_-)") || c >= 0x80;
}

static bool is_level_extension(Span extension) {
  static const char *const extensions[] = {"asc",   "csv", "json", "json5", "ldtk", "ldtkl",
                                           "level", "lvl", "map",  "sok",   "tmj",  "tmx",
                                           "tsv",   "txt", "xml",  "xsb"};
  return index_of_word(extension, extensions, COUNT_OF(extensions)) >= 0;
}

/* Returns true if the text looks like a path that was passed without readfile(). Rows such as
** `#..G` or `S.m.G` also have a dot and an "extension". So an extension that is unusual for a level
** must follow a name, and must either be a lower-case word or consist only of unlisted characters
** that would take the default. */
static bool is_file_name(Call *call, const Legend *legend, Span text, bool is_whole_map) {
  enum { MAX_EXTENSION_LENGTH = 16 };
  Span extension = {text.end, text.end};
  i64 listed = 0;
  i64 lower = 0;
  for (; extension.at > text.at && span_size(extension) < MAX_EXTENSION_LENGTH; extension.at--) {
    int c = extension.at[-1];
    if (!is_letter(c) && !is_digit(c)) break;
    if (extension.at == text.end && find_byte(call, text, '\n')) return false;
    listed += lists_character(call, legend, c);
    lower += c >= 'a';
  }
  i64 stem = extension.at - text.at - 1;
  if (stem < 0 || text.at[stem] != '.' || listed == span_size(extension)) return false;
  if (is_level_extension(extension)) return true;
  if (stem == 0 || !is_file_name_character(text.at[stem - 1]) || !is_letter(*extension.at))
    return false;
  if (lower >= 3 && stem > 1 && is_file_name_character(text.at[stem - 2])) return true;
  return is_whole_map && listed == 0 && legend && legend->has_default;
}

/* Fails for a map that is still a JSON string, or is an array's rows without the brackets. */
static bool check_not_quoted(Call *call, const Legend *legend, Span text) {
  int quote = span_peek(text);
  if (!legend || !is_one_of(quote, "\"'") || lists_character(call, legend, quote)) return true;
  Span rest = text;
  Span first = trimmed(call, take_line(call, &rest));
  first.end -= first.end[-1] == ',';
  if (!span_is_empty(rest) && span_size(first) > 1 && first.end[-1] == quote)
    return call_fail(call, "the rows of the map are in quotes: put [ ] around them all");
  return span_size(text) < 2 || text.end[-1] != quote ||
         call_fail(call, "the map is in quotes: take them off, as ->> '$' does for JSON");
}

static bool check_not_other_format(Call *call, const Legend *legend, Span text, bool is_whole_map) {
  if (!check_not_quoted(call, legend, text)) return false;
  if (legend && !find_byte(call, text, '\n') && has_unlisted(call, legend, text, "\\n"))
    return call_fail(call,
                     "the map has \\n where it needs line breaks: SQL has no such escape, so use "
                     "char(10), or a JSON array of rows");
  if (is_file_name(call, legend, text, is_whole_map))
    return call_fail(call,
                     "%s reads as the name of a file, not as a map: pass what is in it, as "
                     "readfile() does in the shell, or list the characters after its last dot",
                     quoted(text).text);
  for (Span rest = text; may_have_number_rows(legend) && !span_is_empty(rest);)
    if (!check_not_number_row(call, legend, take_line(call, &rest))) return false;
  return check_not_csv(call, legend, text);
}

/* One leading space may well be a column of cells, whereas code is indented by two or more. */
bool check_map_text(Call *call, const Legend *legend, Span text) {
  bool hides_spaces = legend && legend->unlisted == UNLISTED_IS_DEFAULT && span_peek(text) == ' ' &&
                      !lists_character(call, legend, ' ');
  bool has_tabs = span_peek(text) == '\t' && !lists_character(call, legend, '\t');
  return check_not_foreign_file(call, text) &&
         (!has_tabs || check_no_margin(call, text, "\t", "take them out")) &&
         check_not_other_format(call, legend, text, true) &&
         (!hides_spaces ||
          check_no_margin(call, text, "  ", "take them out, or list \" \" as a tile"));
}

bool check_map_row(Call *call, const Legend *legend, Span text, i64 row) {
  return (row == 0 ? check_not_other_format(call, legend, text, false)
                   : check_not_number_row(call, legend, text)) &&
         check_no_long_keys(call, legend, text, row);
}
