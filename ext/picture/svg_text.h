/* Text in the SVG: escaped, measured and wrapped. All of it is valid UTF-8. */
#ifndef DUNGEON_PICTURE_SVG_TEXT_H
#define DUNGEON_PICTURE_SVG_TEXT_H

#include "base/call.h"

INTERNAL void write_as_xml(Call *call, Span text);

/* In pixels, for type of `size`. The viewer picks the font, so this is a generous guess. */
INTERNAL i64 text_width(Span text, i64 size);

/* Takes the start of some text that fits `room`. It ends at a space, if there is one. */
INTERNAL Span take_fitting_line(Span *text, i64 size, i64 room);

#endif
