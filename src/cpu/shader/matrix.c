// The matrix functions (GLSL ES 3.00, section 8.6).
#include "cpu/shader/builtin.h"

static GlslShape shape_of_argument(const Vectors *v) {
    return v->call->operands[0]->type->shape;
}

void shader_outer_product(Lowering *l, const Vectors *v) {
    for (uint32_t i = 0; i < v->call->type->components; i++)
        v->result[i] = shader_multiply(l, v->arguments[0][i % v->size], v->arguments[1][i / v->size]);
}

void shader_transpose(Lowering *l, const Vectors *v) {
    (void)l;
    GlslShape from = shape_of_argument(v);
    for (uint32_t i = 0; i < v->size; i++)
        v->result[i] = v->arguments[0][i % from.columns * from.rows + i / from.columns];
}

// Sets of rows and of columns have a bit for each.
static uint32_t count_before(uint32_t set, uint32_t member) {
    return (uint32_t)__builtin_popcount(set & ((1U << member) - 1));
}

// Expanding along a column that has lost its partner leaves minors of the first two columns or of the last
// two. A mat4 has only twelve of those, which the builder shares among its sixteen cofactors.
static uint32_t column_to_expand(uint32_t columns) {
    uint32_t partners = (columns & 5) << 1 | (columns & 10) >> 1;
    uint32_t single = columns & ~partners;
    return (uint32_t)__builtin_ctz(single ? single : columns);
}

// The determinant of the given rows and columns. The terms that are added come before those taken away.
static IrValue minor_of(Lowering *l, const Vectors *v, uint32_t rows, uint32_t columns) {
    if (!columns)
        return ir_float(l->b, 1);
    uint32_t order = shape_of_argument(v).rows;
    uint32_t column = column_to_expand(columns);
    IrValue sum = l->zero;
    for (uint32_t is_odd = 0; is_odd < 2; is_odd++) {
        for (uint32_t row = 0; row < order; row++) {
            if (!(rows >> row & 1) || (count_before(rows, row) + count_before(columns, column)) % 2 != is_odd)
                continue;
            IrValue rest = minor_of(l, v, rows & ~(1U << row), columns & ~(1U << column));
            sum = shader_fuse(l, is_odd ? IR_FNMA : IR_FMA, v->arguments[0][column * order + row], rest, sum);
        }
    }
    return sum;
}

void shader_determinant(Lowering *l, const Vectors *v) {
    uint32_t all = (1U << shape_of_argument(v).rows) - 1;
    v->result[0] = minor_of(l, v, all, all);
}

void shader_inverse(Lowering *l, const Vectors *v) {
    uint32_t order = shape_of_argument(v).rows;
    uint32_t all = (1U << order) - 1;
    IrValue scale = ir_reciprocal(l->b, minor_of(l, v, all, all));
    IrValue signed_scales[2] = {scale, ir_fneg(l->b, scale)};
    for (uint32_t column = 0; column < order; column++) {
        for (uint32_t row = 0; row < order; row++) {
            IrValue transposed = minor_of(l, v, all & ~(1U << column), all & ~(1U << row));
            v->result[column * order + row] =
                shader_multiply(l, transposed, signed_scales[(row + column) % 2]);
        }
    }
}
