// Each step picks recent or old values from pools and adds its result to them. Every choice is made in a
// statement of its own, since C leaves the order of a call's arguments open.
#include "jit/random_function.h"

#include "ir/maths.h"

enum {
    POOL_SIZE = 4096,
    DEEPEST = 4,
    USABLE_LANES = TEST_LANES - 1,
    OWN_PLANES = 2,
};

typedef struct Pool {
    uint32_t items[POOL_SIZE];
    uint32_t count;
} Pool;

typedef enum PoolKind {
    WORDS,
    MASKS,
    WORD_VARIABLES,
    MASK_VARIABLES,
    ARRAYS,
    POOL_COUNT,
} PoolKind;

typedef struct Generator {
    IrBuilder *b;
    RandomFunction options;
    Dice dice;
    Pool pools[POOL_COUNT];
    IrValue active, zero;
    uint32_t steps_left, depth, next_shared_plane;
} Generator;

static uint32_t below(Generator *g, uint32_t limit) {
    return dice_below(&g->dice, limit);
}

static void put(Generator *g, PoolKind kind, uint32_t item) {
    Pool *pool = &g->pools[kind];
    if (pool->count < POOL_SIZE)
        pool->items[pool->count++] = item;
}

static uint32_t pick(Generator *g, PoolKind kind) {
    const Pool *pool = &g->pools[kind];
    uint32_t reach = below(g, 3) ? MIN(pool->count, 6) : pool->count;
    return pool->items[pool->count - 1 - below(g, reach)];
}

static IrValue mask_to_word(IrBuilder *b, IrValue mask) {
    return ir_ternary(b, IR_SELECT, mask, ir_word(b, 1), ir_word(b, 0));
}

static IrValue word_to_mask(IrBuilder *b, IrValue word) {
    return ir_binary(b, IR_ILT, ir_word(b, 0), word);
}

static void put_value(Generator *g, IrType type, IrValue value) {
    IrBuilder *b = g->b;
    if (g->options.is_opaque && type == IR_MASK)
        value = word_to_mask(b, ir_binary(b, IR_IADD, mask_to_word(b, value), g->zero));
    else if (g->options.is_opaque)
        value = ir_binary(b, IR_IADD, value, g->zero);
    put(g, type == IR_MASK ? MASKS : WORDS, value);
}

static IrValue pick_value(Generator *g, IrType type) {
    return pick(g, type == IR_MASK ? MASKS : WORDS);
}

// Instruction sets round a short wave up differently, so the lanes past it must not steer or write.
static IrValue pick_active(Generator *g) {
    return ir_binary(g->b, IR_MASK_AND, pick(g, MASKS), g->active);
}

static void add_arithmetic(Generator *g) {
    IrBuilder *b = g->b;
    static const IrOp common[] = {IR_FADD, IR_FMUL, IR_FMA, IR_SELECT, IR_XOR, IR_IADD, IR_FLT};
    IrOp op = below(g, 3) ? below(g, IR_ARITHMETIC_COUNT) : common[below(g, COUNT_OF(common))];
    const IrOperation *operation = &ir_operations[op];
    IrValue operands[IR_MAX_OPERANDS] = {0};
    for (int i = 0; i < IR_MAX_OPERANDS && operation->operands[i] != IR_VOID; i++)
        operands[i] = pick_value(g, operation->operands[i]);
    uint32_t n = op == IR_QUAD_SHUFFLE ? below(g, 256) : 0;
    if (op == IR_BYTES)
        n = below(g, UINT32_MAX) & 0x83830383;

    IrValue result = ir_add(b, ir_instruction(op, operands[0], operands[1], operands[2], n));
    if (ir_leaves_nan_open(op))
        result = below(g, 2) ? ir_settle_nan(b, result) : ir_fmax(b, result, ir_float(b, -1e30F));
    put_value(g, operation->result, result);
}

static IrAddress pick_words(Generator *g) {
    IrBuilder *b = g->b;
    IrAddress address = IN_CONSTANTS(b, words);
    if (below(g, 2))
        address.pointer = ir_load_pointer(b, IN_CONSTANTS(b, self));
    if (below(g, 2)) {
        address.offset = offsetof(TestConstants, pointers) + sizeof(void *) * below(g, TEST_POINTERS);
        address.pointer = ir_load_pointer(b, address);
    }
    address.offset = (int32_t)below(g, 200);
    return address;
}

static void add_leaf(Generator *g) {
    uint32_t kind = below(g, 8);
    if (kind == 0)
        put_value(g, IR_MASK, ir_bool(g->b, below(g, 2)));
    else if (kind < 5)
        put_value(g, IR_WORD, ir_word(g->b, random_word(&g->dice)));
    else
        put_value(g, IR_WORD, ir_load_word(g->b, pick_words(g)));
}

// Pairs from one row or two, at indices that rise along each vector by about as much as one load spans.
static void gather_like_a_sampler(Generator *g, IrAddress row) {
    IrBuilder *b = g->b;
    IrValue lane = ir_binary(b, IR_AND, ir_lane_index(b), ir_word(b, 0x2d));
    IrValue noise = ir_binary(b, IR_AND, pick(g, WORDS), ir_word(b, below(g, 4)));
    IrValue indices = ir_binary(b, IR_IADD, lane, noise);
    IrAddress rows[2] = {row, pick_words(g)};
    IrValue words[4];
    uint32_t count = below(g, 2) ? 4 : 2;
    for (uint32_t i = 0; i < count; i++) {
        words[i] = ir_gather_word(b, rows[i / 2], indices);
        rows[i / 2].offset += 4;
    }
    for (uint32_t i = 0; i < count; i++)
        put_value(g, IR_WORD, words[i]);
}

static void add_gather(Generator *g) {
    IrBuilder *b = g->b;
    IrAddress address = pick_words(g);
    uint32_t kind = below(g, 8);
    if (kind == 0) {
        put_value(g, IR_WORD, ir_load_quad_word(b, address));
    } else if (kind == 1) {
        put_value(g, IR_WORD, ir_gather_quads(b, address, IN_WAVE(b, shared_quads)));
    } else if (below(g, 4) == 0) {
        gather_like_a_sampler(g, address);
    } else {
        bool in_words = address.offset % 3 == 0;
        IrValue offsets = ir_binary(b, IR_AND, pick(g, WORDS), ir_word(b, in_words ? 0x7f : 0x1ff));
        IrValue words[6];
        uint32_t count = kind - 1;
        for (uint32_t i = 0; i < count; i++) {
            words[i] = (in_words ? ir_gather_word : ir_gather)(b, address, offsets);
            address.offset += below(g, 4) ? 4 : 8; // Some words are passed over.
        }
        for (uint32_t i = 0; i < count; i++)
            put_value(g, IR_WORD, words[i]);
    }
}

static IrAddress pick_lanes(Generator *g) {
    IrBuilder *b = g->b;
    if (below(g, 4) == 0)
        return (IrAddress){ir_load_pointer(b, IN_WAVE(b, far)), (int32_t)(sizeof(IrLanes) * below(g, 2))};
    return lanes_at(b, below(g, USABLE_LANES));
}

static void access_lanes(Generator *g) {
    IrAddress address = pick_lanes(g);
    IrValue old = ir_load_lanes(g->b, address);
    uint32_t kind = below(g, 4);
    if (kind < 2)
        put_value(g, IR_WORD, old);
    else if (kind == 2)
        ir_store_lanes(g->b, address, pick(g, WORDS));
    else // So that more of what is computed shows in the end.
        ir_store_lanes(g->b, address, ir_binary(g->b, IR_IADD, old, pick(g, WORDS)));
}

static IrAddress plane(IrBuilder *b, uint32_t index) {
    return (IrAddress){ir_wave(b), offsetof(TestWave, planes) + sizeof(IrLanes) * index};
}

static void access_quads(Generator *g) {
    IrBuilder *b = g->b;
    IrAddress own = plane(b, below(g, OWN_PLANES));
    IrValue value = pick(g, WORDS);
    IrValue mask = pick_active(g);
    if (below(g, 2))
        put_value(g, IR_WORD, ir_load_quads(b, own, IN_WAVE(b, own_quads)));
    else if (g->next_shared_plane < TEST_PLANES && below(g, 2))
        ir_store_quads(b, plane(b, g->next_shared_plane++), IN_WAVE(b, shared_quads), value, mask);
    else
        ir_store_quads(b, own, IN_WAVE(b, own_quads), value, mask);
}

// An opaque function keeps each variable in an array of one.

static void set_variable(Generator *g, uint32_t variable, IrType type, IrValue value) {
    IrBuilder *b = g->b;
    if (g->options.is_opaque)
        ir_set_element(b, variable, g->zero, type == IR_MASK ? mask_to_word(b, value) : value,
                       ir_bool(b, true));
    else
        ir_set(b, variable, value);
}

static IrValue get_variable(Generator *g, uint32_t variable, IrType type) {
    if (!g->options.is_opaque)
        return ir_get(g->b, variable);
    IrValue word = ir_get_element(g->b, variable, g->zero);
    return type == IR_MASK ? word_to_mask(g->b, word) : word;
}

static uint32_t new_variable(Generator *g, IrType type, IrValue initial) {
    if (!g->options.is_opaque)
        return ir_new_variable(g->b, initial);
    IrArray array = ir_new_array(g->b, 1);
    set_variable(g, array, type, initial);
    return array;
}

static void access_variable(Generator *g) {
    IrType type = below(g, 4) ? IR_WORD : IR_MASK;
    PoolKind kind = type == IR_MASK ? MASK_VARIABLES : WORD_VARIABLES;
    IrValue value = pick_value(g, type);
    if (!g->pools[kind].count || below(g, 8) == 0)
        put(g, kind, new_variable(g, type, value));
    else if (below(g, 2))
        set_variable(g, pick(g, kind), type, value);
    else
        put_value(g, type, get_variable(g, pick(g, kind), type));
}

static void access_array(Generator *g) {
    IrBuilder *b = g->b;
    if (!g->pools[ARRAYS].count || below(g, 10) == 0)
        put(g, ARRAYS, ir_new_array(b, 1 + below(g, 7)));
    IrArray array = pick(g, ARRAYS);
    IrValue index = pick(g, WORDS);
    if (below(g, 4))
        index = ir_binary(b, IR_AND, index, ir_word(b, 7));
    IrValue value = pick(g, WORDS);
    if (below(g, 2))
        put_value(g, IR_WORD, ir_get_element(b, array, index));
    else
        ir_set_element(b, array, index, value, pick(g, MASKS));
}

static void add_call(Generator *g) {
    IrBuilder *b = g->b;
    IrValue constants = below(g, 2) ? ir_constants(b) : ir_load_pointer(b, IN_CONSTANTS(b, self));
    if (g->options.may_call)
        ir_call(b, ir_load_pointer(b, IN_CONSTANTS(b, callee)), constants);
}

// NOLINTBEGIN(misc-no-recursion): blocks nest only DEEPEST deep.
static void add_steps(Generator *g, uint32_t count);

static void fill_loop(Generator *g, uint32_t counter) {
    IrBuilder *b = g->b;
    add_steps(g, below(g, 12));
    IrValue left = get_variable(g, counter, IR_WORD);
    set_variable(g, counter, IR_WORD, ir_binary(b, IR_ISUB, left, ir_word(b, 1)));
    put_value(g, IR_WORD, left);
    ir_break_if_none(b, ir_binary(b, IR_MASK_AND, word_to_mask(b, left), g->active));
    add_steps(g, below(g, 30));
    if (below(g, 3) == 0) {
        ir_break_if_none(b, pick_active(g));
        add_steps(g, below(g, 8));
    }
}

static void add_block(Generator *g) {
    IrBuilder *b = g->b;
    if (g->depth == DEEPEST)
        return;
    uint32_t counts[POOL_COUNT];
    for (int i = 0; i < POOL_COUNT; i++)
        counts[i] = g->pools[i].count;
    g->depth++;
    if (below(g, 2)) {
        IrValue mask = pick_active(g);
        if (below(g, 2)) // Few lanes, so that it is sometimes skipped.
            mask = ir_binary(b, IR_MASK_AND, mask, pick(g, MASKS));
        ir_begin_if(b, mask);
        add_steps(g, below(g, 30));
        ir_end_if(b);
    } else {
        IrValue turns = below(g, 2) ? ir_word(b, 3) : ir_binary(b, IR_AND, pick(g, WORDS), ir_word(b, 3));
        uint32_t counter = new_variable(g, IR_WORD, turns);
        ir_begin_loop(b, 1 + g->steps_left);
        fill_loop(g, counter);
        ir_end_loop(b);
    }
    g->depth--;
    for (int i = 0; i < POOL_COUNT; i++)
        g->pools[i].count = counts[i];
}

static void add_steps(Generator *g, uint32_t count) {
    static const struct {
        void (*add)(Generator *g);
        uint32_t weight;
    } kinds[] = {
        {add_call, 1},  {add_block, 3},     {access_quads, 2},     {access_array, 3},    {add_gather, 4},
        {add_leaf, 10}, {access_lanes, 12}, {access_variable, 12}, {add_arithmetic, 53},
    };
    // Some functions are all straight lines, which run out of registers.
    bool is_straight = g->options.dice.state % 4 == 0;
    for (; count && g->steps_left; count--) {
        g->steps_left--;
        uint32_t choice = is_straight ? 4 + below(g, 96) : below(g, 100);
        size_t kind = 0;
        while (choice >= kinds[kind].weight)
            choice -= kinds[kind++].weight;
        kinds[kind].add(g);
    }
}
// NOLINTEND(misc-no-recursion)

void build_random_function(IrBuilder *b, const void *context) {
    const RandomFunction *options = context;
    Generator generator = {.b = b, .options = *options, .dice = options->dice, .steps_left = options->steps};
    Generator *g = &generator;
    g->next_shared_plane = OWN_PLANES;
    g->zero = ir_load_lanes(b, IN_WAVE(b, lanes[USABLE_LANES]));
    g->active = ir_binary(b, IR_ILT, ir_lane_index(b), ir_load_word(b, IN_WAVE(b, head.lanes)));
    put(g, MASKS, g->active);
    put(g, WORDS, ir_lane_index(b));
    for (int i = 0; i < 4; i++)
        put(g, WORDS, ir_load_lanes(b, pick_lanes(g)));
    add_steps(g, options->steps);

    IrValue sum = ir_word(b, 0);
    for (uint32_t i = 0; i < g->pools[WORD_VARIABLES].count; i += 2)
        sum = ir_binary(b, IR_IADD, sum, get_variable(g, g->pools[WORD_VARIABLES].items[i], IR_WORD));
    for (uint32_t i = 0; i < g->pools[WORDS].count; i += 1 + below(g, 6))
        sum = ir_binary(b, IR_IADD, sum, g->pools[WORDS].items[i]);
    ir_store_lanes(b, IN_WAVE(b, lanes[0]), sum);
}
