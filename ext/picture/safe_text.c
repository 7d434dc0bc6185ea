/* Measures characters, and replaces those that would disturb a picture. */
#include "picture/safe_text.h"
#include "base/host.h"
#include "codec/utf.h"

/* ---- The text of one cell ---- */

typedef struct {
  int32_t first, last;
  int width;
} WidthRange;

/* The characters that can stand alone in a cell: Latin, Greek, Cyrillic and Armenian, symbols, CJK
** and emoji. Any other may be invisible, combine with its neighbour or reverse the line. The first
** matching range wins, so an exception comes before the range that contains it. */
static const WidthRange width_ranges[] = {
    {0x20, 0x7E, 1},       {0xA1, 0xAC, 1},       {0xAE, 0x2FF, 1},      {0x370, 0x482, 1},
    {0x48A, 0x58F, 1},     {0x1E00, 0x1FFF, 1},   {0x2010, 0x2027, 1},   {0x2030, 0x205E, 1},
    {0x2070, 0x20CF, 1},   {0x231A, 0x231B, 2},   {0x2329, 0x232A, 2},   {0x23E9, 0x23EC, 2},
    {0x23F0, 0x23F0, 2},   {0x23F3, 0x23F3, 2},   {0x25FD, 0x25FE, 2},   {0x2614, 0x2615, 2},
    {0x2648, 0x2653, 2},   {0x2693, 0x2693, 2},   {0x26A1, 0x26A1, 2},   {0x26AA, 0x26AB, 2},
    {0x26BD, 0x26BE, 2},   {0x26C4, 0x26C5, 2},   {0x26D4, 0x26D4, 2},   {0x26EA, 0x26EA, 2},
    {0x26F2, 0x26F3, 2},   {0x26F5, 0x26F5, 2},   {0x26FA, 0x26FA, 2},   {0x2705, 0x2705, 2},
    {0x270A, 0x270B, 2},   {0x2728, 0x2728, 2},   {0x274C, 0x274C, 2},   {0x274E, 0x274E, 2},
    {0x2753, 0x2755, 2},   {0x2757, 0x2757, 2},   {0x2795, 0x2797, 2},   {0x2B1B, 0x2B1C, 2},
    {0x2B50, 0x2B50, 2},   {0x2B55, 0x2B55, 2},   {0x2100, 0x2BFF, 1},   {0x2E80, 0x3029, 2},
    {0x3030, 0x3096, 2},   {0x309B, 0x3163, 2},   {0x3165, 0xA4CF, 2},   {0xAC00, 0xD7A3, 2},
    {0xE000, 0xF8FF, 1},   {0xF900, 0xFAFF, 2},   {0xFF01, 0xFF60, 2},   {0xFF61, 0xFF9D, 1},
    {0xFFE0, 0xFFE6, 2},   {0x1F000, 0x1F0FF, 1}, {0x1F321, 0x1F32C, 1}, {0x1F3D4, 0x1F3DF, 1},
    {0x1F200, 0x1F3FA, 2}, {0x1F568, 0x1F579, 1}, {0x1F57B, 0x1F594, 1}, {0x1F5A5, 0x1F5FA, 1},
    {0x1F6E0, 0x1F6EA, 1}, {0x1F700, 0x1F8FF, 1}, {0x1FA00, 0x1FA6F, 1}, {0x1F400, 0x1FAFF, 2},
    {0x20000, 0x2FFFD, 2}};

int character_width(int32_t character) {
  for (int i = 0; i < COUNT_OF(width_ranges); i++)
    if (character >= width_ranges[i].first && character <= width_ranges[i].last)
      return width_ranges[i].width;
  return 0;
}

CellText character_cell_text(int32_t character) {
  CellText out = {.width = character_width(character)};
  if (out.width > 0) {
    utf8_put((u8 *)out.text, character);
    return out;
  }
  format_text(out.text, sizeof out.text, "U+%04X", (unsigned)character);
  out.width = (int)strlen(out.text);
  return out;
}

/* Formats by hand, since the host's printf would take most of the time of a large picture. */
CellText number_cell_text(i64 number) {
  CellText out = {"-", number_width(number)};
  i64 rest = magnitude(number);
  for (int i = out.width - 1; i >= (number < 0); i--, rest /= 10)
    out.text[i] = (char)('0' + rest % 10);
  return out;
}

/* ---- Captions and descriptions ---- */

#define ELLIPSIS "\xE2\x80\xA6"

/* Appends all of `piece` or none of it, so that no character is cut in two. */
static void safe_text_append(SafeText *out, const char *piece) {
  if (out->is_full) return;
  out->is_full = out->size + strlen(piece) + sizeof ELLIPSIS > sizeof out->text;
  if (out->is_full) piece = ELLIPSIS;
  memcpy(out->text + out->size, piece, strlen(piece) + 1);
  out->size += (int)strlen(piece);
}

void safe_text_print(SafeText *out, const char *format, ...) {
  char piece[768];
  va_list arguments;
  va_start(arguments, format);
  host_format(piece, sizeof piece, format, arguments);
  va_end(arguments);
  safe_text_append(out, piece);
}

/* Returns true for control characters, line separators, bidirectional overrides and the two
** noncharacters that XML forbids. Joiners and accents are allowed, since many scripts need them. */
static bool is_unsafe_in_text(int32_t c) {
  return c < ' ' || (c >= 0x7F && c < 0xA0) || (c >= 0x2028 && c <= 0x202E) ||
         (c >= 0x2066 && c <= 0x2069) || c == 0xFFFE || c == 0xFFFF;
}

static void safe_text_add_character(SafeText *out, int32_t character) {
  char bytes[5] = "";
  ASSERT(character != NOT_A_CHARACTER); /* titles and names are validated when they are read */
  if (character == '\t' || character == '\n' || character == '\r') character = ' ';
  utf8_put((u8 *)bytes, character);
  if (is_unsafe_in_text(character))
    safe_text_print(out, "U+%04X", (unsigned)character);
  else
    safe_text_append(out, bytes);
}

void safe_text_add_name(SafeText *out, Span name) {
  for (int i = 0; i < MAX_NAME_SHOWN && !span_is_empty(name); i++)
    safe_text_add_character(out, utf8_take(&name));
  if (!span_is_empty(name)) safe_text_append(out, ELLIPSIS);
}
