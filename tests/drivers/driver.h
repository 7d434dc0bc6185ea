/* What the test drivers share. They reach what Tcl cannot: the allocator, memory and threads. */
#ifndef TEST_DRIVER_H
#define TEST_DRIVER_H

#include <sqlite3.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define REQUIRE(condition, ...)                                                                    \
  do {                                                                                             \
    if (!(condition)) {                                                                            \
      (void)fprintf(stderr, __VA_ARGS__);                                                          \
      (void)fprintf(stderr, "\n%s:%d: failed: %s\n", __FILE__, __LINE__, #condition);              \
      abort();                                                                                     \
    }                                                                                              \
  } while (0)

/* The state of the seeded dice. */
static inline unsigned long long *dice(void) {
  static unsigned long long state = 174;
  return &state;
}

static inline int between(int low, int high) {
  *dice() = *dice() * 6364136223846793005ULL + 1442695040888963407ULL;
  return low + (int)((*dice() >> 33) % (unsigned)(high - low + 1));
}

static inline int one_in(int odds) { return between(1, odds) == 1; }

static inline sqlite3 *open_with_extension(const char *path) {
  sqlite3 *db = NULL;
  char *error = NULL;
  REQUIRE(sqlite3_open(":memory:", &db) == SQLITE_OK, "cannot open a database");
  sqlite3_enable_load_extension(db, 1);
  REQUIRE(sqlite3_load_extension(db, path, NULL, &error) == SQLITE_OK, "%s", error);
  return db;
}

/* The values of all rows joined by |, or "error|" and the message, in libc's memory. */
typedef struct {
  char *text;
  size_t size;
  int code;
} Answer;

static inline void answer_add(Answer *answer, const char *value) {
  size_t length = strlen(value);
  char *text = realloc(answer->text, answer->size + length + 2);
  REQUIRE(text, "out of memory");
  if (answer->text) text[answer->size++] = '|';
  memcpy(text + answer->size, value, length + 1);
  answer->text = text;
  answer->size += length;
}

static inline int answer_row(void *answer, int count, char **values, char **names) {
  (void)names;
  for (int i = 0; i < count; i++) answer_add(answer, values[i] ? values[i] : "NULL");
  return 0;
}

static inline Answer ask(sqlite3 *db, const char *sql) {
  Answer answer = {NULL, 0, SQLITE_OK};
  answer.code = sqlite3_exec(db, sql, answer_row, &answer, NULL);
  if (answer.code != SQLITE_OK) {
    free(answer.text);
    answer = (Answer){NULL, 0, answer.code};
    answer_add(&answer, "error");
    answer_add(&answer, sqlite3_errmsg(db));
  }
  if (!answer.text) answer_add(&answer, "");
  return answer;
}

/* A transcript holds pairs of SQL and its answer, each ended by a NUL. */
typedef struct {
  char *bytes;
  const char *sql, *expected, *next, *end;
} Transcript;

static inline Transcript transcript_open(const char *path) {
  FILE *file = fopen(path, "rb");
  REQUIRE(file && fseek(file, 0, SEEK_END) == 0, "cannot read %s", path);
  size_t size = (size_t)ftell(file);
  char *bytes = malloc(size + 1);
  REQUIRE(bytes && fseek(file, 0, SEEK_SET) == 0 && fread(bytes, 1, size, file) == size,
          "cannot read %s", path);
  (void)fclose(file);
  return (Transcript){.bytes = bytes, .next = bytes, .end = bytes + size};
}

static inline int transcript_next(Transcript *transcript) {
  if (transcript->next == transcript->end) return 0;
  transcript->sql = transcript->next;
  transcript->expected = transcript->sql + strlen(transcript->sql) + 1;
  transcript->next = transcript->expected + strlen(transcript->expected) + 1;
  return 1;
}

#endif
