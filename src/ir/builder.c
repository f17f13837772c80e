// The builder. An instruction is simplified, then looked up among those that are still in scope, and only
// then appended. Loads of variables and lanes are answered from the last store wherever that is certain.
#include "ir/builder.h"

#include "base/array.h"
#include "ir/function.h"
#include "ir/simplify.h"

enum {
    FIRST_CAPACITY = 1024,
    LONGEST_FUNCTION = 1 << 26,
    CALL_COST = 100, // In instructions.
};

// What the builder remembers beside each instruction.
typedef struct Note {
    IrValue block; // The `if` or loop that holds it, or 0.
    union {
        bool has_ended;      // Of a block.
        IrValue last_access; // Of a place: the last load or store.
    };
} Note;

typedef struct OpenBlock {
    IrValue outer_block, outer_loop;
    uint64_t outer_cost; // The builder's, when the block began.
} OpenBlock;

struct IrBuilder {
    Arena *arena;
    IrInstruction *code;
    Note *notes;
    uint32_t count, capacity;
    IrValue *numbers; // A hash table of the unordered instructions, with twice `capacity` entries.

    ARRAY(OpenBlock) open;
    IrValue block, loop; // The innermost, or 0.
    IrValue last_call, last_control;
    uint64_t cost; // Of the instructions so far, but for those in loops that have ended.
};

// Value numbering

static bool is_in_scope(const IrBuilder *b, IrValue value) {
    return !b->notes[b->notes[value].block].has_ended;
}

static bool are_equal(const IrInstruction *x, const IrInstruction *y) {
    return x->op == y->op && x->n == y->n && x->type == y->type &&
           memcmp(x->operands, y->operands, sizeof x->operands) == 0;
}

// The entry that has an equal instruction, or else the free one where it belongs.
static inline IrValue *find_number(const IrBuilder *b, const IrInstruction *instruction) {
    const IrValue *operands = instruction->operands;
    uint64_t hash = ((uint64_t)operands[0] << 32 | operands[1]) * 0x9e3779b97f4a7c15U;
    hash ^= (uint64_t)(operands[2] << 7 | instruction->op) << 32 | instruction->n;
    hash = (hash ^ hash >> 32) * 0xd6e8feb86659fd93U;
    uint32_t mask = 2 * b->capacity - 1;
    uint32_t index = (uint32_t)(hash >> 32) & mask;
    while (b->numbers[index] && !are_equal(&b->code[b->numbers[index]], instruction))
        index = (index + 1) & mask;
    return &b->numbers[index];
}

static void grow(IrBuilder *b) {
    b->capacity = MAX(2 * b->capacity, FIRST_CAPACITY);
    if (b->capacity > LONGEST_FUNCTION)
        arena_abandon(b->arena);
    IrInstruction *code = ARENA_ARRAY(b->arena, IrInstruction, b->capacity);
    Note *notes = ARENA_ARRAY(b->arena, Note, b->capacity);
    if (b->count) {
        memcpy(code, b->code, b->count * sizeof *code);
        memcpy(notes, b->notes, b->count * sizeof *notes);
    }
    b->code = code;
    b->notes = notes;
    b->numbers = ARENA_ARRAY(b->arena, IrValue, 2 * (size_t)b->capacity);
    for (IrValue value = IR_FIRST_VALUE; value < b->count; value++)
        if (!(code[value].traits & IR_ORDERED) && code[value].op != IR_NOTHING)
            *find_number(b, &code[value]) = value;
}

// Leaves room for one more, so that entries of the hash table stay put until the next append.
static inline IrValue append(IrBuilder *b, const IrInstruction *instruction) {
    IrValue value = b->count++;
    b->cost++;
    IrInstruction *added = &b->code[value];
    *added = *instruction;
    uint8_t spread = instruction->traits & (IR_VARIES | IR_ORDERED) ? IR_VARYING : IR_FIXED;
    for (int i = 0; i < IR_MAX_OPERANDS; i++) {
        IrValue operand = instruction->operands[i];
        assert(operand < value || !operand);
        assert(is_in_scope(b, operand));
        spread = MAX(spread, b->code[operand].spread);
    }
    added->spread = spread;
    b->notes[value].block = instruction->traits & IR_UNSCOPED ? 0 : b->block;
    if (UNLIKELY(b->count == b->capacity))
        grow(b);
    return value;
}

static IrValue share(IrBuilder *b, const IrInstruction *instruction) {
    IrValue *number = find_number(b, instruction);
    if (*number && is_in_scope(b, *number))
        return *number;
    *number = b->count;
    return append(b, instruction);
}

static IrValue add_arithmetic(IrBuilder *b, IrInstruction instruction) {
    for (;;) {
        IrOp op = instruction.op;
        IrValue same = ir_simplify(b->code, &instruction);
        if (same)
            return same;
        if (instruction.op == op || instruction.op == IR_LITERAL)
            return share(b, &instruction);
        if (!instruction.operands[1]) {
            instruction.operands[1] = ir_word(b, instruction.n);
            instruction.n = 0;
        }
    }
}

IrValue ir_add(IrBuilder *b, IrInstruction instruction) {
    if (instruction.op < IR_ARITHMETIC_COUNT)
        return add_arithmetic(b, instruction);
    return instruction.traits & IR_ORDERED ? append(b, &instruction) : share(b, &instruction);
}

static IrValue add(IrBuilder *b, IrOp op, IrValue x, IrValue y, uint32_t n) {
    return ir_add(b, ir_instruction(op, x, y, 0, n));
}

static IrValue add_typed(IrBuilder *b, IrOp op, IrType type, IrValue x, uint32_t n) {
    IrInstruction instruction = ir_instruction(op, x, 0, 0, n);
    instruction.type = type;
    return ir_add(b, instruction);
}

// The function as a whole

IrBuilder *ir_begin(Arena *arena) {
    IrBuilder *b = ARENA_NEW(arena, IrBuilder);
    b->arena = arena;
    grow(b);
    b->code[0] = ir_instruction(IR_NOTHING, 0, 0, 0, 0);
    b->code[IR_THE_WAVE] = ir_instruction(IR_WAVE_POINTER, 0, 0, 0, 0);
    b->code[IR_THE_WAVE].spread = IR_UNIFORM;
    b->code[IR_THE_CONSTANTS] = ir_instruction(IR_CONSTANTS_POINTER, 0, 0, 0, 0);
    b->code[IR_THE_SCRATCH] = ir_instruction(IR_SCRATCH_POINTER, 0, 0, 0, 0);
    b->count = IR_FIRST_VALUE;
    return b;
}

IrFunction *ir_finish(IrBuilder *b) {
    IrFunction *function = ARENA_NEW(b->arena, IrFunction);
    *function = (IrFunction){b->code, b->count};
    assert(!ir_verify(b->arena, function));
    ir_remove_dead_code(b->arena, function);
    ir_find_uniform_variables(function);
    return function;
}

size_t ir_size(const IrBuilder *b) {
    return b->count - IR_FIRST_VALUE;
}

// Values

IrValue ir_word(IrBuilder *b, uint32_t bits) {
    return add_typed(b, IR_LITERAL, IR_WORD, 0, bits);
}

IrValue ir_float(IrBuilder *b, float value) {
    return ir_word(b, float_to_bits(value));
}

IrValue ir_bool(IrBuilder *b, bool value) {
    return add_typed(b, IR_LITERAL, IR_MASK, 0, value ? ~0U : 0);
}

IrValue ir_lane_index(IrBuilder *b) {
    return add(b, IR_LANE_INDEX, 0, 0, 0);
}

const IrInstruction *ir_code(const IrBuilder *b) {
    return b->code;
}

bool ir_is_constant(const IrBuilder *b, IrValue value, uint32_t *bits) {
    if (b->code[value].op != IR_LITERAL)
        return false;
    *bits = b->code[value].n;
    return true;
}

bool ir_is_uniform(const IrBuilder *b, IrValue value) {
    return b->code[value].spread != IR_VARYING;
}

bool ir_is_fixed(const IrBuilder *b, IrValue value) {
    return b->code[value].spread == IR_FIXED;
}

static bool is_always(const IrBuilder *b, IrValue mask, bool truth) {
    uint32_t bits;
    return ir_is_constant(b, mask, &bits) && (bits != 0) == truth;
}

IrValue ir_unary(IrBuilder *b, IrOp op, IrValue x) {
    return ir_immediate(b, op, x, 0);
}

IrValue ir_binary(IrBuilder *b, IrOp op, IrValue x, IrValue y) {
    assert(x && y);
    return add_arithmetic(b, ir_instruction(op, x, y, 0, 0));
}

IrValue ir_ternary(IrBuilder *b, IrOp op, IrValue x, IrValue y, IrValue z) {
    assert(x && y && z);
    return add_arithmetic(b, ir_instruction(op, x, y, z, 0));
}

IrValue ir_immediate(IrBuilder *b, IrOp op, IrValue x, uint32_t n) {
    assert(x && ir_operations[op].operands[1] == IR_VOID);
    return add_arithmetic(b, ir_instruction(op, x, 0, 0, n));
}

// Memory that does not change

static IrValue place_at(IrBuilder *b, IrAddress address) {
    return add(b, IR_ADDRESS, address.pointer, 0, (uint32_t)address.offset);
}

static IrValue quads_at(IrBuilder *b, IrAddress address, IrAddress table) {
    return add(b, IR_QUAD_ADDRESS, address.pointer, place_at(b, table), (uint32_t)address.offset);
}

IrValue ir_constants(IrBuilder *b) {
    (void)b;
    return IR_THE_CONSTANTS;
}

IrValue ir_load_pointer(IrBuilder *b, IrAddress address) {
    return add(b, IR_LOAD_POINTER, address.pointer, 0, (uint32_t)address.offset);
}

IrValue ir_load_word(IrBuilder *b, IrAddress address) {
    return add_typed(b, IR_LOAD_WORD, IR_WORD, address.pointer, (uint32_t)address.offset);
}

IrValue ir_gather(IrBuilder *b, IrAddress address, IrValue offsets) {
    uint32_t offset;
    int32_t sum;
    if (ir_is_constant(b, offsets, &offset) && !__builtin_add_overflow(address.offset, offset, &sum))
        return ir_load_word(b, (IrAddress){address.pointer, sum});
    return add(b, IR_GATHER, address.pointer, offsets, (uint32_t)address.offset);
}

IrValue ir_gather_word(IrBuilder *b, IrAddress address, IrValue indices) {
    return add(b, IR_GATHER_WORDS, address.pointer, indices, (uint32_t)address.offset);
}

// Back ends join neighbouring gathers of neighbouring words.
void ir_gather_pair(IrBuilder *b, IrAddress address, IrValue offsets, IrValue pair[2]) {
    pair[0] = ir_gather(b, address, offsets);
    pair[1] = ir_gather(b, (IrAddress){address.pointer, address.offset + 4}, offsets);
}

IrValue ir_load_quad_word(IrBuilder *b, IrAddress table) {
    return add(b, IR_LOAD_QUAD_WORD, place_at(b, table), 0, 0);
}

IrValue ir_gather_quads(IrBuilder *b, IrAddress address, IrAddress table) {
    return add(b, IR_GATHER_QUADS, quads_at(b, address, table), 0, 0);
}

// Memory that changes

// What the place is sure to hold, or 0. A later turn of a loop may see a store that is still to come, and a
// call may write anything but a variable.
static IrValue known_content(const IrBuilder *b, IrValue place) {
    IrValue access = b->notes[place].last_access;
    bool survives_calls = b->code[place].op == IR_NEW_VARIABLE;
    if (access <= b->loop || !is_in_scope(b, access) || (access < b->last_call && !survives_calls))
        return 0;
    return b->code[access].op == IR_STORE ? b->code[access].operands[1] : access;
}

static IrValue load(IrBuilder *b, IrValue place, IrType type) {
    IrValue value = known_content(b, place);
    if (!value) {
        value = add_typed(b, IR_LOAD, type, place, 0);
        b->notes[place].last_access = value;
        if (b->code[place].op == IR_NEW_VARIABLE)
            b->code[value].spread = b->code[place].spread;
    }
    return value;
}

static void store(IrBuilder *b, IrValue place, IrValue value) {
    if (known_content(b, place) == value)
        return;
    IrValue previous = b->notes[place].last_access;
    if (previous > b->last_control && b->code[previous].op == IR_STORE)
        b->code[previous] = b->code[0];
    IrValue access = add(b, IR_STORE, place, value, 0);
    b->notes[place].last_access = access;
}

static IrValue add_control(IrBuilder *b, IrOp op, IrValue x, IrValue y, uint32_t n) {
    b->last_control = add(b, op, x, y, n);
    return b->last_control;
}

IrValue ir_wave(IrBuilder *b) {
    (void)b;
    return IR_THE_WAVE;
}

IrValue ir_load_lanes(IrBuilder *b, IrAddress address) {
    return load(b, place_at(b, address), IR_WORD);
}

void ir_store_lanes(IrBuilder *b, IrAddress address, IrValue value) {
    assert(b->code[value].type == IR_WORD);
    store(b, place_at(b, address), value);
}

IrValue ir_load_quads(IrBuilder *b, IrAddress address, IrAddress table) {
    return add(b, IR_LOAD_QUADS, quads_at(b, address, table), 0, 0);
}

void ir_store_quads(IrBuilder *b, IrAddress address, IrAddress table, IrValue value, IrValue mask) {
    if (!is_always(b, mask, false))
        ir_add(b, ir_instruction(IR_STORE_QUADS, quads_at(b, address, table), value, mask, 0));
}

void ir_call(IrBuilder *b, IrValue routine, IrValue constants) {
    b->cost += CALL_COST;
    b->last_call = add_control(b, IR_CALL, routine, constants, 0);
}

// Variables and arrays

// A variable's `n` is the type of what it holds.
IrVariable ir_new_variable(IrBuilder *b, IrValue initial) {
    IrVariable variable = add(b, IR_NEW_VARIABLE, 0, 0, b->code[initial].type);
    store(b, variable, initial);
    return variable;
}

void ir_promise_uniform(IrBuilder *b, IrVariable variable) {
    b->code[variable].spread = IR_UNIFORM;
}

IrValue ir_get(IrBuilder *b, IrVariable variable) {
    return load(b, variable, b->code[variable].n);
}

void ir_set(IrBuilder *b, IrVariable variable, IrValue value) {
    store(b, variable, value);
}

// A spare row after the last takes the writes of the lanes that are masked off.
IrArray ir_new_array(IrBuilder *b, uint32_t length) {
    assert(length > 0);
    b->cost += length;
    return add(b, IR_NEW_ARRAY, 0, 0, length + 1);
}

static IrValue row_offset(IrBuilder *b, IrArray array, IrValue index) {
    index = ir_binary(b, IR_UMIN, index, ir_word(b, b->code[array].n - 2));
    return ir_binary(b, IR_IMUL, index, ir_word(b, sizeof(IrLanes)));
}

IrValue ir_get_element(IrBuilder *b, IrArray array, IrValue index) {
    return add(b, IR_LOAD_ELEMENT, array, row_offset(b, array, index), 0);
}

void ir_set_element(IrBuilder *b, IrArray array, IrValue index, IrValue value, IrValue mask) {
    if (is_always(b, mask, false))
        return;
    IrValue row = row_offset(b, array, index);
    if (ir_is_uniform(b, index))
        value = ir_ternary(b, IR_SELECT, mask, value, ir_get_element(b, array, index));
    else
        row = ir_ternary(b, IR_SELECT, mask, row, ir_word(b, (b->code[array].n - 1) * sizeof(IrLanes)));
    ir_add(b, ir_instruction(IR_STORE_ELEMENT, array, row, value, 0));
}

// Control flow

static void open_block(IrBuilder *b) {
    ARRAY_PUSH(b->arena, &b->open, (OpenBlock){b->block, b->loop, b->cost});
}

static void close_block(IrBuilder *b, IrOp end) {
    OpenBlock open = b->open.items[--b->open.count];
    if (b->block == open.outer_block)
        return; // An `if` that is never skipped has no block of its own.
    uint32_t turn_cost = 0;
    if (end == IR_END_LOOP) {
        turn_cost = (uint32_t)MIN(b->cost - open.outer_cost, INT32_MAX);
        b->cost = open.outer_cost;
    }
    add_control(b, end, b->block, 0, turn_cost);
    b->notes[b->block].has_ended = true;
    b->block = open.outer_block;
    b->loop = open.outer_loop;
}

static void begin_if(IrBuilder *b, IrValue mask, bool narrows) {
    open_block(b);
    if (!is_always(b, mask, true))
        b->block = add_control(b, IR_BEGIN_IF, mask, 0, narrows);
}

void ir_begin_if(IrBuilder *b, IrValue mask) {
    begin_if(b, mask, false);
}

void ir_begin_narrow_if(IrBuilder *b, IrValue mask) {
    begin_if(b, mask, true);
}

void ir_end_if(IrBuilder *b) {
    close_block(b, IR_END_IF);
}

void ir_begin_loop(IrBuilder *b, uint32_t tag) {
    open_block(b);
    b->block = b->loop = add_control(b, IR_BEGIN_LOOP, 0, 0, tag);
}

static void break_if_none(IrBuilder *b, IrValue mask, bool narrows) {
    if (!is_always(b, mask, true))
        add_control(b, IR_BREAK_IF_NONE, mask, b->loop, narrows);
}

void ir_break_if_none(IrBuilder *b, IrValue mask) {
    break_if_none(b, mask, false);
}

void ir_narrow_loop(IrBuilder *b, IrValue mask) {
    break_if_none(b, mask, true);
}

void ir_end_loop(IrBuilder *b) {
    close_block(b, IR_END_LOOP);
}
