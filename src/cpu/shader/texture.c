// Turns the texture functions into SampleRequests.
#include "cpu/shader/lowering.h"

typedef struct Lookup {
    SampleMethod method; // Unless it is given a bias, or stands in a vertex shader.
    bool projects;
} Lookup;

static const Lookup lookups[GLSL_FN_COUNT] = {
    [GLSL_FN_TEXTURE] = {SAMPLE_IMPLICIT, false},      [GLSL_FN_TEXTURE_PROJ] = {SAMPLE_IMPLICIT, true},
    [GLSL_FN_TEXTURE_LOD] = {SAMPLE_LOD, false},       [GLSL_FN_TEXTURE_PROJ_LOD] = {SAMPLE_LOD, true},
    [GLSL_FN_TEXTURE_GRAD] = {SAMPLE_GRADIENT, false}, [GLSL_FN_TEXTURE_PROJ_GRAD] = {SAMPLE_GRADIENT, true},
};

static SampleRequest request_for(Lowering *l, const GlslExpression *call) {
    Lookup lookup = lookups[call->builtin];
    SampleRequest request = {.method = lookup.method};
    uint32_t axes = call->operands[0]->type->shape.texture == GLSL_TEXTURE_2D ? 2 : 3;

    Operand point = shader_operand(l, call->operands[1]);
    Components coordinates = point.values;
    if (lookup.projects) {
        Operand divisor = {&point.values[point.count - 1], 1};
        coordinates = shader_divide_all(l, (Operand){point.values, axes}, divisor);
    }
    memcpy(request.coordinates, coordinates, axes * sizeof(IrValue));

    if (lookup.method == SAMPLE_GRADIENT) {
        for (int i = 0; i < 2; i++)
            memcpy(request.gradients[i], shader_evaluate(l, call->operands[2 + i]), axes * sizeof(IrValue));
    } else if (call->operand_count > 2) {
        request.lod = shader_evaluate(l, call->operands[2])[0];
        if (lookup.method == SAMPLE_IMPLICIT)
            request.method = SAMPLE_BIAS;
    } else if (l->shader->stage == GLSL_VERTEX) {
        request.method = SAMPLE_LOD;
        request.lod = l->zero;
    }
    return request;
}

static Components sample(Lowering *l, SampleRequest *request, uint32_t sampler) {
    IrValue *color = shader_new_components(l, 4);
    request->sampler = sampler;
    l->ports->sample(l->ports, request, color);
    return color;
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
