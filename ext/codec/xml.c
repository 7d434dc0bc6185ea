/*
** Parses the subset of XML 1.0 that level editors write: elements, attributes, text, CDATA,
** character references and the five predefined entities.
**
**     <layer name="Walls &amp; doors"><data encoding="csv">1,0,2</data></layer>
**
** Comments, processing instructions and a DOCTYPE are skipped. No entity can be defined and nothing
** is fetched, so entity expansion attacks are impossible.
*/
#include "codec/xml.h"
#include "base/host.h"
#include "codec/text.h"
#include "codec/utf.h"

typedef struct {
  Call *call;
  Span text, rest;
  Tree *tree;
} Xml;

#define xml_expects(xml, wanted)                                                                   \
  fail_expected((xml)->call, "XML: ", (xml)->text, (xml)->rest, wanted)

static void skip_xml_spaces(Xml *xml) { xml->rest = without_leading_space(xml->call, xml->rest); }

/* Takes everything up to and including `mark`. `before` receives the text before the mark. */
static bool take_until(Xml *xml, const char *mark, Span *before) {
  for (Span rest = xml->rest; (rest.at = find_byte(xml->call, rest, *mark)) != NULL; rest.at++) {
    *before = (Span){xml->rest.at, rest.at};
    if (!span_take(&rest, mark)) continue;
    xml->rest = rest;
    return true;
  }
  xml->rest.at = xml->rest.end;
  return xml_expects(xml, mark);
}

static int32_t take_character_reference(Call *call, Span *text) {
  int base = span_take(text, "x") ? 16 : 10;
  int32_t number = 0;
  for (int digit; (digit = hex_digit(span_peek(*text))) >= 0 && digit < base; take_byte(call, text))
    number = (int32_t)least(number * base + digit, 0x110000);
  bool is_character = number > 0 && number < 0x110000 && !is_surrogate(number);
  return is_character && span_take(text, ";") ? number : NOT_A_CHARACTER;
}

static int32_t take_entity(Call *call, Span *text) {
  static const char *const names[] = {"&lt;", "&gt;", "&amp;", "&quot;", "&apos;"};
  for (int i = 0; i < COUNT_OF(names); i++)
    if (span_take(text, names[i])) return "<>&\"'"[i];
  return span_take(text, "&#") ? take_character_reference(call, text) : NOT_A_CHARACTER;
}

/* Expands entities, and replaces every line end with the byte `line_end`. */
static bool resolve_entities(Xml *xml, Span *text, u8 line_end) {
  Call *call = xml->call;
  if (!find_byte(call, *text, '&') && !find_byte(call, *text, '\r') &&
      (line_end == '\n' || !find_byte(call, *text, '\n')))
    return !call->fault;
  Span rest = *text;
  u8 *out = arena_alloc(call, span_size(rest), 1); /* expansion never lengthens text */
  if (!out) return false;
  for (text->at = out; !span_is_empty(rest) && call_work(call, 1);) {
    const u8 *first = rest.at;
    if (*first != '&') {
      *out++ = take_line_end(&rest) ? line_end : *rest.at++;
      continue;
    }
    int32_t character = take_entity(call, &rest);
    if (character == NOT_A_CHARACTER) {
      xml->rest.at = first;
      return xml_expects(xml, "&amp;, &lt;, &gt;, &quot;, &apos; or a character's number");
    }
    out = utf8_put(out, character);
  }
  text->end = out;
  return !call->fault;
}

static bool take_xml_name(Xml *xml, const char *wanted, Span *name) {
  Span *rest = &xml->rest;
  *name = *rest;
  for (int c; is_letter(c = span_peek(*rest)) || is_digit(c) || c >= 0x80 || is_one_of(c, "_:.-");)
    take_byte(xml->call, rest);
  name->end = rest->at;
  skip_xml_spaces(xml);
  return !span_is_empty(*name) || xml_expects(xml, wanted);
}

static bool read_attribute(Xml *xml) {
  Span name;
  Span value;
  if (!take_xml_name(xml, "an attribute or >", &name)) return false;
  if (!span_take(&xml->rest, "=")) return xml_expects(xml, "=");
  skip_xml_spaces(xml);
  const char *quote = span_peek(xml->rest) == '\'' ? "'" : "\"";
  if (!span_take(&xml->rest, quote)) return xml_expects(xml, "a value in quotes");
  if (!take_until(xml, quote, &value) || !resolve_entities(xml, &value, ' ')) return false;
  skip_xml_spaces(xml);
  return tree_add(xml->call, xml->tree, NODE_STRING, name, value);
}

static bool read_start_tag(Xml *xml) {
  Span name;
  if (!take_xml_name(xml, "the name of an element", &name) ||
      !tree_add(xml->call, xml->tree, NODE_OBJECT, name, span_of("")))
    return false;
  while (!span_take(&xml->rest, "/>")) {
    if (span_take(&xml->rest, ">")) return true;
    if (!read_attribute(xml)) return false;
  }
  tree_close(xml->tree);
  return true;
}

static bool refuse_open_element(Xml *xml) {
  char wanted[96];
  const Tree *tree = xml->tree;
  format_text(wanted, sizeof wanted, "the end of the element %s",
              quoted(tree->nodes[tree->open[tree->depth - 1]].key).text);
  return xml_expects(xml, wanted);
}

static bool read_end_tag(Xml *xml) {
  Tree *tree = xml->tree;
  Span tag = {xml->rest.at - 2, xml->rest.end};
  Span name;
  if (!take_xml_name(xml, "the name of an element", &name)) return false;
  if (!span_equals(name, tree->nodes[tree->open[tree->depth - 1]].key)) {
    xml->rest = tag;
    return refuse_open_element(xml);
  }
  tree_close(tree);
  return span_take(&xml->rest, ">") || xml_expects(xml, ">");
}

/* Text that is only white space is indentation, and gets no node. */
static bool read_character_data(Xml *xml) {
  Span text = xml->rest;
  text.end = xml->rest.at = find_byte(xml->call, text, '<');
  if (!text.end) {
    xml->rest.at = xml->rest.end;
    return refuse_open_element(xml);
  }
  return span_is_empty(without_leading_space(xml->call, text)) ||
         (resolve_entities(xml, &text, '\n') &&
          tree_add(xml->call, xml->tree, NODE_STRING, span_of(""), text));
}

static bool take_comment_or_instruction(Xml *xml) {
  Span inside;
  if (span_take(&xml->rest, "<!--")) return take_until(xml, "-->", &inside);
  return span_take(&xml->rest, "<?") && take_until(xml, "?>", &inside);
}

static bool read_content(Xml *xml) {
  Span text;
  if (take_comment_or_instruction(xml)) return true;
  if (span_take(&xml->rest, "<![CDATA["))
    return take_until(xml, "]]>", &text) &&
           tree_add(xml->call, xml->tree, NODE_STRING, span_of(""), text);
  if (span_take(&xml->rest, "</")) return read_end_tag(xml);
  return span_take(&xml->rest, "<") ? read_start_tag(xml) : read_character_data(xml);
}

static void skip_comments_and_instructions(Xml *xml) {
  do skip_xml_spaces(xml);
  while (take_comment_or_instruction(xml));
}

static bool skip_prologue(Xml *xml) {
  Span doctype;
  skip_comments_and_instructions(xml);
  if (!span_take(&xml->rest, "<!DOCTYPE")) return true;
  if (!take_until(xml, ">", &doctype)) return false;
  if (find_byte(xml->call, doctype, '['))
    return call_fail(xml->call,
                     "XML: definitions in a DOCTYPE are not read: save the map again in Tiled");
  skip_comments_and_instructions(xml);
  return true;
}

bool read_xml_tree(Call *call, Span text, Tree *tree) {
  Xml xml = {call, text, text, tree};
  if (!skip_prologue(&xml)) return false;
  if (!span_take(&xml.rest, "<")) return xml_expects(&xml, "an element");
  if (!read_start_tag(&xml)) return false;
  while (tree->depth > 0)
    if (!read_content(&xml) || call->fault) return false;
  skip_comments_and_instructions(&xml);
  return (span_is_empty(xml.rest) || xml_expects(&xml, "nothing after the last end tag")) &&
         !call->fault;
}
