/* The SVG page: a caption, the board, a key to it, and the health along the route. */
#include "picture/survey.h"
#include "picture/svg_board.h"
#include "picture/svg_chart.h"
#include "picture/svg_key.h"
#include "picture/svg_text.h"

enum { CAPTION_GAP = 8, BOARD_GAP = 16, CHART_GAP = 30, LONGEST_LINE = 1000 };

typedef struct {
  const char *text;
  i64 size;
  bool is_bold;
} Paragraph;

/* Returns the bottom of the paragraph. Bold type is about a tenth wider. */
static i64 lay_out_paragraph(const Canvas *canvas, Paragraph paragraph, i64 y, bool is_dry) {
  i64 room = least(canvas->width, LONGEST_LINE) * (paragraph.is_bold ? 9 : 10) / 10;
  for (Span rest = span_of(paragraph.text); !span_is_empty(rest); y += paragraph.size * 7 / 5) {
    Span line = take_fitting_line(&rest, paragraph.size, room);
    if (is_dry) continue;
    output_print(canvas->call, "<text y='%lld' font-size='%lld' %s>", y + paragraph.size,
                 paragraph.size, paragraph.is_bold ? "font-weight='bold'" : "fill='" FAINT_INK "'");
    write_as_xml(canvas->call, line);
    output_print(canvas->call, "</text>\n");
  }
  return y;
}

/* Without a title, the verdict is the heading. */
static i64 lay_out_caption(const Canvas *canvas, const char *title, bool is_dry) {
  const Paragraph paragraphs[] = {{title, 20, true},
                                  {canvas->trail.verdict, *title ? 14 : 18, true},
                                  {canvas->trail.story.text, 13, false}};
  i64 y = 0;
  for (int i = 0; i < COUNT_OF(paragraphs); i++)
    y = lay_out_paragraph(canvas, paragraphs[i], y, is_dry);
  return y + CAPTION_GAP;
}

static void open_page(const Canvas *canvas, const char *title, i64 height) {
  Call *call = canvas->call;
  i64 width = canvas->width + 2LL * PAGE_MARGIN;
  height += 2LL * PAGE_MARGIN;
  output_print(call,
               "<svg xmlns='http://www.w3.org/2000/svg' width='%lld' height='%lld' "
               "viewBox='0 0 %lld %lld' role='img' font-family='Helvetica,Arial,sans-serif' "
               "font-size='12' fill='" INK "'>\n<title>",
               width, height, width, height);
  write_as_xml(call, span_of(title));
  output_print(call,
               "%s%s</title>\n<rect width='100%%' height='100%%' fill='#fff'/>\n"
               "<g transform='translate(%d %d)'>\n",
               *title ? ": " : "", canvas->trail.verdict, PAGE_MARGIN, PAGE_MARGIN);
  lay_out_caption(canvas, title, false);
}

/* The first headings need less than the whole cells that the plan gives them. */
static i64 headroom_of(const Canvas *canvas) {
  i64 planned = canvas->plan.corners[0].row * canvas->cell_size;
  return planned > 0 ? FLOOR_GAP - 4 - planned : AXIS_HEIGHT;
}

bool draw_svg(Call *call, const Scene *scene) {
  Canvas canvas;
  Phrase title;
  if (!survey_scene(call, scene, &canvas)) return false;
  phrase_begin(&title);
  phrase_add_name(&title, title_of(scene->game));
  bool has_route = canvas.trail.steps >= 0;
  i64 board_top = lay_out_caption(&canvas, title.text, true) + headroom_of(&canvas);
  i64 key_top = board_top + canvas.plan.rows * canvas.cell_size + BOARD_GAP;
  i64 key_bottom = key_top + key_height(&canvas);
  open_page(&canvas, title.text, key_bottom + (has_route ? CHART_GAP + chart_height(&canvas) : 0));
  if (!draw_board(&canvas, board_top)) return false;
  draw_key(&canvas, key_top);
  if (has_route && !draw_chart(&canvas, key_bottom + CHART_GAP)) return false;
  output_print(call, "</g>\n</svg>\n");
  return true;
}
