/*
** dungeon_find(): locates the one cell of a grid or character map that holds a marker.
**
**     SELECT dungeon_find('["S.", "#G"]', 'G');   -- [1,1]
**     SELECT dungeon_find('[[0,2],[0,0]]', 2);    -- [0,1]
*/
#include "base/host.h"
#include "codec/number.h"
#include "codec/text.h"
#include "codec/utf.h"
#include "read/grid/map.h"

/* Stores the coordinates of the first two cells that equal `value`. Returns how many it found, or
** -1 if interrupted. */
static int find_two(Call *call, const Grid *grid, i64 value, Coords places[2]) {
  int found = 0;
  for (i64 i = 0; i < grid_cells(grid) && found < 2; i++) {
    if (grid_nth(grid, i) == value) places[found++] = (Coords){i / grid->cols, i % grid->cols};
    if (!call_work(call, 1)) return -1;
  }
  return found;
}

static bool find_one(Call *call, const Grid *grid, i64 value, const char *name, Coords *place) {
  Coords places[2];
  int found = find_two(call, grid, value, places);
  if (found == 2)
    return call_fail(call, "more than one cell is %s: row %lld, col %lld and row %lld, col %lld",
                     name, places[0].row, places[0].col, places[1].row, places[1].col);
  if (found != 1) return call_fail(call, "no cell is %s", name);
  *place = places[0];
  return true;
}

bool find_number(Call *call, const Grid *grid, i64 value, Coords *place) {
  char name[sizeof "-9223372036854775807"];
  format_text(name, sizeof name, "%lld", value);
  return find_one(call, grid, value, name, place);
}

/* Returns true if the text starts with [[. If a quote follows, it may be a map instead. */
static bool opens_like_grid(Call *call, Span text) {
  for (int depth = 0; depth < 2; depth++) {
    skip_blanks(call, &text);
    if (!span_take(&text, "[")) return false;
  }
  skip_blanks(call, &text);
  return !is_one_of(span_peek(text), "\"'");
}

bool find_text(Call *call, Source source, Span what, Coords *place) {
  Grid grid;
  i64 number;
  bool is_meant_as_grid = opens_like_grid(call, source.bytes);
  /* Try a grid first: read as a map, `[[0,2]]` would have its '2' in column 4. */
  if (read_grid(call, source, &grid)) {
    const char *problem = read_trimmed_number(call, what, &number);
    if (problem)
      return call_fail(call, "the source is a grid, but %s %s", quoted(what).text, problem);
    return find_number(call, &grid, number, place);
  }
  if (is_meant_as_grid || !call_forgive(call)) return false;
  if (!is_one_character(what))
    return call_fail(call, "%s is not one Unicode character", quoted(what).text);
  Span rest = what;
  int32_t character = utf8_take(&rest);
  Legend known = {.keys = KEYS_ARE_CHARACTERS};
  return legend_add_text(call, &known, what, 0) &&
         read_map_cells(call, source, NULL, &known, &grid) &&
         find_one(call, &grid, character, quoted(what).text, place);
}
