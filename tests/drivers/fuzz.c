/*
** The libFuzzer target. FUZZ_TARGET names one of the parsers in `targets`. Besides crashing
** nothing, every input must give an error that names its function, or a result on which the
** kernels, the general parser and all forms agree.
*/
#include "driver.h"
#include "dungeon.h"

#include <stdint.h>

int setenv(const char *name, const char *value, int overwrite); /* POSIX, which C11 hides */

#define LEVEL "'[[-2,null,3,0],[-5,-10,1,4],[10,30,-5,-9]]'"
#define FORMS_AGREE                                                                                \
  "g, dungeon_json(dungeon_pack(g)) IS g AND dungeon_json(replace(g, ',', ' ')) IS g "             \
  "AND dungeon_min_hp(g) IS dungeon_min_hp(dungeon_pack(g)), dungeon_route(g)"
#define GRID_FROM(call) "SELECT " FORMS_AGREE " FROM (SELECT " call " AS g LIMIT 1)"

#define TILES                                                                                      \
  "tiles:{\"#\":null,\"@\":\"start\",X:\"goal\",\">\":\"next_floor\",\"<\":\"previous_floor\","    \
  "O:\"portal\",m:-3,\"!\":5,\"~\":{toll:1},k:{gives:{key:1}},\"+\":{takes:{key:1}},"              \
  "\"/"                                                                                            \
  "\":{gives:{attack:1}},o:{monster:{hp:5,attack:2}},v:{enter:\"D\",leave:\"D\"},c:{leave:\"R\"}," \
  "t:{to:\"e\"},e:0,\"$\":{shop:{stock:3,price:{key:1},offers:[{hp:4},{gives:{attack:1}}]}},"      \
  "1:\"start\",4:\"goal\",default:0}"
/* An exact level's play has the steps of its route. */
#define PLAY_AGREES(level, rules)                                                                  \
  "SELECT reason, (status = 'invalid') = (dungeon_error(" level ", " rules ") NOT NULL) AND "      \
  "(status <> 'exact' OR (SELECT max(step) FROM dungeon_play(" level ", " rules                    \
  ")) = length(route)) "                                                                           \
  "FROM dungeon_solve(" level ", " rules ")"

/* A level and its rules, small enough to be solved again for each of its cells. */
#define SMALL(more_rules)                                                                          \
  "(substr(?1, 1, 48), '{moves:\"any\",hero:{attack:2}," more_rules TILES "}')"
#define NO_WALL_HELPS "total(if_wall < (SELECT bound FROM dungeon_solve" SMALL("") ")) = 0"
#define EXACT_HAS_A_VALUE "total(exact = (new_value IS NULL)) = 0"
/* A unary plus hides a condition from the table, which then tunes every cell. */
#define TUNED(plus)                                                                                \
  "(SELECT total(new_value * (1 + col)) FROM dungeon_tune" SMALL(                                  \
      "hp:6,") " WHERE " plus "row IN (0, 2) AND " plus "value <= 0)"
#define SVG_IS_WHOLE "(dungeon_svg" SMALL("hp:6,") " LIKE '<svg%</svg>%') IS NOT 0"

/* The route to a soft lock can be played to its end. */
#define SOFT_LOCKS_PLAY                                                                            \
  "total((SELECT max(step) FROM dungeon_play(c.arg_grid, dungeon_rules(c.arg_rules, "              \
  "json_object('route', c.route)))) IS NOT length(c.route)) = 0"

/* A thing's names are JSON, and not empty if it has a name. */
#define THINGS_OF(source)                                                                          \
  "SELECT count(*), count(*) = total(json_valid(names) AND (name IS NULL OR names <> '[]')) FROM " \
  "(SELECT * FROM dungeon_tiles(" source ") LIMIT 1000)"
#define EDITOR_RULES                                                                               \
  "'{moves:\"any\",effort:20,level:0,tiles:{\"\":0,L:0,G:-1,T:0,E:3,Things:{toll:1},1:-2,2:null,"  \
  "w:null,i:\"ignore\",p:\"portal\",k:{gives:{key:1}},d:{takes:{key:1}},fence:null}}'"
#define WORLD_RULES                                                                                \
  "'{moves:\"eight\",effort:20,world:true,tiles:{\"\":0,L:0,G:0,T:0,E:0,Things:0,w:null,Trap:\"-{" \
  "n}\",Key:{gives:\"{f}\"},"                                                                      \
  "Door:{takes:\"{f}\"},Pad:{to:\"{f}\"},Lever:{opens:\"{f}\"}}}'"
/* Three digits or an exponent in a size would have the fuzzer spend its time on solving. */
#define IF_SMALL "iif(CAST(?1 AS TEXT) GLOB '*[0-9][0-9eE][0-9+]*', '[[1]]', ?1)"
#define LAYER_OF(compression, data)                                                                \
  "'<map width=\"6\" height=\"10\"><layer><data encoding=\"base64\" compression=\"" compression    \
  "\">' || " data " || '</data></layer></map>'"

/* Each query gives a value for the kernels to agree on, and then a truth. */
static const struct Target {
  const char *name;
  int as_text;
  const char *queries[4];
} targets[] = {
    {"json", 1, {GRID_FROM("dungeon_json(?1)")}},
    {"jsonb", 0, {GRID_FROM("dungeon_json(?1)")}},
    {"packed",
     0,
     {GRID_FROM("dungeon_json(?1)"),
      "SELECT dungeon_route(?1), dungeon_max_sum(?1) IS dungeon_max_sum(dungeon_json(?1))"}},
    {"csv",
     0,
     {GRID_FROM("dungeon_from_csv(?1)"),
      GRID_FROM("dungeon_from_csv(?1, '{\"\":0,x:null,default:\"keep\"}', '[1,1]')"),
      GRID_FROM("dungeon_from_csv(?1, '{default:{times:-250}}')")}},
    {"cases",
     0,
     {"SELECT group_concat(grid), count(*) = coalesce(max(number), 0) AND total(instr(grid, ' ')) "
      "= 0 AND total(grid = '') = 0 FROM dungeon_cases(?1)"}},
    {"map",
     0,
     {GRID_FROM("dungeon_from_map(?1, '{\"#\":null,m:-9,default:1}')"),
      "SELECT dungeon_find(?1, 'S'), 1"}},
    {"rules",
     0,
     {"SELECT r, r IS NULL OR dungeon_min_hp(" LEVEL ", ?1) NOT NULL, dungeon_svg(" LEVEL ", ?1) "
      "FROM (SELECT dungeon_route(" LEVEL ", ?1) AS r)",
      "SELECT max(need), count(*) = 12 FROM dungeon_cells(" LEVEL ", ?1)",
      "SELECT reason, (status = 'invalid') = (dungeon_error(" LEVEL ", ?1) NOT NULL) "
      "AND (best IS NULL) = (route IS NULL), route, row FROM dungeon_solve(" LEVEL ", ?1)",
      "SELECT r, json_valid(r) AND dungeon_rules(r) IS r AND (dungeon_error(" LEVEL
      ", ?1) IS NULL) "
      "= (dungeon_error(" LEVEL ", r) IS NULL) FROM (SELECT dungeon_rules(?1) AS r)"}},
    {"legend",
     0,
     {GRID_FROM("dungeon_remap(" LEVEL ", ?1)"), GRID_FROM("dungeon_from_map('#.m1', ?1)"),
      GRID_FROM("dungeon_from_csv('1;x;;1.000', ?1)")}},
    {"level",
     0,
     {PLAY_AGREES("?1", "'{moves:\"any\",effort:20,hero:{attack:2}," TILES "}'"),
      "SELECT count(*), count(*) = total(json_extract(names, '$[0]') IS name OR name = char(0)) "
      "FROM dungeon_tiles(?1)"}},
    {"design",
     0,
     {"SELECT group_concat(if_empty), " NO_WALL_HELPS " FROM dungeon_impact" SMALL(""),
      "SELECT group_concat(new_value), " EXACT_HAS_A_VALUE
      " AND (min(exact) IS 0 OR " TUNED("") " = " TUNED("+") ") FROM dungeon_tune" SMALL("hp:6,"),
      "SELECT dungeon_render" SMALL("") ", " SVG_IS_WHOLE,
      "SELECT group_concat(message), " SOFT_LOCKS_PLAY
      " FROM dungeon_check" SMALL("") " AS c WHERE kind = 'soft_lock'"}},
    {"tiles",
     1,
     {PLAY_AGREES("'[[\"@m!>\",\"k#+o\"],[\"X~/<\"]]'", "?1"), PLAY_AGREES("'@mk+~o!X'", "?1"),
      "SELECT max(hero), min(json_valid(hero)) IS NOT 0 FROM dungeon_play('@mk+~o!X', ?1)",
      "SELECT group_concat(message), total(kind = 'invalid') IN (0, count(*)) FROM "
      "dungeon_check('k@+>ieX', ?1)"}},
    {"tmx",
     0,
     {THINGS_OF("?1"), PLAY_AGREES(IF_SMALL, EDITOR_RULES), PLAY_AGREES(IF_SMALL, WORLD_RULES)}},
    {"base64", 1, {THINGS_OF(LAYER_OF("", "?1"))}},
    {"inflate", 0, {THINGS_OF(LAYER_OF("zlib", "base64(?1)"))}},
    {"tmj", 0, {THINGS_OF("?1"), PLAY_AGREES(IF_SMALL, EDITOR_RULES)}},
    {"ldtk",
     0,
     {THINGS_OF("?1"), PLAY_AGREES(IF_SMALL, EDITOR_RULES), PLAY_AGREES(IF_SMALL, WORLD_RULES)}},
    {"bundle",
     0,
     {THINGS_OF("?1"), PLAY_AGREES(IF_SMALL, EDITOR_RULES), PLAY_AGREES(IF_SMALL, WORLD_RULES)}},
};

static const struct Target *target;
static const char *const kernels[] = {"best", "portable", "general"}; /* the last has no scan */
static sqlite3_stmt *statements[3][4];                                /* by kernel, and by query */

static void sql_base64(sqlite3_context *context, int count, sqlite3_value **arguments) {
  static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  const unsigned char *bytes = sqlite3_value_blob(arguments[count - 1]);
  int size = sqlite3_value_bytes(arguments[0]);
  sqlite3_str *text = sqlite3_str_new(NULL);
  sqlite3_str_appendchar(text, 1, ' ');
  for (int bit = 0; bit < 8 * size; bit += 6) {
    int pair = bytes[bit / 8] << 8 | (bit / 8 + 1 < size ? bytes[bit / 8 + 1] : 0);
    sqlite3_str_appendchar(text, 1, digits[pair >> (10 - bit % 8) & 63]);
  }
  sqlite3_result_text(context, sqlite3_str_finish(text), -1, sqlite3_free);
}

static void prepare_queries(int kernel) {
  setenv("DUNGEON_KERNEL", kernels[kernel], 1);
  sqlite3 *db = NULL;
  REQUIRE(sqlite3_open(":memory:", &db) == SQLITE_OK, "cannot open a database");
  REQUIRE(sqlite3_dungeon_init(db, NULL, NULL) == SQLITE_OK, "cannot register the functions");
  sqlite3_create_function(db, "base64", 1, SQLITE_UTF8, NULL, sql_base64, NULL, NULL);
  for (int i = 0; i < 4 && target->queries[i]; i++)
    REQUIRE(sqlite3_prepare_v2(db, target->queries[i], -1, &statements[kernel][i], NULL) == 0, "%s",
            sqlite3_errmsg(db));
}

static void choose_target(void) {
  const char *name = getenv("FUZZ_TARGET");
  for (size_t i = 0; name && i < sizeof targets / sizeof *targets; i++)
    if (strcmp(name, targets[i].name) == 0) target = &targets[i];
  REQUIRE(target, "set FUZZ_TARGET");
  for (int kernel = 0; kernel < 3; kernel++) prepare_queries(kernel);
}

static Answer run_query(sqlite3_stmt *query, const char *data, int size) {
  Answer answer = {NULL, 0, SQLITE_OK};
  answer_add(&answer, target->name);
  if (target->as_text)
    sqlite3_bind_text(query, 1, data, size, SQLITE_STATIC);
  else
    sqlite3_bind_blob(query, 1, data, size, SQLITE_STATIC);
  if (sqlite3_step(query) == SQLITE_ROW) {
    REQUIRE(sqlite3_column_int(query, 1) == 1, "untrue: %s", sqlite3_sql(query));
    for (int i = 0; i < sqlite3_column_count(query); i++) {
      const unsigned char *value = sqlite3_column_text(query, i);
      answer_add(&answer, value ? (const char *)value : "NULL");
    }
  } else {
    const char *message = sqlite3_errmsg(sqlite3_db_handle(query));
    REQUIRE(strncmp(message, "dungeon_", 8) == 0, "%s", message);
    answer_add(&answer, message);
  }
  sqlite3_reset(query);
  return answer;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  if (!target) choose_target();
  for (int i = 0; i < 4 && statements[0][i]; i++) {
    Answer best = run_query(statements[0][i], (const char *)data, (int)size);
    for (int kernel = 1; kernel < 3; kernel++) {
      Answer twin = run_query(statements[kernel][i], (const char *)data, (int)size);
      REQUIRE(strcmp(best.text, twin.text) == 0, "%s differs:\n%s\n%s", kernels[kernel], best.text,
              twin.text);
      free(twin.text);
    }
    free(best.text);
  }
  return 0;
}
