// The values of constant expressions.
#ifndef SHX_IR_CONSTANT_H
#define SHX_IR_CONSTANT_H

#include "ir/build.h"

// A scalar, a vector, or a matrix column by column. Floats are rounded to their type, and may be infinite or NaN.
typedef struct Constant {
    TypeId type;
    // Some step overflowed or wrapped, divided by zero or left its op's domain, which a strict compiler refuses.
    bool exceptional;
    double values[16];
} Constant;

// False if the instruction is no numeric constant expression.
bool ir_evaluate(const Module *module, const Inst *inst, Constant *result);
// One op on known operands. False for an op that has no constant value.
bool ir_evaluate_op(Op op, TypeId type, const Constant *operands, unsigned count, Constant *result);
bool ir_evaluate_scalar(const Module *module, const Inst *inst, double *result);
// Whether it is a constant with `value` in every component.
bool ir_is_number(const Module *module, const Inst *inst, double value);
// Of a constant: how many of its components lie in a range, and how many do not. Both are 0 for any other value.
typedef struct RangeCount {
    unsigned inside, outside;
} RangeCount;
RangeCount ir_count_in_range(const Module *module, const Inst *inst, double low, double high);
// The scalars of a constant expression of any type, appended to a list in order.
bool ir_evaluate_into(const Module *module, const Inst *inst, Data *list);
// The OP_CONSTRUCT or OP_ZERO that a constant array or struct stands for; NULL or another op if that is not known.
const Inst *ir_resolve_compound(const Module *module, const Inst *inst);

// An expression with the constant's value. What is infinite or NaN becomes an OP_BITCAST of its bits.
Inst *ir_constant(Module *module, const Constant *constant);
// Makes a variable name a constant expression, and gives its declaration.
Inst *ir_declare_constant(Module *module, Variable *variable, Inst *value);

// What a value of this type is after OP_CONVERT.
double convert_scalar(double value, Scalar from, Scalar to);

#endif
