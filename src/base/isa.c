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

#include <cpuid.h>
#include <stdatomic.h>
#include <xmmintrin.h>

static bool has_all(uint32_t bits, uint32_t wanted) {
    return (bits & wanted) == wanted;
}

// Asks the CPU itself, since __builtin_cpu_supports needs a runtime library that Zig's compiler lacks.
static Isa detect(void) {
    enum {
        SAVES_YMM = 0x06, // In XCR0: the registers that the kernel keeps for each thread.
        SAVES_ZMM = 0xe0,
    };
    uint32_t basic, extended, saved, a, b, c, d;
    if (!__get_cpuid(1, &a, &b, &basic, &d) || !__get_cpuid_count(7, 0, &a, &extended, &c, &d) ||
        !has_all(basic, bit_OSXSAVE | bit_AVX | bit_FMA | bit_F16C))
        return ISA_INTERPRETER;
    __asm__ volatile("xgetbv" : "=a"(saved), "=d"(d) : "c"(0));
    if (!has_all(saved, SAVES_YMM) || !has_all(extended, bit_AVX2 | bit_BMI | bit_BMI2))
        return ISA_INTERPRETER;
    bool has_avx512 = has_all(extended, bit_AVX512F | bit_AVX512BW | bit_AVX512DQ | bit_AVX512VL);
    return has_avx512 && has_all(saved, SAVES_ZMM) ? ISA_AVX512 : ISA_AVX2;
}

// Each of x86's sets includes those before it.
bool isa_is_present(Isa isa) {
    // CPUID takes microseconds in a virtual machine. Threads that race here store the same value.
    static _Atomic Isa known = ISA_COUNT;
    Isa best = atomic_load_explicit(&known, memory_order_relaxed);
    if (best == ISA_COUNT) {
        best = detect();
        atomic_store_explicit(&known, best, memory_order_relaxed);
    }
    return isa <= best;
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
