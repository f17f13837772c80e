// Turns the texture functions into SampleRequests, and makes none twice that it remembers.
#include "cpu/shader/lowering.h"

enum {
    MAX_LOOKUPS_TO_RECALL = 32
};

typedef struct Form {
    SampleMethod method; // Unless it is given a bias, or stands in a vertex shader.
    bool projects, has_offset;
} Form;

static const Form forms[GLSL_FN_COUNT] = {
    [GLSL_FN_TEXTURE] = {SAMPLE_IMPLICIT},
    [GLSL_FN_TEXTURE_OFFSET] = {SAMPLE_IMPLICIT, .has_offset = true},
    [GLSL_FN_TEXTURE_PROJ] = {SAMPLE_IMPLICIT, .projects = true},
    [GLSL_FN_TEXTURE_PROJ_OFFSET] = {SAMPLE_IMPLICIT, .projects = true, .has_offset = true},
    [GLSL_FN_TEXTURE_LOD] = {SAMPLE_LOD},
    [GLSL_FN_TEXTURE_LOD_OFFSET] = {SAMPLE_LOD, .has_offset = true},
    [GLSL_FN_TEXTURE_PROJ_LOD] = {SAMPLE_LOD, .projects = true},
    [GLSL_FN_TEXTURE_PROJ_LOD_OFFSET] = {SAMPLE_LOD, .projects = true, .has_offset = true},
    [GLSL_FN_TEXTURE_GRAD] = {SAMPLE_GRADIENT},
    [GLSL_FN_TEXTURE_GRAD_OFFSET] = {SAMPLE_GRADIENT, .has_offset = true},
    [GLSL_FN_TEXTURE_PROJ_GRAD] = {SAMPLE_GRADIENT, .projects = true},
    [GLSL_FN_TEXTURE_PROJ_GRAD_OFFSET] = {SAMPLE_GRADIENT, .projects = true, .has_offset = true},
    [GLSL_FN_TEXEL_FETCH] = {SAMPLE_FETCH},
    [GLSL_FN_TEXEL_FETCH_OFFSET] = {SAMPLE_FETCH, .has_offset = true},
    [GLSL_FN_TEXTURE_SIZE] = {SAMPLE_SIZE},
};

struct PastLookup {
    SampleRequest request;
    IrValue color[4];
    const PastLookup *previous;
};

static void evaluate_into(Lowering *l, const GlslExpression *operand, IrValue *values) {
    memcpy(values, shader_evaluate(l, operand), operand->type->components * sizeof(IrValue));
}

static void set_point(Lowering *l, SampleRequest *request, const GlslExpression *call) {
    GlslShape sampler = call->operands[0]->type->shape;
    uint32_t axes = sampler.texture == GLSL_TEXTURE_2D ? 2 : 3;
    Operand point = shader_operand(l, call->operands[1]);
    if (forms[call->builtin].projects) {
        Operand divisor = {&point.values[point.count - 1], 1};
        point.values = shader_divide_all(l, (Operand){point.values, axes + sampler.is_shadow}, divisor);
    }
    memcpy(request->coordinates, point.values, axes * sizeof(IrValue));
    if (sampler.is_shadow)
        request->reference = point.values[axes];
}

// A lookup is faster without an offset than with one of zeros.
static void set_offset(Lowering *l, SampleRequest *request, const GlslExpression *operand) {
    Operand offset = shader_operand(l, operand);
    for (uint32_t i = 0; i < offset.count; i++)
        if (!shader_is_known(l, offset.values[i], 0))
            memcpy(request->offset, offset.values, offset.count * sizeof(IrValue));
}

static SampleRequest request_for(Lowering *l, const GlslExpression *call) {
    Form form = forms[call->builtin];
    SampleRequest request = {.method = form.method};
    request.is_integer = call->operands[0]->type->shape.texel != GLSL_FLOAT;
    uint32_t next = 1;
    if (form.method != SAMPLE_SIZE) {
        set_point(l, &request, call);
        next++;
    }
    if (form.method == SAMPLE_GRADIENT) {
        for (int i = 0; i < 2; i++)
            evaluate_into(l, call->operands[next++], request.gradients[i]);
    } else if (form.method != SAMPLE_IMPLICIT) {
        evaluate_into(l, call->operands[next++], &request.lod);
    }
    if (form.has_offset)
        set_offset(l, &request, call->operands[next++]);

    if (next < call->operand_count) {
        request.method = SAMPLE_BIAS;
        evaluate_into(l, call->operands[next], &request.lod);
    } else if (form.method == SAMPLE_IMPLICIT && l->shader->stage == GLSL_VERTEX) {
        request.method = SAMPLE_LOD;
    }
    // A lookup that is known to be at the base level is faster.
    if (request.lod && request.method != SAMPLE_SIZE && shader_is_known(l, request.lod, 0))
        request.lod = 0;
    return request;
}

static bool are_same(const SampleRequest *x, const SampleRequest *y) {
    return x->sampler == y->sampler && x->method == y->method && x->reference == y->reference &&
           x->lod == y->lod && memcmp(x->coordinates, y->coordinates, sizeof x->coordinates) == 0 &&
           memcmp(x->offset, y->offset, sizeof x->offset) == 0 &&
           memcmp(x->gradients, y->gradients, sizeof x->gradients) == 0;
}

// A lookup is made in every lane, whatever the region, so its result serves for as long as its values last.
static Components sample(Lowering *l, SampleRequest *request, uint32_t sampler) {
    request->sampler = sampler;
    const PastLookup *past = l->lookups;
    for (int i = 0; past && i < MAX_LOOKUPS_TO_RECALL; i++, past = past->previous)
        if (are_same(&past->request, request))
            return past->color;

    shader_spend(l, sizeof(PastLookup) / sizeof(IrValue));
    PastLookup *lookup = ARENA_NEW(l->arena, PastLookup);
    *lookup = (PastLookup){.request = *request, .previous = l->lookups};
    l->ports->sample(l->ports, request, lookup->color);
    l->lookups = lookup;
    return lookup->color;
}

Components shader_lookup(Lowering *l, const GlslExpression *call) {
    Offset sampler = shader_locate(l, call->operands[0]).sampler;
    SampleRequest request = request_for(l, call);
    if (!sampler.indices)
        return sample(l, &request, sampler.base);

    // A branch for each sampler that the index could name. A loop's index takes only one at a time.
    Place color = shader_new_place(l, call->type, NULL);
    uint32_t candidates = shader_count_candidates(sampler);
    for (uint32_t number = 0; number < candidates; number++) {
        Candidate candidate = shader_candidate(l, sampler, number);
        shader_open_branch(l, candidate.lanes, true);
        shader_store(l, &color, sample(l, &request, candidate.offset));
        shader_close_region(l);
    }
    return shader_load(l, &color);
}
