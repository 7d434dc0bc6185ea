/*
** List literals and number literals, as programming languages write them.
**
**     [][]int{ }   new int[2,3] { }   vec![ ]   &[ ].to_vec()   listOf<Int>( )   np.array([ ])
**     -1_000i32    5L
**
** Only known names are accepted before a bracket, because the numbers in range(1, 5), IntArray(3)
** or grid[0] are not cells.
*/
#include "codec/number.h"
#include "codec/text.h"
#include "read/grid/formats.h"
#include "read/pasted/syntax.h"

#define MAX_LIST_PREFIX 200

/* Words that may appear in the type of an ordered collection. Sets are deliberately absent. */
static const char type_words[] =
    "new int long short Integer Long Int32 Int64 int8 int16 int32 int64 uint double float64 "
    "char byte rune string String List IList std vector";
/* Functions that make a list of their arguments. */
static const char variadic_constructors[] =
    "Array List Vector Seq IndexedSeq ArrayBuffer ListBuffer arrayOf "
    "intArrayOf longArrayOf charArrayOf "
    "listOf mutableListOf arrayListOf List.of Arrays.asList";
/* Functions that take one list. */
static const char array_constructors[] = "array np.array numpy.array Vec::from";
static const char rust_macros[] = "vec! array!";
static const char julia_types[] = "Int Int8 Int16 Int32 Int64 Float64 Any Vector Array";
/* Methods that change only the type. */
static const char conversions[] =
    "to_vec to_owned into iter into_iter collect as_slice toArray toList toVector toIntArray "
    "toTypedArray toMutableList ToArray ToList";

/* Takes `[]`, `[3]` or `[...]`, or after a type name also `[2,3]`. `count` is the number of
** dimensions so far. */
static bool take_dimensions(Call *call, Span *text, bool has_word, ListSyntax *list, int *count) {
  Span rest = *text;
  if (!span_take(&rest, "[")) return false;
  int index = *count;
  do {
    i64 size;
    bool is_number = !read_trimmed_number(call, take_alphanumeric(call, &rest, "_. "), &size);
    if (is_number && index < COUNT_OF(list->sizes)) list->sizes[index] = size;
    index++;
  } while (has_word && span_take(&rest, ","));
  if (!span_take(&rest, "]")) return false;
  *count = index;
  *text = rest;
  return true;
}

/* Takes a type before an initialiser: `[2][3]int`, `new[]` or `new List<int>()`. */
static bool take_type(Call *call, Span *text, ListSyntax *list) {
  bool has_word = false;
  int count = 0;
  for (;; skip_blanks(call, text)) {
    if (is_letter(span_peek(*text))) {
      if (!is_in_word_list(take_alphanumeric(call, text, "_"), type_words)) return false;
      has_word = true;
    } else if (has_word && is_one_of(span_peek(*text), "<>:?")) {
      text->at++;
    } else if (!(has_word && span_take(text, "()")) &&
               !take_dimensions(call, text, has_word, list, &count)) {
      break;
    }
  }
  list->kind = LIST_TYPED;
  return has_word && (span_peek(*text) == '{' || (count == 2 && span_starts(*text, "[[")));
}

/* Skips `<IntArray>`, `[Array[Int]]` or `{Int}`. */
static void skip_type_arguments(Call *call, Span *text, int opener, int close_bracket) {
  if (span_peek(*text) != opener) return;
  Span rest = {text->at + 1, text->end};
  if (!is_letter(span_peek(rest))) return;
  for (i64 depth = 1; depth > 0; take_byte(call, &rest)) {
    take_alphanumeric(call, &rest, "_?, ");
    if (span_peek(rest) != opener && span_peek(rest) != close_bracket) return;
    depth += *rest.at == opener ? 1 : -1;
  }
  *text = rest;
}

/* Takes `vec!`, `listOf<Int>`, `Array[Int]` or `Vector{Int}`, if the right bracket follows. */
static bool take_constructor_name(Call *call, Span *text, ListSyntax *list) {
  Span name = take_alphanumeric(call, text, "_.!");
  if (is_in_word_list(name, rust_macros)) {
    list->kind = LIST_TYPED;
    skip_spaces(call, text);
    return true;
  }
  skip_type_arguments(call, text, '<', '>');
  skip_type_arguments(call, text, '[', ']');
  skip_type_arguments(call, text, '{', '}');
  skip_spaces(call, text);
  list->kind = span_peek(*text) == '(' ? LIST_CALL : LIST_JULIA;
  if (list->kind == LIST_CALL) return is_in_word_list(name, variadic_constructors);
  return span_peek(*text) == '[' && is_in_word_list(name, julia_types);
}

static bool take_array_call(Call *call, Span *text) {
  Span rest = *text;
  if (!is_in_word_list(take_alphanumeric(call, &rest, "_.:"), array_constructors) ||
      !span_take(&rest, "("))
    return false;
  skip_blanks(call, &rest);
  *text = rest;
  return true;
}

/* Runs `take`, and backtracks if it fails. The look-ahead is bounded, so it costs little. */
static bool try_list_prefix(Call *call, Span *text, ListSyntax *list,
                            bool (*take)(Call *, Span *, ListSyntax *)) {
  Span rest = {text->at, text->at + least(span_size(*text), MAX_LIST_PREFIX)};
  ListSyntax named = *list;
  if (!take(call, &rest, &named)) return false;
  text->at = rest.at;
  *list = named;
  return true;
}

bool take_list_start(Call *call, Span *text, ListSyntax *list) {
  Span rest = *text;
  *list = (ListSyntax){.is_argument = take_array_call(call, &rest), .sizes = {-1, -1}};
  if (span_take(&rest, "&mut ") || span_take(&rest, "&")) list->kind = LIST_TYPED;
  if (!is_letter(span_peek(rest)) || !try_list_prefix(call, &rest, list, take_constructor_name))
    try_list_prefix(call, &rest, list, take_type);
  list->close_bracket = closing_bracket_of(span_peek(rest));
  if (list->close_bracket) *text = rest;
  return list->close_bracket;
}

/* Takes `)` or `, dtype=int8)`. A boolean or string dtype is rejected, because it would change the
** values. */
static bool close_array_call(Call *call, Span *text) {
  skip_blanks(call, text);
  if (span_take(text, ",")) {
    skip_blanks(call, text);
    if (!span_take(text, "dtype=")) return false;
    span_take(text, "np.");
    span_take(text, "u");
    if (!span_take(text, "int") && !span_take(text, "float") && !span_take(text, "object"))
      return false;
    take_digits(call, text);
  }
  return span_take(text, ")");
}

/* Takes the argument of Rust's map(): `(|row| row.to_vec())` or `(Vec::from)`. */
static bool take_row_conversion(Call *call, Span *text) {
  if (span_take(text, "(Vec::from)")) return true;
  if (!span_take(text, "(|")) return false;
  Span row = take_alphanumeric(call, text, "_");
  if (!span_take(text, "|")) return false;
  skip_spaces(call, text);
  return span_equals(take_alphanumeric(call, text, "_"), row) && span_take(text, ".to_vec())");
}

static bool take_conversion(Call *call, Span *text) {
  if (span_take(text, "[..]")) return true;
  skip_blanks(call, text);
  if (!span_take(text, ".")) return false;
  Span name = take_alphanumeric(call, text, "_");
  if (span_is(name, "map")) return take_row_conversion(call, text);
  if (span_take(text, "::")) skip_type_arguments(call, text, '<', '>');
  span_take(text, "()");
  return is_in_word_list(name, conversions);
}

bool take_list_end(Call *call, Span *text, const ListSyntax *list) {
  if (list->is_argument && !close_array_call(call, text)) return false;
  for (Span rest = *text; take_conversion(call, &rest) && call_work(call, 1);) *text = rest;
  return true;
}

/* Number literals. */

#define MAX_LITERAL_LENGTH 40

static bool literal_ends(Span text) {
  int c = span_peek(text);
  if (is_digit(c) || c == '-') return false;
  return c == ',' || c < 0 || is_one_of(c, "]})[{(;#\r\n") || take_space(&text) ||
         take_comma(&text) || span_starts(text, "//") || span_starts(text, "/*");
}

/* Matches letters, digits, signs and the point, none of which can end a literal. */
static bool is_common_literal_byte(int c) {
  static const u64 bits[2] = {0x03FF680000000000, 0x07FFFFFE07FFFFFE};
  return c < 128 && bits[c >> 6] >> (c & 63) & 1;
}

Span take_literal(Call *call, Span *text) {
  const u8 *first = text->at;
  const u8 *at = first;
  const u8 *stop = first + least(span_size(*text), MAX_LITERAL_LENGTH);
  while (at < stop && is_common_literal_byte(*at)) at++;
  text->at = at;
  if (at < stop && (*at == ',' || *at == ' ')) return (Span){first, at};
  while (take_invisible_gap(call, first, text) || !literal_ends(*text)) take_byte(call, text);
  return (Span){first, text->at};
}

bool starts_operand(Call *call, Span text) {
  i64 ignored;
  skip_spaces(call, &text);
  return span_peek(text) == '(' ||
         read_number(call, take_literal(call, &text), 0, &ignored) <= NUMBER_FRACTION;
}

/* Copies the sign and digits of an integer literal, without underscores or a type suffix. Returns
** false if the word is not such a literal. */
static bool copy_bare_number(Call *call, Span word, u8 *copy, Span *number) {
  u8 *out = copy;
  if (take_sign(&word)) *out++ = '-';
  for (Span group = take_digits(call, &word); !span_is_empty(group);) {
    memcpy(out, group.at, (size_t)span_size(group));
    out += span_size(group);
    *number = (Span){copy, out};
    span_take(&word, "_");
    group = take_digits(call, &word);
    if (span_is_empty(group))
      return span_is_empty(word)
                 ? word.at[-1] != '_'
                 : is_in_word_list(word, "L i8 i16 i32 i64 isize u8 u16 u32 u64 usize");
    if (span_size(group) != 3) break;
  }
  return false;
}

/* Retries a word that failed as an ordinary cell. If this fails too, the first error stands. */
static bool add_typed_literal(Builder *builder, Span word) {
  Call *call = builder->call;
  char message[sizeof call->message];
  u8 copy[MAX_LITERAL_LENGTH];
  Span number;
  if (!save_and_clear_error(call, message)) return false;
  if (span_size(word) > MAX_LITERAL_LENGTH || !copy_bare_number(call, word, copy, &number))
    return call_fail(call, "%s", message);
  return add_cell_from_text(builder, ELEMENT_WORD, number);
}

/* Ordinary numbers are tried first, so that the rarer syntax costs them nothing. */
bool add_literal(Builder *builder, Span word) {
  return (add_cell_from_text(builder, ELEMENT_WORD, word) || add_typed_literal(builder, word)) &&
         call_work(builder->call, 1);
}
