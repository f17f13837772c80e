// Lanes, gathers, quads and arrays on NEON. Finding a register may write a load or a store, which changes the
// encoder's two general registers but no others.
#include "jit/arm64/lowering.h"
#include "jit/gather.h"

enum {
    WORD = sizeof(uint32_t)
};

static Arm64Address address_in(const Jit *jit, const IrInstruction *instruction) {
    return (Arm64Address){arm64_pointer(jit, instruction->operands[0]), (int32_t)instruction->n};
}

// The address in one register, which is `spare` unless it has no offset.
static Arm64Register flatten(Jit *jit, Arm64Address address, Arm64Register spare) {
    if (!address.offset)
        return address.base;
    arm64_add(&jit->out, spare, address.base, address.offset);
    return spare;
}

static void load_repeated(Jit *jit, JitRegister to, Arm64Address word) {
    arm64_two(&jit->out, ARM64_LD1R, to, flatten(jit, word, ARM64_NEAR));
}

void arm64_load(Jit *jit, JitRegister to, IrValue value) {
    const IrInstruction *instruction = &jit->code[value];
    const JitValue *state = &jit->values[value];
    if (jit_is_in_register(jit, value))
        arm64_three(&jit->out, ARM64_ORR, to, state->reg, state->reg);
    else if (instruction->op == IR_LITERAL)
        arm64_repeat_word(&jit->out, to, instruction->n);
    else if (instruction->op == IR_LOAD_WORD)
        load_repeated(jit, to, address_in(jit, instruction));
    else
        arm64_access(&jit->out, ARM64_LDR_Q, to, arm64_lanes(jit, state->home));
}

void arm64_store(Jit *jit, JitLanes to, JitRegister from) {
    arm64_access(&jit->out, ARM64_STR_Q, from, arm64_lanes(jit, to));
}

// Addresses that differ by lane

// Lane i is at `base`, plus its word of `offsets` as `add` scales it, plus i times `lane_step`.
typedef struct Scattered {
    Arm64Register base;
    JitLanes offsets;
    Arm64Opcode add;
    int32_t lane_step;
} Scattered;

static Scattered scatter(Jit *jit, Arm64Address base, IrValue offsets, Arm64Opcode add, int32_t lane_step) {
    JitLanes home = jit_use_home(jit, offsets);
    return (Scattered){flatten(jit, base, ARM64_BASE), home, add, lane_step};
}

// Into ARM64_INDEX. Loading it is cheaper than moving it out of a vector.
static void load_offset(Jit *jit, JitLanes offsets, uint32_t lane) {
    offsets.offset += (int32_t)lane * WORD;
    arm64_access(&jit->out, ARM64_LDR_W, ARM64_INDEX, arm64_lanes(jit, offsets));
}

static Arm64Address address_of_lane(Jit *jit, const Scattered *scattered, uint32_t lane) {
    load_offset(jit, scattered->offsets, lane);
    arm64_three(&jit->out, scattered->add, ARM64_INDEX, scattered->base, ARM64_INDEX);
    return (Arm64Address){ARM64_INDEX, (int32_t)lane * scattered->lane_step};
}

// `base` plus an offset on which all lanes agree.
static Arm64Address uniform_address(Jit *jit, Arm64Address base, IrValue offset, Arm64Opcode add) {
    const IrInstruction *source = &jit->code[offset];
    if (source->op == IR_LITERAL)
        arm64_set_word(&jit->out, ARM64_INDEX, source->n);
    else if (source->op == IR_LOAD_WORD)
        arm64_access(&jit->out, ARM64_LDR_W, ARM64_INDEX, address_in(jit, source));
    else if (jit->values[offset].has_home)
        load_offset(jit, jit->values[offset].home, 0);
    else
        arm64_two(&jit->out, ARM64_FMOV_W, ARM64_INDEX, jit_use(jit, offset));
    arm64_three(&jit->out, add, ARM64_INDEX, base.base, ARM64_INDEX);
    return (Arm64Address){ARM64_INDEX, base.offset};
}

// Fills a register with `words` words, 1, 2 or 4, from each of as many lanes as fit.
static void collect(Jit *jit, const Scattered *from, uint32_t words, uint32_t lane, JitRegister to) {
    static const Arm64Opcode loads[] = {[1] = ARM64_LDR_S, [2] = ARM64_LDR_D, [4] = ARM64_LDR_Q};
    if (from->add == ARM64_ADD_X && !(lane && from->lane_step)) {
        load_offset(jit, from->offsets, lane);
        arm64_access_sum(&jit->out, loads[words], to, from->base, ARM64_INDEX);
    } else {
        arm64_access(&jit->out, loads[words], to, address_of_lane(jit, from, lane));
    }
    for (uint32_t i = 1; i < ARM64_LANES / words; i++) {
        Arm64Register address = flatten(jit, address_of_lane(jit, from, lane + i), ARM64_INDEX);
        arm64_access_lane(&jit->out, words == 1 ? ARM64_LD1_S : ARM64_LD1_D, to, i * words * WORD, address);
    }
}

static void unzip(Jit *jit, JitRegister even, JitRegister first, JitRegister second) {
    arm64_three(&jit->out, ARM64_UZP1, even, first, second);
    arm64_three(&jit->out, ARM64_UZP2, second, first, second);
}

static void gather_words(Jit *jit, const Scattered *from, JitGatherRun run) {
    uint32_t words = run.words;
    JitRegister vectors[ARM64_LANES] = {0};
    for (uint32_t i = 0; i < words; i++)
        vectors[i] = jit_temporary(jit);
    JitRegister spare = words > 1 ? jit_temporary(jit) : JIT_NO_REGISTER;
    for (uint32_t i = 0; i < words; i++)
        collect(jit, from, words, ARM64_LANES / words * i, vectors[i]);
    jit_bind_gathered(jit, run, vectors, spare, unzip);
}

static void gather(Jit *jit, const IrInstruction *instruction) {
    Arm64Address base = address_in(jit, instruction);
    Arm64Opcode add = instruction->op == IR_GATHER_WORDS ? ARM64_ADD_X_4 : ARM64_ADD_X;
    IrValue offsets = instruction->operands[1];
    if (jit->code[offsets].spread != IR_VARYING) {
        Arm64Address word = uniform_address(jit, base, offsets, add);
        load_repeated(jit, jit_result(jit), word);
    } else {
        Scattered from = scatter(jit, base, offsets, add, 0);
        gather_words(jit, &from, jit_gather_run(jit, jit->position));
    }
}

// Arrays

// The turn's vector in the array's first row.
static Arm64Address first_row(Jit *jit, IrValue array) {
    return arm64_lanes(jit, (JitLanes){IR_THE_SCRATCH, (int32_t)ir_slot_of(&jit->slots, array)});
}

static void clear_array(Jit *jit, const IrInstruction *instruction) {
    JitCode *out = &jit->out;
    Arm64Register base = flatten(jit, first_row(jit, jit->position), ARM64_BASE);
    arm64_repeat_word(out, ARM64_SPARE, 0);
    arm64_set_word(out, ARM64_INDEX, instruction->n * sizeof(IrLanes));
    uint32_t again = (uint32_t)out->size;
    arm64_add(out, ARM64_INDEX, ARM64_INDEX, -(int32_t)sizeof(IrLanes));
    arm64_access_sum(out, ARM64_STR_Q, ARM64_SPARE, base, ARM64_INDEX);
    arm64_compare(out, ARM64_INDEX, 0);
    arm64_jump_back(out, ARM64_IF_NOT_EQUAL, again);
}

static void load_element(Jit *jit, const IrInstruction *instruction) {
    Arm64Address base = first_row(jit, instruction->operands[0]);
    IrValue offsets = instruction->operands[1];
    if (jit->code[offsets].spread != IR_VARYING) {
        Arm64Address row = uniform_address(jit, base, offsets, ARM64_ADD_X);
        arm64_access(&jit->out, ARM64_LDR_Q, jit_result(jit), row);
    } else {
        Scattered from = scatter(jit, base, offsets, ARM64_ADD_X, WORD);
        gather_words(jit, &from, jit_lone_gather(jit->position));
    }
}

static void store_element(Jit *jit, const IrInstruction *instruction) {
    Arm64Address base = first_row(jit, instruction->operands[0]);
    IrValue offsets = instruction->operands[1];
    JitRegister value = jit_use(jit, instruction->operands[2]);
    if (jit->code[offsets].spread != IR_VARYING) {
        arm64_access(&jit->out, ARM64_STR_Q, value, uniform_address(jit, base, offsets, ARM64_ADD_X));
        return;
    }
    Scattered to = scatter(jit, base, offsets, ARM64_ADD_X, WORD);
    for (uint32_t lane = 0; lane < ARM64_LANES; lane++) {
        Arm64Register address = flatten(jit, address_of_lane(jit, &to, lane), ARM64_INDEX);
        arm64_access_lane(&jit->out, ARM64_ST1_S, value, lane * WORD, address);
    }
}

// Quads

// Quads that differ only in their offset share ARM64_QUAD. jit->loaded_table is the last of them.
static Arm64Address quad_address(Jit *jit, IrValue quads) {
    const IrValue *operands = jit->code[quads].operands;
    const IrValue *loaded = jit->code[jit->loaded_table].operands;
    Arm64Address base = address_in(jit, &jit->code[quads]);
    if (loaded[0] != operands[0] || loaded[1] != operands[1]) {
        arm64_access(&jit->out, ARM64_LDR_W, ARM64_QUAD, arm64_table_entry(jit, operands[1]));
        arm64_three(&jit->out, ARM64_ADD_X, ARM64_QUAD, base.base, ARM64_QUAD);
        jit->loaded_table = quads;
    }
    return (Arm64Address){ARM64_QUAD, base.offset};
}

static void load_quad(Jit *jit, const IrInstruction *instruction) {
    JitRegister result = jit_result(jit);
    arm64_access(&jit->out, ARM64_LDR_Q, result, quad_address(jit, instruction->operands[0]));
}

static void store_quad(Jit *jit, const IrInstruction *instruction) {
    Arm64Address address = quad_address(jit, instruction->operands[0]);
    JitRegister value = jit_use(jit, instruction->operands[1]);
    if (!jit_is_true(jit, instruction->operands[2])) {
        JitRegister mask = jit_use(jit, instruction->operands[2]);
        arm64_access(&jit->out, ARM64_LDR_Q, ARM64_SPARE, address);
        arm64_three(&jit->out, ARM64_BIT, ARM64_SPARE, value, mask);
        value = ARM64_SPARE;
    }
    arm64_access(&jit->out, ARM64_STR_Q, value, address);
}

static void load_quad_word(Jit *jit, const IrInstruction *instruction) {
    JitRegister result = jit_result(jit);
    load_repeated(jit, result, arm64_table_entry(jit, instruction->operands[0]));
}

// The rest

static void lane_index(Jit *jit, const IrInstruction *instruction) {
    (void)instruction;
    arm64_point_at_constant(&jit->out, ARM64_INDEX, jit_lane_indices(jit));
    arm64_access_sum(&jit->out, ARM64_LDR_Q, jit_result(jit), ARM64_INDEX, ARM64_TURN);
}

static void store_word(Jit *jit, const IrInstruction *instruction) {
    JitRegister value = jit_use(jit, instruction->operands[1]);
    arm64_access(&jit->out, ARM64_STR_S, value, address_in(jit, instruction));
}

void arm64_lower_memory(Jit *jit, const IrInstruction *instruction) {
    static void (*const lowerings[IR_OP_COUNT])(Jit *, const IrInstruction *) = {
        [IR_LANE_INDEX] = lane_index,
        [IR_LOAD_QUAD_WORD] = load_quad_word,
        [IR_GATHER] = gather,
        [IR_GATHER_WORDS] = gather,
        [IR_GATHER_QUADS] = load_quad,
        [IR_NEW_ARRAY] = clear_array,
        [IR_LOAD_ELEMENT] = load_element,
        [IR_LOAD_QUADS] = load_quad,
        [IR_STORE_ELEMENT] = store_element,
        [IR_STORE_QUADS] = store_quad,
        [IR_STORE_WORD] = store_word,
    };
    lowerings[instruction->op](jit, instruction);
}
