/*
** Reads the values that a tile takes from the fields of a thing: its properties in Tiled.
**
**     {Trap: {hp: "-{damage}"}, Item: {gives: "{type}"}}
**
** A thing keeps its fields among its names, as key=value. references.c follows the references.
*/
#include "read/level/tile_reader.h"

FieldValues values_of_field(const EditorFile *file, const ThingType *thing, Span field) {
  return (FieldValues){.file = file,
                       .field = field,
                       .next = thing->first_field,
                       .end = thing->names.first + thing->names.count};
}

/* The field may be a member of a class, as in body.hp. The properties of a layer or of a collision
** shape have no key, and are not fields. */
bool next_field_value(Call *call, FieldValues *values) {
  const i64 size = span_size(values->field);
  for (; values->next < values->end && call_work(call, 2); values->next++) {
    const ThingName name = values->name = values->file->names[values->next];
    const Span text = name_text(values->file, values->next);
    if (name.key_size == 0 || name.key_size > size || name.size <= size ||
        !is_one_of(text.at[size], "=.") ||
        !span_equals((Span){text.at, text.at + size}, values->field))
      continue;
    const bool is_member = text.at[size] == '.';
    values->is_present = true;
    values->value = (Span){is_member ? text.end : text.at + size + 1, text.end};
    const bool is_none =
        !is_member && name.kind != NAME_OTHER_VALUE &&
        (span_is_empty(values->value) || (name.is_object_id && span_is(values->value, "0")));
    if (!is_none) {
      values->next++;
      return true;
    }
  }
  return false;
}

static bool is_scalar_value(const FieldValues *values) {
  return values->name.kind <= NAME_FURTHER && !values->name.is_object_id &&
         !span_is_empty(values->value);
}

bool refuse_field_value(Call *call, const KeyPath *path, const FieldValues *values,
                        const char *wanted) {
  const Quoted text = quoted(values->value);
  const char *held = span_is_empty(values->value)
                         ? "a compound value (a member of a class is written \"{body.hp}\")"
                     : is_scalar_value(values)         ? text.text
                     : values->name.kind == NAME_POINT ? "a point"
                                                       : "a reference";
  return call_fail(call, "%s: its field %s holds %s, which %s", path->text,
                   quoted(values->field).text, held, wanted);
}

/* Things that give the same values can share one tile. No value has the byte 0xFF, as it is
** UTF-8. */
static bool note_value(Call *call, FieldReader *fields, Span value) {
  fields->values =
      arena_grow(call, fields->values, &fields->capacity, fields->size + span_size(value) + 1, 1);
  if (!fields->values) return false;
  memcpy(fields->values + fields->size, value.at, (size_t)span_size(value));
  fields->size += span_size(value);
  fields->values[fields->size++] = 0xFF;
  return true;
}

static bool read_number_in(Call *call, const KeyPath *path, FieldValues *values, i64 *number) {
  if (!next_field_value(call, values))
    return call_fail(call, "%s: %s %s: give it a number there, or a tile of its own", path->text,
                     values->is_present ? "there is nothing in its field" : "it has no field",
                     quoted(values->field).text);
  FieldValues rest = *values;
  if ((values->name.kind == NAME_FURTHER && values->name.key_size == span_size(values->field)) ||
      next_field_value(call, &rest))
    return call_fail(call, "%s: its field %s holds a list or a class, which is not a whole number",
                     path->text, quoted(values->field).text);
  const Item item = {.kind = ITEM_WORD, .text = values->value};
  return (is_scalar_value(values) && !item_in_range(call, &item, -MAX_RULE_NUMBER, number)) ||
         refuse_field_value(call, path, values,
                            "is not a whole number within +/-2000000000000000000");
}

bool read_field_number(i64 low, const TileReader *reader, const KeyPath *path, const Item *item,
                       i64 *number, bool *is_field) {
  Call *call = reader->json->call;
  FieldReader *fields = reader->fields;
  Item rest = *item;
  const bool is_negated = span_take(&rest.text, "-");
  const Span field = field_named_by(&rest);
  *is_field = field.at;
  fields->has_fields |= *is_field;
  *number = greatest(low, 0);
  if (!*is_field || !fields->thing) return true;
  FieldValues values = values_of_field(fields->file, fields->thing, field);
  if (!read_number_in(call, path, &values, number)) return false;
  if (is_negated) *number = -*number;
  return *number >= low ? note_value(call, fields, values.value)
                        : call_fail(call, "%s: %s is %lld for it, but has to be %lld or more",
                                    path->text, quoted(item->text).text, *number, low);
}

static bool add_one_of(Call *call, i64 name, Amounts *amounts, i64 *capacity) {
  i64 at = 0;
  while (at < amounts->count && amounts->at[at].name != name) at++;
  amounts->at = arena_grow(call, amounts->at, capacity, at + 1, sizeof(Amount));
  if (!amounts->at) return false;
  if (at == amounts->count) amounts->at[amounts->count++] = (Amount){name, 0};
  amounts->at[at].amount++;
  return call_work(call, at);
}

/* Tiled saves an enum with several values as "red,blue". */
static Span take_flag_name(Call *call, Span *text) {
  const u8 *comma = find_byte(call, *text, ',');
  const Span name = {text->at, comma ? comma : text->end};
  text->at = comma ? comma + 1 : text->end;
  return trimmed(call, name);
}

/* A Boolean is refused, since false would be the name of a key that nothing gives. */
bool read_field_items(const TileReader *reader, const KeyPath *path, Span field, Amounts *amounts) {
  Call *call = reader->json->call;
  FieldReader *fields = reader->fields;
  reader->names->has_field_names = true;
  if (!fields->thing) return true;
  i64 capacity = 0;
  for (FieldValues values = values_of_field(fields->file, fields->thing, field);
       next_field_value(call, &values);) {
    if (!is_scalar_value(&values) || is_in_word_list(values.value, "true false"))
      return refuse_field_value(call, path, &values, "is not the name of an item");
    for (Span rest = values.value; !span_is_empty(rest);) {
      const i64 name =
          mention_field_name(call, take_flag_name(call, &rest), path->text, reader->names);
      if (name == NO_NAME || !add_one_of(call, name, amounts, &capacity)) return false;
    }
    if (!note_value(call, fields, values.value)) return false;
  }
  return note_value(call, fields, span_of(""));
}
