#include "sim/kernel/step.h"

/* vector.c, compiled once for each instruction set. */
extern const struct kernel avx512_kernel;
extern const struct kernel avx2_kernel;
extern const struct kernel sse4_kernel;
extern const struct kernel neon_kernel;
extern const struct kernel simd128_kernel;

int kernels_available(const struct kernel *kernels[MAX_KERNELS])
{
    int count = 0;
#if defined(__x86_64__)
    if (__builtin_cpu_supports("avx512vbmi") && __builtin_cpu_supports("avx512vl") &&
        __builtin_cpu_supports("bmi2")) {
        kernels[count++] = &avx512_kernel;
    }
    if (__builtin_cpu_supports("avx2")) {
        kernels[count++] = &avx2_kernel;
    }
    if (__builtin_cpu_supports("sse4.1")) {
        kernels[count++] = &sse4_kernel;
    }
#elif defined(__aarch64__)
    kernels[count++] = &neon_kernel;
#endif
    /* A module with SIMD runs nowhere that lacks it, so browsers are spared the reference. */
#if defined(__wasm_simd128__)
    kernels[count++] = &simd128_kernel;
#else
    kernels[count++] = &reference_kernel;
#endif
    return count;
}
