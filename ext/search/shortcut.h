/*
** Switches and counters for shortcuts: the pruning rules, bounds, heuristics and strategies that
** make a search faster without changing an exact answer.
**
**     if (SHORTCUT("dominated states", seen->hp >= state->hp)) return false;
**     slack -= SHORTCUT_VALUE("unpaid harm", bound->unpaid[node], 0);
**
** In a release build each macro is just its second argument. In a test build, one shortcut at a
** time can be watched. It *fires* when its condition holds, or when its value differs from the last
** argument, which is what it gives while it is switched off. tests/search/shortcuts.test shows for
** every name that it fires, and that the answers are the same without it. COUNT_AMOUNT is a counter
** without a switch.
*/
#ifndef DUNGEON_SEARCH_SHORTCUT_H
#define DUNGEON_SEARCH_SHORTCUT_H

#include "base/basics.h"

#ifdef DUNGEON_STRESS
/* Watches another shortcut, and returns how often the last one fired. This is not thread-safe. */
INTERNAL i64 shortcut_watch(Span name, bool is_on);
INTERNAL i64 shortcut_apply(const char *name, i64 value, i64 otherwise);
INTERNAL void shortcut_count(const char *name, i64 amount);
#define SHORTCUT_VALUE(name, value, otherwise) shortcut_apply(name, value, otherwise)
#define COUNT_AMOUNT(name, amount) shortcut_count(name, amount)
#else
#define SHORTCUT_VALUE(name, value, otherwise) (value)
#define COUNT_AMOUNT(name, amount) ((void)0)
#endif

#define SHORTCUT(name, condition) SHORTCUT_VALUE(name, condition, false)

#endif
