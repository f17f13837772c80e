// Constant folding, the order of commuting operands, and identities.
#include "ir/simplify.h"

#include "base/isa.h"
#include "ir/evaluate.h"

#define ALL_ONES 0xffffffffU
#define FLOAT_ONE 0x3f800000U
#define FLOAT_SIGN 0x80000000U

static bool is_literal(const IrInstruction *code, IrValue value, uint32_t bits) {
    return code[value].op == IR_LITERAL && code[value].n == bits;
}

static IrValue become(IrInstruction *instruction, IrOp op, IrValue a, IrValue b) {
    *instruction = ir_instruction(op, a, b, 0, 0);
    return 0;
}

static IrValue become_with_literal(IrInstruction *instruction, IrOp op, IrValue a, uint32_t bits) {
    *instruction = ir_instruction(op, a, 0, 0, bits);
    return 0;
}

static IrValue become_literal(IrInstruction *instruction, uint32_t bits) {
    IrType type = instruction->type;
    *instruction = ir_instruction(IR_LITERAL, 0, 0, 0, bits);
    instruction->type = type;
    return 0;
}

static bool fold(const IrInstruction *code, IrInstruction *instruction) {
    uint32_t inputs[IR_MAX_OPERANDS] = {0};
    for (int i = 0; i < IR_MAX_OPERANDS && instruction->operands[i]; i++) {
        const IrInstruction *operand = &code[instruction->operands[i]];
        if (operand->op != IR_LITERAL)
            return false;
        inputs[i] = operand->n;
    }
    uint32_t result;
    FloatState saved = float_state_enter();
    ir_evaluate(instruction->op, instruction->n, 1, &result, &inputs[0], &inputs[1], &inputs[2]);
    float_state_leave(saved);
    become_literal(instruction, result);
    return true;
}

// 0 for what will be in a register, and more for what is likelier to be read from memory.
static int memory_rank(const IrInstruction *instruction) {
    if (instruction->op == IR_LITERAL)
        return 2;
    return instruction->spread == IR_FIXED || instruction->traits & IR_LEAF;
}

// One order lets a + b and b + a share a value. Machines take b from memory, so it gets the constant, or
// else the older value. A polynomial's step takes c from memory instead, and overwrites b: the newer value.
static void order_operands(const IrInstruction *code, IrInstruction *instruction) {
    IrValue a = instruction->operands[0];
    IrValue b = instruction->operands[1];
    IrValue c = instruction->operands[2];
    int difference = memory_rank(&code[a]) - memory_rank(&code[b]);
    bool newer_last = c && memory_rank(&code[c]);
    if (difference ? difference > 0 : (a > b) == newer_last) {
        instruction->operands[0] = b;
        instruction->operands[1] = a;
    }
}

// The mask of which this one is the opposite, or 0.
static IrValue opposite(const IrInstruction *code, IrValue mask) {
    const IrInstruction *instruction = &code[mask];
    bool is_not = instruction->op == IR_MASK_XOR && is_literal(code, instruction->operands[1], ALL_ONES);
    return is_not ? instruction->operands[0] : 0;
}

static IrValue simplify_select(const IrInstruction *code, IrInstruction *instruction) {
    IrValue mask = instruction->operands[0];
    IrValue chosen = instruction->operands[1];
    IrValue other = instruction->operands[2];
    if (code[mask].op == IR_LITERAL)
        return code[mask].n ? chosen : other;
    if (opposite(code, mask)) {
        mask = opposite(code, mask);
        chosen = instruction->operands[2];
        other = instruction->operands[1];
    }
    if (code[chosen].op == IR_SELECT && code[chosen].operands[0] == mask)
        chosen = code[chosen].operands[1];
    if (code[other].op == IR_SELECT && code[other].operands[0] == mask)
        other = code[other].operands[2];
    *instruction = ir_instruction(IR_SELECT, mask, chosen, other, 0);
    return chosen == other ? chosen : 0;
}

// Whether the way that `part` was made shows that all of its lanes are in `whole`.
static bool is_within(const IrInstruction *code, IrValue part, IrValue whole) {
    const IrInstruction *instruction = &code[part];
    if (instruction->op == IR_MASK_AND)
        return instruction->operands[0] == whole || instruction->operands[1] == whole;
    return instruction->op == IR_MASK_AND_NOT && instruction->operands[0] == whole;
}

static IrValue simplify_masks(const IrInstruction *code, IrInstruction *instruction) {
    IrValue a = instruction->operands[0];
    IrValue b = instruction->operands[1];
    switch (instruction->op) {
    case IR_MASK_AND:
        if (is_within(code, a, b))
            return a;
        if (opposite(code, b))
            return become(instruction, IR_MASK_AND_NOT, a, opposite(code, b));
        return opposite(code, a) ? become(instruction, IR_MASK_AND_NOT, b, opposite(code, a)) : 0;
    case IR_MASK_AND_NOT:
        if (is_literal(code, a, 0))
            return a;
        if (is_literal(code, a, ALL_ONES))
            return become(instruction, IR_MASK_XOR, b, a);
        if (opposite(code, b))
            return become(instruction, IR_MASK_AND, a, opposite(code, b));
        if (code[b].op == IR_MASK_AND && is_within(code, b, a)) // a and not (a and x) is a and not x.
            instruction->operands[1] = code[b].operands[code[b].operands[0] == a];
        return is_within(code, a, b) ? become_literal(instruction, 0) : 0;
    case IR_MASK_OR:
        return is_within(code, a, b) ? b : 0;
    default:
        return 0;
    }
}

static IrValue simplify_equal_operands(IrInstruction *instruction) {
    switch (instruction->op) {
    case IR_AND:
    case IR_OR:
    case IR_MASK_AND:
    case IR_MASK_OR:
    case IR_IMIN:
    case IR_IMAX:
    case IR_UMIN:
    case IR_UMAX:
        return instruction->operands[0];
    case IR_ISUB:
    case IR_SUB16:
    case IR_XOR:
    case IR_AND_NOT:
    case IR_MASK_XOR:
    case IR_MASK_AND_NOT:
    case IR_ILT:
    case IR_FLT:
        return become_literal(instruction, 0);
    case IR_IEQ:
        return become_literal(instruction, ALL_ONES);
    default:
        return 0;
    }
}

// In the next two, b is a literal with these bits.

static IrValue simplify_float_literal(const IrInstruction *code, IrInstruction *instruction, uint32_t bits) {
    IrValue a = instruction->operands[0];
    IrValue c = instruction->operands[2];
    // Even x * 1 flushes a denormal, so it is x only where x has been rounded before.
    IrValue rounded = code[a].traits & IR_ROUNDS ? a : 0;
    uint32_t exponent = bits >> 23 & 0xff;
    switch (instruction->op) {
    case IR_FADD:
        return bits == FLOAT_SIGN ? rounded : 0;
    case IR_FSUB:
        return bits == 0 ? rounded : 0;
    case IR_FMUL:
        return bits == FLOAT_ONE ? rounded : 0;
    case IR_FDIV: // The reciprocal of a power of two is exact, unless it is denormal.
        if (bits << 9 || exponent == 0 || exponent >= 254)
            return 0;
        return become_with_literal(instruction, IR_FMUL, a, (bits & FLOAT_SIGN) | (254 - exponent) << 23);
    case IR_FMA:
        return bits == FLOAT_ONE ? become(instruction, IR_FADD, a, c) : 0;
    case IR_FMS:
        return bits == FLOAT_ONE ? become(instruction, IR_FSUB, a, c) : 0;
    case IR_FNMA:
        return bits == FLOAT_ONE ? become(instruction, IR_FSUB, c, a) : 0;
    default:
        return 0;
    }
}

static IrValue simplify_literal(const IrInstruction *code, IrInstruction *instruction, uint32_t bits) {
    IrValue a = instruction->operands[0];
    IrValue b = instruction->operands[1];
    switch (instruction->op) {
    case IR_IADD:
    case IR_ISUB:
    case IR_ADD16:
    case IR_SUB16:
    case IR_SHL:
    case IR_SHR:
    case IR_SAR:
        return bits == 0 ? a : 0;
    case IR_XOR:
    case IR_MASK_XOR:
        if (code[a].op == instruction->op && is_literal(code, code[a].operands[1], bits))
            return code[a].operands[0];
        return bits == 0 ? a : 0;
    case IR_AND:
    case IR_MASK_AND:
    case IR_UMIN:
        if (bits == 0)
            return b;
        return bits == ALL_ONES ? a : 0;
    case IR_OR:
    case IR_MASK_OR:
    case IR_UMAX:
        if (bits == 0)
            return a;
        return bits == ALL_ONES ? b : 0;
    case IR_AND_NOT:
        return become_with_literal(instruction, IR_AND, a, ~bits);
    case IR_MASK_AND_NOT:
        return bits == 0 ? a : become_literal(instruction, 0);
    case IR_IMUL:
        if (bits == 0)
            return b;
        return bits & (bits - 1) ? 0 : become_with_literal(instruction, IR_SHL, a, __builtin_ctz(bits));
    case IR_IDIV:
        return bits == 1 ? a : 0;
    default:
        return simplify_float_literal(code, instruction, bits);
    }
}

static IrValue simplify_quad_shuffle(const IrInstruction *code, IrInstruction *instruction) {
    enum {
        UNCHANGED = 0xe4
    };
    IrValue a = instruction->operands[0];
    bool quads_agree = code[a].spread != IR_VARYING || code[a].op == IR_LOAD_QUAD_WORD;
    return quads_agree || instruction->n == UNCHANGED ? a : 0;
}

// Bytes that are kept where they are, or cleared, need only a mask.
static IrValue simplify_bytes(IrInstruction *instruction) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < 4; i++) {
        uint32_t choice = instruction->n >> 8 * i & 0x83;
        if (choice == i)
            kept |= 0xffU << 8 * i;
        else if (choice < 0x80)
            return 0;
    }
    return become_with_literal(instruction, IR_AND, instruction->operands[0], kept);
}

IrValue ir_simplify(const IrInstruction *code, IrInstruction *instruction) {
    if (instruction->op == IR_QUAD_SHUFFLE)
        return simplify_quad_shuffle(code, instruction);
    if (fold(code, instruction))
        return 0;
    if (instruction->op == IR_BYTES)
        return simplify_bytes(instruction);
    if (instruction->op == IR_SELECT)
        return simplify_select(code, instruction);
    if (instruction->traits & IR_COMMUTES)
        order_operands(code, instruction);

    IrValue b = instruction->operands[1];
    if (code[b].op == IR_LITERAL)
        return simplify_literal(code, instruction, code[b].n);
    if (instruction->operands[0] == b)
        return simplify_equal_operands(instruction);
    return simplify_masks(code, instruction);
}
