/* A cell as code spells it. */
#ifndef DUNGEON_READ_PASTED_LITERAL_H
#define DUNGEON_READ_PASTED_LITERAL_H

#include "game/builder.h"

/* Takes the text up to the next space, comment or punctuation. It may be empty. */
INTERNAL Span take_literal(Call *call, Span *text);
/* Whether a number or a bracket comes next, as after an operator. */
INTERNAL bool starts_operand(Call *call, Span text);
/* Adds a literal as a cell. A number may have a type and groups of digits, as -1_000i32 does. */
INTERNAL bool add_literal(Builder *builder, Span word);

#endif
