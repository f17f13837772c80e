// From a function to a routine.
#include "jit/jit.h"

#include "ir/interpreter.h"

#include <stdlib.h>

IrRoutine *jit_compile(Arena *scratch, const IrFunction *function, Isa isa, const char *name) {
    (void)isa;
    (void)name;
    return ir_interpreter_create(scratch, function);
}

void jit_free(IrRoutine *routine) {
    free(routine);
}
