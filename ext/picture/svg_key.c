/* The key of the SVG picture: colours and marks, then what each tile does. It flows like text. */
#include "picture/svg_key.h"
#include "picture/svg_text.h"
#include "picture/svg_tokens.h"

enum {
  SWATCH = 14,
  KEY_TYPE = 12,
  KEY_LINE = 24,
  KEY_WRAPPED_LINE = 16,
  KEY_GAP = 14,
  KEY_COLUMN = 144, /* at least; a tile takes as many as it needs */
  KEY_ICON = 20
};

typedef struct {
  const Canvas *canvas;
  bool is_dry; /* it only measures */
  Coords next; /* where the next item goes: its left, and the middle of its first line */
  Coords icon; /* the same for the last item */
} KeyPen;

static void key_break(KeyPen *pen) {
  if (pen->next.col > 0) pen->next = (Coords){pen->next.row + KEY_LINE, 0};
}

/* Writes a label, after room for an icon, and says whether to draw that. */
static bool key_item(KeyPen *pen, i64 icon_width, const char *label) {
  Call *call = pen->canvas->call;
  const i64 indent = icon_width + 5;
  const i64 width = indent + text_width(span_of(label), KEY_TYPE);
  if (pen->next.col + width > pen->canvas->width) key_break(pen);
  pen->icon = pen->next;
  for (Span rest = span_of(label); !span_is_empty(rest);) {
    Span line = take_fitting_line(&rest, KEY_TYPE, pen->canvas->width - indent);
    if (!pen->is_dry) {
      output_print(call, "<text x='%lld' y='%lld'>", pen->icon.col + indent, pen->next.row + 4);
      write_as_xml(call, line);
      output_print(call, "</text>\n");
    }
    if (!span_is_empty(rest)) pen->next.row += KEY_WRAPPED_LINE;
  }
  pen->next.col += width + KEY_GAP;
  return !pen->is_dry;
}

static Coords icon_centre(const KeyPen *pen) {
  return (Coords){pen->icon.row, pen->icon.col + KEY_ICON / 2};
}

static void key_swatch(const KeyPen *pen, i64 x, const char *colour, const char *border) {
  output_print(pen->canvas->call,
               "<rect x='%lld' y='%lld' width='%d' height='%d' fill='%s' stroke='%s'/>",
               pen->icon.col + x, pen->icon.row - SWATCH / 2, SWATCH, SWATCH, colour, border);
}

/* It comes first, so it has room on its line. */
static void key_scale(KeyPen *pen) {
  const Canvas *canvas = pen->canvas;
  const int first = canvas->most_harm ? -SHADES : 0;
  const int count = (canvas->most_healing ? SHADES : 0) - first + 1;
  if (count == 1) return;
  key_item(pen, -5, number_glyph(-canvas->most_harm).text);
  pen->next.col -= KEY_GAP - 5;
  char most[24];
  format_text(most, sizeof most, "%s%lld", canvas->most_healing ? "+" : "", canvas->most_healing);
  if (!key_item(pen, (i64)count * SWATCH, most)) return;
  for (int i = 0; i < count; i++) key_swatch(pen, (i64)i * SWATCH, shade_colour(first + i), "none");
}

static void key_tag(KeyPen *pen, TagColours colours, const char *sample, const char *label) {
  if (key_item(pen, KEY_ICON, label))
    draw_tag(pen->canvas->call, icon_centre(pen), 10, colours, sample);
}

static void key_line_colours(KeyPen *pen) {
  const Canvas *canvas = pen->canvas;
  const i64 leg = leg_length(canvas);
  const i64 legs = (canvas->trail.steps + leg - 1) / leg;
  if (!key_item(pen, 8 * legs, "route, first to last")) return;
  for (i64 i = 0; i < legs; i++)
    output_print(canvas->call, "<path fill='%s' d='M%lld %lldh8v4h-8z'/>",
                 leg_colour(canvas, i * leg + 1), pen->icon.col + 8 * i, pen->icon.row - 2);
}

static const char *ring_meaning(const Scene *scene) {
  Cause cause = scene->explanation.cause;
  if (scene->status != STATUS_UNWINNABLE) return "crux: health is lowest";
  if (scene->game->rules.given & RULE_ROUTE) return "where the route fails";
  if (cause == CAUSE_WALL) return "the wall to open";
  return cause == CAUSE_LOCKED ? "stays shut" : "where the best route fails";
}

/* See find_reachable(). */
static void key_reach(KeyPen *pen) {
  const Scene *scene = pen->canvas->scene;
  const Reachable *reachable = &pen->canvas->reachable;
  Cause cause = scene->explanation.cause;
  bool is_given = scene->game->rules.given & RULE_ROUTE;
  Phrase label;
  phrase_begin(&label);
  phrase_print(&label, "%s", is_given ? "reached by the route" : "can be reached");
  if (reachable->hp != NO_VALUE)
    phrase_print(&label, " alive from hp %lld", reachable->hp);
  else if (is_given || cause == CAUSE_LOCKED)
    phrase_print(&label, ", health aside");
  else
    phrase_print(&label, cause == CAUSE_WALL ? " if only walls stop him"
                                             : " by moves right and down, health aside");
  if (reachable->is_partial) phrase_print(&label, " (perhaps more: the search budget ran out)");
  if (key_item(pen, KEY_ICON, label.text)) key_swatch(pen, 3, REACH_COLOUR, REACH_INK);
}

static void key_marks(KeyPen *pen) {
  const Canvas *canvas = pen->canvas;
  const Scene *scene = canvas->scene;
  key_scale(pen);
  if (canvas->has_walls && key_item(pen, KEY_ICON, "wall")) key_swatch(pen, 3, WALL_COLOUR, "none");
  for (int i = 0; i < 2; i++)
    if (key_item(pen, KEY_ICON, i == 0 ? "start" : "goal"))
      draw_badge(canvas->call, icon_centre(pen).col, pen->icon.row, 7, "SG"[i]);
  if ((scene->explanation.crux != NO_CELL || scene->route.ending == ROUTE_DIES) &&
      key_item(pen, KEY_ICON, ring_meaning(scene)))
    draw_ring(canvas->call, icon_centre(pen), 7, 2);
  if (canvas->reachable.cells) key_reach(pen);
  if (has_line(canvas)) key_line_colours(pen);
  if (has_line(canvas)) key_tag(pen, (TagColours){"#fff", leg_colour(canvas, 1)}, "1", "step");
  if (canvas->trail.pair_count > 0) key_tag(pen, LINK_TAG, "a", "ends of a link");
  if (shows_turns(canvas)) key_tag(pen, TURN_TAG, "1", "order of fights and locks");
}

static void key_tile(KeyPen *pen, Cell cell, const char *label) {
  const Canvas *canvas = pen->canvas;
  const i64 column = canvas->width / (canvas->width / KEY_COLUMN);
  const i64 size = canvas->roster.widest > 2 ? 30 : 27;
  pen->next.col = (pen->next.col + column - 1) / column * column;
  if (!key_item(pen, size * 3 / 4, label)) return;
  output_print(canvas->call,
               "<g transform='translate(%lld %lld) scale(.%lld)' text-anchor='middle' "
               "font-weight='bold' fill='" INK "'>",
               pen->icon.col + size * 3 / 8, pen->icon.row, size);
  draw_token(canvas, cell, (Coords){0, 0});
  output_print(canvas->call, "</g>\n");
}

static void key_group(KeyPen *pen, const RosterGroup *group) {
  for (const RosterTile *tile = group->tiles; tile < group->tiles + group->count; tile++) {
    Phrase words;
    phrase_begin(&words);
    word_tile(pen->canvas->scene->game, tile->cell, tile->is_renamed, &words);
    if (!tile->is_twin) key_tile(pen, tile->cell, words.text);
  }
  if (group->unlisted != NO_CELL) key_tile(pen, group->unlisted, "and others like it");
}

/* Returns the bottom of the key. */
static i64 lay_out_key(const Canvas *canvas, i64 top, bool is_dry) {
  const Game *game = canvas->scene->game;
  KeyPen pen = {canvas, is_dry, .next = {top + SWATCH / 2, 0}};
  key_marks(&pen);
  key_break(&pen);
  if (shows_needs(game))
    key_item(&pen, -5,
             "A cell shows the least health with which to enter it and win, "
             "or " INFINITY_SIGN " if none will do.");
  else if (game->level)
    for (TileLook look = LOOK_HEALTH; look <= LOOK_STAIRS; look++)
      key_group(&pen, &canvas->roster.groups[look]);
  key_break(&pen);
  return pen.next.row - KEY_LINE + SWATCH / 2;
}

i64 key_height(const Canvas *canvas) { return lay_out_key(canvas, 0, true); }

void draw_key(const Canvas *canvas, i64 top) {
  output_print(canvas->call, "<g fill='" FAINT_INK "'>\n");
  lay_out_key(canvas, top, false);
  output_print(canvas->call, "</g>\n");
}
