// Two floats to and from the halves of a uint, the first in the low one (GLSL ES 3.00, section 8.4).
#include "cpu/shader/builtin.h"

// The upper half of the result may hold anything.
static IrValue encode(IrBuilder *b, GlslBuiltinFunction function, IrValue x) {
    if (function == GLSL_FN_PACK_HALF)
        return ir_unary(b, IR_TO_HALF, ir_float_bits(b, x));
    bool is_signed = function == GLSL_FN_PACK_SNORM;
    IrValue least = ir_float(b, is_signed ? -1 : 0);
    x = ir_fclamp(b, x, least, ir_float(b, 1));
    return ir_unary(b, IR_ROUND_TO_INT, ir_fmul(b, x, ir_float(b, is_signed ? INT16_MAX : UINT16_MAX)));
}

void shader_pack(Lowering *l, const Vectors *v) {
    IrBuilder *b = l->b;
    IrValue low = encode(b, v->call->builtin, v->arguments[0][0]);
    low = ir_and(b, low, ir_word(b, UINT16_MAX));
    v->result[0] = ir_or(b, low, ir_shl(b, encode(b, v->call->builtin, v->arguments[0][1]), 16));
}

// Of the upper half of `word`.
static IrValue decode(Lowering *l, GlslBuiltinFunction function, IrValue word) {
    IrBuilder *b = l->b;
    if (function == GLSL_FN_UNPACK_HALF)
        return ir_unary(b, IR_FROM_HALF, ir_shr(b, word, 16));
    bool is_signed = function == GLSL_FN_UNPACK_SNORM;
    IrValue steps = ir_unary(b, IR_INT_TO_FLOAT, is_signed ? ir_sar(b, word, 16) : ir_shr(b, word, 16));
    IrValue x = shader_divide(l, steps, ir_float(b, is_signed ? INT16_MAX : UINT16_MAX));
    return is_signed ? ir_fmax(b, x, ir_float(b, -1)) : x;
}

void shader_unpack(Lowering *l, const Vectors *v) {
    v->result[0] = decode(l, v->call->builtin, ir_shl(l->b, v->arguments[0][0], 16));
    v->result[1] = decode(l, v->call->builtin, v->arguments[0][0]);
}
