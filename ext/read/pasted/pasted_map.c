/*
** Translates a character map pasted from source code into JSON5, so that the reader of JSON maps
** handles it.
**
**     String[] room = {"S..", "##G"};   ->   ["S..","##G"]
*/
#include "read/pasted/pasted_map.h"
#include "codec/text.h"
#include "codec/utf.h"
#include "read/grid/lookalikes.h"
#include "read/pasted/syntax.h"

#define MAX_LIST_DEPTH 3 /* floors of rows of characters */

typedef struct {
  Call *call;
  Span text; /* the whole input, for line numbers in messages */
  Span rest;
  u8 *out;
  ListSyntax open[MAX_LIST_DEPTH];
  int depth;
  bool has_commas, has_space_separators;
} MapTranslator;

#define code_expects(code, wanted)                                                                 \
  fail_expected((code)->call, "", (code)->text, (code)->rest, wanted)

static bool is_quote(int c) { return c == '"' || c == '\''; }

/* Most maps contain no quote. Checking that first avoids scanning them as if they were comments. */
bool begins_as_pasted_map(Call *call, const Legend *legend, Span text) {
  if (!find_byte(call, text, '"') && !find_byte(call, text, '\'')) return false;
  bool is_declared = take_wrapping_prefix(call, &text).is_declared;
  bool has_non_tile_syntax = is_declared && !lists_character(call, legend, '=');
  int depth = 0;
  for (ListSyntax list; depth < MAX_LIST_DEPTH && take_list_start(call, &text, &list); depth++) {
    has_non_tile_syntax |= !lists_character(call, legend, *text.at++);
    skip_blanks(call, &text);
  }
  if (!is_quote(span_peek(text))) return is_declared && depth > 0 && has_non_tile_syntax;
  return (is_declared || depth > 0) &&
         (has_non_tile_syntax || !lists_character(call, legend, *text.at));
}

static bool copy_string(MapTranslator *code) {
  Span string = code->rest;
  if (!take_quoted(code->call, &code->rest))
    return code_expects(code, "a string with a closing quote");
  string.end = code->rest.at;
  memcpy(code->out, string.at, (size_t)span_size(string));
  code->out += span_size(string);
  return true;
}

/* NumPy prints lists without commas. In other syntaxes adjacent strings are concatenated, so a
** space separates items only inside bare square brackets. */
static bool take_item_separator(MapTranslator *code) {
  const ListSyntax *list = &code->open[code->depth - 1];
  const u8 *item_end = code->rest.at;
  skip_blanks(code->call, &code->rest);
  if (span_peek(code->rest) == list->close_bracket) return true;
  bool may_be_gap =
      code->rest.at > item_end && list->close_bracket == ']' && list->kind == LIST_BARE;
  bool is_comma = !code->has_space_separators && take_comma(&code->rest);
  if (!is_comma && (code->has_commas || !may_be_gap))
    return code_expects(code, "a comma, or the end of the list of a map's rows");
  *(is_comma ? &code->has_commas : &code->has_space_separators) = true;
  *code->out++ = ',';
  return true;
}

/* Copies a bracket or a string, and the separator after it. */
static bool copy_token(MapTranslator *code) {
  Call *call = code->call;
  skip_blanks(call, &code->rest);
  int next = span_peek(code->rest);
  if (code->depth > 0 && is_quote(next)) return copy_string(code) && take_item_separator(code);
  if (code->depth > 0 && next == code->open[code->depth - 1].close_bracket) {
    code->rest.at++;
    *code->out++ = ']';
    if (!take_list_end(call, &code->rest, &code->open[--code->depth]))
      return code_expects(code, "the ) that closes array(, with no dtype");
    return code->depth == 0 || take_item_separator(code);
  }
  if (code->depth == MAX_LIST_DEPTH ||
      !take_list_start(call, &code->rest, &code->open[code->depth]))
    return code_expects(code,
                        code->depth > 0 ? "a row of a map in quotes" : "a list of a map's rows");
  code->rest.at++;
  code->depth++;
  *code->out++ = '[';
  return true;
}

static bool copy_lists(MapTranslator *code, const Wrapping *wrapping) {
  do
    if (!copy_token(code)) return false;
  while (code->depth > 0);
  take_wrapping_suffix(code->call, &code->rest, wrapping, true);
  return span_is_empty(code->rest) || code_expects(code, "nothing after the map");
}

/* Rejects escapes on which languages disagree: Python keeps the backslash of "\.", and JavaScript
** drops it. "\/" is accepted only in JSON. */
static bool check_known_escapes(Call *call, Span lists, bool is_json) {
  while ((lists.at = find_byte(call, lists, '\\')) != NULL) {
    Span escape = lists;
    lists.at++;
    int next = span_peek(lists);
    if (!is_one_of(next, "\"'\\bfnrtvux0\r\n") && !(next == '/' && is_json))
      return call_fail(call, "the backslash at %s may be a cell or an escape: write a cell as \\\\",
                       quoted(escape).text);
    lists.at++;
  }
  return !call->fault;
}

static bool begins_as_strict_json(Call *call, Span text) {
  skip_bytes_in(call, &text, "[ \t\r\n");
  return span_peek(text) == '"';
}

/* If source code contains the legend's multi-character keys, reporting those is more helpful than
** the pending syntax error. */
static bool refuse_script(Call *call, const Legend *legend, Span text) {
  char message[sizeof call->message];
  return save_and_clear_error(call, message) && check_no_long_keys(call, legend, text, 0) &&
         call_fail(call, "%s", message);
}

/* Every byte written corresponds to a byte read, so the copy is never longer than the text. */
bool pasted_map_to_json(Call *call, const Legend *legend, Span text, Source *json,
                        StatedSizes *sizes) {
  u8 *copy = arena_alloc(call, span_size(text), 1);
  if (!copy) return false;
  MapTranslator code = {.call = call, .text = text, .rest = text, .out = copy};
  Wrapping wrapping = take_wrapping_prefix(call, &code.rest);
  bool is_copied = copy_lists(&code, &wrapping);
  if (!is_copied && span_peek(without_leading_space(call, text)) != '[')
    return refuse_script(call, legend, text);
  *sizes = wrapping.stated;
  *json = (Source){is_copied ? (Span){copy, code.out} : text, false};
  return call_forgive(call) &&
         check_known_escapes(call, json->bytes, begins_as_strict_json(call, text));
}
