/* Builds a Scene in three stages: solves the game, replays the route, and writes the caption. */
#include "picture/scene.h"

#define MAX_PICTURE_CELLS 1000000LL
#define MAX_PICTURE_STEPS 2000000LL

/* ---- Solving ---- */

static bool check_can_be_drawn(Call *call, const Game *game) {
  const Grid *grid = &game->grid;
  if (shows_needs(game) && moves_freely(game))
    return call_fail(call, "rules: show \"need\" is for right/down play: with free movement, what "
                           "a cell needs depends on where the hero has been");
  if (grid_cells(grid) > MAX_PICTURE_CELLS)
    return call_fail(call, "a %lld x %lld grid is past the budget of a picture, %lld cells",
                     grid->rows, grid->cols, MAX_PICTURE_CELLS);
  return true;
}

/* The caption always gives the least health. Under the rule `hp` the route maximises the health
** left instead, so this takes a second search. A win from `hp` is also an upper bound on it. */
static bool find_caption_health(Call *call, const Game *game, const Outcome *played,
                                Outcome *need) {
  *need = *played;
  if (played->objective == LEAST_HEALTH) return true;
  Solution second;
  if (!solve_game(call, game, LEAST_HEALTH, false, &second)) return false;
  *need = second.outcome;
  if (played->best != NO_VALUE) need->best = better_of(need->objective, need->best, game->rules.hp);
  return true;
}

/* A route that is too long to draw is an error if the user gave it. If a search found it, the level
** is drawn without it. */
static bool drop_overlong_route(Call *call, const Game *game, Route *route) {
  i64 steps = span_size(route->moves);
  if (route->ending == ROUTE_NONE || steps <= MAX_PICTURE_STEPS) return true;
  route->ending = ROUTE_NONE;
  return !(game->rules.given & RULE_ROUTE) ||
         call_fail(call, "a route of %lld moves is past the budget of a picture, %lld", steps,
                   MAX_PICTURE_STEPS);
}

/* ---- Replaying the route ---- */

/* Records that at `step` the hero takes the link that starts in `from`. */
static void record_link_use(Scene *scene, Cell from, i64 step) {
  RouteTrace *trace = &scene->trace;
  int32_t *ordinal = &trace->ordinals[from].link_use;
  if (*ordinal == 0) {
    const Cell to = linked_cell(scene->game->level, from);
    CellOrdinals *end = &trace->ordinals[to];
    int32_t alike = end->arrival == 0 && linked_cell(scene->game->level, to) == from ? end->link_use
                                                                                     : end->arrival;
    ASSERT(trace->link_use_count < scene->game->level->link_count);
    trace->link_uses[trace->link_use_count] = (LinkUse){
        .from = from,
        .link_number = alike > 0 ? trace->link_uses[alike - 1].link_number : trace->link_count++};
    *ordinal = ++trace->link_use_count;
    if (end->arrival == 0) end->arrival = *ordinal;
  }
  LinkUse *use = &trace->link_uses[*ordinal - 1];
  if (use->count < MAX_LINK_STEPS_LISTED) use->steps[use->count] = (int32_t)step;
  use->count++;
}

/* Records what only a level of tiles has: links, fights and locks. */
static void record_tile_step(Scene *scene, const Walker *walker) {
  RouteTrace *trace = &scene->trace;
  if (walker->move == THROUGH) record_link_use(scene, trace->last_cell, walker->step);
  if (walker->has_met_tile && tile_checks_inventory(tile_at(scene->game->level, walker->cell)))
    trace->ordinals[walker->cell].encounter = ++trace->encounter_count;
}

static void record_purchase(RouteTrace *trace, const Walker *walker) {
  PurchaseRun *last =
      trace->purchase_run_count > 0 ? &trace->purchase_runs[trace->purchase_run_count - 1] : NULL;
  if (last && last->purchase == walker->purchase && last->first_step + last->count == walker->step)
    last->count++;
  else if (trace->purchase_run_count == MAX_PURCHASE_RUNS_LISTED)
    trace->unlisted_purchases++;
  else
    trace->purchase_runs[trace->purchase_run_count++] =
        (PurchaseRun){walker->cell, walker->move, walker->purchase, walker->step, 1};
}

static void record_entry(Scene *scene, const Walker *walker) {
  RouteTrace *trace = &scene->trace;
  if (walker->step > 0) trace->visits[trace->last_cell] |= (uint16_t)(1 << walker->move);
  if (trace->ordinals) record_tile_step(scene, walker);
  trace->revisits |= route_visits(scene, walker->cell);
  trace->visits[walker->cell] |= VISIT_ENTERED;
}

static void record_route_step(Scene *scene, const Walker *walker) {
  RouteTrace *trace = &scene->trace;
  if (walker->purchase)
    record_purchase(trace, walker);
  else
    record_entry(scene, walker);
  if (walker->step == 0 || walker->hp_after < trace->lowest_hp) {
    trace->lowest_hp = walker->hp_after;
    trace->lowest_step = walker->step;
  }
  trace->highest_hp = greatest(trace->highest_hp, walker->hp_after);
  trace->steps = walker->step;
  trace->last_cell = walker->cell;
  trace->final_hp = walker->hp_after;
}

static bool trace_scene_route(Call *call, Scene *scene) {
  const Level *level = scene->game->level;
  const i64 cells = grid_cells(&scene->game->grid);
  RouteTrace *trace = &scene->trace;
  *trace = (RouteTrace){.visits = arena_zeroed(call, cells, sizeof(uint16_t)),
                        .steps = -1,
                        .highest_hp = scene->route.hp};
  if (level) {
    trace->ordinals = arena_zeroed(call, cells, sizeof(CellOrdinals));
    trace->link_uses = arena_alloc(call, level->link_count + 1, sizeof(LinkUse));
    if (!trace->ordinals || !trace->link_uses) return false;
  }
  if (!trace->visits) return false;
  if (!scene_has_route(scene)) return true;
  Walker walker;
  if (!walk_scene_route(call, scene, &walker)) return false;
  do record_route_step(scene, &walker);
  while (call_work(call, 1) && walker_next(&walker));
  return !call->fault;
}

/* ---- The caption and the notes ---- */

SafeText purchase_note(const Scene *scene, i64 number) {
  const RouteTrace *trace = &scene->trace;
  SafeText out = {0};
  if (number == trace->purchase_run_count) {
    safe_text_print(&out, "And %lld more, which dungeon_play lists.", trace->unlisted_purchases);
    return out;
  }
  const PurchaseRun *run = &trace->purchase_runs[number];
  const char letter = move_in(run->move).letter;
  const ShortText place = describe_cell(scene->game, run->cell);
  if (run->count == 1)
    safe_text_print(&out, "Step %lld buys %c at %s: ", run->first_step, letter, place.text);
  else
    safe_text_print(&out, "Steps %lld to %lld buy %c at %s: each ", run->first_step,
                    run->first_step + run->count - 1, letter, place.text);
  describe_purchase(&out, scene->game, run->purchase);
  safe_text_print(&out, ".");
  return out;
}

static void caption_verdict(const Game *game, const Outcome *need, SafeText *out) {
  bool is_given = game->rules.given & RULE_ROUTE;
  if (game->rules.stops_short && status_of(need) == STATUS_EXACT)
    safe_text_print(out, "This unfinished route needs %lld health.", need->best);
  else if (game->rules.stops_short)
    safe_text_print(out, "This unfinished route cannot be played.");
  else if (status_of(need) == STATUS_EXACT)
    safe_text_print(out, "%s %lld health.", is_given ? "This route needs" : "Needs", need->best);
  else if (status_of(need) == STATUS_WINNABLE)
    safe_text_print(out, "Needs from %lld to %lld health.", need->bound, need->best);
  else if (status_of(need) == STATUS_UNKNOWN)
    safe_text_print(out, "Needs at least %lld health, if it can be won.", need->bound);
  else
    safe_text_print(out, "%s cannot be won.", is_given ? "This route" : "The level");
}

static void caption_ending(const Scene *scene, SafeText *out) {
  const RouteTrace *trace = &scene->trace;
  i64 hp = scene->route.hp;
  if (route_stops_short(scene))
    safe_text_print(out, "From %lld, stops with %lld at step %lld (%s).", hp, trace->final_hp,
                    trace->steps, describe_cell(scene->game, trace->last_cell).text);
  else if (scene->route.ending == ROUTE_WINS)
    safe_text_print(out, "From %lld, ends with %lld after %lld move%s.", hp, trace->final_hp,
                    trace->steps, trace->steps == 1 ? "" : "s");
  else if (scene->route.ending == ROUTE_DIES)
    safe_text_print(out, "From %lld, dies at step %lld (%s).", hp, trace->steps,
                    describe_cell(scene->game, trace->last_cell).text);
  else
    safe_text_print(out, "From %lld, ends with %lld, short of end_hp %lld.", hp, trace->final_hp,
                    scene->game->rules.end_hp);
}

/* Says how the route ends, and adds the `reason` of dungeon_solve unless that would only repeat the
** verdict and the ending. */
static void caption_summary(const Scene *scene, SafeText *out) {
  bool has_route = scene_has_route(scene);
  bool is_exact = scene->status == STATUS_EXACT;
  if (has_route) caption_ending(scene, out);
  if (!has_route || (!is_exact && scene->explanation.cause != CAUSE_HEALTH))
    safe_text_print(out, "%s%s", has_route ? " " : "", scene->explanation.reason);
  else if ((scene->game->rules.given & (RULE_HP | RULE_ROUTE)) == RULE_HP)
    safe_text_print(out, " No route leaves more.");
}

bool build_scene(Call *call, const Game *game, Scene *scene) {
  Solution played;
  Outcome need;
  if (!check_can_be_drawn(call, game) || !solve_game(call, game, objective_of(game), true, &played))
    return false;
  *scene = (Scene){.game = game, .route = played.route, .status = status_of(&played.outcome)};
  if (!drop_overlong_route(call, game, &scene->route) ||
      !find_caption_health(call, game, &played.outcome, &need) ||
      !explain(call, game, &played, &scene->explanation) ||
      (shows_needs(game) && !dp_table(call, game, &scene->table)) ||
      !trace_scene_route(call, scene) || !label_tiles(call, game, &scene->labels))
    return false;
  if (route_stops_short(scene)) scene->explanation.crux = scene->trace.last_cell;
  if (game->rules.given & RULE_TITLE) safe_text_add_name(&scene->title, game->rules.details->title);
  caption_verdict(game, &need, &scene->verdict);
  caption_summary(scene, &scene->summary);
  return true;
}
