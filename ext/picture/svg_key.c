/*
** The key under the SVG board. It explains the colours and marks that the picture uses, and then
** says what each tile does and what the route buys. An entry is an icon followed by text, and the
** entries flow from left to right and wrap like words. Lengths are in pixels.
*/
#include "picture/svg.h"

enum {
  KEY_FONT_SIZE = 12,
  KEY_LINE_HEIGHT = 24,
  KEY_WRAPPED_LINE_HEIGHT = 16, /* within an entry that takes several lines */
  KEY_ENTRY_GAP = 14,
  KEY_ICON_WIDTH = 20,
  KEY_ICON_GAP = 5,            /* between an icon and its text */
  KEY_NO_ICON = -KEY_ICON_GAP, /* as an icon's width, this cancels the gap */
  KEY_SWATCH_SIZE = 14,
  KEY_MIN_COLUMN_WIDTH = 144 /* a tile's entry starts at a column, and spans as many as it needs */
};

/* The position of an entry is its left edge, and the middle of its first line. */
typedef struct {
  const Canvas *canvas;
  bool measure_only;
  SvgPoint next; /* where the next entry goes */
  SvgPoint last; /* where the last entry went */
} KeyCursor;

static void end_key_line(KeyCursor *key) {
  if (key->next.x > 0) key->next = (SvgPoint){0, key->next.y + KEY_LINE_HEIGHT};
}

/* Places an entry and writes its text. Returns true if the caller should now draw the icon, at
** key->last, and false if the key is only being measured. */
static bool add_key_entry(KeyCursor *key, i64 icon_width, const char *text) {
  Call *call = key->canvas->call;
  const i64 indent = icon_width + KEY_ICON_GAP;
  const i64 width = indent + estimate_text_width(span_of(text), KEY_FONT_SIZE);
  if (key->next.x + width > key->canvas->width) end_key_line(key);
  key->last = key->next;
  for (Span rest = span_of(text); !span_is_empty(rest);) {
    Span line = take_wrapped_line(&rest, KEY_FONT_SIZE, key->canvas->width - indent);
    if (!key->measure_only) {
      output_print(call, "<text x='%lld' y='%lld'>", key->last.x + indent,
                   centred_baseline(key->next.y, KEY_FONT_SIZE));
      write_xml_escaped(call, line);
      output_print(call, "</text>\n");
    }
    if (!span_is_empty(rest)) key->next.y += KEY_WRAPPED_LINE_HEIGHT;
  }
  key->next.x += width + KEY_ENTRY_GAP;
  return !key->measure_only;
}

static SvgPoint key_icon_centre(const KeyCursor *key) {
  return (SvgPoint){key->last.x + KEY_ICON_WIDTH / 2, key->last.y};
}

static void draw_swatch(const KeyCursor *key, i64 indent, const char *colour, const char *border) {
  output_print(key->canvas->call,
               "<rect x='%lld' y='%lld' width='%d' height='%d' fill='%s' stroke='%s'/>",
               key->last.x + indent, key->last.y - KEY_SWATCH_SIZE / 2, KEY_SWATCH_SIZE,
               KEY_SWATCH_SIZE, colour, border);
}

static void add_swatch_entry(KeyCursor *key, const char *colour, const char *border,
                             const char *text) {
  if (add_key_entry(key, KEY_ICON_WIDTH, text))
    draw_swatch(key, (KEY_ICON_WIDTH - KEY_SWATCH_SIZE) / 2, colour, border);
}

static void add_badge_entry(KeyCursor *key, char letter, const char *text) {
  if (add_key_entry(key, KEY_ICON_WIDTH, text))
    draw_badge(key->canvas->call, key_icon_centre(key), 7, letter);
}

static void add_tag_entry(KeyCursor *key, TagColours colours, const char *sample,
                          const char *text) {
  if (add_key_entry(key, KEY_ICON_WIDTH, text))
    draw_tag(key->canvas->call, key_icon_centre(key), 10, colours, sample);
}

/* ---- Colours and marks ---- */

/* The colour scale is two entries: the most harm, and then the swatches with the most healing. They
** come first in the key, so they always share a line. */
static void add_colour_scale(KeyCursor *key) {
  const Canvas *canvas = key->canvas;
  const int first = canvas->max_harm ? -MAX_SHADE : 0;
  const int count = (canvas->max_healing ? MAX_SHADE : 0) - first + 1;
  if (count == 1) return;
  add_key_entry(key, KEY_NO_ICON, number_cell_text(-canvas->max_harm).text);
  key->next.x -= KEY_ENTRY_GAP - KEY_ICON_GAP;
  char most[24];
  format_text(most, sizeof most, "%s%lld", canvas->max_healing ? "+" : "", canvas->max_healing);
  if (!add_key_entry(key, (i64)count * KEY_SWATCH_SIZE, most)) return;
  for (int i = 0; i < count; i++)
    draw_swatch(key, (i64)i * KEY_SWATCH_SIZE, shade_colour(first + i), "none");
}

static void add_route_line_entries(KeyCursor *key) {
  const Canvas *canvas = key->canvas;
  const i64 length = segment_steps(canvas);
  const i64 segments = (canvas->scene->trace.steps + length - 1) / length;
  if (add_key_entry(key, 8 * segments, "route, first to last"))
    for (i64 i = 0; i < segments; i++)
      output_print(canvas->call, "<path fill='%s' d='M%lld %lldh8v4h-8z'/>",
                   segment_colour(canvas, i * length + 1), key->last.x + 8 * i, key->last.y - 2);
  add_tag_entry(key, STEP_TAG(canvas, 1), "1", "step");
}

static const char *ring_meaning(const Scene *scene) {
  Cause cause = scene->explanation.cause;
  if (route_stops_short(scene)) return "where the route stops";
  if (scene->status != STATUS_UNWINNABLE) return "crux: health is lowest";
  if (scene->game->rules.given & RULE_ROUTE) return "where the route fails";
  if (cause == CAUSE_WALL) return "the wall to open";
  if (cause == CAUSE_ONE_WAY) return "bars the way";
  return cause == CAUSE_LOCKED ? "stays shut" : "where the best route fails";
}

/* Says which rules limit the shaded area. They depend on the cause; see find_reachable(). */
static void add_reachable_entry(KeyCursor *key) {
  const Reachable *reachable = &key->canvas->reachable;
  Cause cause = key->canvas->scene->explanation.cause;
  bool is_given = key->canvas->game->rules.given & RULE_ROUTE;
  SafeText out = {0};
  safe_text_print(&out, "%s", is_given ? "reached by the route" : "can be reached");
  if (reachable->hp != NO_VALUE)
    safe_text_print(&out, " alive from hp %lld", reachable->hp);
  else if (is_given || cause == CAUSE_LOCKED)
    safe_text_print(&out, ", health aside");
  else if (has_one_way_cells(key->canvas->game))
    safe_text_print(&out, " if only walls and one-way cells count");
  else
    safe_text_print(&out, cause == CAUSE_WALL ? " if only walls count"
                                              : " by moves right and down, health aside");
  if (reachable->is_partial) safe_text_print(&out, " (perhaps more: the search budget ran out)");
  add_swatch_entry(key, REACHABLE_COLOUR, REACHABLE_INK, out.text);
}

static void add_one_way_entries(KeyCursor *key) {
  if (add_key_entry(key, KEY_ICON_WIDTH, "only this way"))
    output_print(key->canvas->call, "<path fill='" ONE_WAY_INK "' d='M%lld %lldl-11 6v-12z'/>",
                 key->last.x + 16, key->last.y);
  if (add_key_entry(key, KEY_ICON_WIDTH, "neither way"))
    output_print(key->canvas->call, "<path fill='" ONE_WAY_INK "' d='M%lld %lldh3v14h-3z'/>",
                 key->last.x + 10, key->last.y - 7);
}

static void add_mark_entries(KeyCursor *key) {
  const Canvas *canvas = key->canvas;
  const Scene *scene = canvas->scene;
  add_colour_scale(key);
  if (canvas->has_walls) add_swatch_entry(key, WALL_COLOUR, "none", "wall");
  add_badge_entry(key, 'S', "start");
  add_badge_entry(key, 'G', "goal");
  bool has_ring = scene->explanation.crux != NO_CELL || scene->route.ending == ROUTE_DIES;
  if (has_ring && add_key_entry(key, KEY_ICON_WIDTH, ring_meaning(scene)))
    draw_ring(canvas->call, key_icon_centre(key), 7, 2);
  if (has_thin_walls(canvas->game) && add_key_entry(key, KEY_ICON_WIDTH, "thin wall"))
    output_print(canvas->call, "<path fill='" INK "' d='M%lld %lldh3v14h-3z'/>", key->last.x + 10,
                 key->last.y - 7);
  if (shows_one_way_marks(canvas)) add_one_way_entries(key);
  if (canvas->reachable.cells) add_reachable_entry(key);
  if (has_route_line(canvas)) add_route_line_entries(key);
  if (scene->trace.link_count > 0) add_tag_entry(key, LINK_TAG, "a", "ends of a link");
  if (shows_encounter_order(canvas))
    add_tag_entry(key, ENCOUNTER_TAG, "1", "order of fights and locks");
}

/* ---- Tiles ---- */

static void add_tile_entry(KeyCursor *key, Cell cell, const char *text) {
  const Canvas *canvas = key->canvas;
  const i64 column_width = canvas->width / (canvas->width / KEY_MIN_COLUMN_WIDTH);
  const i64 cell_size = canvas->scene->labels.max_width > 2 ? 30 : 27;
  key->next.x = (key->next.x + column_width - 1) / column_width * column_width;
  if (!add_key_entry(key, cell_size * 3 / 4, text)) return;
  output_print(canvas->call,
               "<g transform='translate(%lld %lld) scale(.%lld)' text-anchor='middle' "
               "font-weight='bold' fill='" INK "'>",
               key->last.x + cell_size * 3 / 8, key->last.y, cell_size);
  draw_token(canvas, cell, (SvgPoint){0, 0});
  output_print(canvas->call, "</g>\n");
}

static void add_tile_entries(KeyCursor *key, const LabelList *list) {
  for (const LabelledTile *tile = list->tiles; tile < list->tiles + list->count; tile++) {
    SafeText effects = describe_effects(key->canvas->game, tile->cell, tile->is_renamed);
    add_tile_entry(key, tile->cell, effects.text);
  }
  if (list->first_unlisted != NO_CELL)
    add_tile_entry(key, list->first_unlisted, "and others like it");
}

/* ---- The whole key ---- */

/* Returns the bottom of the key. */
static i64 lay_out_key(const Canvas *canvas, i64 top, bool measure_only) {
  KeyCursor key = {canvas, measure_only, .next = {0, top + KEY_SWATCH_SIZE / 2}};
  add_mark_entries(&key);
  end_key_line(&key);
  if (shows_needs(canvas->game))
    add_key_entry(&key, KEY_NO_ICON,
                  "A cell shows the least health with which to enter it and win, "
                  "or " INFINITY_SIGN " if none will do.");
  else if (canvas->game->level)
    for (int i = 0; i < CATEGORY_COUNT; i++)
      add_tile_entries(&key, &canvas->scene->labels.lists[i]);
  end_key_line(&key);
  for (i64 i = 0; i < purchase_note_count(canvas->scene); i++) {
    add_key_entry(&key, KEY_NO_ICON, purchase_note(canvas->scene, i).text);
    end_key_line(&key);
  }
  return key.next.y - KEY_LINE_HEIGHT + KEY_SWATCH_SIZE / 2;
}

i64 svg_key_height(const Canvas *canvas) { return lay_out_key(canvas, 0, true); }

void draw_svg_key(const Canvas *canvas, i64 top) {
  output_print(canvas->call, "<g fill='" FAINT_INK "'>\n");
  lay_out_key(canvas, top, false);
  output_print(canvas->call, "</g>\n");
}
