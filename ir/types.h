// Types. Equal types have equal ids, and a number, vector or matrix is spelled out in its id, so it needs no table.
#ifndef SHX_IR_TYPES_H
#define SHX_IR_TYPES_H

#include "base/context.h"

typedef struct Module Module;
typedef uint16_t TypeId;

// In the order in which mixed operands are promoted.
typedef enum Scalar {
    SCALAR_NONE,
    SCALAR_BOOL,
    SCALAR_INT,
    SCALAR_UINT,
    SCALAR_HALF,
    SCALAR_FLOAT,
    SCALAR_DOUBLE
} Scalar;

// A matrix is `columns` vectors of `rows` components, and an index picks one of those vectors. So HLSL's floatRxC is
// the IR matrix with R columns. A scalar or a vector has 0 columns.
#define NUMERIC_TYPE(scalar, columns, rows) ((scalar) << 5 | (columns) << 2 | ((rows)-1))
#define VECTOR_TYPE(scalar, rows) NUMERIC_TYPE(scalar, 0, rows)

enum {
    TYPE_VOID,
    TYPE_ERROR, // of code whose error has been reported; it never leaves a front end
    TYPE_BOOL = VECTOR_TYPE(SCALAR_BOOL, 1),
    TYPE_INT = VECTOR_TYPE(SCALAR_INT, 1),
    TYPE_INT2,
    TYPE_INT3,
    TYPE_INT4,
    TYPE_UINT = VECTOR_TYPE(SCALAR_UINT, 1),
    TYPE_UINT2,
    TYPE_UINT3,
    TYPE_UINT4,
    TYPE_HALF = VECTOR_TYPE(SCALAR_HALF, 1),
    TYPE_FLOAT = VECTOR_TYPE(SCALAR_FLOAT, 1),
    TYPE_FLOAT2,
    TYPE_FLOAT3,
    TYPE_FLOAT4,
    TYPE_DOUBLE = VECTOR_TYPE(SCALAR_DOUBLE, 1),
    TYPE_FIRST_COMPOUND = 256,
};

static inline bool type_is_numeric(TypeId type) { return type >= TYPE_BOOL && type < TYPE_FIRST_COMPOUND; }
static inline Scalar type_scalar(TypeId type) { return type < TYPE_FIRST_COMPOUND ? (Scalar)(type >> 5) : SCALAR_NONE; }
static inline bool type_is_scalar(TypeId type) { return type_is_numeric(type) && !(type & 31); }
static inline bool type_is_vector(TypeId type) { return type_is_numeric(type) && (type & 3) && !(type & 28); }
static inline bool type_is_matrix(TypeId type) { return type < TYPE_FIRST_COMPOUND && (type & 28); }
static inline bool type_is_scalar_or_vector(TypeId type) { return type_is_numeric(type) && !(type & 28); }
static inline bool type_is_float(TypeId type) { return type_scalar(type) >= SCALAR_HALF; }
static inline bool type_is_integer(TypeId type) { return type >= TYPE_INT && type < TYPE_HALF; }

// These take numeric types only.
static inline unsigned type_rows(TypeId type) { return (type & 3U) + 1; }
static inline unsigned type_columns(TypeId type) { return type >> 2 & 7U; }
static inline bool type_is_thin_matrix(TypeId type) {
    return type_is_matrix(type) && (type_columns(type) == 1 || type_rows(type) == 1);
}
static inline unsigned type_components(TypeId type) { return type_rows(type) * (type & 28 ? type_columns(type) : 1); }
static inline bool type_same_shape(TypeId a, TypeId b) { return !((a ^ b) & 31); }
static inline TypeId type_vector(Scalar scalar, unsigned rows) { return (TypeId)VECTOR_TYPE(scalar, rows); }
static inline TypeId type_matrix(Scalar scalar, unsigned columns, unsigned rows) {
    return (TypeId)NUMERIC_TYPE(scalar, columns, rows);
}
static inline TypeId type_transposed(TypeId matrix) {
    return type_matrix(type_scalar(matrix), type_rows(matrix), type_columns(matrix));
}
static inline TypeId type_with_scalar(TypeId type, Scalar scalar) { return (TypeId)((type & 31U) | scalar << 5); }
static inline TypeId type_component(TypeId type) { return (TypeId)(type & ~31U); }
static inline TypeId type_column(TypeId type) { return (TypeId)(type & ~28U); }

typedef enum TypeKind {
    KIND_VOID,
    KIND_NUMERIC,
    KIND_ARRAY,
    KIND_STRUCT,
    KIND_ATOMIC,  // `element` where a target wants atomics declared; only back ends make it
    KIND_STRING,  // in effects' annotations; never in code
    KIND_TEXTURE, // from here on: handles, which can be passed but not stored
    KIND_SAMPLER,
    KIND_COMBINED, // a texture with its sampler
    KIND_IMAGE,    // a storage texture
} TypeKind;

typedef enum Dimension { DIMENSION_1D, DIMENSION_2D, DIMENSION_3D, DIMENSION_CUBE, DIMENSION_BUFFER } Dimension;
typedef enum Access { ACCESS_READ = 1, ACCESS_WRITE = 2, ACCESS_READ_WRITE = 3 } Access;

// What a run-time array was declared as, in a language that has buffer objects.
typedef enum BufferKind {
    BUFFER_NONE,
    BUFFER_STRUCTURED,
    BUFFER_RW_STRUCTURED,
    BUFFER_BYTES, // an array of uint
    BUFFER_RW_BYTES,
    BUFFER_APPEND,
    BUFFER_CONSUME,
} BufferKind;

typedef struct Struct Struct;

// Set only the fields that the kind uses: types are interned by comparing them all.
typedef struct Type {
    uint8_t kind;      // TypeKind
    uint8_t dimension; // Dimension
    uint8_t format;    // an image's TexelFormat (ir/formats.h); 0 if the source gives none
    uint8_t access;    // an image's Access
    uint8_t buffer;    // an array's BufferKind
    bool arrayed, multisampled;
    bool comparison; // a depth texture, or a sampler that compares
    TypeId element;  // of an array; of a texture or image, the texel as declared (ops always move 4 components)
    uint32_t count;  // of an array; 0 if it is set at run time
    Struct *record;
} Type;

const Type *type_info(const Module *module, TypeId type); // any type; a numeric one has only its kind
static inline TypeKind type_kind(const Module *module, TypeId type) { return (TypeKind)type_info(module, type)->kind; }
static inline bool type_is_handle(const Module *module, TypeId type) { return type_kind(module, type) >= KIND_TEXTURE; }

TypeId type_intern(Module *module, Type type);
TypeId type_array(Module *module, TypeId element, uint32_t count);
// A new struct with no members, unequal to every other. It still needs an OP_STRUCT among the declarations.
TypeId type_new_struct(Module *module, Name *name, SourcePos pos);
// NULL if the type is no struct.
static inline Struct *type_struct(const Module *module, TypeId type) { return type_info(module, type)->record; }

// What an index gives: an array's element, a matrix's column or a vector's component; TYPE_VOID for other types.
TypeId type_element(const Module *module, TypeId type);
// The elements, columns, components or members of a type.
uint32_t type_length(const Module *module, TypeId type);
// The type of the member or element at `index`.
TypeId type_part(const Module *module, TypeId type, uint32_t index);
// The type with all array levels taken off.
TypeId type_innermost(const Module *module, TypeId type);
bool type_holds_handle(const Module *module, TypeId type);
bool type_holds_buffer(const Module *module, TypeId type); // a buffer object, at any level
bool type_holds_half(const Module *module, TypeId type);
bool type_holds_matrix(const Module *module, TypeId type);
bool type_holds_array(const Module *module, TypeId type);
// The scalars in a type, at every level.
uint64_t type_scalar_count(const Module *module, TypeId type);
// Unlike type_innermost, it stops at a buffer.
const Type *type_without_arrays(const Module *module, TypeId type);
// A struct that holds no data, or an array of them.
bool type_is_empty(const Module *module, TypeId type);
// The coordinates that sample a texture, without the layer: 3 for a cube.
unsigned type_coordinates(const Type *texture);

// For messages and the dump, in no language's spelling.
const char *type_describe(Module *module, TypeId type);

#endif
