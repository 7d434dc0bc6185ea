/*
** Numbers the steps of a line, in units: where it turns back, and at even intervals.
** A number goes only where it hides nothing that is written, and no other number.
*/
#include "picture/svg_steps.h"
#include "picture/svg_tokens.h"

enum { MOST_STEP_TAGS = 120 };

typedef struct {
  const Canvas *canvas;
  i64 size;        /* of the type */
  i64 stride, due; /* the steps between numbers, and the step of the next */
  int count;
  Coords places[MOST_STEP_TAGS];
} StepTags;

static bool is_clear_of_tags(const StepTags *tags, Coords place) {
  i64 width = tags->size * (3 * number_width(tags->canvas->trail.steps) + 3) / 5;
  for (int i = 0; i < tags->count; i++)
    if (magnitude(tags->places[i].col - place.col) < width &&
        magnitude(tags->places[i].row - place.row) < tags->size * 3 / 2)
      return false;
  return tags->count < MOST_STEP_TAGS;
}

static bool is_blank_cell(const Canvas *canvas, Cell cell) {
  const Game *game = canvas->scene->game;
  if (cell == NO_CELL || canvas->trail.marks[cell] || is_goal(game, cell) ||
      !is_on_a_floor(layout_of(game), coords_of(&game->grid, cell)))
    return false;
  return !(shows_tokens(canvas) || shows_values(canvas)) || look_at(game, cell) == LOOK_GROUND;
}

/* Puts the number of a step on one side of its cell, if there is room. */
static bool tag_step(StepTags *tags, Cell cell, Direction side, i64 step) {
  const Canvas *canvas = tags->canvas;
  i64 half =
      move_in(side).col ? tags->size * (3 * number_width(step) + 2) / 10 : tags->size * 3 / 5;
  i64 behind = canvas->cell_size < 10 ? tags->size : 0; /* tiny cells leave no room at a bend */
  Coords place = shifted(centre_of(canvas, cell), side, at_least(canvas, 48, 5) + half, behind);
  if (!is_blank_cell(canvas, step_from(canvas->scene->game, cell, side)) ||
      !is_clear_of_tags(tags, place))
    return false;
  tags->places[tags->count++] = place;
  tags->due = (step / tags->stride + 1) * tags->stride;
  draw_tag(canvas->call, place, tags->size, (TagColours){"#fff", leg_colour(canvas, step)},
           number_glyph(step).text);
  return true;
}

/* The side to the right of a move. Both kinds of move are listed clockwise. */
static Direction right_of(Direction move) {
  return (Direction)(((move > THROUGH ? move - DOWN_RIGHT : move) + 1) % THROUGH);
}

/* Tries the side ahead first. */
static void tag_turn(StepTags *tags, Cell cell, Direction move, i64 step) {
  Direction side = (Direction)((right_of(move) + UP) % THROUGH);
  for (int i = 0; i < THROUGH && !tag_step(tags, cell, side, step); i++) side = right_of(side);
}

/* A tower's fights and locks have numbers already, and its many turns would crowd them. */
void draw_steps(const Canvas *canvas) {
  const Game *game = canvas->scene->game;
  const Span moves = canvas->scene->route.moves;
  const i64 stride = greatest(10, leg_length(canvas) / (canvas->trail.steps > 200 ? 2 : 1));
  StepTags tags = {canvas, at_least(canvas, 20, 10), stride, .due = stride};
  Cell cell = start_cell(game);
  for (i64 step = 1; step < span_size(moves) && call_work(canvas->call, 16); step++) {
    Direction move = direction_of(moves.at[step - 1]);
    cell = step_from(game, cell, move);
    if (move == THROUGH) continue;
    if (direction_of(moves.at[step]) == opposite(move)) {
      if (!shows_turns(canvas) && tags.count < MOST_STEP_TAGS - 2 * MOST_LEGS)
        tag_turn(&tags, cell, move, step);
    } else if (step >= tags.due) {
      tag_step(&tags, cell, right_of(move), step);
    }
  }
}
