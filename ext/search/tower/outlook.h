/* Reads the forecast for a position, and for those that are one move on. */
#ifndef DUNGEON_SEARCH_TOWER_OUTLOOK_H
#define DUNGEON_SEARCH_TOWER_OUTLOOK_H

#include "search/tower/forecast.h"

/* A rank that he may end with, and what the side branches that he has cleared change there. */
typedef struct {
  i64 rank, change;
} Prospect;

typedef struct {
  const Forecast *forecast;
  Prospect *prospects;
  i64 count;
  i64 *stamps, stamp; /* of each passage: when it was last seen to have a cleared node */
  u64 *in_passages, *on_sides;
} Outlook;

/* It serves until the forecast is sharpened. */
INTERNAL bool outlook_create(Call *call, const Forecast *forecast, Outlook *outlook);

/* Keeps the ranks with which a climber may still gain `wanted`. Returns the most that he can gain
** with any other, or NO_GAIN. */
INTERNAL i64 outlook_from(Outlook *outlook, const Climber *climber, i64 wanted);

/* The most that he can gain with one of those ranks, having moved on and `entered` more nodes. */
INTERNAL i64 outlook_gain(Outlook *outlook, const Climber *climber);

#endif
