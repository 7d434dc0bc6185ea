/*
** One pass up a tower from a given health. It follows so many positions at a time, those with the
** most hope, and notes the best that it has to leave. If it leaves none, it has tried every play.
*/
#ifndef DUNGEON_SEARCH_TOWER_BEAM_H
#define DUNGEON_SEARCH_TOWER_BEAM_H

#include "search/probe.h"
#include "search/tower/chains.h"
#include "search/tower/layer.h"
#include "search/tower/outlook.h"

typedef struct {
  /* The question. */
  i64 hp;
  Limits limits;
  i64 width;
  bool is_proof; /* it is over once it has to leave a position */
  /* The answer. */
  Order play; /* the best win, if it has any nodes; valid until the next pass */
  /* These hold unless the budget has cut it short. */
  i64 left;      /* by that win, or NO_VALUE */
  i64 dropped;   /* no play that it left ends with more; NO_VALUE if it left none */
  i64 shortfall; /* if it left none and lost, so does a hero who has less than this more */
} Pass;

typedef struct {
  const Tower *tower;
  Budget *budget;
  Forecast forecast;
  Outlook outlook;
  bool is_ready; /* its last sharpening was not cut short */
  Chains chains;
  Climber parent, child;
  Layer *layers; /* by the number of milestones cleared */
  i64 layer_count;
  struct BeamRecord *records; /* of the positions that were moved on */
  i64 record_count, record_capacity;
  i64 bytes; /* in the layers */
  Pass *pass;
  i64 wanted;  /* the health that a play has to end with to be of interest */
  int32_t win; /* its record, or -1 */
} Beam;

/* All three say whether to go on: see budget_spend(). It has to be sharpened before a pass. */
INTERNAL bool beam_create(const Tower *tower, Budget *budget, Beam *beam);
INTERNAL bool beam_sharpen(Beam *beam, i64 room, i64 work);
INTERNAL bool beam_pass(Beam *beam, Pass *pass);

#endif
