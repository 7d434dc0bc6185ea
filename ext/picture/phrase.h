/* Words for a picture, with users' text among them. A Phrase is always valid UTF-8, and holds
** nothing that XML forbids or that a terminal would obey. */
#ifndef DUNGEON_PICTURE_PHRASE_H
#define DUNGEON_PICTURE_PHRASE_H

#include "base/call.h"

enum { LONGEST_NAME = 200 }; /* the characters of a title or a name that are shown */

typedef struct {
  int size;
  bool is_full; /* it ends in an ellipsis, and takes no more */
  char text[2048];
} Phrase;

static inline void phrase_begin(Phrase *phrase) {
  phrase->size = 0;
  phrase->is_full = false;
  phrase->text[0] = 0;
}

/* For our own words, and those that have been through quoted(). */
INTERNAL void phrase_print(Phrase *phrase, const char *format, ...) PRINTF_LIKE(2);
/* For users' text, which may be any bytes. */
INTERNAL void phrase_add_name(Phrase *phrase, Span name);

#endif
