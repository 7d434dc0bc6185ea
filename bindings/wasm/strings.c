/*
** sqlite3_str and the printf family, which SQLite's module does not export. They know the
** conversions that the extension uses: d, u, x, X, c, s, f and g, with a width and a precision.
*/
#include <sqlite3.h>
#include <stdbool.h>
#include <string.h>

enum { LONGEST_TEXT = 1000000000 }; /* SQLite's own limit */

struct sqlite3_str {
  char *text;
  int length, capacity;
  int code;
  bool is_fixed; /* in the caller's buffer, which cuts it short */
};

static sqlite3_str no_memory = {.code = SQLITE_NOMEM};

sqlite3_str *sqlite3_str_new(sqlite3 *db) {
  (void)db;
  sqlite3_str *string = sqlite3_malloc(sizeof *string);
  if (!string) return &no_memory;
  *string = (sqlite3_str){0};
  return string;
}

int sqlite3_str_errcode(sqlite3_str *string) { return string ? string->code : SQLITE_NOMEM; }
int sqlite3_str_length(sqlite3_str *string) { return string ? string->length : 0; }

char *sqlite3_str_finish(sqlite3_str *string) {
  if (!string || string == &no_memory) return NULL;
  char *text = string->text;
  sqlite3_free(string);
  return text;
}

static void make_room(sqlite3_str *string, long long length) {
  bool is_too_long = length > LONGEST_TEXT;
  int capacity = is_too_long ? 0 : (int)(length + length / 2 + 64);
  char *text = is_too_long ? NULL : sqlite3_realloc(string->text, capacity);
  if (text) {
    string->text = text;
    string->capacity = capacity;
  } else {
    sqlite3_free(string->text);
    *string = (sqlite3_str){.code = is_too_long ? SQLITE_TOOBIG : SQLITE_NOMEM};
  }
}

void sqlite3_str_append(sqlite3_str *string, const char *bytes, int size) {
  int room = string->capacity - string->length - 1;
  if (size > room && string->is_fixed) size = room;
  if (size > room && !string->code) make_room(string, (long long)string->length + size);
  if (!string->text) return;
  memcpy(string->text + string->length, bytes, (size_t)size);
  string->length += size;
  string->text[string->length] = 0;
}

typedef struct {
  char filler, letter;
  int width, precision;
  bool is_long;
} Conversion;

static int read_count(const char **format, va_list *arguments) {
  int count = 0;
  if (**format == '*') return ++*format, va_arg(*arguments, int);
  for (; **format >= '0' && **format <= '9'; ++*format) count = 10 * count + **format - '0';
  return count;
}

static Conversion read_conversion(const char **format, va_list *arguments) {
  Conversion conversion = {.filler = **format == '0' ? '0' : ' '};
  conversion.width = read_count(format, arguments);
  if (**format == '.') ++*format, conversion.precision = read_count(format, arguments);
  for (; **format == 'l'; ++*format) conversion.is_long = true;
  conversion.letter = *(*format)++;
  return conversion;
}

static void put_text(sqlite3_str *string, Conversion conversion, const char *text, int size) {
  for (int i = size; i < conversion.width; i++) sqlite3_str_append(string, &conversion.filler, 1);
  sqlite3_str_append(string, text, size);
}

static void put_digits(sqlite3_str *string, Conversion conversion, unsigned long long number) {
  const char *digits = conversion.letter == 'X' ? "0123456789ABCDEF" : "0123456789abcdef";
  unsigned base = conversion.letter == 'x' || conversion.letter == 'X' ? 16 : 10;
  char text[20];
  size_t first = sizeof text;
  do text[--first] = digits[number % base];
  while (number /= base);
  put_text(string, conversion, text + first, (int)(sizeof text - first));
}

static void put_integer(sqlite3_str *string, Conversion conversion, long long number) {
  if (number < 0) sqlite3_str_append(string, "-", 1);
  put_digits(string, conversion, number < 0 ? -(unsigned long long)number : number);
}

/* For the coordinates in a picture, which are small and not negative. */
static void put_fixed(sqlite3_str *string, int decimals, double real) {
  unsigned scale = 1;
  for (int i = 0; i < decimals; i++) scale *= 10;
  unsigned long long scaled = (unsigned long long)(real * scale + 0.5);
  put_digits(string, (Conversion){0}, scaled / scale);
  sqlite3_str_append(string, ".", 1);
  put_digits(string, (Conversion){.filler = '0', .width = decimals}, scaled % scale);
}

/* %.16g from index.js, since JavaScript knows the digits of a double. It returns the length. */
int spell_real(char text[32], double real);

static void put_converted(sqlite3_str *string, Conversion conversion, va_list *arguments) {
  char text[32] = {conversion.letter};
  switch (conversion.letter) {
    case 'd':
      put_integer(string, conversion,
                  conversion.is_long ? va_arg(*arguments, long long) : va_arg(*arguments, int));
      break;
    case 'u':
    case 'x':
    case 'X':
      put_digits(string, conversion,
                 conversion.is_long ? va_arg(*arguments, unsigned long long)
                                    : va_arg(*arguments, unsigned));
      break;
    case 's': {
      const char *given = va_arg(*arguments, const char *);
      put_text(string, conversion, given ? given : "", given ? (int)strlen(given) : 0);
      break;
    }
    case 'f': put_fixed(string, conversion.precision, va_arg(*arguments, double)); break;
    case 'g':
      put_text(string, conversion, text, spell_real(text, va_arg(*arguments, double)));
      break;
    case 'c': text[0] = (char)va_arg(*arguments, int); /* fall through */
    default: put_text(string, conversion, text, 1);
  }
}

void sqlite3_str_vappendf(sqlite3_str *string, const char *format, va_list given) {
  va_list arguments;
  va_copy(arguments, given);
  for (;;) {
    const char *plain = format;
    while (*format && *format != '%') format++;
    sqlite3_str_append(string, plain, (int)(format - plain));
    if (!*format++) break;
    put_converted(string, read_conversion(&format, &arguments), &arguments);
  }
  va_end(arguments);
}

char *sqlite3_vsnprintf(int size, char *buffer, const char *format, va_list arguments) {
  sqlite3_str string = {.text = buffer, .capacity = size, .is_fixed = true};
  if (size > 0) sqlite3_str_vappendf(&string, format, arguments);
  return buffer;
}

char *sqlite3_snprintf(int size, char *buffer, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  sqlite3_vsnprintf(size, buffer, format, arguments);
  va_end(arguments);
  return buffer;
}

char *sqlite3_mprintf(const char *format, ...) {
  sqlite3_str string = {0};
  va_list arguments;
  va_start(arguments, format);
  sqlite3_str_vappendf(&string, format, arguments);
  va_end(arguments);
  return string.text;
}
