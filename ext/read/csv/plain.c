/*
** Reads the usual CSV, which has only plain numbers, with the kernel's scan. The careful reader
** would give the same: with no legend a number is its own cell, a plain one has no quote or
** doubtful mark, and no field is empty, so none is padding to be dropped.
*/
#include "read/csv/plain.h"
#include "codec/text.h"
#include "dp/kernel/kernel.h"

/* The scan needs a closer, which the last line may lack. */
static bool scan_open_line(Builder *builder, Span line, int separator) {
  i64 size = span_size(line);
  u8 *copy = arena_alloc(builder->call, size + 1, 1);
  if (!copy) return false;
  memcpy(copy, line.at, (size_t)size);
  copy[size] = '\n';
  bool is_plain = scan_rows(builder, (Span){copy, copy + size + 1}, separator);
  arena_free(builder->call, copy);
  return is_plain;
}

static bool scan_csv_row(Csv *csv, i64 labels, Builder *builder) {
  Span label;
  while (labels-- > 0)
    if (!csv_next_field(csv, &label) || !csv->in_row) return false;
  Span line = take_line(csv->call, &csv->rest);
  if (find_byte(csv->call, line, 'n')) return false; /* in CSV, null is no wall */
  if (line.end == csv->rest.end) return scan_open_line(builder, line, csv->separator);
  return scan_rows(builder, (Span){line.at, line.end + 1}, csv->separator);
}

bool scan_csv(Csv csv, i64 labels, Builder *builder) {
  bool is_plain = csv.legend->count == 0 && csv.legend->unlisted == UNLISTED_IS_KEPT &&
                  is_one_of(csv.separator, ",; \t");
  while (is_plain && csv_next_row(&csv)) {
    if (!take_line_end(&csv.rest)) is_plain = scan_csv_row(&csv, labels, builder);
    call_work(csv.call, 4);
  }
  if (call_forgive(csv.call) && is_plain) return true;
  builder_set_size(builder, (Coords){0, 0});
  return false;
}
