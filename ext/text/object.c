/* Reads the flat objects that rules and legends are, from JSON, JSON5 or JSONB. */
#include "text/object.h"
#include "text/escapes.h"
#include "text/jsonb.h"
#include "text/number.h"
#include "text/text.h"

typedef struct {
  Call *call;
  const char *subject;
  Span text; /* all of it, to count lines in */
  Span rest;
} ObjectReader;

#define object_expects(reader, wanted)                                                             \
  fail_expected((reader)->call, (reader)->subject, (reader)->text, (reader)->rest, wanted)

const char *item_number(Call *call, Item item, i64 *number) {
  if (item.kind != ITEM_WORD && item.kind != ITEM_STRING) return number_problem(NUMBER_WORD);
  return number_problem(read_number(call, item.text, 0, number));
}

static bool take_punctuation(ObjectReader *reader, const char *mark) {
  skip_blanks(reader->call, &reader->rest);
  return span_take(&reader->rest, mark);
}

static bool take_string(ObjectReader *reader, Span *text) {
  Span rest = reader->rest;
  int quote = *rest.at++;
  text->at = rest.at;
  for (bool escaped = false; escaped || span_peek(rest) != quote; take_byte(reader->call, &rest)) {
    if (span_is_empty(rest)) return object_expects(reader, "a string with a closing quote");
    escaped = !escaped && *rest.at == '\\';
  }
  text->end = rest.at;
  reader->rest.at = rest.at + 1;
  return unescape(reader->call, reader->subject, text);
}

static bool object_word_ends(Span text) {
  return span_is_empty(text) || is_one_of(*text.at, ",:[]{}\"'/#\r\n") || take_space(&text);
}

/* Takes a word or a string. An array or an object is left where it is. */
static bool take_item(ObjectReader *reader, const char *wanted, Item *item) {
  Span *rest = &reader->rest;
  skip_blanks(reader->call, rest);
  int first = span_peek(*rest);
  *item = (Item){is_one_of(first, "[{") ? ITEM_OTHER : ITEM_WORD, *rest};
  if (item->kind == ITEM_OTHER) return true;
  if (is_one_of(first, "\"'")) {
    item->kind = ITEM_STRING;
    return take_string(reader, &item->text);
  }
  while (!object_word_ends(*rest)) take_byte(reader->call, rest);
  item->text.end = rest->at;
  return !span_is_empty(item->text) || object_expects(reader, wanted);
}

/* Marks the value as a pair if it is one. If not, the sink will refuse it, and name the key. */
static bool take_pair(ObjectReader *reader, Member *member) {
  if (!take_punctuation(reader, "[")) return true;
  for (int i = 0; i < 2; i++) {
    if (take_punctuation(reader, "]")) return true;
    if (!take_item(reader, "a number", &member->pair[i])) return false;
    if (!take_punctuation(reader, ",") && i == 0) return true;
  }
  if (take_punctuation(reader, "]")) member->value.kind = ITEM_PAIR;
  member->value.text.end = member->value.kind == ITEM_PAIR ? reader->rest.at : reader->rest.end;
  return true;
}

static bool take_text_member(ObjectReader *reader, Member *member) {
  Item key;
  if (!take_item(reader, "a key or }", &key)) return false;
  if (key.kind == ITEM_OTHER) return object_expects(reader, "a key or }");
  member->key = key.text;
  if (key.kind == ITEM_WORD && !unescape_name(reader->call, reader->subject, &member->key))
    return false;
  if (!take_punctuation(reader, ":")) return object_expects(reader, "a colon");
  return take_item(reader, "a value", &member->value) &&
         (member->value.kind != ITEM_OTHER || take_pair(reader, member));
}

static bool read_text_object(ObjectReader *reader, MemberSink sink, void *target) {
  if (!take_punctuation(reader, "{")) return object_expects(reader, "a JSON object");
  for (bool more = true; !take_punctuation(reader, "}"); more = take_punctuation(reader, ",")) {
    if (!more) return object_expects(reader, "a comma or }");
    Member member;
    if (!take_text_member(reader, &member) || !sink(reader->call, &member, target)) return false;
  }
  skip_blanks(reader->call, &reader->rest);
  return span_is_empty(reader->rest) || object_expects(reader, "nothing after the object");
}

/* `inside` receives the payload of an array, and is empty for anything else. */
static bool take_jsonb_item(ObjectReader *reader, Span *parent, Item *item, Span *inside) {
  static const char *const words[] = {"null", "true", "false"};
  i64 offset = parent->at - reader->text.at;
  JsonbType type = jsonb_take(parent, &item->text);
  if (type == JSONB_MALFORMED || (jsonb_is_number(type) && span_peek(item->text) > '9'))
    return call_fail(reader->call, "%sbyte %lld: malformed JSONB", reader->subject, offset);
  *inside = (Span){item->text.at, type == JSONB_ARRAY ? item->text.end : item->text.at};
  item->kind = jsonb_is_text(type) ? ITEM_STRING : type < JSONB_TEXT ? ITEM_WORD : ITEM_OTHER;
  if (type <= JSONB_FALSE) item->text = span_of(words[type]);
  if (type >= JSONB_ARRAY) item->text = span_of(type == JSONB_ARRAY ? "[...]" : "{...}");
  return (type != JSONB_TEXTJ && type != JSONB_TEXT5) ||
         unescape(reader->call, reader->subject, &item->text);
}

static bool take_jsonb_member(ObjectReader *reader, Member *member) {
  Item key;
  Span inside;
  if (!take_jsonb_item(reader, &reader->rest, &key, &inside)) return false;
  if (key.kind != ITEM_STRING)
    return call_fail(reader->call, "%smalformed JSONB: a key is not text", reader->subject);
  member->key = key.text;
  if (!take_jsonb_item(reader, &reader->rest, &member->value, &inside)) return false;
  for (int i = 0; i < 2; i++) {
    Span deeper;
    if (span_is_empty(inside)) return true;
    if (!take_jsonb_item(reader, &inside, &member->pair[i], &deeper)) return false;
  }
  if (span_is_empty(inside)) member->value.kind = ITEM_PAIR;
  return true;
}

bool read_object(Call *call, const char *subject, Source source, MemberSink sink, void *target) {
  ObjectReader reader = {.call = call, .subject = subject, .text = source.bytes};
  if (source.is_blob && jsonb_whole(source.bytes, &reader.rest) == JSONB_OBJECT) {
    Member member;
    while (!span_is_empty(reader.rest))
      if (!take_jsonb_member(&reader, &member) || !sink(call, &member, target)) return false;
    return !call->fault;
  }
  if (!decode_text(call, source, &reader.text)) return false;
  reader.rest = reader.text;
  return read_text_object(&reader, sink, target) && !call->fault;
}
