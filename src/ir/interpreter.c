// The interpreter takes one instruction at a time over all lanes, so a dispatch is paid once for a wave.
#include "ir/interpreter.h"

#include "ir/evaluate.h"
#include "ir/slots.h"

#include <stdlib.h>

typedef struct Step {
    IrInstruction instruction;
    union {
        IrSlot slot; // Of a value, a variable or an array.
        IrValue end; // Of a block.
    };
} Step;

typedef struct Interpreter {
    IrRoutine routine;
    uint32_t callee_scratch; // Its offset.
    uint32_t count;
    Step steps[];
} Interpreter;

typedef struct Run {
    const Step *steps;
    IrWave *wave;
    const void *constants;
    char *scratch;
    uint32_t lanes; // Whole quads.
} Run;

static uint32_t read_word(const char *address) {
    uint32_t word;
    memcpy(&word, address, sizeof word);
    return word;
}

static uint32_t *lanes_of(const Run *run, IrValue value) {
    return (uint32_t *)(run->scratch + run->steps[value].slot);
}

// What a pointer, a place or an array names; for quads, the base of their offsets.
// NOLINTNEXTLINE(misc-no-recursion): only as deep as pointers lead to pointers.
static char *address_of(const Run *run, IrValue value) {
    const IrInstruction *instruction = &run->steps[value].instruction;
    if (value == IR_THE_WAVE)
        return (char *)run->wave;
    if (value == IR_THE_CONSTANTS)
        return (char *)run->constants;
    if (!instruction->operands[0])
        return (char *)lanes_of(run, value);
    char *address = address_of(run, instruction->operands[0]) + (int32_t)instruction->n;
    if (instruction->op == IR_LOAD_POINTER)
        memcpy((void *)&address, address, sizeof(void *));
    return address;
}

static bool any_lane(const Run *run, IrValue mask) {
    const uint32_t *lanes = lanes_of(run, mask);
    uint32_t any = 0;
    for (uint32_t i = 0; i < run->lanes; i++)
        any |= lanes[i];
    return any;
}

static void fill(const Run *run, uint32_t *result, uint32_t word) {
    for (uint32_t i = 0; i < run->lanes; i++)
        result[i] = word;
}

static void access_quads(const Run *run, const IrInstruction *instruction, uint32_t *result) {
    IrValue quads = instruction->operands[0];
    char *base = address_of(run, quads);
    const char *table = address_of(run, run->steps[quads].instruction.operands[1]);
    const uint32_t *values = lanes_of(run, instruction->operands[1]);
    const uint32_t *mask = lanes_of(run, instruction->operands[2]);
    for (size_t i = 0; i < run->lanes; i++) {
        char *word = base + read_word(table + i / 4 * sizeof(uint32_t)) + i % 4 * sizeof(uint32_t);
        if (instruction->op != IR_STORE_QUADS)
            result[i] = read_word(word);
        else if (mask[i])
            memcpy(word, &values[i], sizeof(uint32_t));
    }
}

static void access_memory(const Run *run, const IrInstruction *instruction, uint32_t *result) {
    char *memory = address_of(run, instruction->operands[0]) + (int32_t)instruction->n;
    const uint32_t *b = lanes_of(run, instruction->operands[1]);
    const uint32_t *c = lanes_of(run, instruction->operands[2]);
    switch (instruction->op) {
    case IR_LOAD_WORD:
        fill(run, result, read_word(memory));
        break;
    case IR_STORE_WORD:
        memcpy(memory, b, sizeof *b);
        break;
    case IR_LOAD:
        memcpy(result, memory, run->lanes * sizeof *result);
        break;
    case IR_STORE:
        memcpy(memory, b, run->lanes * sizeof *b);
        break;
    case IR_LOAD_QUAD_WORD:
        for (size_t i = 0; i < run->lanes; i++)
            result[i] = read_word(memory + i / 4 * sizeof *result);
        break;
    case IR_GATHER:
        for (size_t i = 0; i < run->lanes; i++)
            result[i] = read_word(memory + b[i]);
        break;
    case IR_GATHER_WORDS:
        for (size_t i = 0; i < run->lanes; i++)
            result[i] = read_word(memory + b[i] * sizeof *result);
        break;
    case IR_LOAD_ELEMENT:
        for (size_t i = 0; i < run->lanes; i++)
            result[i] = read_word(memory + b[i] + i * sizeof *result);
        break;
    case IR_STORE_ELEMENT:
        for (size_t i = 0; i < run->lanes; i++)
            memcpy(memory + b[i] + i * sizeof *c, &c[i], sizeof *c);
        break;
    default:
        access_quads(run, instruction, result);
    }
}

static void compute(const Run *run, IrValue value) {
    const IrInstruction *instruction = &run->steps[value].instruction;
    const IrValue *operands = instruction->operands;
    uint32_t *result = lanes_of(run, value);
    if (instruction->op < IR_ARITHMETIC_COUNT) {
        // The first operand stands in for those that the operation lacks.
        const uint32_t *a = lanes_of(run, operands[0]);
        const uint32_t *b = operands[1] ? lanes_of(run, operands[1]) : a;
        const uint32_t *c = operands[2] ? lanes_of(run, operands[2]) : a;
        ir_evaluate(instruction->op, instruction->n, run->lanes, result, a, b, c);
    } else if (instruction->op == IR_LITERAL) {
        fill(run, result, instruction->n);
    } else if (instruction->op == IR_LANE_INDEX) {
        for (uint32_t i = 0; i < run->lanes; i++)
            result[i] = i;
    } else if (instruction->op == IR_NEW_ARRAY) {
        memset(result, 0, instruction->n * sizeof(IrLanes));
    } else if (instruction->op != IR_NEW_VARIABLE && !(instruction->traits & IR_UNSCOPED)) {
        access_memory(run, instruction, result);
    }
}

// Returns the next instruction to run.
static IrValue steer(const Interpreter *interpreter, const Run *run, IrValue value) {
    const IrInstruction *instruction = &run->steps[value].instruction;
    IrValue a = instruction->operands[0];
    IrValue b = instruction->operands[1];
    switch (instruction->op) {
    case IR_CALL: {
        const IrRoutine *callee = (const IrRoutine *)address_of(run, a);
        assert(callee->scratch_size <= IR_CALLEE_SCRATCH);
        callee->run(callee, run->wave, address_of(run, b), run->scratch + interpreter->callee_scratch);
        return value + 1;
    }
    case IR_BEGIN_IF:
        return (any_lane(run, a) ? value : run->steps[value].end) + 1;
    case IR_BREAK_IF_NONE:
        return (any_lane(run, a) ? value : run->steps[b].end) + 1;
    case IR_BEGIN_LOOP: {
        uint32_t cost = run->steps[run->steps[value].end].instruction.n;
        if (run->wave->loop_budget < cost) {
            run->wave->exhausted_loop = instruction->n;
            return interpreter->count;
        }
        run->wave->loop_budget -= cost;
        return value + 1;
    }
    case IR_END_LOOP:
        return a;
    default:
        return value + 1;
    }
}

static void interpret(const IrRoutine *routine, IrWave *wave, const void *constants, void *scratch) {
    const Interpreter *interpreter = (const Interpreter *)routine;
    Run run = {interpreter->steps, wave, constants, scratch, (uint32_t)align_up(wave->lanes, 4)};
    for (IrValue value = IR_FIRST_VALUE; value < interpreter->count;) {
        if (run.steps[value].instruction.traits & IR_CONTROL)
            value = steer(interpreter, &run, value);
        else
            compute(&run, value++);
    }
}

IrRoutine *ir_interpreter_create(Arena *scratch, const IrFunction *function) {
    size_t size = sizeof(Interpreter) + function->count * sizeof(Step);
    Interpreter *draft = arena_allocate(scratch, size);
    IrSlots slots = ir_slots_begin(scratch, function);
    for (IrValue value = 0; value < function->count; value++) {
        const IrInstruction *instruction = &function->code[value];
        Step *step = &draft->steps[value];
        step->instruction = *instruction;
        if (instruction->type == IR_BLOCK)
            step->end = slots.values[value].end;
        else if (instruction->op == IR_NEW_ARRAY)
            step->slot = ir_slots_take(&slots, value, instruction->n);
        else if (instruction->op == IR_NEW_VARIABLE || ir_has_lanes(instruction))
            step->slot = ir_slots_take(&slots, value, 1);
        ir_slots_expire(&slots, value);
    }
    draft->routine = (IrRoutine){interpret, ir_slots_scratch_size(&slots)};
    draft->callee_scratch = slots.size;
    draft->count = function->count;

    IrRoutine *routine = malloc(size);
    if (!routine)
        arena_abandon(scratch);
    return memcpy(routine, draft, size);
}

bool ir_is_interpreted(const IrRoutine *routine) {
    return routine->run == interpret;
}
