/*
** Rules that outlast one call, so that a scan reads them only once. They have a Call of their own,
** which owns their memory and a copy of their text.
*/
#ifndef DUNGEON_GLUE_KEPT_RULES_H
#define DUNGEON_GLUE_KEPT_RULES_H

#include "read/read.h"

typedef struct {
  int users;
  Source source;
  Rules rules;
  Call call;
} KeptRules;

/* They start with one user. NULL on a fault, which goes to `call`. */
INTERNAL KeptRules *keep_rules(Call *call, Source source, unsigned taken);

/* These three take NULL too. */
INTERNAL bool are_rules_of(const KeptRules *kept, Source source);
INTERNAL KeptRules *share_rules(KeptRules *kept);
INTERNAL void release_rules(void *kept);

#endif
