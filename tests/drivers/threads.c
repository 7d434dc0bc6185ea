/*
** threads EXTENSION SQL...
** Threads open connections, load the extension twice and run the queries, all at once. Each must
** get the answers that one thread gets. Under TSan this also shows that they share no state.
*/
#include "driver.h"

#include <pthread.h>

enum { THREADS = 4, CONNECTIONS = 10 };

typedef struct {
  const char *extension;
  char **queries;
  Answer *answers;
  int count;
} Job;

static void *run_job(void *data) {
  const Job *job = data;
  for (int round = 0; round < CONNECTIONS; round++) {
    sqlite3 *db = open_with_extension(job->extension);
    REQUIRE(sqlite3_load_extension(db, job->extension, NULL, NULL) == SQLITE_OK, "a second load");
    for (int i = 0; i < job->count; i++) {
      Answer answer = ask(db, job->queries[i]);
      REQUIRE(strcmp(answer.text, job->answers[i].text) == 0, "%s", job->queries[i]);
      free(answer.text);
    }
    sqlite3_close(db);
  }
  return NULL;
}

int main(int count, char **arguments) {
  REQUIRE(count >= 3, "usage: threads EXTENSION SQL...");
  Job job = {arguments[1], arguments + 2, calloc((size_t)count, sizeof(Answer)), count - 2};
  REQUIRE(job.answers, "out of memory");
  sqlite3 *db = open_with_extension(job.extension);
  for (int i = 0; i < job.count; i++) job.answers[i] = ask(db, job.queries[i]);
  sqlite3_close(db);
  pthread_t threads[THREADS];
  for (int i = 0; i < THREADS; i++)
    REQUIRE(pthread_create(&threads[i], NULL, run_job, &job) == 0, "cannot start a thread");
  for (int i = 0; i < THREADS; i++) pthread_join(threads[i], NULL);
  for (int i = 0; i < job.count; i++) free(job.answers[i].text);
  free(job.answers);
  puts("ok");
  return 0;
}
