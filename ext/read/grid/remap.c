/* Replaces each value of a grid by a legend's. */
#include "read/grid/grid_forms.h"
#include "read/legend.h"

static bool add_scaled(Builder *builder, i64 tile, i64 times) {
  if (times == 0 || magnitude(tile) <= INT64_MAX / magnitude(times))
    return builder_add(builder, tile * times);
  Coords place = builder_coords(builder);
  return call_fail(builder->call, "row %lld, col %lld: %lld times %lld is too large", place.row,
                   place.col, tile, times);
}

static bool add_remapped(Builder *builder, const Legend *legend, i64 tile) {
  const i64 *listed = tile == WALL ? &tile : legend_by_number(legend, tile);
  if (listed) return builder_add(builder, *listed);
  if (legend->unlisted == UNLISTED_IS_SCALED)
    return add_scaled(builder, tile, legend->default_cell);
  if (legend->unlisted != UNLISTED_FAILS)
    return builder_add(builder, legend->unlisted == UNLISTED_IS_KEPT ? tile : legend->default_cell);
  Coords place = builder_coords(builder);
  return call_fail(builder->call,
                   "row %lld, col %lld: %lld is not in the legend, which has no \"default\"",
                   place.row, place.col, tile);
}

/* Whole numbers have the fast readers. Fractions have to be scaled as they are read. */
bool remap_grid(Call *call, Source source, const Source *legend_source, Grid *grid) {
  Legend legend;
  Grid tiles;
  if (!read_legend(call, legend_source, KEYS_ARE_NUMBERS, &legend)) return false;
  if (!read_grid(call, source, &tiles))
    return legend.unlisted == UNLISTED_IS_SCALED && call_forgive(call) &&
           read_grid_through(call, source, &legend, grid);
  Builder builder = builder_for(call);
  for (i64 row = 0; row < tiles.rows; row++) {
    for (i64 col = 0; col < tiles.cols; col++)
      if (!add_remapped(&builder, &legend, grid_at(&tiles, row, col)) || !call_work(call, 1))
        return false;
    builder_set_size(&builder, (Coords){row + 1, tiles.cols});
  }
  return builder_finish(&builder, grid);
}
