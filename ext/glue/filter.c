/*
** Hands a table the conditions of a query, so that it can save the work of rows that SQLite would
** drop.
**
**     SELECT * FROM dungeon_tune(level, rules) WHERE floor = 0 AND value < 0;
**
** The name of a plan has two letters for each condition: its column, and its comparison. SQLite
** turns BETWEEN into two conditions, and IN into one scan for each value.
*/
#include "glue/glue.h"

/* How a row's value compares with an operand. */
enum { IS_BELOW = 1, IS_EQUAL = 2, IS_ABOVE = 4, IS_NULL = 8 };
enum { IS_UNEQUAL = IS_BELOW | IS_ABOVE, IS_NOT_NULL = IS_UNEQUAL | IS_EQUAL };

static const struct Comparison {
  u8 operation;
  u8 admitted, admitted_by_null; /* with an operand, and with NULL or none */
} comparisons[] = {{SQLITE_INDEX_CONSTRAINT_EQ, IS_EQUAL, 0},
                   {SQLITE_INDEX_CONSTRAINT_IS, IS_EQUAL, IS_NULL},
                   {SQLITE_INDEX_CONSTRAINT_LT, IS_BELOW, 0},
                   {SQLITE_INDEX_CONSTRAINT_LE, IS_BELOW | IS_EQUAL, 0},
                   {SQLITE_INDEX_CONSTRAINT_GT, IS_ABOVE, 0},
                   {SQLITE_INDEX_CONSTRAINT_GE, IS_ABOVE | IS_EQUAL, 0},
                   {SQLITE_INDEX_CONSTRAINT_NE, IS_UNEQUAL, 0},
                   {SQLITE_INDEX_CONSTRAINT_ISNOT, IS_UNEQUAL | IS_NULL, IS_NOT_NULL},
                   {SQLITE_INDEX_CONSTRAINT_ISNULL, IS_NULL, IS_NULL},
                   {SQLITE_INDEX_CONSTRAINT_ISNOTNULL, IS_NOT_NULL, IS_NOT_NULL}};

/* Returns the comparison of a constraint that the table can use, or -1. Texts are compared byte by
** byte, so no other collation will do. */
static int comparison_for(const Table *table, sqlite3_index_info *plan, int index) {
  const struct sqlite3_index_constraint *constraint = &plan->aConstraint[index];
  int found = COUNT_OF(comparisons) - 1;
  while (found >= 0 && comparisons[found].operation != constraint->op) found--;
  if (found < 0 || !constraint->usable || constraint->iColumn < 0) return -1;
  const bool is_text = table->filters_texts >> constraint->iColumn & 1;
  return table->filters_numbers >> constraint->iColumn & 1 ||
                 (is_text && strcmp(sqlite3_vtab_collation(plan, index), "BINARY") == 0)
             ? found
             : -1;
}

/* A table that can rewind pays for its rows, and hardly for a scan. The planner takes an unknown
** table to have a million rows, so only a far greater saving than that makes it scan once for each
** of them, which is what hands a join's conditions to the table. */
static double cost_factor(const Table *table, int count, bool has_equality) {
  return (table->rewind && !has_equality ? 1e8 : 1) / (1 + count);
}

bool plan_filter(const Table *table, int given, sqlite3_index_info *plan) {
  char name[2 * MOST_CONDITIONS + 1];
  char *end = name;
  bool has_equality = false;
  int count = 0;
  for (int i = 0; i < plan->nConstraint && count < MOST_CONDITIONS; i++) {
    const int comparison = comparison_for(table, plan, i);
    if (comparison < 0) continue;
    *end++ = (char)('a' + plan->aConstraint[i].iColumn);
    *end++ = (char)('a' + comparison);
    has_equality |= comparisons[comparison].admitted == IS_EQUAL;
    plan->aConstraintUsage[i].argvIndex = given + ++count;
  }
  *end = '\0';
  plan->estimatedCost *= cost_factor(table, count, has_equality);
  if (count == 0) return true;
  plan->needToFreeIdxStr = true;
  plan->idxStr = sqlite3_mprintf("%s", name);
  return plan->idxStr;
}

int count_operands(const char *plan_name) { return plan_name ? (int)strlen(plan_name) / 2 : 0; }

/* An INTEGER column turns text that spells a number into that number. Any other text, and any BLOB,
** is above all numbers. */
static void read_number_operand(sqlite3_value *operand, Condition *condition) {
  const int type = sqlite3_value_numeric_type(operand);
  const double real = type == SQLITE_FLOAT ? sqlite3_value_double(operand) : 0x1p63;
  if (type == SQLITE_INTEGER) {
    condition->number = sqlite3_value_int64(operand);
  } else if (real >= 0x1p63) {
    condition->number = INT64_MAX;
    condition->at_number = IS_BELOW;
  } else {
    condition->number = real < -0x1p63 ? INT64_MIN : (i64)real;
    if ((double)condition->number != real) condition->at_number = real < 0 ? IS_ABOVE : IS_BELOW;
  }
}

/* Whether a number equals a text depends on the affinity of the operand, which is not known. */
static bool read_text_operand(Call *call, sqlite3_value *operand, Condition *condition) {
  if (sqlite3_value_type(operand) != SQLITE_TEXT) {
    condition->admitted |= IS_NOT_NULL;
    return true;
  }
  const u8 *text = sqlite3_value_text(operand);
  const int size = sqlite3_value_bytes(operand);
  u8 *copy = text ? arena_alloc(call, size, 1) : NULL;
  if (!copy) return call_abort(call, FAULT_MEMORY);
  memcpy(copy, text, (size_t)size);
  condition->text = (Span){copy, copy + size};
  return true;
}

bool read_filter(Call *call, const Table *table, const char *plan_name, sqlite3_value **operands,
                 Filter *filter) {
  while (filter->count > 0) arena_free(call, (void *)filter->conditions[--filter->count].text.at);
  filter->columns = 0;
  for (const char *name = plan_name; filter->count < count_operands(plan_name); name += 2) {
    sqlite3_value *operand = operands[filter->count];
    const struct Comparison *comparison = &comparisons[name[1] - 'a'];
    Condition *condition = &filter->conditions[filter->count++];
    *condition = (Condition){name[0] - 'a', comparison->admitted, 0, IS_EQUAL, NO_TEXT};
    filter->columns |= 1U << condition->column;
    if (comparison->admitted == comparison->admitted_by_null ||
        sqlite3_value_type(operand) == SQLITE_NULL)
      condition->admitted = comparison->admitted_by_null;
    else if (table->filters_numbers >> condition->column & 1)
      read_number_operand(operand, condition);
    else if (!read_text_operand(call, operand, condition))
      return false;
  }
  return true;
}

bool admits_number(const Filter *filter, int column, i64 number) {
  for (int i = 0; i < filter->count; i++) {
    const Condition *condition = &filter->conditions[i];
    const unsigned order = number == NO_VALUE           ? IS_NULL
                           : number < condition->number ? IS_BELOW
                           : number > condition->number ? IS_ABOVE
                                                        : condition->at_number;
    if (condition->column == column && !(condition->admitted & order)) return false;
  }
  return true;
}

/* The order of texts depends on the database's encoding, so only their equality is judged. */
bool admits_text(const Filter *filter, int column, Span text) {
  for (int i = 0; i < filter->count; i++) {
    const Condition *condition = &filter->conditions[i];
    const unsigned order = !text.at                                                   ? IS_NULL
                           : condition->text.at && span_equals(text, condition->text) ? IS_EQUAL
                                                                                      : IS_UNEQUAL;
    if (condition->column == column && !(condition->admitted & order)) return false;
  }
  return true;
}
