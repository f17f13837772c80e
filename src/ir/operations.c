// The table of operations, as data.
#include "ir/operations.h"

const IrOperation ir_operations[IR_OP_COUNT] = {
#define X(name, result, a, b, c, traits) {#name, IR_##result, {IR_##a, IR_##b, IR_##c}, traits},
    IR_ARITHMETIC(X) IR_MEMORY_AND_CONTROL(X)
#undef X
};
