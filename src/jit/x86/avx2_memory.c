// Gathers, quads and arrays in AVX2.
//
// The hardware's gathers and masked stores are slow on many processors, so plain loads, blends and shuffles
// do the work instead.
#include "jit/x86/avx2.h"

#include "jit/registers.h"

enum {
    WORD = sizeof(uint32_t),
    QUADS = AVX2_LANES / 4,
};

// Addresses that differ by lane

// Lane i is at `base`, plus its word of `offsets`, plus i times `lane_step`.
typedef struct Scattered {
    X86Operand base, offsets;
    int32_t lane_step;
} Scattered;

static X86Operand plus_rax(X86Operand memory) {
    return x86_indexed(memory.base, X86_RAX, 0, memory.displacement);
}

// Valid until RAX is next used.
static X86Operand address_of_lane(Jit *jit, const Scattered *scattered, int lane) {
    x86_general(&jit->out, X86_LOAD, X86_RAX, x86_displaced(scattered->offsets, lane * WORD));
    return x86_displaced(plus_rax(scattered->base), lane * scattered->lane_step);
}

static Scattered scatter(Jit *jit, X86Operand base, IrValue offsets, int32_t lane_step) {
    return (Scattered){base, x86_lanes(jit, jit_use_home(jit, offsets)), lane_step};
}

// `base` plus an offset on which all lanes agree. Valid until RAX is next used.
static X86Operand uniform_address(Jit *jit, X86Operand base, IrValue offset) {
    const IrInstruction *source = &jit->code[offset];
    if (source->op == IR_LITERAL)
        x86_general_immediate(&jit->out, X86_STORE, x86_register(X86_RAX), (int32_t)source->n);
    else if (jit->values[offset].has_home)
        x86_general(&jit->out, X86_LOAD, X86_RAX, x86_lanes(jit, jit->values[offset].home));
    else
        x86_vector(&jit->out, X86_VSTORE_WORD | X86_XMM, jit_use(jit, offset), 0, x86_register(X86_RAX));
    return plus_rax(base);
}

// A broadcast from memory takes only a load unit, and a blend runs on any vector unit.
static void collect_words(Jit *jit, const Scattered *from, JitRegister to, JitRegister spare) {
    x86_vector(&jit->out, X86_VBROADCASTSS, to, 0, address_of_lane(jit, from, 0));
    for (int lane = 1; lane < AVX2_LANES; lane++) {
        x86_vector(&jit->out, X86_VBROADCASTSS, spare, 0, address_of_lane(jit, from, lane));
        x86_vector_immediate(&jit->out, X86_VPBLENDD, to, to, x86_register(spare), 1 << lane);
    }
}

// Two words from each of two neighbouring lanes, in each quad.
static void collect_pairs(Jit *jit, const Scattered *from, int first, JitRegister to, JitRegister spare) {
    for (int quad = 0; quad < QUADS; quad++) {
        JitRegister half = quad ? spare : to;
        int lane = 4 * quad + first;
        x86_vector(&jit->out, X86_VMOVQ | X86_XMM, half, 0, address_of_lane(jit, from, lane));
        x86_vector(&jit->out, X86_VMOVHPS | X86_XMM, half, half, address_of_lane(jit, from, lane + 1));
    }
    x86_vector_immediate(&jit->out, X86_VINSERTF128, to, to, x86_register(spare), 1);
}

// Four words from one lane of each quad.
static void collect_fours(Jit *jit, const Scattered *from, int lane, JitRegister to) {
    x86_vector(&jit->out, X86_VLOAD | X86_XMM, to, 0, address_of_lane(jit, from, lane));
    x86_vector_immediate(&jit->out, X86_VINSERTF128, to, to, address_of_lane(jit, from, lane + 4), 1);
}

// Parts the even words of two registers from the odd ones, within each half. `spare` changes places with one.
static void unzip(Jit *jit, JitRegister *first, JitRegister second, JitRegister *spare) {
    enum {
        EVEN_WORDS = 0x88,
        ODD_WORDS = 0xdd,
    };
    JitRegister even = *spare;
    x86_vector_immediate(&jit->out, X86_VSHUFPS, even, *first, x86_register(second), EVEN_WORDS);
    x86_vector_immediate(&jit->out, X86_VSHUFPS, second, *first, x86_register(second), ODD_WORDS);
    *spare = *first;
    *first = even;
}

// The current instruction and the `words - 1` after it get consecutive words: 1, 2 or 4.
static void gather_words(Jit *jit, const Scattered *from, uint32_t words) {
    JitRegister results[4] = {0};
    for (uint32_t i = 0; i < words; i++)
        results[i] = jit_temporary(jit);
    JitRegister spare = jit_temporary(jit);
    if (words == 1) {
        collect_words(jit, from, results[0], spare);
    } else if (words == 2) {
        collect_pairs(jit, from, 0, results[0], spare);
        collect_pairs(jit, from, 2, results[1], spare);
        unzip(jit, &results[0], results[1], &spare);
    } else {
        for (int lane = 0; lane < 4; lane++)
            collect_fours(jit, from, lane, results[lane]);
        unzip(jit, &results[0], results[1], &spare);
        unzip(jit, &results[2], results[3], &spare);
        unzip(jit, &results[0], results[2], &spare);
        unzip(jit, &results[1], results[3], &spare);
    }
    for (uint32_t i = 0; i < words; i++)
        jit_bind(jit, jit->position + i, results[i]);
}

static void gather(Jit *jit, const IrInstruction *instruction) {
    X86Operand base = x86_pointed_at(jit, instruction->operands[0], (int32_t)instruction->n);
    IrValue offsets = instruction->operands[1];
    if (jit->code[offsets].spread != IR_VARYING) {
        X86Operand word = uniform_address(jit, base, offsets);
        x86_vector(&jit->out, X86_VBROADCASTSS, jit_result(jit), 0, word);
    } else {
        Scattered from = scatter(jit, base, offsets, 0);
        uint32_t words = jit_gather_length(jit);
        gather_words(jit, &from, words == 3 ? 2 : words);
    }
}

// Arrays

// The turn's vector in the array's first row.
static X86Operand first_row(Jit *jit, IrValue array) {
    jit->loaded_table = 0;
    x86_general(&jit->out, X86_LEA | X86_64_BITS, X86_R8, x86_lanes(jit, (JitLanes){0, 0}));
    return x86_memory(X86_R8, (int32_t)ir_slot_of(&jit->slots, array));
}

static void clear_array(Jit *jit, const IrInstruction *instruction) {
    JitCode *out = &jit->out;
    JitRegister zero = jit_temporary(jit);
    X86Operand row = plus_rax(first_row(jit, jit->position));
    x86_vector(out, X86_VPXOR | X86_XMM, zero, zero, x86_register(zero));
    x86_general_immediate(out, X86_STORE, x86_register(X86_RAX),
                          (int32_t)((instruction->n - 1) * sizeof(IrLanes)));
    uint32_t again = (uint32_t)out->size;
    x86_vector(out, X86_VSTORE, zero, 0, row);
    x86_general_immediate(out, X86_SUB, x86_register(X86_RAX), sizeof(IrLanes));
    x86_jump_back(out, X86_IF_NOT_BELOW, again);
}

static void load_element(Jit *jit, const IrInstruction *instruction) {
    X86Operand base = first_row(jit, instruction->operands[0]);
    IrValue offsets = instruction->operands[1];
    if (jit->code[offsets].spread != IR_VARYING) {
        X86Operand row = uniform_address(jit, base, offsets);
        x86_vector(&jit->out, X86_VLOAD, jit_result(jit), 0, row);
    } else {
        Scattered from = scatter(jit, base, offsets, WORD);
        gather_words(jit, &from, 1);
    }
}

// A register whose lower half is the given quad of `vector`.
static JitRegister quad_of(Jit *jit, JitRegister vector, int quad) {
    if (quad == 0)
        return vector;
    JitRegister upper = jit_temporary(jit);
    x86_vector_immediate(&jit->out, X86_VEXTRACTF128, vector, 0, x86_register(upper), 1);
    return upper;
}

static void store_element(Jit *jit, const IrInstruction *instruction) {
    X86Operand base = first_row(jit, instruction->operands[0]);
    IrValue offsets = instruction->operands[1];
    JitRegister value = jit_use(jit, instruction->operands[2]);
    if (jit->code[offsets].spread != IR_VARYING) {
        x86_vector(&jit->out, X86_VSTORE, value, 0, uniform_address(jit, base, offsets));
        return;
    }
    Scattered to = scatter(jit, base, offsets, WORD);
    for (int quad = 0; quad < QUADS; quad++) {
        JitRegister words = quad_of(jit, value, quad);
        for (int i = 0; i < 4; i++)
            x86_vector_immediate(&jit->out, X86_VEXTRACTPS | X86_XMM, words, 0,
                                 address_of_lane(jit, &to, 4 * quad + i), i);
    }
}

// Quads

static void locate_quads(Jit *jit, IrValue quads, X86Operand addresses[QUADS]) {
    const IrInstruction *instruction = &jit->code[quads];
    IrValue table = instruction->operands[1];
    X86Operand base = x86_pointed_at(jit, instruction->operands[0], (int32_t)instruction->n);
    for (int quad = 0; quad < QUADS; quad++) {
        if (jit->loaded_table != table)
            x86_general(&jit->out, X86_LOAD, X86_R8 + quad,
                        x86_displaced(x86_table_entry(jit, table), quad * WORD));
        addresses[quad] = x86_indexed(base.base, X86_R8 + quad, 0, base.displacement);
    }
    jit->loaded_table = table;
}

static void load_quads(Jit *jit, const IrInstruction *instruction) {
    X86Operand quads[QUADS];
    locate_quads(jit, instruction->operands[0], quads);
    JitRegister result = jit_result(jit);
    x86_vector(&jit->out, X86_VLOAD | X86_XMM, result, 0, quads[0]);
    x86_vector_immediate(&jit->out, X86_VINSERTF128, result, result, quads[1], 1);
}

// One quad after the other, since the second may have to keep what the first has written.
static void store_quads(Jit *jit, const IrInstruction *instruction) {
    JitCode *out = &jit->out;
    X86Operand quads[QUADS];
    locate_quads(jit, instruction->operands[0], quads);
    JitRegister value = jit_use(jit, instruction->operands[1]);
    const IrInstruction *known_mask = &jit->code[instruction->operands[2]];
    if (known_mask->op == IR_LITERAL && known_mask->n) {
        x86_vector(out, X86_VSTORE | X86_XMM, value, 0, quads[0]);
        x86_vector_immediate(out, X86_VEXTRACTF128, value, 0, quads[1], 1);
        return;
    }
    JitRegister mask = jit_use(jit, instruction->operands[2]);
    JitRegister merged = jit_temporary(jit);
    for (int quad = 0; quad < QUADS; quad++) {
        JitRegister quad_value = quad_of(jit, value, quad);
        JitRegister quad_mask = quad_of(jit, mask, quad);
        x86_vector(out, X86_VLOAD | X86_XMM, merged, 0, quads[quad]);
        x86_vector_immediate(out, X86_VBLENDVPS | X86_XMM, merged, merged, x86_register(quad_value),
                             quad_mask << 4);
        x86_vector(out, X86_VSTORE | X86_XMM, merged, 0, quads[quad]);
    }
}

static void load_quad_word(Jit *jit, const IrInstruction *instruction) {
    static const uint32_t own_quad[AVX2_LANES] = {0, 0, 0, 0, 1, 1, 1, 1};
    JitRegister result = jit_result(jit);
    x86_vector(&jit->out, X86_VBROADCASTSD, result, 0, x86_table_entry(jit, instruction->operands[0]));
    x86_vector(&jit->out, X86_VPERMILPS, result, result,
               x86_constant(&jit->out, (Bytes){own_quad, sizeof own_quad}));
}

// The rest

static void lane_index(Jit *jit, const IrInstruction *instruction) {
    (void)instruction;
    uint32_t indices[IR_WAVE_LANES];
    for (uint32_t i = 0; i < IR_WAVE_LANES; i++)
        indices[i] = i;
    x86_general(&jit->out, X86_LEA | X86_64_BITS, X86_RAX,
                x86_constant(&jit->out, (Bytes){indices, sizeof indices}));
    x86_vector(&jit->out, X86_VLOAD, jit_result(jit), 0, x86_indexed(X86_RAX, X86_LANE, 2, 0));
}

static void store_word(Jit *jit, const IrInstruction *instruction) {
    X86Operand word = x86_pointed_at(jit, instruction->operands[0], (int32_t)instruction->n);
    x86_vector(&jit->out, X86_VSTORE_WORD | X86_XMM, jit_use(jit, instruction->operands[1]), 0, word);
}

void avx2_lower_memory(Jit *jit, const IrInstruction *instruction) {
    static void (*const lowerings[IR_OP_COUNT])(Jit *, const IrInstruction *) = {
        [IR_LANE_INDEX] = lane_index,   [IR_LOAD_QUAD_WORD] = load_quad_word,
        [IR_GATHER] = gather,           [IR_GATHER_QUADS] = load_quads,
        [IR_NEW_ARRAY] = clear_array,   [IR_LOAD_ELEMENT] = load_element,
        [IR_LOAD_QUADS] = load_quads,   [IR_STORE_ELEMENT] = store_element,
        [IR_STORE_QUADS] = store_quads, [IR_STORE_WORD] = store_word,
    };
    lowerings[instruction->op](jit, instruction);
}
