// Generated IR functions: machine code against the interpreter, and the optimiser against its absence.
#include "fuzz/fuzz.h"
#include "jit/random_function.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Dice dice = dice_from_input(data, size);
    Isa isa = (Isa)((dice.state >> 8) % ISA_COUNT);
    if (isa == ISA_INTERPRETER)
        check_function_optimised(dice);
    else
        check_function_on(isa_is_present(isa) ? isa : isa_best(), dice);
    return 0;
}
