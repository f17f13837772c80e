// CPU detection and the floating-point control register.
#include "base/isa.h"

const char *isa_name(Isa isa) {
    static const char *const names[ISA_COUNT] = {
        [ISA_INTERPRETER] = "interpreter", [ISA_AVX2] = "avx2", [ISA_AVX512] = "avx512", [ISA_NEON] = "neon"};
    return names[isa];
}

Isa isa_best(void) {
    Isa isa = ISA_COUNT - 1;
    while (!isa_is_present(isa))
        isa--;
    return isa;
}

#if defined(__x86_64__)

#include <xmmintrin.h>

bool isa_is_present(Isa isa) {
    // No CPU has these without F16C, which not every compiler can ask about.
    bool avx2 = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") &&
                __builtin_cpu_supports("bmi") && __builtin_cpu_supports("bmi2");
    bool avx512 = avx2 && __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512bw") &&
                  __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512vl");
    return isa == ISA_INTERPRETER || (isa == ISA_AVX2 && avx2) || (isa == ISA_AVX512 && avx512);
}

void isa_pause(void) {
    _mm_pause();
}

FloatState float_state_enter(void) {
    enum {
        DENORMALS_ARE_ZERO = 0x0040
    };
    FloatState saved = _mm_getcsr();
    _mm_setcsr(_MM_MASK_MASK | _MM_FLUSH_ZERO_ON | DENORMALS_ARE_ZERO);
    return saved;
}

void float_state_leave(FloatState saved) {
    _mm_setcsr((unsigned)saved);
}

#elif defined(__aarch64__)

bool isa_is_present(Isa isa) {
    return isa == ISA_INTERPRETER || isa == ISA_NEON;
}

// YIELD does nothing on a core with one thread, whereas this waits for a moment.
void isa_pause(void) {
    __asm__ volatile("isb");
}

FloatState float_state_enter(void) {
    const FloatState flush_to_zero = 1 << 24;
    FloatState saved;
    __asm__ volatile("mrs %0, fpcr" : "=r"(saved));
    float_state_leave(flush_to_zero);
    return saved;
}

void float_state_leave(FloatState saved) {
    __asm__ volatile("msr fpcr, %0" : : "r"(saved) : "memory");
}

#else
#error "Rastra runs on x86-64 and arm64"
#endif
