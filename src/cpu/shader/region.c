// Regions: how lanes part ways while the wave runs as one.
//
// Code in a region computes in every lane, and assigns without a mask. The first time that it assigns to a
// slot from outside, the old value is saved; when the region closes, one select gives that value back to the
// lanes that were not in it. So a variable costs one select for a whole branch, and a local costs none.
//
// A slot that a closed region changed is right in every lane, so the regions around it have nothing to put
// back, however deep they lie.
#include "cpu/shader/lowering.h"

enum {
    // Each open IR `if` merges every variable that is set within it, which must not grow as a square.
    MAX_SKIP_DEPTH = 48,
};

struct Saved {
    Slot *slot;
    IrValue value;
    uint32_t depth;
    Saved *next;
};

// The new region has its parent's lanes.
static Region *open_region(Lowering *l) {
    Region *region = ARENA_NEW(l->arena, Region);
    *region = *l->region;
    region->parent = l->region;
    region->depth++;
    region->is_skippable = false;
    region->condition = l->yes;
    region->saved = NULL;
    region->earlier_lookups = l->lookups;
    l->region = region;
    return region;
}

typedef void BeginIf(IrBuilder *b, IrValue mask);

static void skip_if_none(Lowering *l, IrValue mask, BeginIf *begin_if) {
    l->region->is_skippable = true;
    l->region->skip_depth++;
    begin_if(l->b, mask);
}

bool shader_can_skip(const Lowering *l) {
    return l->region->skip_depth < MAX_SKIP_DEPTH;
}

IrValue shader_live_lanes(Lowering *l) {
    if (!l->shader->main->discards && !l->discards)
        return l->ports->running;
    return ir_mask_and_not(l->b, l->ports->running, ir_get(l->b, l->discarded));
}

// Whether this code runs at all depends on the wave, so it must change no lane outside `lanes`, not even
// one whose value an outer region will replace: a derivative could read it first.
void shader_open_lanes(Lowering *l, IrValue lanes) {
    Region *region = open_region(l);
    region->condition = region->mask = region->lanes = lanes;
}

static void open_branch(Lowering *l, IrValue condition, bool is_costly, BeginIf *begin_if) {
    IrBuilder *b = l->b;
    bool skips = is_costly && shader_can_skip(l) && !shader_is_true(l, condition);
    if (skips && ir_is_uniform(b, condition)) {
        open_region(l); // It runs for all of its parent's lanes or not at all, so it needs no mask.
        skip_if_none(l, condition, begin_if);
    } else if (skips) {
        shader_open_lanes(l, ir_mask_and(b, l->region->lanes, condition));
        skip_if_none(l, ir_mask_and(b, l->region->lanes, l->ports->running), begin_if);
    } else {
        Region *region = open_region(l);
        region->condition = condition;
        region->mask = ir_mask_and(b, region->mask, condition);
        region->lanes = ir_mask_and(b, region->lanes, condition);
    }
}

void shader_open_branch(Lowering *l, IrValue condition, bool is_costly) {
    open_branch(l, condition, is_costly, ir_begin_narrow_if);
}

// Its own work is only tests, which cost less in all vectors than in chosen ones.
void shader_open_later_arms(Lowering *l, IrValue undecided) {
    open_branch(l, undecided, true, ir_begin_if);
}

void shader_open_function(Lowering *l) {
    Region *region = open_region(l);
    region->function_depth = region->depth;
    region->mask = l->yes;
}

void shader_open_unless_discarded(Lowering *l) {
    open_region(l);
    if (shader_can_skip(l))
        skip_if_none(l, shader_live_lanes(l), ir_begin_narrow_if);
}

void shader_set_slot(Lowering *l, Slot *slot, IrValue value) {
    Region *region = l->region;
    if (slot->depth < region->depth) {
        Saved *saved = ARENA_NEW(l->arena, Saved);
        *saved = (Saved){slot, ir_get(l->b, slot->variable), slot->depth, region->saved};
        region->saved = saved;
        slot->depth = region->depth;
    }
    ir_set(l->b, slot->variable, value);
}

// The simplest mask that is right in all the lanes that can still read a slot from `depth`.
static IrValue mask_seen_from(const Region *region, uint32_t depth) {
    if (depth == region->depth - 1)
        return region->condition;
    return depth >= region->function_depth ? region->mask : region->lanes;
}

void shader_close_region(Lowering *l) {
    IrBuilder *b = l->b;
    const Region *region = l->region;
    for (const Saved *saved = region->saved; saved; saved = saved->next) {
        Slot *slot = saved->slot;
        IrValue mask = mask_seen_from(region, saved->depth);
        IrValue value = ir_get(b, slot->variable);
        ir_set(b, slot->variable, shader_choose(l, slot->is_mask, mask, value, saved->value));
        slot->depth = saved->depth;
    }
    if (region->is_skippable) {
        ir_end_if(b);
        l->lookups = region->earlier_lookups;
    }
    l->region = region->parent;
}
