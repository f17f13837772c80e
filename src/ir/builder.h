// Builds an IR function, folding constants and sharing equal values as it goes.
//
// A function sees two pointers: the wave, which it reads and writes, and constants. Everything lives in
// one arena, and building happens inside arena_try.
#pragma once

#include "base/arena.h"
#include "ir/operations.h"
#include "ir/wave.h"

typedef struct IrBuilder IrBuilder;
typedef struct IrFunction IrFunction;

// 0 is no value. A value is usable until the `if` or loop that made it ends.
typedef uint32_t IrValue;
typedef uint32_t IrVariable;
typedef uint32_t IrArray;

typedef struct IrAddress {
    IrValue pointer;
    int32_t offset; // Bytes.
} IrAddress;

IrBuilder *ir_begin(Arena *arena);
// Ends building and removes whatever has no effect.
IrFunction *ir_finish(IrBuilder *b);
// The instructions so far.
size_t ir_size(const IrBuilder *b);

// Moves the arithmetic that depends only on the constants and what they point to, and not on the lane, out
// of `function` and into the function returned, or returns NULL if there is none. Run that once, on one
// lane, with the same constants: it appends its results to them, at *constants_size, which grows to cover
// them.
IrFunction *ir_split_uniform_work(Arena *arena, IrFunction *function, uint32_t *constants_size);

// A copy of `function` for waves whose quads all gather from one place, which the caller makes the address of
// every ir_gather_quads. NULL if there are none, or if one is used other than a word at a time.
IrFunction *ir_merge_quad_gathers(Arena *arena, const IrFunction *function);

// Values

IrValue ir_word(IrBuilder *b, uint32_t bits);
IrValue ir_float(IrBuilder *b, float value);
IrValue ir_bool(IrBuilder *b, bool value); // A mask.
IrValue ir_lane_index(IrBuilder *b);       // Below IR_WAVE_LANES.
// Whether the value is a known constant. A mask's bits are 0 or all ones.
bool ir_is_constant(const IrBuilder *b, IrValue value, uint32_t *bits);
// Whether all lanes are sure to agree: the value follows from constants, ir_load_word and promises alone.
bool ir_is_uniform(const IrBuilder *b, IrValue value);
// Whether it follows from the constants alone, so that ir_split_uniform_work takes it out.
bool ir_is_fixed(const IrBuilder *b, IrValue value);

IrValue ir_unary(IrBuilder *b, IrOp op, IrValue x);
IrValue ir_binary(IrBuilder *b, IrOp op, IrValue x, IrValue y);
IrValue ir_ternary(IrBuilder *b, IrOp op, IrValue x, IrValue y, IrValue z);
IrValue ir_immediate(IrBuilder *b, IrOp op, IrValue x, uint32_t n);

// Memory that does not change during a run. Addresses need no alignment.

IrValue ir_constants(IrBuilder *b);
IrValue ir_load_pointer(IrBuilder *b, IrAddress address);
// One word, for every lane.
IrValue ir_load_word(IrBuilder *b, IrAddress address);
// In each lane, the word at the address plus the lane's own offset, in bytes and below 2^31.
IrValue ir_gather(IrBuilder *b, IrAddress address, IrValue offsets);
// The same with an unsigned index of words, which reaches 16 GiB. IR_GATHER_REACH bytes from each word on
// must be safe to read.
IrValue ir_gather_word(IrBuilder *b, IrAddress address, IrValue indices);
// Two consecutive words in each lane, for little more than the price of one.
void ir_gather_pair(IrBuilder *b, IrAddress address, IrValue offsets, IrValue pair[2]);
// `table` has a word for each quad. Each lane gets its quad's.
IrValue ir_load_quad_word(IrBuilder *b, IrAddress table);
// Each quad's four lanes get the four words at the address plus the quad's byte offset in `table`.
IrValue ir_gather_quads(IrBuilder *b, IrAddress address, IrAddress table);

// Memory that changes. These keep their order.

IrValue ir_wave(IrBuilder *b);
// An IrLanes. Reach each through one pointer only, and never as quads.
IrValue ir_load_lanes(IrBuilder *b, IrAddress address);
void ir_store_lanes(IrBuilder *b, IrAddress address, IrValue value);
// Like ir_gather_quads. Whether it sees what ir_store_quads wrote for *other* quads of the wave is not
// defined, so only lanes that no other quad writes may be relied on.
IrValue ir_load_quads(IrBuilder *b, IrAddress address, IrAddress table);
// Writes the lanes in `mask` and keeps the others' words. Quads may share an address: they take effect
// in order, though another store's may come between them.
void ir_store_quads(IrBuilder *b, IrAddress address, IrAddress table, IrValue value, IrValue mask);
// Runs an IrRoutine on the same wave. It must not call in its turn.
void ir_call(IrBuilder *b, IrValue routine, IrValue constants);

// Variables carry values out of an `if` and around loops. Writes reach all lanes: callers select.
// Like a value, a variable or an array is usable until the `if` or loop that made it ends. Inside a loop,
// nothing is known of a variable from before it, so what the loop does not change should stay a value.

IrVariable ir_new_variable(IrBuilder *b, IrValue initial);
// All lanes agree on what the variable holds, and on all that it will be set to. ir_is_uniform then says so.
void ir_promise_uniform(IrBuilder *b, IrVariable variable);
IrValue ir_get(IrBuilder *b, IrVariable variable);
void ir_set(IrBuilder *b, IrVariable variable, IrValue value);

// Words that each lane indexes for itself. They start as zeros, and the index is unsigned and clamped.
IrArray ir_new_array(IrBuilder *b, uint32_t length);
IrValue ir_get_element(IrBuilder *b, IrArray array, IrValue index);
void ir_set_element(IrBuilder *b, IrArray array, IrValue index, IrValue value, IrValue mask);

// Control flow is the same for the whole wave; lanes part ways only through masks. Code that is skipped
// must be code that would have changed nothing, so that no lane depends on the others.

// The body may be skipped when no lane is in `mask`, and is sure to be if the mask is uniform and false.
// Its loads must be safe even then, since what has no effect may be moved out of it.
void ir_begin_if(IrBuilder *b, IrValue mask);
void ir_end_if(IrBuilder *b);
// `tag` is not 0, and names the loop when the budget runs out.
void ir_begin_loop(IrBuilder *b, uint32_t tag);
// Leaves the innermost loop when no lane is in `mask`. It stands directly in the loop's body.
void ir_break_if_none(IrBuilder *b, IrValue mask);
void ir_end_loop(IrBuilder *b);

// Like ir_begin_if and ir_break_if_none, but any quad with no lane in `mask` may also sit out the rest of the
// `if` or the loop by itself. A call runs for such quads all the same, on whatever their lanes held.
void ir_begin_narrow_if(IrBuilder *b, IrValue mask);
void ir_narrow_loop(IrBuilder *b, IrValue mask);
