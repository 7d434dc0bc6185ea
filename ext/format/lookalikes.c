/* Refuses text that would pass for a map, but is none. */
#include "format/lookalikes.h"
#include "base/utf8.h"

bool has_unlisted(Call *call, const Tileset *tileset, Span text, const char *run) {
  return !lists_character(call, tileset, *run) && holds_text(call, text, run);
}

/* A run of spaces parts two fields once, and pads a line at either end. */
static i64 count_fields(Call *call, Span line, int separator) {
  i64 count = 1;
  if (separator == ' ') line = trimmed(call, line);
  for (int last = 0; !span_is_empty(line); last = *line.at, take_byte(call, &line))
    count += *line.at == separator && (separator != ' ' || last != ' ');
  return count;
}

/* Spaces are usual in maps, so one line of them has to begin with a number. */
static bool has_even_fields(Call *call, Span text, int separator) {
  Span first = take_line(call, &text);
  i64 count = count_fields(call, first, separator);
  take_sign(&first);
  if (separator == ' ' && span_is_empty(text) && !is_digit(span_peek(first))) return false;
  while (count > 1 && !span_is_empty(text)) {
    Span line = take_line(call, &text);
    if (!span_is_empty(line) && count_fields(call, line, separator) != count) return false;
  }
  return count > 1;
}

static bool refuse_csv(Call *call, const Tileset *tileset, Span text) {
  static const char *const separators[][2] = {
      {"\t", "a tab"}, {";", "\";\""}, {",", "\",\""}, {" ", "\" \""}};
  int i = 0;
  while (i < COUNT_OF(separators) && !find_byte(call, text, *separators[i][0])) i++;
  if (i == COUNT_OF(separators) || lists_character(call, tileset, *separators[i][0]))
    return !call->fault;
  const void *mark = call_mark(call);
  Grid grid;
  bool is_csv = (tileset && has_even_fields(call, text, *separators[i][0])) ||
                (read_csv(call, (Source){text, false}, NULL, NULL, &grid) && grid.cols > 1);
  call_release(call, mark);
  if (!call_forgive(call)) return false;
  return !is_csv || call_fail(call,
                              "the text reads as CSV, not as a map: use dungeon_from_csv(), or "
                              "if %s is a tile, list it in tiles",
                              separators[i][1]);
}

static bool may_have_number_rows(const Tileset *tileset) {
  return tileset && tileset->legend.has_default && tileset->legend.has_long_numbers;
}

bool refuse_number_row(Call *call, const Tileset *tileset, Span row) {
  if (!may_have_number_rows(tileset) || is_one_character(row) ||
      !legend_by_text(call, &tileset->legend, row))
    return true;
  return call_fail(call,
                   "the row %s of a map is several cells, but tiles lists it as one: for a column "
                   "of numbers, use dungeon_from_csv()",
                   quoted(row).text);
}

static bool lists_whole(Call *call, const Tileset *tileset, Span letters) {
  for (; !span_is_empty(letters); letters.at++)
    if (!lists_character(call, tileset, *letters.at)) return false;
  return true;
}

/* The one line of a path whose readfile() was forgotten. */
static bool is_file_name(Call *call, const Tileset *tileset, Span text) {
  static const char *const endings[] = {"asc",   "csv", "json", "json5", "ldtk", "ldtkl",
                                        "level", "lvl", "map",  "sok",   "tmj",  "tmx",
                                        "tsv",   "txt", "xml",  "xsb"};
  for (int i = 0; i < COUNT_OF(endings); i++) {
    i64 size = (i64)strlen(endings[i]);
    if (span_size(text) <= size || text.end[-size - 1] != '.') continue;
    Span ending = {text.end - size, text.end};
    if (is_word(ending, endings[i]))
      return !lists_whole(call, tileset, ending) && !find_byte(call, text, '\n');
  }
  return false;
}

bool refuse_lookalike(Call *call, const Tileset *tileset, Span text) {
  if (span_size(text) > 1 && *text.at == '"' && text.end[-1] == '"' && tileset &&
      !lists_character(call, tileset, '"'))
    return call_fail(call, "the map is in quotes: ->> '$' takes them off JSON");
  if (tileset && has_unlisted(call, tileset, text, "\\n") && !find_byte(call, text, '\n'))
    return call_fail(call,
                     "the map has \\n where it needs line breaks: SQL has no such escape, so use "
                     "char(10), or a JSON array of rows");
  if (is_file_name(call, tileset, text))
    return call_fail(call,
                     "%s reads as the name of a file, not as a map: pass what is in it, as "
                     "readfile() does in the shell",
                     quoted(text).text);
  for (Span rest = text; may_have_number_rows(tileset) && !span_is_empty(rest);)
    if (!refuse_number_row(call, tileset, take_line(call, &rest))) return false;
  return refuse_csv(call, tileset, text);
}
