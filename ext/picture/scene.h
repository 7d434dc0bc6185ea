/* A Scene is everything that the text and the SVG picture have in common: the solved game, its
** route indexed by cell, the labels of its tiles, and the caption. */
#ifndef DUNGEON_PICTURE_SCENE_H
#define DUNGEON_PICTURE_SCENE_H

#include "analysis/diagnosis.h"
#include "picture/tile_labels.h"
#include "search/solve.h"

enum { MAX_LINK_STEPS_LISTED = 6, MAX_PURCHASE_RUNS_LISTED = 40 };

/* A link that the route takes, in one direction. */
typedef struct {
  Cell from;
  /* From 0, in order of first use. The way back has the same number, and so do all links that lead
  ** to the same cell. */
  int32_t link_number;
  int32_t count;                        /* how often the route takes it */
  int32_t steps[MAX_LINK_STEPS_LISTED]; /* the first few steps at which it does */
} LinkUse;

/* Purchases in a row that are all alike. */
typedef struct {
  Cell cell;
  Direction move;
  const Tile *purchase;
  i64 first_step, count;
} PurchaseRun;

/* These count from 1, and are 0 for none. An encounter is a fight or a lock. */
typedef struct {
  int32_t encounter; /* the cell's place in the order in which the route meets encounters */
  int32_t link_use;  /* the LinkUse that starts in the cell */
  int32_t arrival;   /* the first that ends in it */
} CellOrdinals;

enum { VISIT_ENTERED = 1 << DIRECTIONS };

/* What a replay of the route has recorded. */
typedef struct {
  uint16_t *visits; /* by cell: VISIT_ENTERED, and a bit for each Direction in which it was left */
  CellOrdinals *ordinals; /* by cell; NULL for a grid of numbers */
  LinkUse *link_uses;     /* in order of first use */
  int32_t link_use_count, link_count, encounter_count;
  PurchaseRun purchase_runs[MAX_PURCHASE_RUNS_LISTED]; /* the first few, in order */
  i64 purchase_run_count, unlisted_purchases;
  i64 steps; /* the number of moves, or -1 if there is no route */
  Cell last_cell;
  bool revisits; /* the route enters some cell twice */
  i64 final_hp, lowest_hp, highest_hp;
  i64 lowest_step; /* the first step after which health is lowest_hp */
} RouteTrace;

typedef struct {
  const Game *game;
  Route route; /* the route, status and explanation are those of dungeon_solve */
  Status status;
  Explanation explanation;
  DpTable table; /* only if shows_needs() */
  RouteTrace trace;
  TileLabels labels;
  SafeText title;
  SafeText verdict; /* "Needs 7 health." */
  SafeText summary; /* "From 7, ends with 1 after 4 moves.", or why there is no route */
} Scene;

/* Solves the game. If a search runs out of budget, the scene has the best route known. */
INTERNAL bool build_scene(Call *call, const Game *game, Scene *scene);

/* The number of lines that say what the route buys, and one of those. */
static inline i64 purchase_note_count(const Scene *scene) {
  return scene->trace.purchase_run_count + (scene->trace.unlisted_purchases > 0);
}
INTERNAL SafeText purchase_note(const Scene *scene, i64 number);

/* Returns true under the rule show: "need", which writes the DP table in the cells. */
static inline bool shows_needs(const Game *game) {
  return game->rules.details && game->rules.details->shows_need;
}

/* Returns the least health with which to enter the cell and win, or NO_VALUE. */
static inline i64 need_shown_at(const Scene *scene, Cell cell) {
  ASSERT(shows_needs(scene->game));
  return cell_need(&scene->table, coords_of(&scene->game->grid, cell));
}

static inline bool scene_has_route(const Scene *scene) { return scene->route.ending != ROUTE_NONE; }

static inline bool route_visits(const Scene *scene, Cell cell) {
  return scene->trace.visits[cell] != 0;
}

static inline bool route_leaves(const Scene *scene, Cell cell, Direction direction) {
  return scene->trace.visits[cell] >> direction & 1;
}

static inline bool walk_scene_route(Call *call, const Scene *scene, Walker *walker) {
  ASSERT(scene_has_route(scene));
  return walker_start(call, scene->game, scene->route.moves, scene->route.hp, walker);
}

/* Whether the route is a given one that the hero survives, but that ends before any goal. */
static inline bool route_stops_short(const Scene *scene) {
  return scene->game->rules.stops_short && scene->route.ending == ROUTE_WINS;
}

static inline bool is_end_of_used_link(const Scene *scene, Cell cell) {
  const CellOrdinals *ordinals = scene->trace.ordinals;
  return ordinals && (ordinals[cell].link_use > 0 || ordinals[cell].arrival > 0);
}

#endif
