/*
** Recognises input that was passed to the wrong function, so that the error can name the right one.
**
**     SELECT dungeon_min_hp('-2,3');
**     -- expected a grid in brackets (for CSV or columns of numbers, use dungeon_from_csv())
*/
#include "read/advice.h"
#include "codec/number.h"
#include "codec/text.h"
#include "read/csv/cases.h"
#include "read/csv/csv.h"

#define OTHER_READERS                                                                              \
  "(for a character map use the rule tiles or dungeon_from_map(), for CSV dungeon_from_csv(), "    \
  "and for a file readfile())"

/* Names the editor that wrote a JSON object, or returns NULL. It searches for keys that every
** version writes, which works for JSONB too, since that stores keys as plain text. */
static const char *editor_of_object(Call *call, Span object) {
  if (contains_text(call, object, "layerInstances")) return "an LDtk file";
  bool is_tiled =
      contains_text(call, object, "layers") &&
      (contains_text(call, object, "tilewidth") || contains_text(call, object, "tilesets") ||
       contains_text(call, object, "tilelayer"));
  return is_tiled || contains_text(call, object, "<map ") ? "a Tiled map" : NULL;
}

static bool has_heading(Call *call, Span text, const char *word) {
  for (Span line; take_nonblank_line(call, &text, &line);)
    if (is_word(line, word)) return true;
  return false;
}

/* A PuzzleScript game has its OBJECTS heading after a short prelude. Few maps contain a J, so
** searching for that first rules them out cheaply. */
static bool is_puzzlescript(Call *call, Span text) {
  Span prelude = {text.at, text.at + least(span_size(text), 4096)};
  return (find_byte(call, prelude, 'J') || find_byte(call, prelude, 'j')) &&
         has_heading(call, prelude, "objects") && has_heading(call, text, "collisionlayers");
}

static bool check_not_ogmo(Call *call, Span object) {
  return !contains_text(call, object, "ogmoVersion") ||
         call_fail(call, "this is a file of Ogmo Editor, " NOT_OUR_EDITORS);
}

bool check_not_foreign_file(Call *call, Span text) {
  text = without_leading_space(call, text);
  if (span_peek(text) == '{') return check_not_ogmo(call, text);
  if (span_starts(text, "[gd_scene") || span_starts(text, "[gd_resource"))
    return call_fail(call, "this is a Godot scene or resource, " NOT_OUR_EDITORS);
  return !is_puzzlescript(call, text) ||
         call_fail(call, "this is a PuzzleScript game, " NOT_OUR_EDITORS);
}

static bool refuse_without_tiles(Call *call, const char *file) {
  return call_fail(call,
                   "this is %s, which needs the rule tiles, as in dungeon_solve(file, "
                   "'{tiles:{...}}'); dungeon_tiles(file) lists what it holds, and readfile() "
                   "gives NULL for a wrong path to rules",
                   file);
}

bool check_not_editor_file(Call *call, Span text) {
  skip_blanks(call, &text);
  const char *file = span_peek(text) == '{' ? editor_of_object(call, text) : NULL;
  if (span_starts(text, "<map") ||
      (span_starts(text, "<?xml") && contains_text(call, text, "<map")))
    file = "a Tiled map";
  return !file || refuse_without_tiles(call, file);
}

bool refuse_json_object(Call *call, Span object) {
  if (!check_not_ogmo(call, object)) return false;
  const char *file = editor_of_object(call, object);
  if (file) return refuse_without_tiles(call, file);
  return call_fail(call,
                   "a JSON object is not a grid: pass the array inside, such as level -> '$.grid'");
}

/* Returns true if all non-blank lines are runs of digits of one length, which is at least 2. */
static bool is_map_of_digits(Call *call, Span text) {
  i64 width = 0;
  while (!span_is_empty(text) && call_work(call, 1)) {
    Span line = trimmed(call, take_line(call, &text));
    i64 digits = span_size(take_digits(call, &line));
    if (!span_is_empty(line) || (width > 0 && digits > 0 && digits != width)) return false;
    width = greatest(width, digits);
  }
  return width > 1;
}

static const char *hint_for_numbers(Call *call, Span text) {
  if (is_map_of_digits(call, text))
    return "a grid in brackets (if each digit is a cell, use dungeon_from_map(text, "
           "'{default:\"keep\"}'), and for a column of numbers dungeon_from_csv(text, NULL, 0))";
  if (is_judge_input(call, text))
    return "a grid in brackets (if this line is a size or a count, as in a judge's input, use "
           "dungeon_cases(), and if it is cells dungeon_from_csv(text, NULL, 0))";
  return "a grid in brackets (for CSV or columns of numbers, use dungeon_from_csv())";
}

static bool starts_as_number(Span text) {
  span_take(&text, "\"");
  take_sign(&text);
  return is_digit(span_peek(text));
}

/* Matches the start of an expression such as `zeros(`, `np.full(` or `new int[`. */
static bool starts_as_code(Call *call, Span text) {
  if (!is_letter(span_peek(text))) return false;
  take_alphanumeric(call, &text, "_.:!<> ");
  return is_one_of(span_peek(text), "([{");
}

/* Returns the text that follows "expected" in the error message. */
static const char *expected_grid_hint(Call *call, Span text, Span rest, bool is_declared) {
  if (span_starts(rest, "\"[") || span_starts(rest, "'["))
    return "a grid without quotes around it (->> '$' takes them off JSON)";
  if (span_is_empty(rest)) return "a grid such as [[-2,3],[4,-5]]";
  if (starts_as_code(call, rest))
    return "a grid with its cells written out, as code is not run " OTHER_READERS;
  if (starts_as_number(rest) && is_declared && find_byte(call, rest, '='))
    return "a grid (only its sizes, such as m = 2, n = 3, may come before it)";
  if (starts_as_number(rest)) return hint_for_numbers(call, without_fence(call, text));
  if (is_raster(call, rest))
    return "a grid in brackets (for an ESRI raster use dungeon_from_csv())";
  return "a grid such as [[-2,3],[4,-5]] " OTHER_READERS;
}

bool refuse_missing_grid(Call *call, Span text, Span rest, bool is_declared) {
  if (span_is_empty(rest)) rest = text; /* a map made of # was skipped as comments */
  return check_not_editor_file(call, rest) &&
         fail_expected(call, "", text, rest,
                       expected_grid_hint(call, text, trimmed(call, rest), is_declared));
}

/* A case of a table-driven test looks like `{[][]int{{1, 2}}, 7},`. A row of a grid never has the
** type [][]int, so that identifies it. */
bool refuse_go_struct(Call *call, Span rest) {
  char message[sizeof call->message];
  if (span_peek(rest) != '{' || !save_and_clear_error(call, message)) return false;
  if (!contains_text(call, rest, "[][]int")) return call_fail(call, "%s", message);
  return call_fail(call, "this is a record with a grid in it, as in a table of tests in Go: pass "
                         "only the grid, from [][]int to its closing brace");
}
