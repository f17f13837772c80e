// This folder is compiled once for each instruction set, so each of its external names gets the set's name
// in it. Nearly all of it is plain loops, shaped so that the compiler turns them into vector code.
#pragma once

#include "format/rows.h"

#include <math.h>

#if defined(__AVX2__)
#include <immintrin.h>
#elif defined(__aarch64__)
#include <arm_neon.h>
#endif

#define ROWS_STRING(text) #text
#define ROWS_LABEL(set, name) __asm__("format_" ROWS_STRING(set) "_" #name)
#define ROWS_NAME(name) ROWS_LABEL(ROWS_SET, name)

#define X(name) FormatStepFunction rows_##name ROWS_NAME(name);
FORMAT_STEPS(X)
#undef X
FormatHalver rows_halve_bytes ROWS_NAME(halve_bytes);
FormatHalver rows_halve_shorts ROWS_NAME(halve_shorts);
FormatHalver rows_halve_floats ROWS_NAME(halve_floats);
FormatMixer rows_mix_bytes ROWS_NAME(mix_bytes);
FormatMixer rows_mix_floats ROWS_NAME(mix_floats);
FormatPicker rows_pick ROWS_NAME(pick);
FormatDecoder rows_decode_s3tc ROWS_NAME(decode_s3tc);
FormatDecoder rows_decode_bc6h ROWS_NAME(decode_bc6h);
FormatDecoder rows_decode_bc7 ROWS_NAME(decode_bc7);
FormatDecoder rows_decode_etc ROWS_NAME(decode_etc);
FormatDecoder rows_decode_etc_eac ROWS_NAME(decode_etc_eac);
FormatDecoder rows_decode_eac ROWS_NAME(decode_eac);

// They may lie anywhere, over data of any type.
#define ROWS_LOOSE __attribute__((aligned(1), may_alias))
typedef uint16_t Short ROWS_LOOSE;
typedef uint32_t Word ROWS_LOOSE;
typedef uint64_t Long ROWS_LOOSE;
typedef float Float ROWS_LOOSE;

// CPUs differ in the bits of a NaN that arithmetic gives.
static inline float rows_settle_nan(float value) {
    return isnan(value) ? NAN : value;
}
