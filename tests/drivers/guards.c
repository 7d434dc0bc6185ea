/*
** guards EXTENSION
** Puts values against unreadable pages, before and behind, so that a read outside one crashes.
** Grids of many sizes, cut at every length, end at every alignment.
*/
#define _DEFAULT_SOURCE /* NOLINT: the C library's own switch for MAP_ANONYMOUS */
#include "driver.h"

#include <sys/mman.h>
#include <unistd.h>

typedef struct {
  unsigned char *first, *end; /* the readable pages */
  sqlite3 *db;
  sqlite3_stmt *solve;
} Yard;

static sqlite3_stmt *prepare(sqlite3 *db, const char *sql) {
  sqlite3_stmt *statement = NULL;
  REQUIRE(sqlite3_prepare_v2(db, sql, -1, &statement, NULL) == SQLITE_OK, "%s", sqlite3_errmsg(db));
  return statement;
}

/* The query's value, or -1 for an error. */
static long long run_at(sqlite3_stmt *query, unsigned char *place, const void *value, int size) {
  memcpy(place, value, (size_t)size);
  sqlite3_bind_blob(query, 1, place, size, SQLITE_STATIC);
  long long result = sqlite3_step(query) == SQLITE_ROW ? sqlite3_column_int64(query, 0) : -1;
  sqlite3_reset(query);
  return result;
}

static long long run_guarded(const Yard *yard, sqlite3_stmt *query, const void *value, int size) {
  REQUIRE(size <= yard->end - yard->first, "the value is too long");
  long long result = run_at(query, yard->first, value, size);
  REQUIRE(result == run_at(query, yard->end - size, value, size), "the place changes the answer");
  return result;
}

/* Every cell is -damage, so the answer is known. */
static void solve_uniform_grid(const Yard *yard, int rows, int cols, int damage) {
  char sql[160];
  sqlite3_snprintf(sizeof sql, sql,
                   "SELECT g, dungeon_pack(g) FROM (SELECT dungeon_random(%d, %d, %d, %d, 0) AS g)",
                   rows, cols, -damage, -damage);
  sqlite3_stmt *forms = prepare(yard->db, sql);
  REQUIRE(sqlite3_step(forms) == SQLITE_ROW, "%s", sql);
  for (int form = 0; form < 2; form++) {
    const void *value = sqlite3_column_blob(forms, form);
    long long need = run_guarded(yard, yard->solve, value, sqlite3_column_bytes(forms, form));
    REQUIRE(need == 1 + (long long)damage * (rows + cols - 1), "%s gives %lld", sql, need);
  }
  sqlite3_finalize(forms);
}

/* The same in JSONB, with cells of -7. A last row of another length is an error. */
static void solve_jsonb_grid(const Yard *yard, int rows, int cols, int last_cols) {
  unsigned char bytes[2048] = {0xDB};
  int size = 3;
  for (int row = 0; row < rows; row++) {
    int count = row == rows - 1 ? last_cols : cols;
    bytes[size++] = 0xCB;
    bytes[size++] = (unsigned char)(3 * count);
    for (int i = 0; i < 3 * count; i++) bytes[size++] = (unsigned char)"#-7"[i % 3];
  }
  bytes[1] = (unsigned char)((size - 3) >> 8);
  bytes[2] = (unsigned char)(size - 3);
  long long need = run_guarded(yard, yard->solve, bytes, size);
  REQUIRE(need == (last_cols == cols ? 1 + 7 * (rows + cols - 1) : -1),
          "%d x %d of JSONB gives %lld", rows, cols, need);
}

#define SAMPLE(sql, text)                                                                          \
  { sql, text, sizeof(text) - 1 }
#define WITH_TILES                                                                                 \
  "dungeon_min_hp(?1, '{moves:\"any\", tiles:{1:0, \">\":\"next_floor\", "                         \
  "\"<\":\"previous_floor\", "                                                                     \
  "2:\"previous_floor\"}}')"
static const struct {
  const char *sql, *value;
  int size;
} samples[] = {
    SAMPLE("dungeon_min_hp(?1)", "[[-1, null, 22],\n[333, -4444, 55555],[0,0,-1234567]] "),
    SAMPLE("dungeon_min_hp(?1)", "```c\nint g[1][2] = /* a */ {{'0x1F', \xE2\x88\x92"
                                 "1.0e1}};\n```"),
    SAMPLE("dungeon_min_hp(?1)", "\xFF\xFE[\0[\0001\0]\0]\0#\0\x3D\xD8\x80\xDC"),
    SAMPLE("dungeon_min_hp(?1)", "\xCB\x0F\x6B\x13"
                                 "0\x33-12\xCB\x06\0\x43-234"),
    SAMPLE("dungeon_min_hp(?1)", "\235DGN\1\2\0\0\1\0\0\0\2\0\0\0\1\0\2\0"),
    SAMPLE("dungeon_min_hp('[[0,0]]', ?1)", "{goal:[0,1], 'r\\u006fute':\"\\x52\", hp:1e1} // x"),
    SAMPLE("dungeon_min_hp('[[0,0]]', ?1)", "\xBC\x47goal\x5B\x13"
                                            "0\x23"
                                            "+1"),
    SAMPLE("dungeon_from_csv(?1)", "sep=;\r\n# a\n;\"a\"\"\";b\n0;\"1,000\";2,0\n1;3;4"),
    SAMPLE("dungeon_from_map(?1, '{default:0}')",
           "type a\nheight 1\nwidth 2\nmap\n.\xF0\x9F\x92\x80"),
    SAMPLE("dungeon_min_hp(?1)", "m = 1, n = 2, g := [1][]int{[2]int{1_000, -2}},"),
    SAMPLE("dungeon_min_hp(?1)", "let g: [[i8; 1]; 1] = vec![&[1i8][..]].map(|r| r.to_vec());"),
    SAMPLE("dungeon_min_hp(?1)", "arrayOf<IntArray>(np.array([1L, 2], dtype=int8))"),
    SAMPLE("dungeon_min_hp(?1)", "A = Int[1 ...\n 2 % a\n3 \xEF\xBC\x94;;] % b"),
    SAMPLE("dungeon_error(?1)", "{[][]int{{1}}, 7},"),
    /* A table reads a copy of its argument, but the advice on a judge's input does not. */
    SAMPLE("dungeon_error(?1)", "2\n1 2\n3 -4\n1\n\xC3\xA9\n0 0"),
    SAMPLE("dungeon_from_csv(?1)", "ncols,2,\nnrows 1\nNODATA_value -3.4e38\n1,0 -3.40e+38"),
    SAMPLE("dungeon_find(?1, 'a')", "```\n2 2\n \xC3\xA9\na\n```"),
    SAMPLE(WITH_TILES, "1 2\n1>\n\n<1"),
    SAMPLE(WITH_TILES, "[['1>'], '<\\u0031>\\n', [[2,1]]]"),
    SAMPLE(WITH_TILES, "\x8B\x3B\0471>\x3B\x27<1"),
    SAMPLE(WITH_TILES, "char m[1][1] = {{'1'}}; // a"),
    SAMPLE(WITH_TILES, "m = ['1\\x31']"),
    SAMPLE(WITH_TILES, "<?xml encoding='UTF-8'?><!DOCTYPE map><map width='1' height='1'><!-- -->"
                       "<layer name='\xC3\xA9&#x41;&lt;'><data><![CDATA[1]]></data></layer></map>"),
    SAMPLE(WITH_TILES,
           "<map width='1' height='1'><layer><data encoding='base64' compression='zlib'>"
           "eJxjZGBgAAAACAAC</data></layer></map>"),
    SAMPLE(WITH_TILES, "{width:1, height:1, layers:[{type:'tilelayer', encoding:'base64',"
                       "compression:'gzip', data:'H4sIAAAAAAAAA2NkYGAAAHm4+JkEAAAA'}]}"),
    SAMPLE(WITH_TILES, "\xCC\x33\x57width\0231\x67height\0231\x67layers\xCB\x19\xCC\x17\x47type\x97"
                       "tilelayer\107data\x2B\0231"),
    SAMPLE(WITH_TILES, "{levels:[{layerInstances:[{__type:'IntGrid', __cWid:1, __cHei:1,"
                       "intGridCsv:[1]}]}]}"),
    SAMPLE("dungeon_svg('a', ?1)",
           "{title:'t', show:'need', level:0, hero:{k:1}, tiles:{a:{hp:1}}}"),
};

static void read_every_prefix(const Yard *yard, int sample) {
  char sql[160];
  sqlite3_snprintf(sizeof sql, sql, "SELECT length(%s)", samples[sample].sql);
  sqlite3_stmt *query = prepare(yard->db, sql);
  for (int size = 0; size < samples[sample].size; size++)
    run_guarded(yard, query, samples[sample].value, size);
  REQUIRE(run_guarded(yard, query, samples[sample].value, samples[sample].size) > 0,
          "sample %d: %s", sample, sqlite3_errmsg(yard->db));
  sqlite3_finalize(query);
}

int main(int count, char **arguments) {
  REQUIRE(count == 2, "usage: guards EXTENSION");
  size_t page = (size_t)sysconf(_SC_PAGESIZE);
  unsigned char *pages = mmap(NULL, 8 * page, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  REQUIRE(pages != MAP_FAILED && mprotect(pages + page, 6 * page, PROT_READ | PROT_WRITE) == 0,
          "cannot map pages");
  Yard yard = {pages + page, pages + 7 * page, open_with_extension(arguments[1]), NULL};
  yard.solve = prepare(yard.db, "SELECT dungeon_min_hp(?1) WHERE dungeon_route(?1) NOT NULL");
  for (int rows = 1; rows <= 35; rows++)
    for (int cols = 1; cols <= 40; cols++)
      for (int damage = 7; damage < 100000; damage *= 100)
        solve_uniform_grid(&yard, rows, cols, damage);
  for (int rows = 2; rows <= 20; rows++)
    for (int cols = 1; cols <= 12; cols++)
      for (int last_cols = 0; last_cols <= cols; last_cols++)
        solve_jsonb_grid(&yard, rows, cols, last_cols);
  for (int i = 0; i < (int)(sizeof samples / sizeof *samples); i++) read_every_prefix(&yard, i);
  sqlite3_finalize(yard.solve);
  sqlite3_close(yard.db);
  puts("ok");
  return 0;
}
