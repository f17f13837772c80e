// What the files that lower a shader share. Lowering is one walk over the tree, from main, that inlines
// every call and turns every value into one IrValue for each of its components. A bool is a mask.
//
//   shader.c      binds the interface to the ports, and starts the walk
//   statement.c   statements, branches, jumps and calls
//   switch.c      switches
//   loop.c        loops, unrolled or kept; counter.c finds out how they will run
//   expression.c  expressions
//   builtin.c     built-in functions, with matrix.c and packing.c; texture.c has the lookups
//   interpolant.c the interpolateAt functions
//   arithmetic.c  the choice of operations for sums, products and quotients
//   place.c       variables and their parts
//   region.c      the masks that let lanes part ways
//   plan.c        estimates, made from the tree: what to skip, unroll or keep in memory
#pragma once

#include "cpu/shader/shader.h"
#include "glsl/tree.h"
#include "ir/maths.h"

// The components of a value, in the order of glsl/type.h. They lie in the arena and never change.
typedef const IrValue *Components;

// For IR_QUAD_SHUFFLE: the lane that each of a quad's four takes.
#define QUAD_LANES(a, b, c, d) ((a) | (b) << 2 | (c) << 4 | (d) << 6)

// One component of a variable that changes.
typedef struct Slot {
    IrVariable variable;
    uint32_t depth; // Of the innermost open region that declared it or has saved it.
    bool is_mask;
} Slot;

// An index whose value is not known yet.
typedef struct Index {
    IrValue value;   // Clamped.
    uint32_t count;  // It is below this.
    uint32_t stride; // In its Offset's unit.
    const struct Index *next;
} Index;

// A count of components, of samplers or of a block's bytes: `base`, plus each index times its stride.
typedef struct Offset {
    uint32_t base;
    const Index *indices;
} Offset;

typedef enum PlaceKind {
    PLACE_VALUES,  // It never changes.
    PLACE_SLOTS,   // It changes, and the builder follows each component.
    PLACE_ARRAY,   // It lies in memory, where each lane can index it for itself.
    PLACE_UNIFORM, // It is among the program's uniform words.
    PLACE_BLOCK,   // It is in a uniform block.
} PlaceKind;

// A variable or a value, or a part of one.
typedef struct Place {
    const GlslType *type;
    PlaceKind kind;
    union {
        struct {
            Components values;
            const IrAddress *table; // The same in memory, for unknown indices; or NULL.
        };
        Slot *slots;
        IrArray array;
        struct {
            uint32_t block;               // An index into the program's blocks.
            bool is_row_major, is_spread; // As in a GlslSpot.
        };
    };
    Offset offset;
    Offset sampler;         // Into the program's samplers.
    const uint8_t *swizzle; // NULL if the components follow each other.
} Place;

typedef struct Saved Saved;
typedef struct PastLookup PastLookup;

// Code that only some lanes run. See region.c.
typedef struct Region {
    struct Region *parent;
    uint32_t depth;
    uint32_t function_depth; // Of the region that is the enclosing function's body.
    uint32_t skip_depth;     // The IR `if`s that are open.
    bool is_skippable;       // It opened one of them.
    // Three masks of the lanes that run it. Each means something only in the lanes that run
    IrValue condition; // the parent,
    IrValue mask;      // the enclosing function,
    IrValue lanes;     // or the shader.
    Saved *saved;
    const PastLookup *earlier_lookups; // Those made before it opened.
} Region;

// Where a kind of jump lands.
typedef struct Target {
    IrVariable staying; // Clear in the lanes that have jumped.
    uint32_t jumps;     // How many have been lowered so far.
} Target;

typedef enum Jump {
    JUMP_BREAK,
    JUMP_CONTINUE,
    JUMP_RETURN,
    JUMP_COUNT,
} Jump;

// The function being inlined.
typedef struct Frame {
    const GlslFunction *function;
    Target targets[JUMP_COUNT];
    Place result;
} Frame;

typedef struct Binding {
    Place place;
    IrArray array;          // If it is to lie in memory.
    Place table;            // The latest constants that it was given instead, if any.
    bool has_been_set;      // The array may no longer hold zeros.
    bool is_declared_ahead; // By its switch, so that its own declaration only assigns.
} Binding;

typedef struct Lowering {
    Arena *arena;
    IrBuilder *b;
    const GlslShader *shader;
    const GlslPlace *places; // By variable id.
    ShaderPorts *ports;
    IrValue yes, no, zero; // The two constant masks, and the word 0.

    Binding *bindings; // By variable id. Without recursion, one is enough for each.
    Region *region;
    Frame *frame;
    uint32_t copies;           // The product of the trips of the unrolled loops that are open.
    uint32_t open_loops;       // IR loops.
    const PastLookup *lookups; // Those whose values are still usable, the latest first.
    IrVariable discarded;
    uint32_t discards; // How many have been lowered so far.
    size_t components; // Against SHADER_MAX_COMPONENTS.
} Lowering;

static inline bool shader_is_known(const Lowering *l, IrValue value, uint32_t bits) {
    uint32_t actual;
    return ir_is_constant(l->b, value, &actual) && actual == bits;
}

static inline bool shader_is_true(const Lowering *l, IrValue mask) {
    return shader_is_known(l, mask, UINT32_MAX);
}

static inline bool shader_is_false(const Lowering *l, IrValue mask) {
    return shader_is_known(l, mask, 0);
}

// statement.c

// A list ends where it has no more statements, or at a switch's next label.
static inline bool shader_list_goes_on(const GlslStatement *next) {
    return next && next->kind != GLSL_STATEMENT_CASE;
}

// False if no lane can reach the end of the list.
bool shader_statements(Lowering *l, const GlslStatement *list);
// The lanes that have taken none of the jumps lowered since the frame's targets were as `before`.
IrValue shader_lanes_staying(Lowering *l, const Target before[JUMP_COUNT]);
Components shader_call(Lowering *l, const GlslFunction *function, GlslExpression *const *arguments);

// switch.c

void shader_switch(Lowering *l, const GlslStatement *statement);

// loop.c and counter.c

// How a loop will run from here.
typedef struct Course {
    // Its `index` is any scalar of its own that only the step changes, where the step and the condition
    // have no other effect.
    GlslLoop loop;
    bool is_uniform; // At each trip, all lanes agree on the index and on the condition.
} Course;

// Call when the loop's `start` has been lowered.
const Course *shader_find_course(Lowering *l, const GlslLoop *written);
void shader_loop(Lowering *l, const GlslStatement *statement);

// expression.c

Components shader_evaluate(Lowering *l, const GlslExpression *expression);
// Only the lanes in `condition` get its effects, and a value that means something.
Components shader_evaluate_if(Lowering *l, IrValue condition, const GlslExpression *expression);
// Evaluates the indices in a chain of fields, indices and swizzles, but reads nothing from its variable.
Place shader_locate(Lowering *l, const GlslExpression *expression);

// builtin.c, texture.c and interpolant.c

static inline bool shader_is_lookup(const GlslExpression *call) {
    return call->operands[0]->type->shape.base == GLSL_SAMPLER;
}

// About how many IR operations it takes for each component. Lookups have no such figure.
uint32_t shader_builtin_operations(GlslBuiltinFunction function);
Components shader_builtin(Lowering *l, const GlslExpression *call);
Components shader_lookup(Lowering *l, const GlslExpression *call);
Components shader_interpolate(Lowering *l, const GlslExpression *call);

// arithmetic.c

// An operand of an operation by component, where a scalar counts for each.
typedef struct Operand {
    Components values;
    uint32_t count;
} Operand;

static inline IrValue shader_component(Operand operand, uint32_t index) {
    return operand.values[operand.count == 1 ? 0 : index];
}

static inline Operand shader_operand(Lowering *l, const GlslExpression *expression) {
    return (Operand){shader_evaluate(l, expression), expression->type->components};
}

IrValue shader_add(Lowering *l, IrValue x, IrValue y);
IrValue shader_subtract(Lowering *l, IrValue x, IrValue y);
IrValue shader_multiply(Lowering *l, IrValue x, IrValue y);
// `op` is IR_FMA, IR_FMS or IR_FNMA.
IrValue shader_fuse(Lowering *l, IrOp op, IrValue x, IrValue y, IrValue z);
// A quotient that a float can hold comes out exactly.
IrValue shader_divide(Lowering *l, IrValue x, IrValue y);
// The same for each component, except that three or more may share the reciprocal of a scalar.
Components shader_divide_all(Lowering *l, Operand x, Operand y);
// The components of x lie `stride` apart.
IrValue shader_dot(Lowering *l, Components x, uint32_t stride, Components y, uint32_t count);
// Any operator by component, on ints or uints.
IrValue shader_integer_operation(Lowering *l, GlslOperator op, GlslBase base, IrValue x, IrValue y);
// `op` is a comparison, and `base` the operands' type.
IrValue shader_compare(Lowering *l, GlslOperator op, GlslBase base, IrValue x, IrValue y);
IrValue shader_convert(Lowering *l, IrValue x, GlslBase from, GlslBase to);
IrValue shader_choose(Lowering *l, bool is_mask, IrValue condition, IrValue if_set, IrValue if_clear);

// place.c

// Counts work on `count` components, and abandons the arena past shader.h's limits.
void shader_spend(Lowering *l, size_t count);
IrValue *shader_new_components(Lowering *l, uint32_t count);
GlslBase shader_component_base(const GlslType *type, uint32_t component);

static inline bool shader_lies_in_uniforms(const Place *place) {
    return place->kind == PLACE_UNIFORM || place->kind == PLACE_BLOCK;
}

// In these three, NULL stands for zeros.
Place shader_place_of_values(Lowering *l, const GlslType *type, Components values);
Place shader_new_place(Lowering *l, const GlslType *type, Components initial);
// The variable comes to be, in the current region.
void shader_declare(Lowering *l, const GlslVariable *variable, Components initial);

// These narrow a place to the part that the expression names.
void shader_narrow_to_field(Place *place, const GlslExpression *field);
void shader_narrow_to_element(Lowering *l, Place *place, const GlslExpression *element, IrValue index);
void shader_narrow_to_swizzle(Lowering *l, Place *place, const GlslExpression *swizzle);

Components shader_load(Lowering *l, const Place *place);
// Writes in the lanes of the current region.
void shader_store(Lowering *l, const Place *place, Components values);

// One of the values that an Offset can have, and the lanes in which it does.
typedef struct Candidate {
    uint32_t offset;
    IrValue lanes;
} Candidate;

uint32_t shader_count_candidates(Offset offset);
Candidate shader_candidate(Lowering *l, Offset offset, uint32_t number);

// region.c

// Each of these opens a region inside the current one.
// With `is_costly`, a wave that has no lane in it jumps over it, and its values end with it.
void shader_open_branch(Lowering *l, IrValue condition, bool is_costly);
// The same, always costly, for the rest of a chain of branches.
void shader_open_later_arms(Lowering *l, IrValue undecided);
void shader_open_function(Lowering *l);
// `lanes` is a part of the current region's lanes.
void shader_open_lanes(Lowering *l, IrValue lanes);
// For the current region's lanes, unless the whole wave has been discarded.
void shader_open_unless_discarded(Lowering *l);
void shader_close_region(Lowering *l);

// False if regions lie so deep that one more could not be skipped.
bool shader_can_skip(const Lowering *l);
// The lanes that run and have not been discarded.
IrValue shader_live_lanes(Lowering *l);
void shader_set_slot(Lowering *l, Slot *slot, IrValue value);

// plan.c

// A visit to all that a list of statements holds, calls aside. It is the first field of its user's state.
typedef struct Walk {
    void (*expression)(struct Walk *walk, const GlslExpression *e); // Each outermost one.
    void (*loop)(struct Walk *walk, const GlslLoop *loop);          // Before its parts. May be NULL.
} Walk;

void shader_walk(Walk *walk, const GlslStatement *list);

// Whether jumping over the code saves more than the test costs.
bool shader_is_costly(const GlslExpression *expression);
bool shader_are_costly(const GlslStatement *list);
// The same for a branch whose condition is known, and which is one of so many `ways` that exclude each other.
bool shader_is_worth_skipping(const Lowering *l, IrValue condition, const GlslStatement *list, uint32_t ways);
// Whether a trip is so long that a stage for its test alone matters less than one trip with no lanes.
bool shader_has_long_trips(const GlslLoop *loop);
// Whether a trip is so short that the test, and taking its values through memory, would be much of it.
// Such a trip holds no loop that is kept.
bool shader_has_short_trips(const GlslLoop *loop);
// `copies` is how often the loop is written out itself, where no estimate has allowed for that.
bool shader_should_unroll(const GlslLoop *loop, uint32_t copies);
// Gives an IrArray to each variable that needs one.
void shader_plan_arrays(Lowering *l);
