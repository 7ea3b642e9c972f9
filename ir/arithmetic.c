// What each op computes, on constants. A half is kept with a float's precision, which every language allows.
#include "ir/constant.h"

#include <math.h>

static const double PI = 3.14159265358979323846;

static uint32_t bits_of_integer(double value) { return (uint32_t)(int64_t)value; }
static double integer_of_bits(uint32_t bits, Scalar scalar) {
    return scalar == SCALAR_INT ? (double)(int32_t)bits : bits;
}
static double clamp(double value, double low, double high) { return fmin(fmax(value, low), high); }

double convert_scalar(double value, Scalar from, Scalar to) {
    if (to == SCALAR_BOOL) return value != 0;
    if (to >= SCALAR_HALF) return to == SCALAR_DOUBLE ? value : (float)value;
    if (from < SCALAR_HALF) return integer_of_bits(bits_of_integer(value), to);
    if (isnan(value)) return 0;
    return (double)(int64_t)(to == SCALAR_INT ? clamp(value, INT32_MIN, INT32_MAX) : clamp(value, 0, UINT32_MAX));
}

static double bitcast(double value, Scalar from, Scalar to) {
    float real = (float)value;
    uint32_t bits;
    if (from >= SCALAR_HALF)
        memcpy(&bits, &real, sizeof bits);
    else
        bits = bits_of_integer(value);
    memcpy(&real, &bits, sizeof real);
    return to >= SCALAR_HALF ? real : integer_of_bits(bits, to);
}

// One component of each operand, and whether the op has left its domain.
typedef struct Lane {
    double x, y, z, w;
    Scalar scalar; // of the first operand
    bool exceptional;
} Lane;

static double wrap(Lane *lane, uint32_t bits, double exact) {
    double result = integer_of_bits(bits, lane->scalar);
    lane->exceptional |= result != exact;
    return result;
}

static double divide_integers(Op op, Lane *lane) {
    if (lane->y == 0) {
        lane->exceptional = true;
        return integer_of_bits(UINT32_MAX, lane->scalar);
    }
    int64_t quotient = (int64_t)lane->x / (int64_t)lane->y;
    double wrapped = wrap(lane, (uint32_t)quotient, (double)quotient);
    return op == OP_DIVIDE ? wrapped : (double)((int64_t)lane->x % (int64_t)lane->y);
}

static uint32_t bit_field(Lane *lane, double offset, double count) {
    lane->exceptional |= offset + count > 32;
    return offset >= 32 ? 0 : (uint32_t)((UINT64_C(1) << (int)fmin(count, 32)) - 1) << (int)offset;
}

static uint32_t bit_op(Op op, Lane *lane) {
    uint32_t x = bits_of_integer(lane->x), y = bits_of_integer(lane->y), result = 0;
    switch (op) {
    case OP_COMPLEMENT: return ~x;
    case OP_BIT_AND: return x & y;
    case OP_BIT_OR: return x | y;
    case OP_BIT_XOR: return x ^ y;
    case OP_COUNT_BITS: return (uint32_t)__builtin_popcount(x);
    case OP_FIND_LOW_BIT: return x ? (uint32_t)__builtin_ctz(x) : UINT32_MAX;
    case OP_FIND_HIGH_BIT: x = lane->x < 0 ? ~x : x; return x ? 31U - (uint32_t)__builtin_clz(x) : UINT32_MAX;
    case OP_MULTIPLY_HIGH: return (uint32_t)((uint64_t)(int64_t)lane->x * (uint64_t)(int64_t)lane->y >> 32);
    case OP_REVERSE_BITS:
        for (int i = 0; i < 32; i++) result |= (x >> i & 1) << (31 - i);
        return result;
    case OP_EXTRACT_BITS: {
        uint32_t field = bit_field(lane, lane->y, lane->z), mask = field >> (y & 31);
        result = (x & field) >> (y & 31);
        return lane->scalar == SCALAR_INT && result > mask >> 1 ? result | ~mask : result;
    }
    default: {
        uint32_t field = bit_field(lane, lane->z, lane->w);
        return (x & ~field) | (y << (bits_of_integer(lane->z) & 31) & field);
    }
    }
}

static bool integer_op(Op op, Lane *lane, double *result) {
    uint32_t x = bits_of_integer(lane->x), y = bits_of_integer(lane->y);
    if (op == OP_SHIFT_LEFT || op == OP_SHIFT_RIGHT) lane->exceptional |= y >= 32;
    switch (op) {
    case OP_NEGATE: *result = wrap(lane, -x, -lane->x); break;
    case OP_ABS: *result = wrap(lane, lane->x < 0 ? -x : x, fabs(lane->x)); break;
    case OP_ADD: *result = wrap(lane, x + y, lane->x + lane->y); break;
    case OP_SUBTRACT: *result = wrap(lane, x - y, lane->x - lane->y); break;
    case OP_MULTIPLY: *result = wrap(lane, x * y, lane->x * lane->y); break;
    case OP_DIVIDE:
    case OP_REMAINDER: *result = divide_integers(op, lane); break;
    case OP_SHIFT_LEFT: *result = wrap(lane, x << (y & 31), ldexp(lane->x, (int)(y & 31))); break;
    case OP_SHIFT_RIGHT: *result = floor(ldexp(lane->x, -(int)(y & 31))); break;
    default:
        if (op != OP_COMPLEMENT && (op < OP_BIT_AND || op > OP_BIT_XOR) &&
            (op < OP_COUNT_BITS || op > OP_MULTIPLY_HIGH))
            return false;
        *result = integer_of_bits(bit_op(op, lane), lane->scalar);
    }
    return true;
}

static uint32_t half_bits(double value, double (*to_whole)(double)) {
    uint32_t sign = signbit(value) ? 0x8000 : 0;
    if (isnan(value)) return 0x7E00;
    value = fabs(value);
    if (value >= 65536) return sign | (to_whole == trunc && isfinite(value) ? 0x7BFF : 0x7C00);
    int exponent = value < 0x1p-14 ? -14 : ilogb(value);
    return sign | (((uint32_t)(exponent + 14) << 10) + (uint32_t)to_whole(ldexp(value, 10 - exponent)));
}

static double rounded(const Lane *lane, double value) { return lane->scalar == SCALAR_DOUBLE ? value : (float)value; }

// clang-format off
#define LANE_OPS(X)                                                                                                    \
    X(NEGATE, -x)        X(NOT, !x)             X(ADD, x + y)           X(SUBTRACT, x - y)       X(MULTIPLY, x * y)    \
    X(DIVIDE, x / y)     X(LESS, x < y)         X(LESS_EQUAL, x <= y)   X(GREATER, x > y)        X(GREATER_EQUAL, x >= y) \
    X(EQUAL, x == y)     X(NOT_EQUAL, x != y)   X(AND, x && y)          X(AND_THEN, x && y)      X(OR, x || y)         \
    X(OR_ELSE, x || y)   X(SELECT, x ? y : z)   X(CHOOSE, x ? y : z)    X(SPLAT, x)              X(ABS, fabs(x))       \
    X(FLOOR, floor(x))   X(CEIL, ceil(x))       X(TRUNC, trunc(x))      X(ROUND, nearbyint(x))   X(FRACT, x - floor(x)) \
    X(MIN, fmin(x, y))   X(MAX, fmax(x, y))     X(STEP, y >= x)         X(FMA, x * y + z)        X(SQRT, sqrt(x))      \
    X(POW, pow(x, y))    X(EXP, exp(x))         X(EXP2, exp2(x))        X(LOG, log(x))           X(LOG2, log2(x))      \
    X(LOG10, log10(x))   X(SIN, sin(x))         X(COS, cos(x))          X(TAN, tan(x))           X(ASIN, asin(x))      \
    X(ACOS, acos(x))     X(ATAN, atan(x))       X(ATAN2, atan2(x, y))   X(SINH, sinh(x))         X(COSH, cosh(x))      \
    X(TANH, tanh(x))     X(ASINH, asinh(x))     X(ACOSH, acosh(x))      X(ATANH, atanh(x))       X(IS_NAN, isnan(x) != 0) \
    X(IS_INF, isinf(x) != 0)                    X(SIGN, (x > 0) - (x < 0))                       X(CLAMP, clamp(x, y, z)) \
    X(SATURATE, clamp(x, 0, 1))                 X(MIX, x * (1 - z) + y * z)                      X(INVERSE_SQRT, 1 / sqrt(x)) \
    X(RADIANS, x * PI / 180)                    X(DEGREES, x * 180 / PI)                         X(LDEXP, ldexp(x, (int)y)) \
    X(REMAINDER, fmod(x, y))                    X(MOD, x - rounded(lane, y * floor(rounded(lane, x / y))))             \
    X(FREXP_FRACTION, frexp(x, &exponent))      X(FREXP_EXPONENT, (frexp(x, &exponent), exponent))                     \
    X(HALF_BITS, half_bits(x, trunc))                                                                                  \
    X(SMOOTHSTEP, (z = clamp((z - x) / (y - x), 0, 1), z * z * (3 - 2 * z)))
// clang-format on

static bool lane_op(Op op, Scalar to, Lane *lane, double *result) {
    double x = lane->x, y = lane->y, z = lane->z;
    int exponent = 0;
    if (op == OP_CONVERT || op == OP_BITCAST) {
        *result = op == OP_CONVERT ? convert_scalar(x, lane->scalar, to) : bitcast(x, lane->scalar, to);
        lane->exceptional |= op == OP_CONVERT && (to == SCALAR_INT || to == SCALAR_UINT) && *result != trunc(x);
        return true;
    }
    if ((lane->scalar == SCALAR_INT || lane->scalar == SCALAR_UINT) && integer_op(op, lane, result)) return true;
    lane->exceptional |=
        (op == OP_POW && (x < 0 || (x == 0 && y <= 0))) || (op == OP_CLAMP && y > z) || (op == OP_SMOOTHSTEP && x >= y);
    switch (op) {
#define X(id, formula)                                                                                                 \
    case OP_##id: *result = formula; return true;
        LANE_OPS(X)
#undef X
    default: return false;
    }
}

static double component(const Constant *operands, unsigned count, unsigned operand, unsigned index) {
    if (operand >= count) return 0;
    return operands[operand].values[type_is_scalar(operands[operand].type) ? 0 : index];
}

static bool by_component(Op op, const Constant *operands, unsigned count, Constant *result) {
    for (unsigned i = 0; i < type_components(result->type); i++) {
        Lane lane = {component(operands, count, 0, i), component(operands, count, 1, i),
                     component(operands, count, 2, i), component(operands, count, 3, i),
                     type_scalar(operands->type),      false};
        if (!lane_op(op, type_scalar(result->type), &lane, &result->values[i])) return false;
        result->exceptional |= lane.exceptional;
    }
    return true;
}

static double dot(const Constant *a, const Constant *b, Constant *result) {
    double sum = 0;
    uint32_t bits = 0;
    for (unsigned i = 0; i < type_components(a->type); i++) {
        sum += a->values[i] * b->values[i];
        if (type_is_integer(a->type)) bits += bits_of_integer(a->values[i]) * bits_of_integer(b->values[i]);
    }
    if (!type_is_integer(a->type)) return sum;
    double wrapped = integer_of_bits(bits, type_scalar(a->type));
    result->exceptional |= wrapped != sum;
    return wrapped;
}

static bool geometry(Op op, const Constant *operands, Constant *result) {
    const Constant *a = &operands[0], *b = &operands[1], *c = &operands[2];
    double *out = result->values;
    unsigned size = type_components(a->type);
    switch (op) {
    case OP_DOT: out[0] = dot(a, b, result); return true;
    case OP_LENGTH: out[0] = sqrt(dot(a, a, result)); return true;
    case OP_DISTANCE:
        out[0] = 0;
        for (unsigned i = 0; i < size; i++) out[0] = hypot(out[0], a->values[i] - b->values[i]);
        return true;
    default: break;
    }
    for (unsigned i = 0; i < size; i++) {
        if (op == OP_CROSS) {
            out[i] = a->values[(i + 1) % 3] * b->values[(i + 2) % 3] - a->values[(i + 2) % 3] * b->values[(i + 1) % 3];
        } else if (op == OP_NORMALIZE) {
            out[i] = a->values[i] / sqrt(dot(a, a, result));
        } else if (op == OP_REFLECT) {
            out[i] = a->values[i] - 2 * dot(a, b, result) * b->values[i];
        } else if (op == OP_FACE_FORWARD) {
            out[i] = dot(b, c, result) < 0 ? a->values[i] : -a->values[i];
        } else {
            double cosine = dot(a, b, result), eta = c->values[0], k = 1 - eta * eta * (1 - cosine * cosine);
            out[i] = k < 0 ? 0 : eta * a->values[i] - (eta * cosine + sqrt(k)) * b->values[i];
        }
    }
    return true;
}

// Of a square matrix without the columns and rows whose bits are set.
static double subdeterminant(const Constant *matrix, unsigned columns, unsigned rows) {
    unsigned size = type_rows(matrix->type), column = (unsigned)__builtin_ctz(~columns);
    if (column >= size) return 1;
    double sum = 0, sign = 1;
    for (unsigned row = 0; row < size; row++) {
        if (rows >> row & 1) continue;
        sum += sign * matrix->values[column * size + row] *
               subdeterminant(matrix, columns | 1U << column, rows | 1U << row);
        sign = -sign;
    }
    return sum;
}

static double product_element(const Constant *a, const Constant *b, unsigned index) {
    unsigned inner = type_rows(b->type), rows = type_components(a->type) / inner;
    double sum = 0;
    for (unsigned k = 0; k < inner; k++)
        sum += a->values[k * rows + index % rows] * b->values[index / rows * inner + k];
    return sum;
}

static bool matrix_op(Op op, const Constant *a, Constant *result) {
    if (!type_is_float(a->type) && op != OP_TRANSPOSE) return false;
    for (unsigned i = 0; i < type_components(result->type); i++) {
        unsigned column = i / type_rows(result->type), row = i % type_rows(result->type);
        double *out = &result->values[i];
        switch (op) {
        case OP_MATRIX_PRODUCT: *out = product_element(a, a + 1, i); break;
        case OP_TRANSPOSE: *out = a->values[row * type_rows(a->type) + column]; break;
        case OP_DETERMINANT: *out = subdeterminant(a, 0, 0); break;
        case OP_INVERSE:
            *out = ((row + column) & 1 ? -1 : 1) * subdeterminant(a, 1U << row, 1U << column) / subdeterminant(a, 0, 0);
            break;
        default: *out = a->values[row] * a[1].values[column];
        }
    }
    return true;
}

static double half_value(uint32_t bits) {
    int exponent = bits >> 10 & 31, fraction = bits & 1023;
    double value = exponent ? ldexp(1024 + fraction, exponent - 25) : ldexp(fraction, -24);
    if (exponent == 31) value = fraction ? NAN : INFINITY;
    return bits & 0x8000 ? -value : value;
}

static bool packing(Op op, const Constant *operand, Constant *result) {
    bool unpack = op >= OP_UNPACK_UNORM4X8;
    if (unpack) op -= OP_UNPACK_UNORM4X8 - OP_PACK_UNORM4X8;
    bool is_signed = op == OP_PACK_SNORM4X8 || op == OP_PACK_SNORM2X16;
    unsigned width = op <= OP_PACK_SNORM4X8 ? 8 : 16;
    uint32_t mask = (1U << width) - 1, word = unpack ? bits_of_integer(operand->values[0]) : 0;
    double scale = mask >> is_signed;
    for (unsigned i = 0; i < 32 / width; i++) {
        if (unpack) {
            uint32_t field = word >> i * width & mask;
            double number = field > scale ? field - (mask + 1.0) : field;
            result->values[i] = op == OP_PACK_HALF2X16 ? half_value(field) : fmax(number / scale, -1);
        } else if (op == OP_PACK_HALF2X16) {
            word |= half_bits(operand->values[i], nearbyint) << i * width;
            result->exceptional |= fabs(operand->values[i]) > 65504;
        } else {
            word |= (bits_of_integer(floor(0.5 + scale * clamp(operand->values[i], -is_signed, 1))) & mask)
                    << i * width;
        }
    }
    if (!unpack) result->values[0] = word;
    return true;
}

static bool whole_op(Op op, const Constant *operands, unsigned count, Constant *result) {
    unsigned size = type_components(operands->type), found = 0;
    switch (op) {
    case OP_CONSTRUCT:
        for (const Constant *part = operands; part < operands + count; part++)
            for (unsigned i = 0; i < type_components(part->type); i++) result->values[found++] = part->values[i];
        return true;
    case OP_INDEX: {
        double first = operands[1].values[0] * type_components(result->type);
        if (first < 0 || first >= size) return false;
        memcpy(result->values, operands->values + (int)first, sizeof(double) * type_components(result->type));
        return true;
    }
    case OP_ALL:
    case OP_ANY:
    case OP_SAME:
        for (unsigned i = 0; i < size; i++) found += operands->values[i] == (op == OP_SAME ? operands[1].values[i] : 1);
        result->values[0] = op == OP_ANY ? found > 0 : found == size;
        return true;
    default: break;
    }
    if (op == OP_MATRIX_PRODUCT || (op >= OP_TRANSPOSE && op <= OP_OUTER_PRODUCT))
        return matrix_op(op, operands, result);
    if (op >= OP_DOT && op <= OP_FACE_FORWARD) return geometry(op, operands, result);
    if (op >= OP_PACK_UNORM4X8 && op <= OP_UNPACK_HALF2X16) return packing(op, operands, result);
    return by_component(op, operands, count, result);
}

bool ir_evaluate_op(Op op, TypeId type, const Constant *operands, unsigned count, Constant *result) {
    Constant value; // the result may be one of the operands
    value.type = type;
    value.exceptional = false;
    if (!count || !whole_op(op, operands, count, &value)) return false;
    for (unsigned i = 0; i < count; i++) value.exceptional |= operands[i].exceptional;
    for (unsigned i = 0; i < type_components(type); i++) {
        if (type_is_float(type)) value.values[i] = convert_scalar(value.values[i], SCALAR_DOUBLE, type_scalar(type));
        value.exceptional |= !isfinite(value.values[i]);
        result->values[i] = value.values[i];
    }
    result->type = type;
    result->exceptional = value.exceptional;
    return true;
}
