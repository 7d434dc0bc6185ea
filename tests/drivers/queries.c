/*
** queries FIRST LAST
** Compares each way to answer a decision query with a trial of every order, on the graphs of these
** seeds. Through SQL one of them may hide the faults of the next, so this includes the source.
*/
#define SQLITE_CORE
#define DUNGEON_CHECKED 1
#include "driver.h"

#include <dungeon.c> /* NOLINT(bugprone-suspicious-include): the single file, from the build */

enum { NODES = 11, SETS = 1 << NODES };

typedef struct {
  Graph graph;
  i64 values[NODES];
  int32_t first_edges[NODES + 1];
  Node edges[NODES * NODES];
  int beside[NODES]; /* a set for each node */
} Sample;

static void join_nodes(Sample *sample, Node a, Node b) {
  if (a == b || (sample->values[a] == 0 && sample->values[b] == 0)) return;
  sample->beside[a] |= 1 << b;
  sample->beside[b] |= 1 << a;
}

/* A tree of long branches with some more edges. The goal is the last node. */
static void make_sample(Sample *sample) {
  *sample = (Sample){.graph = {.count = NODES,
                               .goal = NODES - 1,
                               .values = sample->values,
                               .first_edges = sample->first_edges,
                               .edges = sample->edges}};
  int potion_odds = between(2, 4);
  for (Node node = 0; node < NODES; node++) {
    Node parent = node == 0 ? 0 : between((int)greatest(0, node - 4), node - 1);
    sample->values[node] = one_in(potion_odds) ? between(1, 12) : -between(1, 9);
    if (one_in(8) && (node == 0 || sample->values[parent] != 0)) sample->values[node] = 0;
    join_nodes(sample, node, parent);
  }
  for (int more = between(0, 7); more > 0; more--)
    join_nodes(sample, between(0, NODES - 1), between(0, NODES - 1));
  for (Node node = 0; node < NODES; node++) {
    int32_t count = sample->first_edges[node];
    for (Node other = 0; other < NODES; other++)
      if (sample->beside[node] >> other & 1) sample->edges[count++] = other;
    sample->first_edges[node + 1] = count;
  }
}

static i64 after_node(const Query *query, i64 hp, Node node) {
  if (hp == NO_VALUE || hp + query->graph->values[node] < query->limits.alive_at) return NO_VALUE;
  return least(hp + query->graph->values[node], query->limits.max_hp);
}

static bool some_order_wins(const Sample *sample, const Query *query) {
  static i64 most[SETS]; /* health, having cleared each set */
  for (int set = 0; set < SETS; set++) most[set] = NO_VALUE;
  most[1] = after_node(query, query->hp, START_NODE);
  for (int set = 1; set < SETS / 2; set += 2)
    for (Node node = 1; most[set] != NO_VALUE && node < NODES; node++)
      if (!(set >> node & 1) && set & sample->beside[node])
        most[set | 1 << node] = greatest(most[set | 1 << node], after_node(query, most[set], node));
  for (int set = SETS / 2; set < SETS; set++)
    if (most[set] >= query->limits.end_hp) return true;
  return false;
}

static bool is_winning_order(const Sample *sample, const Query *query, Order order) {
  i64 hp = query->hp;
  int set = 0;
  for (i64 i = 0; i < order.count; i++) {
    Node node = order.nodes[i];
    if (set >> node & 1 || set >= SETS / 2 ||
        (i == 0 ? node != START_NODE : !(set & sample->beside[node])))
      return false;
    set |= 1 << node;
    hp = after_node(query, hp, node);
  }
  return set >= SETS / 2 && hp >= query->limits.end_hp;
}

/* A loss has to hold for the easiest query that its gap covers. */
static bool is_right(const Sample *sample, Query query, const QueryResult *result) {
  if (result->verdict == WINS) return is_winning_order(sample, &query, result->order);
  i64 ease = least(result->gap - 1, 200);
  if (query.varies_end)
    query.limits.end_hp = greatest(query.limits.end_hp - ease, query.limits.alive_at);
  else
    query.hp = least(query.hp + ease, query.limits.max_hp);
  return result->verdict == LOSES && !some_order_wins(sample, &query);
}

static void check_query(const Sample *sample, const Query *query, BestFirst *search,
                        Steiner *steiner, long number) {
  Query uncapped = *query;
  uncapped.limits.max_hp = NO_CAP;
  QueryResult result;
  Node room[NODES] = {0};
  REQUIRE(best_first_query(search, query, IGNORE_CAP, &result) &&
              is_right(sample, uncapped, &result),
          "no cap, sample %ld", number);
  REQUIRE(best_first_query(search, query, BANK_POTIONS, &result) &&
              (result.verdict == WINS || is_right(sample, *query, &result)),
          "banking, sample %ld", number);
  REQUIRE(best_first_query(search, query, OBEY_CAP, &result) && is_right(sample, *query, &result),
          "the cap, sample %ld", number);
  if (!steiner->harms) return;
  REQUIRE(steiner_query(steiner, query, (Order){room, 0}, &result) &&
              is_right(sample, uncapped, &result),
          "Steiner trees, sample %ld", number);
}

static void check_sample(Call *call, long number) {
  Sample sample;
  *dice() = mix_bits((u64)number);
  make_sample(&sample);
  Budget budget = {.call = call, .work_left = INT64_MAX};
  Query query = {&sample.graph, &budget, .limits = {between(10, 30), 1, 1},
                 .varies_end = one_in(3)};
  if (query.varies_end) query.limits.end_hp = between(1, (int)query.limits.max_hp);
  BestFirst search;
  Steiner steiner;
  steiner_plan(&sample.graph, USUAL_EFFORT, &steiner);
  REQUIRE(best_first_create(call, &sample.graph, &search) &&
              (steiner.potions > 4 || steiner_open(call, &steiner)),
          "out of memory");
  for (query.hp = 1; query.hp <= query.limits.max_hp; query.hp++)
    check_query(&sample, &query, &search, &steiner, number);
}

int main(int count, char **arguments) {
  REQUIRE(count == 3, "usage: queries FIRST LAST");
  static Call call;
  sqlite3 *db = NULL;
  REQUIRE(sqlite3_open(":memory:", &db) == SQLITE_OK, "cannot open a database");
  for (long number = strtol(arguments[1], NULL, 10); number <= strtol(arguments[2], NULL, 10);
       number++) {
    call_begin(&call, db, kernel_choose());
    check_sample(&call, number);
    call_end(&call);
  }
  sqlite3_close(db);
  puts("ok");
  return 0;
}
