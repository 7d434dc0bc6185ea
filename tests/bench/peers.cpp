// What the benchmark compares with, as a loadable extension: simdjson with the textbook loop, the
// same loop on CSV, a map and a packed grid, and a function that only reads its argument.
#include <simdjson.h>
#include <sqlite3ext.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cstdint>
#include <cstring>
#include <string_view>
#include <vector>

SQLITE_EXTENSION_INIT1

namespace {

constexpr int64_t unreachable = INT64_MAX / 4;

// Buffers last from call to call, so that the peer pays for no allocation.
struct Peer {
  simdjson::ondemand::parser parser;
  std::vector<char> padded;
  std::vector<int32_t> cells;
  std::vector<int8_t> tiles;
  std::vector<int64_t> needs;
};

// The walls are handled only where the grid has some, so the usual case is the plain textbook.
template <bool has_walls, typename Cell>
void textbook(sqlite3_context *context, const Cell *cells, size_t rows, size_t cols) {
  std::vector<int64_t> &needs = static_cast<Peer *>(sqlite3_user_data(context))->needs;
  needs.assign(cols + 1, unreachable);
  needs[cols - 1] = 1;
  for (size_t row = rows; row-- > 0;) {
    int64_t right = unreachable;
    for (size_t col = cols; col-- > 0;) {
      Cell cell = cells[row * cols + col];
      right = std::max<int64_t>(1, std::min(needs[col], right) - cell);
      if (has_walls && cell == std::numeric_limits<Cell>::min()) right = unreachable;
      needs[col] = right;
    }
  }
  if (needs[0] < unreachable / 2) sqlite3_result_int64(context, needs[0]);
}

std::string_view bytes_of(sqlite3_value *value) {
  size_t size = sqlite3_value_bytes(value);
  return {static_cast<const char *>(sqlite3_value_blob(value)), size};
}

// Numbers are read as int64_t or as double.
template <typename Number>
void peer_json(sqlite3_context *context, int /*count*/, sqlite3_value **arguments) {
  Peer &peer = *static_cast<Peer *>(sqlite3_user_data(context));
  size_t size = sqlite3_value_bytes(arguments[0]);
  peer.padded.resize(std::max(peer.padded.size(), size + simdjson::SIMDJSON_PADDING));
  std::memcpy(peer.padded.data(), sqlite3_value_blob(arguments[0]), size);
  peer.cells.clear();
  size_t rows = 0;
  bool has_walls = false;
  simdjson::ondemand::document grid =
      peer.parser.iterate(peer.padded.data(), size, peer.padded.size());
  for (auto row : grid.get_array()) {
    for (auto cell : row.get_array()) {
      Number value = 0;
      if (cell.get(value) != simdjson::SUCCESS) {
        has_walls = true;
        value = INT32_MIN;
      }
      peer.cells.push_back(static_cast<int32_t>(value));
    }
    rows++;
  }
  if (rows == 0) return;
  (has_walls ? textbook<true, int32_t> : textbook<false, int32_t>)(context, peer.cells.data(), rows,
                                                                   peer.cells.size() / rows);
}

void peer_csv(sqlite3_context *context, int /*count*/, sqlite3_value **arguments) {
  Peer &peer = *static_cast<Peer *>(sqlite3_user_data(context));
  std::string_view text = bytes_of(arguments[0]);
  peer.cells.clear();
  size_t rows = 0;
  for (const char *at = text.data(), *end = at + text.size(); at < end; rows += *at++ == '\n') {
    int32_t value = 0;
    at = std::from_chars(at, end, value).ptr;
    peer.cells.push_back(value);
  }
  if (rows > 0) textbook<false>(context, peer.cells.data(), rows, peer.cells.size() / rows);
}

// The tiles of the benchmark's maps, whose lines are all ended.
void peer_map(sqlite3_context *context, int /*count*/, sqlite3_value **arguments) {
  static const std::array<int8_t, 256> table = [] {
    std::array<int8_t, 256> values{};
    values['#'] = INT8_MIN;
    values['m'] = -9;
    values['M'] = -30;
    values['^'] = -2;
    values['!'] = 15;
    return values;
  }();
  Peer &peer = *static_cast<Peer *>(sqlite3_user_data(context));
  std::string_view text = bytes_of(arguments[0]);
  size_t cols = text.find('\n');
  size_t rows = text.size() / (cols + 1);
  peer.tiles.resize(rows * cols);
  int8_t *out = peer.tiles.data();
  for (size_t row = 0; row < rows; row++)
    for (char name : text.substr(row * (cols + 1), cols))
      *out++ = table[static_cast<uint8_t>(name)];
  textbook<true>(context, peer.tiles.data(), rows, cols);
}

// Only for cells with no wall.
template <typename Cell>
void peer_packed(sqlite3_context *context, int /*count*/, sqlite3_value **arguments) {
  const auto *bytes = static_cast<const int8_t *>(sqlite3_value_blob(arguments[0]));
  uint32_t size[2];
  std::memcpy(size, bytes + 8, sizeof size);
  textbook<false>(context, reinterpret_cast<const Cell *>(bytes + 16), size[0], size[1]);
}

void only_read(sqlite3_context *context, int /*count*/, sqlite3_value **arguments) {
  int size = sqlite3_value_bytes(arguments[0]);
  sqlite3_result_int(context,
                     static_cast<const char *>(sqlite3_value_blob(arguments[0]))[size - 1]);
}

} // namespace

extern "C" int sqlite3_peers_init(sqlite3 *db, char ** /*error*/, const sqlite3_api_routines *api) {
  SQLITE_EXTENSION_INIT2(api)
  static Peer peer;
  using Function = void (*)(sqlite3_context *, int, sqlite3_value **);
  const std::pair<const char *, Function> peers[] = {{"peer_json", peer_json<int64_t>},
                                                     {"peer_doubles", peer_json<double>},
                                                     {"peer_packed", peer_packed<int8_t>},
                                                     {"peer_packed_4", peer_packed<int32_t>},
                                                     {"peer_csv", peer_csv},
                                                     {"peer_map", peer_map}};
  for (auto [name, function] : peers)
    sqlite3_create_function(db, name, 1, SQLITE_UTF8, &peer, function, nullptr, nullptr);
  return sqlite3_create_function(db, "only_read", 1, SQLITE_UTF8, nullptr, only_read, nullptr,
                                 nullptr);
}
