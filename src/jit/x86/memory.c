// Gathers, quads and arrays, at either width.
//
// Plain loads and shuffles do the work. The hardware's gathers take half as long again on Zen 5, and several
// times as long on the processors whose microcode guards them against Gather Data Sampling.
#include "jit/gather.h"
#include "jit/x86/lowering.h"

enum {
    WORD = sizeof(uint32_t),
    PREFETCH_DISTANCE = 2 * CACHE_LINE,
};

static uint32_t quads_in_vector(const Jit *jit) {
    return jit->target->lanes / 4;
}

// Addresses that differ by lane

enum {
    MOST_ROWS = 2
};

// In each row, lane i is at the base, plus its word of `offsets`, plus i times `lane_step`.
typedef struct Scattered {
    X86Operand bases[MOST_ROWS], offsets;
    uint32_t rows;
    int32_t lane_step;
    bool prefetches;
} Scattered;

// RAX is scaled as the operand says.
static X86Operand plus_rax(X86Operand memory) {
    return x86_indexed(memory.base, X86_RAX, memory.shift, memory.displacement);
}

// Ask for a lane's rows in order. Valid until RAX is next used.
//
// Later waves mostly gather further along the same rows of an image, and there are too many rows for the
// processor to follow by itself. Lanes 0 and 2 stand for a vector's two.
static X86Operand address_of_lane(Jit *jit, const Scattered *scattered, uint32_t row, uint32_t lane) {
    if (row == 0)
        x86_general(&jit->out, X86_LOAD, X86_RAX, x86_displaced(scattered->offsets, (int32_t)lane * WORD));
    X86Operand address = plus_rax(scattered->bases[row]);
    if (scattered->prefetches && (lane == 0 || lane == 2))
        x86_prefetch(&jit->out, x86_displaced(address, PREFETCH_DISTANCE));
    return x86_displaced(address, (int32_t)lane * scattered->lane_step);
}

static Scattered scatter(Jit *jit, X86Operand base, IrValue offsets, int32_t lane_step) {
    return (Scattered){{base}, x86_lanes(jit, jit_use_home(jit, offsets)), 1, lane_step, false};
}

// `base` plus an offset on which all lanes agree. Valid until RAX is next used.
static X86Operand uniform_address(Jit *jit, X86Operand base, IrValue offset) {
    const IrInstruction *source = &jit->code[offset];
    if (source->op == IR_LITERAL)
        x86_general_immediate(&jit->out, X86_STORE, x86_register(X86_RAX), (int32_t)source->n);
    else if (source->op == IR_LOAD_WORD)
        x86_general(&jit->out, X86_LOAD, X86_RAX,
                    x86_pointed_at(jit, source->operands[0], (int32_t)source->n));
    else if (jit->values[offset].has_home)
        x86_general(&jit->out, X86_LOAD, X86_RAX, x86_lanes(jit, jit->values[offset].home));
    else
        x86_vector(&jit->out, X86_VSTORE_WORD | X86_XMM, jit_use(jit, offset), 0, x86_register(X86_RAX));
    return plus_rax(base);
}

// For each row, fills the start of a register with `words` words, 1, 2 or 4, from as many lanes as fit.
static void collect_quad(Jit *jit, const Scattered *from, uint32_t words, uint32_t lane,
                         const JitRegister to[MOST_ROWS]) {
    static const X86Opcode loads[] = {[1] = X86_VLOAD_WORD, [2] = X86_VMOVQ, [4] = X86_VLOAD};
    JitCode *out = &jit->out;
    for (uint32_t i = 0; i < 4 / words; i++) {
        for (uint32_t row = 0; row < from->rows; row++) {
            X86Operand address = address_of_lane(jit, from, row, lane + i);
            if (i == 0)
                x86_vector(out, loads[words] | X86_XMM, to[row], 0, address);
            else if (words == 2)
                x86_vector(out, X86_VMOVHPS | X86_XMM, to[row], to[row], address);
            else
                x86_vector_immediate(out, X86_VPINSRD | X86_XMM, to[row], to[row], address, i);
        }
    }
}

// The same in every quad, starting from the quad's lane `first`.
static void collect(Jit *jit, const Scattered *from, uint32_t words, uint32_t first,
                    const JitRegister to[MOST_ROWS], const JitRegister spares[MOST_ROWS]) {
    collect_quad(jit, from, words, first, to);
    for (uint32_t quad = 1; quad < quads_in_vector(jit); quad++) {
        uint32_t lane = 4 * quad + first;
        if (words < 4)
            collect_quad(jit, from, words, lane, spares);
        for (uint32_t row = 0; row < from->rows; row++) {
            X86Operand source = words < 4 ? x86_register(spares[row]) : address_of_lane(jit, from, row, lane);
            x86_wide_immediate(jit, X86_VINSERTF128, to[row], to[row], source, quad);
        }
    }
}

// When an image is drawn upright and not much reduced, each of a vector's two lines of pixels reads from one
// short stretch of a row. Then a single load and a permutation do what `collect` does for pairs. That pays
// only with sixteen lanes.

// The index of each word that a line's lanes want, from the first one's.
static void index_in_window(Jit *jit, const Scattered *from, uint32_t line, JitRegister to) {
    static const uint8_t each_lane_twice[2] = {0x50, 0xfa};
    static const uint32_t word_in_pair[IR_WIDEST_VECTOR] = {0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1};
    x86_wide_immediate(jit, X86_VPSHUFD, to, 0, from->offsets, each_lane_twice[line]);
    x86_wide(jit, X86_VPSUBD, to, to, x86_broadcast(x86_displaced(from->offsets, (int32_t)line * 2 * WORD)));
    x86_wide(jit, X86_VPADDD, to, to, x86_vector_constant(jit, word_in_pair));
}

// Returns the jump that is taken once `vectors` are filled. If they cannot be, the code goes on after it.
static uint32_t collect_from_windows(Jit *jit, const Scattered *from, JitRegister vectors[MOST_ROWS][4],
                                     JitRegister spare) {
    enum {
        WINDOW = IR_GATHER_REACH / WORD,
        END_OF_LINE = 13, // The lane.
    };
    JitCode *out = &jit->out;
    JitRegister mask = jit_temporary_mask(jit);
    uint32_t misfits = 0;
    // The two ends of a line are enough to turn most away.
    x86_general(out, X86_LOAD, X86_RAX, x86_displaced(from->offsets, END_OF_LINE * WORD));
    x86_general(out, X86_SUB, X86_RAX, from->offsets);
    x86_general_immediate(out, X86_CMP, x86_register(X86_RAX), WINDOW - 1);
    x86_jump_forward(out, X86_IF_NOT_BELOW, &misfits);

    const JitRegister *indices = vectors[from->rows - 1]; // The last to be overwritten.
    for (uint32_t line = 0; line < 2; line++)
        index_in_window(jit, from, line, indices[line]);
    x86_wide(jit, X86_VPOR, spare, indices[0], x86_register(indices[1]));
    x86_wide(jit, X86_VPTESTMD, mask, spare, x86_repeated(jit, ~(WINDOW - 1U)));
    x86_vector(out, X86_KORTEST | X86_XMM, mask, 0, x86_register(mask));
    x86_jump_forward(out, X86_IF_NOT_ZERO, &misfits);

    for (uint32_t line = 0; line < 2; line++)
        for (uint32_t row = 0; row < from->rows; row++)
            x86_wide(jit, X86_VPERMPS, vectors[row][line], indices[line],
                     address_of_lane(jit, from, row, 2 * line));
    uint32_t filled = 0;
    x86_jump_forward(out, X86_ALWAYS, &filled);
    x86_land(out, misfits);
    return filled;
}

static void unzip(Jit *jit, JitRegister even, JitRegister first, JitRegister second) {
    enum {
        EVEN_WORDS = 0x88,
        ODD_WORDS = 0xdd,
    };
    x86_wide_immediate(jit, X86_VSHUFPS, even, first, x86_register(second), EVEN_WORDS);
    x86_wide_immediate(jit, X86_VSHUFPS, second, first, x86_register(second), ODD_WORDS);
}

// There is a run for each row, all of as many words.
static void gather_words(Jit *jit, const Scattered *from, const JitGatherRun *runs) {
    uint32_t words = runs[0].words;
    JitRegister vectors[MOST_ROWS][4] = {{0}};
    JitRegister spares[MOST_ROWS] = {0};
    for (uint32_t row = 0; row < from->rows; row++) {
        spares[row] = jit_temporary(jit);
        for (uint32_t i = 0; i < words; i++)
            vectors[row][i] = jit_temporary(jit);
    }
    bool tries_windows =
        words == 2 && x86_width(jit) == X86_ZMM && jit->code[jit->position].op == IR_GATHER_WORDS;
    uint32_t filled = tries_windows ? collect_from_windows(jit, from, vectors, spares[0]) : 0;
    for (uint32_t i = 0; i < words; i++)
        collect(jit, from, words, 4 / words * i, (JitRegister[]){vectors[0][i], vectors[1][i]}, spares);
    x86_land(&jit->out, filled);
    for (uint32_t row = 0; row < from->rows; row++)
        jit_bind_gathered(jit, runs[row], vectors[row], spares[row], unzip);
}

static X86Operand gather_base(const Jit *jit, const IrInstruction *instruction) {
    X86Operand base = x86_pointed_at(jit, instruction->operands[0], (int32_t)instruction->n);
    base.shift = instruction->op == IR_GATHER_WORDS ? 2 : 0;
    return base;
}

// Two runs of pairs, such as the rows of a bilinear lookup, load their offsets once.
static void gather(Jit *jit, const IrInstruction *instruction) {
    IrValue offsets = instruction->operands[1];
    if (jit->code[offsets].spread != IR_VARYING) {
        X86Operand word = uniform_address(jit, gather_base(jit, instruction), offsets);
        x86_wide(jit, X86_VBROADCASTSS, jit_result(jit), 0, word);
        return;
    }
    JitGatherRun runs[MOST_ROWS] = {jit_gather_run(jit, jit->position)};
    Scattered from = scatter(jit, gather_base(jit, instruction), offsets, 0);
    from.prefetches = true;
    IrValue next = jit->position + runs[0].count;
    if (runs[0].words == 2 && jit_shares_offsets(jit, jit->position, next)) {
        runs[1] = jit_gather_run(jit, next);
        if (runs[1].words == 2)
            from.bases[from.rows++] = gather_base(jit, &jit->code[next]);
    }
    gather_words(jit, &from, runs);
}

// Arrays

// The turn's vector in the array's first row. R8 then serves every array, until a table needs it.
static X86Operand first_row(Jit *jit, IrValue array) {
    if (jit->loaded_table != IR_THE_SCRATCH)
        x86_general(&jit->out, X86_LEA | X86_64_BITS, X86_R8, x86_lanes(jit, (JitLanes){IR_THE_SCRATCH, 0}));
    jit->loaded_table = IR_THE_SCRATCH;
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
    x86_wide(jit, X86_VSTORE, zero, 0, row);
    x86_general_immediate(out, X86_SUB, x86_register(X86_RAX), sizeof(IrLanes));
    x86_jump_back(out, X86_IF_NOT_BELOW, again);
}

static void load_element(Jit *jit, const IrInstruction *instruction) {
    X86Operand base = first_row(jit, instruction->operands[0]);
    IrValue offsets = instruction->operands[1];
    if (jit->code[offsets].spread != IR_VARYING) {
        X86Operand row = uniform_address(jit, base, offsets);
        x86_wide(jit, X86_VLOAD, jit_result(jit), 0, row);
    } else {
        Scattered from = scatter(jit, base, offsets, WORD);
        JitGatherRun run = jit_lone_gather(jit->position);
        gather_words(jit, &from, &run);
    }
}

JitRegister x86_quad_of(Jit *jit, JitRegister vector, uint32_t quad, JitRegister spare) {
    if (quad == 0)
        return vector;
    x86_wide_immediate(jit, X86_VEXTRACTF128, vector, 0, x86_register(spare), quad);
    return spare;
}

static void store_element(Jit *jit, const IrInstruction *instruction) {
    X86Operand base = first_row(jit, instruction->operands[0]);
    IrValue offsets = instruction->operands[1];
    JitRegister value = jit_use(jit, instruction->operands[2]);
    if (jit->code[offsets].spread != IR_VARYING) {
        x86_wide(jit, X86_VSTORE, value, 0, uniform_address(jit, base, offsets));
        return;
    }
    Scattered to = scatter(jit, base, offsets, WORD);
    JitRegister spare = jit_temporary(jit);
    for (uint32_t quad = 0; quad < quads_in_vector(jit); quad++) {
        JitRegister words = x86_quad_of(jit, value, quad, spare);
        for (uint32_t i = 0; i < 4; i++)
            x86_vector_immediate(&jit->out, X86_VEXTRACTPS | X86_XMM, words, 0,
                                 address_of_lane(jit, &to, 0, 4 * quad + i), i);
    }
}

// Quads

// The first two offsets stay in R8 and R9 for the table's next use, unless the stage needs R9 itself. No
// registers are left for more.
X86Operand x86_quad_address(Jit *jit, IrValue quads, uint32_t quad) {
    const IrInstruction *instruction = &jit->code[quads];
    IrValue table = instruction->operands[1];
    uint32_t kept = jit_picks_turns(jit) ? 1 : 2;
    X86General offset = quad < kept ? X86_R8 + quad : X86_RAX;
    if (offset == X86_RAX || jit->loaded_table != table)
        x86_general(&jit->out, X86_LOAD, offset,
                    x86_displaced(x86_table_entry(jit, table), (int32_t)quad * WORD));
    if (quad == kept - 1)
        jit->loaded_table = table;
    X86Operand base = x86_pointed_at(jit, instruction->operands[0], (int32_t)instruction->n);
    return x86_indexed(base.base, offset, 0, base.displacement);
}

static void load_quads(Jit *jit, const IrInstruction *instruction) {
    IrValue quads = instruction->operands[0];
    JitRegister result = jit_result(jit);
    x86_vector(&jit->out, X86_VLOAD | X86_XMM, result, 0, x86_quad_address(jit, quads, 0));
    for (uint32_t quad = 1; quad < quads_in_vector(jit); quad++)
        x86_wide_immediate(jit, X86_VINSERTF128, result, result, x86_quad_address(jit, quads, quad), quad);
}

static void store_whole_quads(Jit *jit, const IrInstruction *instruction) {
    IrValue quads = instruction->operands[0];
    JitRegister value = jit_use(jit, instruction->operands[1]);
    x86_vector(&jit->out, X86_VSTORE | X86_XMM, value, 0, x86_quad_address(jit, quads, 0));
    for (uint32_t quad = 1; quad < quads_in_vector(jit); quad++)
        x86_wide_immediate(jit, X86_VEXTRACTF128, value, 0, x86_quad_address(jit, quads, quad), quad);
}

static void load_quad_word(Jit *jit, const IrInstruction *instruction) {
    static const uint32_t own_quad[IR_WIDEST_VECTOR] = {0, 0, 0, 0, 1, 1, 1, 1, 2, 2, 2, 2, 3, 3, 3, 3};
    X86Opcode broadcast = quads_in_vector(jit) == 4 ? X86_VBROADCASTF128 : X86_VBROADCASTSD;
    JitRegister result = jit_result(jit);
    x86_wide(jit, broadcast, result, 0, x86_table_entry(jit, instruction->operands[0]));
    x86_wide(jit, X86_VPERMILPS, result, result, x86_vector_constant(jit, own_quad));
}

// The rest

static void lane_index(Jit *jit, const IrInstruction *instruction) {
    (void)instruction;
    x86_general(&jit->out, X86_LEA | X86_64_BITS, X86_RAX, x86_in_pool(jit_lane_indices(jit)));
    x86_wide(jit, X86_VLOAD, jit_result(jit), 0, x86_indexed(X86_RAX, X86_LANE, 2, 0));
}

static void store_word(Jit *jit, const IrInstruction *instruction) {
    X86Operand word = x86_pointed_at(jit, instruction->operands[0], (int32_t)instruction->n);
    x86_vector(&jit->out, X86_VSTORE_WORD | X86_XMM, jit_use(jit, instruction->operands[1]), 0, word);
}

void x86_lower_memory(Jit *jit, const IrInstruction *instruction) {
    static void (*const lowerings[IR_OP_COUNT])(Jit *, const IrInstruction *) = {
        [IR_LANE_INDEX] = lane_index,
        [IR_LOAD_QUAD_WORD] = load_quad_word,
        [IR_GATHER] = gather,
        [IR_GATHER_WORDS] = gather,
        [IR_GATHER_QUADS] = load_quads,
        [IR_NEW_ARRAY] = clear_array,
        [IR_LOAD_ELEMENT] = load_element,
        [IR_LOAD_QUADS] = load_quads,
        [IR_STORE_ELEMENT] = store_element,
        [IR_STORE_QUADS] = store_whole_quads,
        [IR_STORE_WORD] = store_word,
    };
    lowerings[instruction->op](jit, instruction);
}
