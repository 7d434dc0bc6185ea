/*
** The vector kernel is written once, with the vector extensions of GCC and Clang. Operations that
** C's operators cannot express come from one header per instruction set, and avx2.h specifies what
** such a header has to supply. VECTOR_NAME is defined only if there is one for the target.
*/
#ifndef DUNGEON_DP_KERNEL_VECTOR_H
#define DUNGEON_DP_KERNEL_VECTOR_H

#include "dp/kernel/kernel.h"

/* GCC for Windows misaligns the AVX registers that it spills, so it gets no vector kernel. */
#if defined(__GNUC__) && defined(__x86_64__) && (defined(__clang__) || !defined(_WIN32))
#include "dp/kernel/avx2.h"
#elif defined(__GNUC__) && defined(__AARCH64EL__)
#include "dp/kernel/neon.h"
#elif defined(__wasm_simd128__)
#include "dp/kernel/simd128.h"
#endif

#ifdef VECTOR_NAME
HOT VECTOR Bytes load_bytes(const u8 *at) {
  Bytes bytes;
  memcpy(&bytes, at, sizeof bytes);
  return bytes;
}

INTERNAL VECTOR bool vector_scan(Builder *builder, Span rows, int comma);
INTERNAL VECTOR i64 vector_translate(const Translation *tables, Span bytes, u8 *kinds, u8 *values);
INTERNAL bool vector_sweep(Call *call, Sweep *sweep);
#endif

#ifdef VECTOR_IS_WIDE
INTERNAL VECTOR Span vector_scan_jsonb(Builder *builder, Span rows);
INTERNAL bool pays_for_wide_lanes(const Grid *grid);
INTERNAL VECTOR bool sweep_in_wide_lanes(Call *call, Sweep *sweep);
#endif

#endif
