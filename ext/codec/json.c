/*
** The pull parser for JSON, JSON5 and JSONB. These all yield the same items:
**
**     '{"start": [0, 1]}'     '{start: [0, 1,]} // JSON5'     jsonb('{"start": [0, 1]}')
**
** The file has four parts: string escapes, the text parser, the JSONB parser, and the functions
** that choose between the two parsers. Words are not validated here, but by whoever converts them.
*/
#include "codec/json.h"
#include "codec/jsonb.h"
#include "codec/number.h"
#include "codec/text.h"
#include "codec/utf.h"

static int32_t take_hex_digits(Span *text, int count) {
  int32_t value = 0;
  for (; count > 0; count--, text->at++) {
    if (hex_digit(span_peek(*text)) < 0) return NOT_A_CHARACTER;
    value = value * 16 + hex_digit(*text->at);
  }
  return value;
}

/* Decodes the text after \u. A character beyond U+FFFF is written as a surrogate pair. */
static int32_t take_unicode_escape(Span *text) {
  int32_t first = take_hex_digits(text, 4);
  if (!is_surrogate(first)) return first;
  int32_t second = span_take(text, "\\u") ? take_hex_digits(text, 4) : NOT_A_CHARACTER;
  return join_surrogates(first, second);
}

/* Decodes the text after a backslash. A character with no special meaning stands for itself. */
static int32_t take_escape(Span *text) {
  static const char letters[] = "bfnrtv0";
  static const char meanings[] = "\b\f\n\r\t\v\0";
  if (span_take(text, "u")) return take_unicode_escape(text);
  if (span_take(text, "x")) return take_hex_digits(text, 2);
  if (is_one_of(span_peek(*text), letters)) return meanings[strchr(letters, *text->at++) - letters];
  return span_is_empty(*text) || is_digit(*text->at) ? NOT_A_CHARACTER : utf8_take(text);
}

bool unescape(Call *call, const char *subject, Span *text) {
  if (!find_byte(call, *text, '\\')) return !call->fault;
  u8 *copy = arena_alloc(call, span_size(*text), 1); /* unescaping never lengthens text */
  if (!copy) return false;
  u8 *out = copy;
  for (Span rest = *text; !span_is_empty(rest);) {
    Span escape = rest;
    if (!call_work(call, 1)) return false;
    if (!span_take(&rest, "\\")) {
      *out++ = *rest.at++;
    } else if (!take_javascript_line_end(&rest)) {
      int32_t character = take_escape(&rest);
      if (character == NOT_A_CHARACTER)
        return call_fail(call, "%sa string has a bad escape at %s (a backslash is written \\\\)",
                         subject, quoted(escape).text);
      out = utf8_put(out, character);
    }
  }
  *text = (Span){copy, out};
  return true;
}

/* Unescapes an unquoted JSON5 key. Such a key has only escapes of the form \u0061, so in a key
** without one a backslash is literal. */
static bool unescape_name(Call *call, const char *subject, Span *name) {
  Span rest = {find_byte(call, *name, '\\'), name->end};
  bool has_escape = rest.at && span_take(&rest, "\\u") && take_hex_digits(&rest, 4) >= 0;
  return !has_escape || unescape(call, subject, name);
}

#define json_expects(json, wanted)                                                                 \
  fail_expected((json)->call, (json)->subject, (json)->text, (json)->rest, wanted)

const char *item_number(Call *call, const Item *item, i64 *number) {
  if (item->kind != ITEM_WORD && item->kind != ITEM_STRING) return number_problem(NUMBER_WORD);
  return number_problem(read_number(call, item->text, 0, number));
}

const char *item_flag(const Item *item, bool *flag) {
  *flag = item_is_word(item, "true");
  if (*flag || item_is_word(item, "false")) return NULL;
  return "is not true or false (in json_object(), write json('true'))";
}

static bool take_punctuation(Json *json, const char *mark) {
  skip_blanks(json->call, &json->rest);
  return span_take(&json->rest, mark);
}

/* Takes a quoted string, and returns its contents still escaped. */
static bool take_string(Json *json, Span *text) {
  text->at = json->rest.at + 1;
  if (!take_quoted(json->call, &json->rest))
    return json_expects(json, "a string with a closing quote");
  text->end = json->rest.at - 1;
  return true;
}

static bool json_word_ends(Span text) {
  return span_is_empty(text) || is_one_of(*text.at, ",:[]{}\"'/#\r\n") || take_space(&text);
}

/* Returns the start of an array or object, for an error message. Brackets inside strings are
** counted too, which at worst changes how much is quoted. */
static Span value_for_quoting(Span text) {
  const u8 *end = text.at;
  for (int depth = 0; end < text.end && end - text.at < 64;) {
    depth += (*end == '[' || *end == '{') - (*end == ']' || *end == '}');
    end++;
    if (depth == 0) break;
  }
  return (Span){text.at, end};
}

/* Takes a word or a string. An array or object is recognised, but not consumed. */
static bool take_item(Json *json, const char *wanted, Item *item) {
  Span *rest = &json->rest;
  skip_blanks(json->call, rest);
  int first = span_peek(*rest);
  *item = (Item){.kind = first == '[' ? ITEM_ARRAY : ITEM_OBJECT, .text = *rest};
  if (is_one_of(first, "[{")) {
    item->text = value_for_quoting(*rest);
    return true;
  }
  item->kind = is_one_of(first, "\"'") ? ITEM_STRING : ITEM_WORD;
  item->is_escaped = item->kind == ITEM_STRING;
  if (item->kind == ITEM_STRING) return take_string(json, &item->text);
  while (!json_word_ends(*rest)) take_byte(json->call, rest);
  item->text.end = rest->at;
  return !span_is_empty(item->text) || json_expects(json, wanted);
}

static bool unescape_item(Json *json, Item *item) {
  bool is_escaped = item->is_escaped;
  item->is_escaped = false;
  return !is_escaped || unescape(json->call, json->subject, &item->text);
}

static bool take_text_member(Json *json, Item *member) {
  Item key;
  if (!take_item(json, "a key or }", &key) || !unescape_item(json, &key)) return false;
  if (key.kind > ITEM_STRING) return json_expects(json, "a key or }");
  if (key.kind == ITEM_WORD && !unescape_name(json->call, json->subject, &key.text)) return false;
  if (!take_punctuation(json, ":")) return json_expects(json, "a colon");
  if (!take_item(json, "a value", member)) return false;
  member->key = key.text;
  return true;
}

static bool next_in_text(Json *json, Item *parent, Item *item) {
  bool is_object = parent->kind == ITEM_OBJECT;
  bool has_delimiter = take_punctuation(json, parent->count > 0 ? "," : is_object ? "{" : "[");
  if (take_punctuation(json, is_object ? "}" : "]")) return false;
  if (!has_delimiter) return json_expects(json, is_object ? "a comma or }" : "a comma or ]");
  return is_object ? take_text_member(json, item) : take_item(json, "a value", item);
}

static bool take_jsonb_item(Json *json, Span *parent, Item *item) {

  *item = (Item){.whole = *parent};
  JsonbType type = jsonb_take(parent, &item->unread);
  if (jsonb_is_malformed(type, item->unread))
    return call_fail(json->call, "%sbyte %lld: malformed JSONB", json->subject,
                     (i64)(item->whole.at - json->text.at));
  item->whole.end = parent->at;
  item->kind = jsonb_is_text(type) ? ITEM_STRING : ITEM_WORD;
  if (type >= JSONB_ARRAY) item->kind = type == JSONB_ARRAY ? ITEM_ARRAY : ITEM_OBJECT;
  item->text = type == JSONB_ARRAY ? span_of("[...]") : jsonb_as_text(type, item->unread);
  item->is_escaped = type == JSONB_TEXTJ || type == JSONB_TEXT5;
  return true;
}

static bool next_in_jsonb(Json *json, Item *parent, Item *item) {
  if (span_is_empty(parent->unread) || !take_jsonb_item(json, &parent->unread, item)) return false;
  if (parent->kind == ITEM_ARRAY) return true;
  if (item->kind != ITEM_STRING)
    return call_fail(json->call, "%smalformed JSONB: a key is not text", json->subject);
  if (!unescape_item(json, item)) return false;
  Span key = item->text;
  if (!take_jsonb_item(json, &parent->unread, item)) return false;
  item->key = key;
  return true;
}

bool json_next_escaped(Json *json, Item *parent, Item *item) {
  ASSERT(parent->kind == ITEM_ARRAY || parent->kind == ITEM_OBJECT);
  if (json->call->fault || !call_work(json->call, 4) ||
      !(json->is_jsonb ? next_in_jsonb : next_in_text)(json, parent, item))
    return false;
  parent->count++;
  return true;
}

bool json_next(Json *json, Item *parent, Item *item) {
  return json_next_escaped(json, parent, item) && unescape_item(json, item);
}

/* Only matches brackets. Other syntax errors are found when the skipped value is parsed. */
bool json_skip(Json *json, const Item *item, Source *source) {
  *source = (Source){item->whole, true};
  if (json->is_jsonb) return true;
  i64 depth = 0;
  do {
    int next = span_peek(json->rest);
    Span ignored;
    if (next < 0) return json_expects(json, item->kind == ITEM_ARRAY ? "]" : "}");
    depth += (next == '[' || next == '{') - (next == ']' || next == '}');
    if (next != '"' && next != '\'')
      take_byte(json->call, &json->rest);
    else if (!take_string(json, &ignored))
      return false;
    *source = (Source){{item->text.at, json->rest.at}, false};
    skip_blanks(json->call, &json->rest);
  } while (depth > 0);
  return !json->call->fault;
}

bool json_open(Call *call, const char *subject, Source source, Json *json, Item *top) {
  bool is_array = top->kind == ITEM_ARRAY;
  *json = (Json){.call = call,
                 .subject = subject,
                 .text = source.bytes,
                 .rest = source.bytes,
                 .is_array = is_array};
  Span payload;
  json->is_jsonb = source.is_blob &&
                   jsonb_whole(source.bytes, &payload) == (is_array ? JSONB_ARRAY : JSONB_OBJECT);
  if (json->is_jsonb) return take_jsonb_item(json, &json->rest, top);
  if (!decode_text(call, source, &json->text)) return false;
  json->rest = json->text;
  skip_blanks(call, &json->rest);
  *top = (Item){.kind = top->kind, .text = json->rest};
  return span_peek(json->rest) == (is_array ? '[' : '{') ||
         json_expects(json, is_array ? "a JSON array" : "a JSON object");
}

bool json_close(Json *json) {
  if (json->call->fault) return false;
  skip_blanks(json->call, &json->rest);
  return (span_is_empty(json->rest) ||
          json_expects(json,
                       json->is_array ? "nothing after the array" : "nothing after the object")) &&
         !json->call->fault;
}
