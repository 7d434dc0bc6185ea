/* Decodes base64 (RFC 4648). Each character holds six bits, so "AQID" is the bytes 1, 2, 3. */
#include "codec/base64.h"
#include "codec/text.h"
#include "codec/utf.h"

static int sextet_of(int c) {
  if (is_letter(c)) return c >= 'a' ? c - 'a' + 26 : c - 'A';
  return is_digit(c) ? c - '0' + 52 : c == '+' ? 62 : c == '/' ? 63 : -1;
}

bool decode_base64(Call *call, Span text, Span *bytes) {
  u8 *out = arena_alloc(call, span_size(text) / 4 + 1, 3);
  if (!out) return false;
  bytes->at = out;
  unsigned bits = 0;
  int bit_count = 0;
  for (bool is_padded = false; !span_is_empty(text); take_byte(call, &text)) {
    int sextet = sextet_of(*text.at);
    is_padded |= *text.at == '=';
    if (sextet < 0 && is_one_of(*text.at, "= \t\r\n")) continue;
    if (sextet < 0 || is_padded)
      return call_fail(call, "the data is not base64 at %s", quoted(text).text);
    bits = bits << 6 | (unsigned)sextet;
    bit_count += 6;
    if (bit_count < 8) continue;
    bit_count -= 8;
    *out++ = (u8)(bits >> bit_count);
  }
  bytes->end = out;
  return (bit_count < 6 || call_fail(call, "the base64 data ends inside a byte")) && !call->fault;
}
