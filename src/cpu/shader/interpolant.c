// The interpolateAt functions, which take a varying again at another place in the pixel.
#include "cpu/shader/lowering.h"

Components shader_interpolate(Lowering *l, const GlslExpression *call) {
    static const InterpolateAt places[] = {
        [GLSL_FN_INTERPOLATE_AT_CENTROID] = INTERPOLATE_AT_CENTROID,
        [GLSL_FN_INTERPOLATE_AT_SAMPLE] = INTERPOLATE_AT_SAMPLE,
        [GLSL_FN_INTERPOLATE_AT_OFFSET] = INTERPOLATE_AT_OFFSET,
    };
    const GlslExpression *root = call->operands[0];
    while (root->kind == GLSL_EXPRESSION_INDEX)
        root = root->operands[0];
    Place part = shader_locate(l, call->operands[0]);
    IrValue operands[2] = {0};
    if (call->operand_count > 1)
        memcpy(operands, shader_evaluate(l, call->operands[1]),
               call->operands[1]->type->components * sizeof(IrValue));

    // The part is picked from a new copy of the variable, in which only what it could be is filled in.
    uint32_t first_word = l->places[root->variable->id].offset;
    IrValue *values = shader_new_components(l, root->type->components);
    for (uint32_t number = 0; number < shader_count_candidates(part.offset); number++) {
        uint32_t first = shader_candidate(l, part.offset, number).offset;
        for (uint32_t i = first; i < first + part.type->components; i++)
            values[i] = l->ports->interpolate(l->ports, first_word + i, places[call->builtin], operands);
    }
    return shader_load(
        l, &(Place){.type = part.type, .kind = PLACE_VALUES, .values = values, .offset = part.offset});
}
