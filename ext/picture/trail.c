/* What both pictures say about a route. */
#include "picture/trail.h"
#include "base/host.h"

static void word_verdict(const Scene *scene, Trail *trail) {
  char *verdict = trail->verdict;
  const int size = sizeof trail->verdict;
  bool is_given = scene->game->rules.given & RULE_ROUTE;
  const Outcome *need = &scene->need;
  if (status_of(need) == STATUS_EXACT)
    format_text(verdict, size, "%s %lld health.", is_given ? "This route needs" : "Needs",
                need->best);
  else if (status_of(need) == STATUS_WINNABLE)
    format_text(verdict, size, "Needs from %lld to %lld health.", need->bound, need->best);
  else if (status_of(need) == STATUS_UNKNOWN)
    format_text(verdict, size, "Needs at least %lld health, if it can be won.", need->bound);
  else
    format_text(verdict, size, "%s cannot be won.", is_given ? "This route" : "The level");
}

static void word_play(const Scene *scene, Trail *trail) {
  Phrase *story = &trail->story;
  i64 hp = scene->route.hp;
  if (scene->route.ending == ROUTE_WINS)
    phrase_print(story, "From %lld, ends with %lld after %lld move%s.", hp, trail->final_hp,
                 trail->steps, trail->steps == 1 ? "" : "s");
  else if (scene->route.ending == ROUTE_DIES)
    phrase_print(story, "From %lld, dies at step %lld (%s).", hp, trail->steps,
                 describe_cell(scene->game, trail->end).text);
  else
    phrase_print(story, "From %lld, ends with %lld, short of end_hp %lld.", hp, trail->final_hp,
                 scene->game->rules.end_hp);
}

/* The reason of dungeon_solve follows the play, unless the verdict and the play have said it. */
static void word_story(const Scene *scene, Trail *trail) {
  bool has_play = scene->route.ending != ROUTE_NONE;
  bool is_exact = scene->status == STATUS_EXACT;
  phrase_begin(&trail->story);
  if (has_play) word_play(scene, trail);
  if (!has_play || (!is_exact && scene->explanation.cause != CAUSE_HEALTH))
    phrase_print(&trail->story, "%s%s", has_play ? " " : "", scene->explanation.reason);
  else if ((scene->game->rules.given & (RULE_HP | RULE_ROUTE)) == RULE_HP)
    phrase_print(&trail->story, " No route leaves more.");
}

const Transit *transit_at(const Trail *trail, const Game *game, Cell cell) {
  Cell other = linked_cell(game->level, cell);
  if (other == NO_CELL) return NULL;
  i64 number = greatest(trail->milestones[cell].transit, trail->milestones[other].transit);
  return number > 0 ? &trail->transits[number - 1] : NULL;
}

static void mark_transit(const Walker *walker, Trail *trail) {
  int32_t *number = &trail->milestones[trail->end].transit;
  if (*number == 0) {
    const Transit *back = transit_at(trail, walker->game, trail->end);
    trail->transits[trail->transit_count] =
        (Transit){.from = trail->end, .pair = back ? back->pair : trail->pair_count++};
    *number = ++trail->transit_count;
  }
  Transit *transit = &trail->transits[*number - 1];
  if (transit->count < STEPS_LISTED) transit->steps[transit->count] = (int32_t)walker->step;
  transit->count++;
}

static void mark_milestone(const Walker *walker, Trail *trail) {
  if (walker->move == THROUGH) mark_transit(walker, trail);
  if (!trail->marks[walker->cell] &&
      tile_checks_inventory(tile_at(walker->game->level, walker->cell)))
    trail->milestones[walker->cell].turn = ++trail->turn_count;
}

static void mark_step(const Walker *walker, Trail *trail) {
  if (walker->step > 0) trail->marks[trail->end] |= (uint16_t)(1 << walker->move);
  if (trail->milestones) mark_milestone(walker, trail);
  trail->comes_back |= trail->marks[walker->cell] != 0;
  trail->marks[walker->cell] |= WAS_ENTERED;
  if (walker->step == 0 || walker->hp_after < trail->lowest_hp) {
    trail->lowest_hp = walker->hp_after;
    trail->lowest_step = walker->step;
  }
  trail->highest_hp = greatest(trail->highest_hp, walker->hp_after);
  trail->steps = walker->step;
  trail->end = walker->cell;
  trail->final_hp = walker->hp_after;
}

static bool mark_route(Call *call, const Scene *scene, Trail *trail) {
  Walker walker;
  if (!walker_start(call, scene->game, scene->route.moves, scene->route.hp, &walker)) return false;
  do mark_step(&walker, trail);
  while (call_work(call, 1) && walker_next(&walker));
  return !call->fault;
}

bool trail_follow(Call *call, const Scene *scene, Trail *trail) {
  const Level *level = scene->game->level;
  i64 cells = grid_cells(&scene->game->grid);
  *trail = (Trail){.marks = arena_zeroed(call, cells, sizeof(uint16_t)),
                   .steps = -1,
                   .highest_hp = scene->route.hp};
  if (level) {
    trail->milestones = arena_zeroed(call, cells, sizeof(Milestone));
    trail->transits = arena_alloc(call, level->link_count + 1, sizeof(Transit));
    if (!trail->milestones || !trail->transits) return false;
  }
  if (!trail->marks || (scene->route.ending != ROUTE_NONE && !mark_route(call, scene, trail)))
    return false;
  word_verdict(scene, trail);
  word_story(scene, trail);
  return true;
}
