// Where the bytes of a buffer lie, as the source has them. Lowering changes a buffer's types and never its Layout.
#ifndef SHX_IR_LAYOUT_H
#define SHX_IR_LAYOUT_H

#include "ir/module.h"

typedef struct LayoutMember {
    Name *name;           // the source's
    const Member *member; // for its default and data; its name is the code's, unless the struct had to be rebuilt
    uint32_t offset;      // from the start of the struct
    struct Layout *layout;
} LayoutMember;

typedef struct Layout {
    TypeId type;       // the source's. A bool and a half take 4 bytes
    MatrixOrder order; // of a matrix, or an array of them
    bool parted;       // at some level it has a gap for a change of precision, which another buffer's may lack
    // In a cbuffer, the size stops at the last byte that is used. A run-time array counts as one element.
    uint32_t size, alignment;
    // The `count` pieces of an array, a matrix or a vector lie `stride` bytes apart. A matrix's pieces are its rows
    // under ORDER_ROWS. A run-time array has a count of 0.
    struct Layout *element;
    uint32_t count, stride;
    LayoutMember *members; // of a struct: `count` of them, in the order of declaration
    void *scratch;
} Layout;

static inline uint32_t round_up(uint32_t value, uint32_t multiple) {
    return (value + multiple - 1) / multiple * multiple;
}
static inline uint32_t scalar_bytes(TypeId type) { return type_scalar(type) == SCALAR_DOUBLE ? 8 : 4; }

// The source's m[i][j] is at i * layout_vector_stride + j * layout_component_stride.
static inline uint32_t layout_vector_stride(const Layout *matrix) {
    return matrix->order == ORDER_ROWS ? scalar_bytes(matrix->type) : matrix->stride;
}
static inline uint32_t layout_component_stride(const Layout *matrix) {
    return matrix->order == ORDER_ROWS ? matrix->stride : scalar_bytes(matrix->type);
}

// A member's `order` counts for its matrices and, under GLSL's rules, ORDER_ROWS also for those in its structs.
// A member's `offset` and `alignment` are obeyed; members that overlap are reported.
Layout *layout_of_type(Module *module, TypeId type, LayoutRules rules, MatrixOrder order);
// Resource.layout, worked out at the first call: add no member after it. For an array of buffers, that of one.
Layout *layout_of_buffer(Module *module, const Variable *buffer);
// The type of a buffer, or of one in an array of buffers.
TypeId buffer_body_type(const Module *module, const Variable *buffer);
// A struct's members, sorted by offset.
const LayoutMember **layout_sorted_members(Module *module, const Layout *record);
// The bytes that a host must bind: a uniform buffer's are rounded up to 16.
uint32_t layout_buffer_size(Module *module, const Variable *buffer);

#endif
