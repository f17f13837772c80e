// Whether a set of variables fits a grid of four columns, by the algorithm of GLSL ES 1.00, appendix A.7.
// Rastra stores variables without padding and has no need of the grid, but WebGL demands that a program
// which does not fit it fails to link.
#include "glsl/link.h"

#include <stdlib.h>

enum {
    COLUMNS = 4
};

typedef struct Rectangle {
    uint32_t width, height;
} Rectangle;

static _Noreturn void does_not_fit(const Packing *packing) {
    glsl_link_error(
        packing->linker, packing->largest,
        "the %s shader has too many %s, of which this is the largest: they must pack into %u vectors",
        glsl_stage_name(packing->stage), packing->what, packing->rows);
}

static void add_rectangles(Packing *packing, const GlslType *type) {
    const GlslType *element = glsl_element_type(type);
    uint32_t length = MAX(type->length, 1);
    if (element->fields) {
        for (uint32_t i = 0; i < length; i++)
            for (uint32_t k = 0; k < element->field_count; k++)
                add_rectangles(packing, element->fields[k].type);
    } else if (element->components) {
        GlslShape shape = element->shape;
        Rectangle rectangle = {shape.rows, length};
        if (shape.columns > 1) { // A matrix counts as a square one, and mat2 takes whole rows.
            uint32_t size = MAX(shape.columns, shape.rows);
            rectangle = (Rectangle){size == 2 ? COLUMNS : size, size * length};
        }
        ARRAY_PUSH(packing->linker->scratch, &packing->rectangles, rectangle);
    }
}

void glsl_pack(Packing *packing, const GlslVariable *variable) {
    if (!packing->largest || variable->type->components > packing->largest->type->components)
        packing->largest = variable;
    packing->components += variable->type->components;
    if (packing->components > packing->rows * COLUMNS)
        does_not_fit(packing);
    add_rectangles(packing, variable->type);
}

static int larger_first(const void *a, const void *b) {
    const Rectangle *first = a;
    const Rectangle *second = b;
    if (first->width != second->width)
        return first->width > second->width ? -1 : 1;
    return (first->height < second->height) - (first->height > second->height);
}

// The first column of the rectangle's place, or COLUMNS if there is none. Wide rectangles come first and
// fill from the ends, so each column's free rows stay in one run.
static unsigned choose_column(const uint32_t free_rows[COLUMNS], Rectangle rectangle) {
    unsigned best = COLUMNS;
    for (unsigned column = 0; column + rectangle.width <= COLUMNS; column += rectangle.width) {
        bool is_better = best == COLUMNS || (rectangle.width == 1 && free_rows[column] < free_rows[best]);
        if (free_rows[column] >= rectangle.height && is_better)
            best = column;
    }
    return best;
}

void glsl_check_packing(Packing *packing) {
    if (packing->rectangles.count)
        qsort(packing->rectangles.items, packing->rectangles.count, sizeof(Rectangle), larger_first);
    uint32_t free_rows[COLUMNS] = {packing->rows, packing->rows, packing->rows, packing->rows};
    for (size_t i = 0; i < packing->rectangles.count; i++) {
        Rectangle rectangle = packing->rectangles.items[i];
        unsigned first = choose_column(free_rows, rectangle);
        if (first == COLUMNS)
            does_not_fit(packing);
        for (unsigned column = first; column < first + rectangle.width; column++)
            free_rows[column] -= rectangle.height;
    }
}
