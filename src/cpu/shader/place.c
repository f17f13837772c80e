// Places: where variables live, and how their parts are read and written.
//
// An index that turns out to be constant only moves an offset. Any other becomes an address in memory, or,
// where the components are separate values, a select for each element that it could name.
#include "cpu/shader/lowering.h"

#include "glsl/std140.h"

void shader_spend(Lowering *l, size_t count) {
    l->components += MAX(count, 1);
    if (l->components > SHADER_MAX_COMPONENTS || ir_size(l->b) > SHADER_MAX_INSTRUCTIONS)
        arena_abandon(l->arena);
}

IrValue *shader_new_components(Lowering *l, uint32_t count) {
    shader_spend(l, count);
    return arena_allocate(l->arena, count * sizeof(IrValue));
}

GlslBase shader_component_base(const GlslType *type, uint32_t component) {
    while (type->shape.base == GLSL_STRUCT) {
        if (type->element) {
            type = type->element;
            component %= type->components;
        } else {
            const GlslField *field = glsl_field_holding(type, component);
            type = field->type;
            component -= field->offset;
        }
    }
    return type->shape.base;
}

static bool is_mask(const GlslType *type, uint32_t component) {
    return shader_component_base(type, component) == GLSL_BOOL;
}

// Making places

Place shader_place_of_values(Lowering *l, const GlslType *type, Components values) {
    if (!values) {
        IrValue *zeros = shader_new_components(l, type->components);
        for (uint32_t i = 0; i < type->components; i++)
            zeros[i] = is_mask(type, i) ? l->no : l->zero;
        values = zeros;
    }
    return (Place){.type = type, .kind = PLACE_VALUES, .values = values};
}

Place shader_new_place(Lowering *l, const GlslType *type, Components initial) {
    initial = shader_place_of_values(l, type, initial).values;
    shader_spend(l, type->components * sizeof(Slot) / sizeof(IrValue));
    Slot *slots = ARENA_ARRAY(l->arena, Slot, type->components);
    for (uint32_t i = 0; i < type->components; i++)
        slots[i] = (Slot){ir_new_variable(l->b, initial[i]), l->region->depth, is_mask(type, i)};
    return (Place){.type = type, .kind = PLACE_SLOTS, .slots = slots};
}

// A variable that would lie in each lane's memory, but never changes from constants, needs only one copy.
static bool declare_as_table(Lowering *l, Binding *binding, const GlslType *type, Components initial) {
    if (!binding->table.table ||
        memcmp(binding->table.values, initial, type->components * sizeof(IrValue)) != 0) {
        uint32_t *words = shader_new_components(l, type->components);
        for (uint32_t i = 0; i < type->components; i++) {
            if (!ir_is_constant(l->b, initial[i], &words[i]))
                return false;
            words[i] &= is_mask(type, i) ? 1 : UINT32_MAX;
        }
        IrAddress address = l->ports->keep_table(l->ports, words, type->components);
        binding->table = shader_place_of_values(l, type, initial);
        binding->table.table = arena_copy(l->arena, &address, sizeof address);
    }
    binding->place = binding->table;
    return true;
}

void shader_declare(Lowering *l, const GlslVariable *variable, Components initial) {
    Binding *binding = &l->bindings[variable->id];
    const GlslType *type = variable->type;
    bool changes = variable->is_written || (binding->is_declared_ahead && !variable->is_const);
    if (binding->array && !changes && initial && declare_as_table(l, binding, type, initial))
        return;
    if (binding->array) {
        binding->place = (Place){.type = type, .kind = PLACE_ARRAY, .array = binding->array};
        if (initial || binding->has_been_set || l->open_loops)
            shader_store(l, &binding->place, shader_place_of_values(l, type, initial).values);
        binding->has_been_set = true;
    } else if (changes) {
        binding->place = shader_new_place(l, type, initial);
    } else {
        binding->place = shader_place_of_values(l, type, initial);
    }
}

// Narrowing

static GlslSpot spot_of(const Place *place) {
    return (GlslSpot){place->type, place->offset.base, place->is_row_major, place->is_spread};
}

static void move_to_spot(Place *place, GlslSpot spot) {
    place->type = spot.type;
    place->offset.base = spot.offset;
    place->is_row_major = spot.is_row_major;
    place->is_spread = spot.is_spread;
}

void shader_narrow_to_field(Place *place, const GlslExpression *field) {
    if (place->kind == PLACE_BLOCK) {
        move_to_spot(place, glsl_spot_field(spot_of(place), field->field));
        return;
    }
    place->type = field->type;
    place->offset.base += field->field->offset;
    place->sampler.base += field->field->sampler_offset;
}

void shader_narrow_to_swizzle(Lowering *l, Place *place, const GlslExpression *swizzle) {
    place->type = swizzle->type;
    if (!place->swizzle) {
        place->swizzle = swizzle->swizzle;
        return;
    }
    uint8_t *composed = arena_allocate(l->arena, sizeof swizzle->swizzle);
    for (uint32_t i = 0; i < swizzle->type->components; i++)
        composed[i] = place->swizzle[swizzle->swizzle[i]];
    place->swizzle = composed;
}

static void add_index(Lowering *l, Offset *offset, Index index) {
    uint32_t known;
    if (ir_is_constant(l->b, index.value, &known)) {
        offset->base += known * index.stride;
    } else if (index.stride && index.count > 1) {
        index.next = offset->indices;
        offset->indices = arena_copy(l->arena, &index, sizeof index);
    }
}

// Turns an index into a swizzle into one into the vector beneath it.
static Index through_swizzle(IrBuilder *b, const uint8_t *swizzle, Index index) {
    uint32_t table = 0;
    uint32_t count = 0;
    for (uint32_t i = 0; i < index.count; i++) {
        table |= (uint32_t)swizzle[i] << 2 * i;
        count = MAX(count, swizzle[i] + 1U);
    }
    IrValue shift = ir_shl(b, index.value, 1);
    IrValue entry = ir_binary(b, IR_SHR, ir_word(b, table), shift);
    return (Index){.value = ir_and(b, entry, ir_word(b, 3)), .count = count};
}

static uint32_t element_count(const GlslType *type) {
    if (type->element)
        return type->length;
    return type->shape.columns > 1 ? type->shape.columns : type->shape.rows;
}

// An array of blocks is so many blocks, each in a buffer of its own.
static void narrow_in_block(Lowering *l, Place *place, const GlslExpression *element, Index index) {
    const GlslExpression *whole = element->operands[0];
    if (whole->kind == GLSL_EXPRESSION_VARIABLE && whole->variable->storage == GLSL_STORAGE_BLOCK) {
        place->block += element->operands[1]->literal.u;
        place->type = element->type;
        return;
    }
    index.stride = glsl_spot_stride(spot_of(place));
    move_to_spot(place, glsl_spot_part(spot_of(place), 0));
    add_index(l, &place->offset, index);
}

void shader_narrow_to_element(Lowering *l, Place *place, const GlslExpression *element, IrValue index) {
    IrBuilder *b = l->b;
    Index clamped = {.count = element_count(place->type)};
    if (element->operands[1]->type->shape.base == GLSL_INT)
        index = ir_imax(b, index, l->zero);
    clamped.value = ir_umin(b, index, ir_word(b, clamped.count - 1));
    if (place->swizzle)
        clamped = through_swizzle(b, place->swizzle, clamped);
    place->swizzle = NULL;
    if (place->kind == PLACE_BLOCK) {
        narrow_in_block(l, place, element, clamped);
        return;
    }

    place->type = element->type;
    clamped.stride = element->type->components;
    add_index(l, &place->offset, clamped);
    clamped.stride = element->type->samplers;
    add_index(l, &place->sampler, clamped);
}

// Offsets that are not known

uint32_t shader_count_candidates(Offset offset) {
    uint32_t count = 1;
    for (const Index *index = offset.indices; index; index = index->next)
        count *= index->count;
    return count;
}

Candidate shader_candidate(Lowering *l, Offset offset, uint32_t number) {
    Candidate candidate = {offset.base, l->yes};
    for (const Index *index = offset.indices; index; index = index->next) {
        uint32_t element = number % index->count;
        number /= index->count;
        candidate.offset += element * index->stride;
        IrValue matches = ir_ieq(l->b, index->value, ir_word(l->b, element));
        candidate.lanes = ir_mask_and(l->b, candidate.lanes, matches);
    }
    return candidate;
}

// The part of the offset that is not known, in units of which its own has `scale`.
static IrValue sum_of_indices(Lowering *l, Offset offset, uint32_t scale) {
    IrValue sum = l->zero;
    for (const Index *index = offset.indices; index; index = index->next)
        sum = ir_iadd(l->b, sum, ir_imul(l->b, index->value, ir_word(l->b, index->stride * scale)));
    return sum;
}

// Loading and storing

static uint32_t position_of(const Place *place, uint32_t component) {
    return place->swizzle ? place->swizzle[component] : component;
}

static IrValue load_separate(Lowering *l, const Place *place, uint32_t position) {
    return place->kind == PLACE_VALUES ? place->values[position]
                                       : ir_get(l->b, place->slots[position].variable);
}

static void load_by_selecting(Lowering *l, const Place *place, IrValue *values) {
    uint32_t count = place->type->components;
    for (uint32_t i = 0; i < count; i++)
        values[i] = load_separate(l, place, place->offset.base + position_of(place, i));

    uint32_t candidates = shader_count_candidates(place->offset);
    for (uint32_t number = 1; number < candidates; number++) {
        shader_spend(l, count);
        Candidate candidate = shader_candidate(l, place->offset, number);
        for (uint32_t i = 0; i < count; i++) {
            IrValue value = load_separate(l, place, candidate.offset + position_of(place, i));
            values[i] = shader_choose(l, is_mask(place->type, i), candidate.lanes, value, values[i]);
        }
    }
}

static void load_from_memory(Lowering *l, const Place *place, IrValue *values) {
    IrBuilder *b = l->b;
    IrValue moved = sum_of_indices(l, place->offset, place->kind == PLACE_ARRAY ? 1 : sizeof(uint32_t));
    for (uint32_t i = 0; i < place->type->components; i++) {
        uint32_t position = place->offset.base + position_of(place, i);
        IrValue word;
        if (place->kind != PLACE_ARRAY) {
            IrAddress address = place->kind == PLACE_UNIFORM ? l->ports->uniforms : *place->table;
            address.offset += (int32_t)(position * sizeof(uint32_t));
            word = place->offset.indices ? ir_gather(b, address, moved) : ir_load_word(b, address);
        } else {
            word = ir_get_element(b, place->array, ir_iadd(b, moved, ir_word(b, position)));
        }
        values[i] = is_mask(place->type, i) ? ir_ilt(b, l->zero, word) : word;
    }
}

static void load_from_block(Lowering *l, const Place *place, IrValue *values) {
    GlslSpot spot = spot_of(place);
    IrValue moved = sum_of_indices(l, place->offset, 1);
    for (uint32_t i = 0; i < place->type->components; i++) {
        uint32_t byte =
            place->swizzle ? glsl_spot_part(spot, place->swizzle[i]).offset : glsl_spot_component(spot, i);
        IrValue word = ir_gather(l->b, (IrAddress){l->ports->blocks[place->block], (int32_t)byte}, moved);
        values[i] = is_mask(place->type, i) ? shader_convert(l, word, GLSL_UINT, GLSL_BOOL) : word;
    }
}

Components shader_load(Lowering *l, const Place *place) {
    if (place->kind == PLACE_VALUES && !place->offset.indices && !place->swizzle) {
        shader_spend(l, 1);
        return place->values + place->offset.base;
    }
    IrValue *values = shader_new_components(l, place->type->components);
    if (place->kind == PLACE_SLOTS ||
        (place->kind == PLACE_VALUES && !(place->table && place->offset.indices)))
        load_by_selecting(l, place, values);
    else if (place->kind == PLACE_BLOCK)
        load_from_block(l, place, values);
    else
        load_from_memory(l, place, values);
    return values;
}

static void store_by_selecting(Lowering *l, const Place *place, Components values) {
    uint32_t candidates = shader_count_candidates(place->offset);
    for (uint32_t number = 0; number < candidates; number++) {
        shader_spend(l, place->type->components);
        Candidate candidate = shader_candidate(l, place->offset, number);
        for (uint32_t i = 0; i < place->type->components; i++) {
            Slot *slot = &place->slots[candidate.offset + position_of(place, i)];
            IrValue value = values[i];
            if (candidates > 1)
                value = shader_choose(l, slot->is_mask, candidate.lanes, value, ir_get(l->b, slot->variable));
            shader_set_slot(l, slot, value);
        }
    }
}

static void store_in_array(Lowering *l, const Place *place, Components values) {
    IrBuilder *b = l->b;
    shader_spend(l, place->type->components);
    IrValue moved = sum_of_indices(l, place->offset, 1);
    for (uint32_t i = 0; i < place->type->components; i++) {
        IrValue word =
            is_mask(place->type, i) ? shader_convert(l, values[i], GLSL_BOOL, GLSL_INT) : values[i];
        IrValue index = ir_iadd(b, moved, ir_word(b, place->offset.base + position_of(place, i)));
        ir_set_element(b, place->array, index, word, l->region->lanes);
    }
}

void shader_store(Lowering *l, const Place *place, Components values) {
    assert(place->kind == PLACE_SLOTS || place->kind == PLACE_ARRAY);
    if (place->kind == PLACE_SLOTS)
        store_by_selecting(l, place, values);
    else
        store_in_array(l, place, values);
}
