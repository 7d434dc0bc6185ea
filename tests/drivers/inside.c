/*
** inside
** What no query can show, since the answers are the same either way: that the fast paths do the
** work themselves, and that keys cannot be made to collide. So it includes the extension's source.
*/
#define SQLITE_CORE
#define DUNGEON_CHECKED 1
#include "driver.h"

#include <dungeon.c> /* NOLINT(bugprone-suspicious-include): the single file, from the build */

#ifdef VECTOR_NAME
static VECTOR bool scans_by_vectors(Builder *builder, Span rows) {
  return scan_short_numbers(builder, rows, ',');
}
#endif

static void check_vector_kernel(Call *call) {
#ifdef VECTOR_NAME
  if (!vector_is_supported()) return;
  REQUIRE(call->kernel->scan == vector_scan && call->kernel->sweep == vector_sweep, "dispatch");
  Span rows = span_of("1,-2,3,4,5,6,7,null],[1,2,3,4,5,6,7,-9999], [0, 0, 0, 0, 0, 0, 0, 0]");
  Builder builder = builder_for(call);
  Sweep sweep = {.sign = 1, .high = MAX_ROUTE_SUM};
  REQUIRE(scans_by_vectors(&builder, rows) && builder_finish(&builder, &sweep.grid), "the scan");
  REQUIRE(call->kernel->sweep(call, &sweep) && sweep.strip_rows == STRIP_ROWS, "the sweep");
  rows = span_of("123456789012345,-2.0,null,\n  -98765432\n}");
  builder = builder_for(call);
  REQUIRE(scan_long_numbers(&builder, rows, ',') && builder.count == 4, "the scan of long numbers");
#endif
  (void)call;
}

/* The kernel reads every row of JSONB but the first and the last. */
static void check_wide_vectors(Call *call) {
#ifdef VECTOR_IS_WIDE
  if (!vector_is_supported()) return;
  enum { ROWS = 7, ROW_BYTES = 16 };
  static const u8 row[ROW_BYTES] = "\313\016\0230\0\063-12\143-99999";
  static u8 bytes[32 * 32 * 4];
  for (i64 i = 0; i < ROWS; i++) memcpy(bytes + i * ROW_BYTES, row, ROW_BYTES);
  Builder builder = builder_for(call);
  for (int i = 0; i < 4; i++) REQUIRE(builder_add(&builder, 0), "out of memory");
  REQUIRE(builder_end_row(&builder), "the first row");
  Span rest = call->kernel->scan_jsonb(&builder, (Span){bytes, bytes + (i64)ROWS * ROW_BYTES});
  REQUIRE(builder.rows == ROWS && span_size(rest) == ROW_BYTES, "the scan of JSONB");
  Sweep sweep = {.grid = grid_over(bytes, 4, 32, 32), .sign = 1, .high = MAX_ROUTE_SUM};
  REQUIRE(call->kernel->sweep(call, &sweep) && sweep.strip_rows == STRIP_ROWS, "the wide sweep");
#endif
  (void)call;
}

static i64 scanned_rows, translated_bytes, jsonb_scans;

static bool counted_scan(Builder *builder, Span rows, int comma) {
  bool is_plain = portable_scan(builder, rows, comma);
  scanned_rows += is_plain;
  return is_plain;
}

static i64 counted_translate(const Translation *tables, Span bytes, u8 *kinds, u8 *values) {
  i64 count = portable_translate(tables, bytes, kinds, values);
  translated_bytes += count;
  return count;
}

static Span counted_scan_jsonb(Builder *builder, Span rows) {
  jsonb_scans += builder->rows;
  return rows;
}

static Source text_source(const char *text) { return (Source){span_of(text), false}; }

static void check_readers_use_the_kernel(sqlite3 *db) {
  static const Kernel counting = {.scan = counted_scan,
                                  .scan_jsonb = counted_scan_jsonb,
                                  .sweep = portable_sweep,
                                  .translate = counted_translate};
  static char map[2048];
  Call call;
  Game game = {.level = NULL};
  call_begin(&call, db, &counting);
  REQUIRE(read_grid(&call, text_source("g = {{1, 2}, {3, 4}};"), &game.grid) && scanned_rows == 2,
          "pasted rows");
  REQUIRE(read_csv(&call, text_source("a;b\n1;2\n3;4"), NULL, NULL, &game.grid) &&
              scanned_rows == 4,
          "CSV");
  REQUIRE(read_grid(&call, (Source){span_of("\153\053\0231\053\0232"), true}, &game.grid) &&
              jsonb_scans == 1,
          "JSONB");
  memset(map, 'm', sizeof map - 1);
  REQUIRE(read_rules(&call, text_source("{tiles:{m:-1}}"), RULE_TILES, &game.rules) &&
              read_level(&call, text_source(map), &game) && translated_bytes == sizeof map - 2,
          "all of a map but the first cell of its tile");
  call_end(&call);
}

/* A row that is not in the table takes a search of its own. */
static void check_reliefs(Call *call) {
  for (Moves moves = MOVES_RIGHT_DOWN; moves <= MOVES_ANY; moves++) {
    Game game = {.rules = default_rules()};
    Impact impact;
    i64 need = 0;
    game.rules.moves = moves;
    REQUIRE(read_grid(call, text_source("[[-1,-2],[-5,-3]]"), &game.grid) &&
                game_validate(call, &game) && impact_begin(call, &game, &impact) &&
                need_if_empty(&impact, 2, &need),
            "the impact");
    REQUIRE(impact.needs_if_empty && need == 5, "the table of harmful cells");
    REQUIRE(!is_always_crossed(&impact.what_if, 2), "a cell off the best route");
  }
}

static i64 longest_run(const HashTable *index) {
  i64 longest = 0;
  for (i64 at = 0, run = 0; at < index->slot_count; at++) {
    run = index->slots[at].item ? run + 1 : 0;
    longest = greatest(longest, run);
  }
  return longest;
}

/* Keys that all fall on one slot of one legend are spread over another. A table that is a quarter
** full has a run of 200 with a chance below 10^-50. */
static void check_crafted_keys(Call *call) {
  enum { KEYS = 1000, SLOTS = 4096 };
  static char keys[KEYS][12];
  Legend legends[2] = {0};
  for (int i = 0; i < 2; i++)
    REQUIRE(hash_reserve(call, &legends[i].texts, SLOTS / 2), "out of memory");
  for (u64 count = 0, candidate = 0; count < KEYS; candidate++) {
    Span key = {(u8 *)keys[count], (u8 *)keys[count] + sizeof candidate};
    memcpy(keys[count], &candidate, sizeof candidate);
    if (hash_bytes(call, legends[0].texts.seed, key) % SLOTS != 0) continue;
    for (int i = 0; i < 2; i++) REQUIRE(legend_add_text(call, &legends[i], key, 0), "cannot list");
    count++;
  }
  REQUIRE(longest_run(&legends[0].texts) == KEYS, "the keys were not crafted");
  REQUIRE(longest_run(&legends[1].texts) < 200, "the keys collide in every legend");
}

int main(void) {
  static Call call;
  sqlite3 *db = NULL;
  REQUIRE(sqlite3_open(":memory:", &db) == SQLITE_OK, "cannot open a database");
  call_begin(&call, db, kernel_choose());
  check_vector_kernel(&call);
  check_wide_vectors(&call);
  check_readers_use_the_kernel(db);
  check_reliefs(&call);
  check_crafted_keys(&call);
  call_end(&call);
  sqlite3_close(db);
  puts("ok");
  return 0;
}
