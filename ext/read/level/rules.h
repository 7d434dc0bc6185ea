/* What the reader and the writer of rules share. */
#ifndef DUNGEON_READ_LEVEL_RULES_H
#define DUNGEON_READ_LEVEL_RULES_H

#include "codec/json.h"

/* Begins on the object of the rules. JSON's null is an empty one. */
INTERNAL bool open_rules(Call *call, const char *subject, Source source, Json *json, Item *object);

#endif
