// The functions of GL_KHR_shader_subgroup.
#include "frontend/glsl/reader.h"
#include "ir/constant.h"

#define BUILDER(name) static Inst *name(Checker *checker, const Intrinsic *intrinsic, Arguments arguments)

static Inst *own_lane(Module *module) { return ir_apply(module, OP_WAVE_LANE_INDEX, NULL); }

static bool takes_one_value(Arguments arguments) {
    return arguments.count == 1 && type_is_numeric(arguments.first->type) && !type_is_matrix(arguments.first->type);
}

// The ops take numbers, so bools cross as uints.
BUILDER(across) {
    Module *module = checker->module;
    if (!arguments.count || type_scalar(arguments.first->type) != SCALAR_BOOL)
        return check_op(checker, intrinsic->name, (Op)intrinsic->op, arguments);
    Inst *rest = arguments.first->next, *value = ir_convert(module, OPERANDS(arguments.first), SCALAR_UINT);
    value->next = rest;
    Inst *result = check_op(checker, intrinsic->name, (Op)intrinsic->op, (Arguments){value, arguments.count});
    return is_error(result) ? result : ir_convert(module, result, SCALAR_BOOL);
}

// The variant joins a lane's own value to that of the lanes before it.
BUILDER(inclusive_scan) {
    Module *module = checker->module;
    if (!takes_one_value(arguments)) return check_no_overload(checker, intrinsic->name, arguments);
    InstList before = {0};
    Inst *value = ir_pin(module, &before, arguments.first, "x");
    Inst *earlier = check_op(checker, intrinsic->name, (Op)intrinsic->op, arguments_of(ir_clone(module, value)));
    return is_error(earlier) ? earlier
                             : ir_sequence(module, before, IR(module, (Op)intrinsic->variant, earlier, value));
}

// The variant gives the lane to read from a lane's own number and the second argument.
BUILDER(shuffle) {
    Module *module = checker->module;
    if (arguments.count != 2) return check_no_overload(checker, intrinsic->name, arguments);
    Inst *distance = check_convert(checker, arguments.first->next, TYPE_UINT);
    if (is_error(distance)) return distance;
    Inst *lane = IR(module, (Op)intrinsic->variant, own_lane(module), distance);
    return across(checker, intrinsic, arguments_of(OPERANDS(arguments.first, lane)));
}

Inst *glsl_all_equal(Checker *checker, const Intrinsic *intrinsic, Arguments arguments) {
    Module *module = checker->module;
    if (!takes_one_value(arguments)) return check_no_overload(checker, intrinsic->name, arguments);
    InstList before = {0};
    Inst *value = arguments.first;
    if (type_scalar(value->type) == SCALAR_BOOL) value = ir_convert(module, value, SCALAR_UINT);
    value = ir_pin(module, &before, value, "x");
    Inst *first = IR(module, OP_WAVE_READ_FIRST, ir_clone(module, value));
    return ir_sequence(module, before, IR(module, OP_WAVE_ALL, IR(module, OP_ALL, IR(module, OP_EQUAL, value, first))));
}

static Inst *first_lanes_of_words(Module *module) {
    return ir_constant(module, &(Constant){.type = TYPE_INT4, .values = {0, 32, 64, 96}});
}

// A ballot of the lanes below `end`. No one shift may take all 32 bits.
static Inst *lanes_below(Module *module, InstList *before, Inst *end) {
    Inst *counts = IR(module, OP_SUBTRACT, ir_convert(module, end, SCALAR_INT), first_lanes_of_words(module));
    counts = IR(module, OP_CLAMP, counts, ir_number(module, TYPE_INT4, 0), ir_number(module, TYPE_INT4, 32));
    counts = ir_pin(module, before, counts, "counts");
    Inst *half = IR(module, OP_DIVIDE, ir_clone(module, counts), ir_int(module, 2));
    Inst *rest = IR(module, OP_SUBTRACT, counts, ir_clone(module, half));
    Inst *above =
        IR(module, OP_SHIFT_LEFT, IR(module, OP_SHIFT_LEFT, ir_number(module, TYPE_UINT4, UINT32_MAX), half), rest);
    return IR(module, OP_COMPLEMENT, above);
}

static Inst *edge_lane(Module *module, LaneEdge edge) {
    if (edge == LANE_END) return ir_apply(module, OP_WAVE_LANE_COUNT, NULL);
    return edge == LANE_OWN ? own_lane(module) : IR(module, OP_ADD, own_lane(module), ir_uint(module, 1));
}

Inst *glsl_lane_mask(Module *module, LaneEdge start, LaneEdge end) {
    InstList before = {0};
    Inst *mask = lanes_below(module, &before, edge_lane(module, end));
    if (start != LANE_START)
        mask = IR(module, OP_BIT_XOR, mask, lanes_below(module, &before, edge_lane(module, start)));
    return ir_sequence(module, before, mask);
}

// Counts or searches the votes of the lanes up to the variant's edge.
BUILDER(tally) {
    Module *module = checker->module;
    if (arguments.count != 1 || arguments.first->type != TYPE_UINT4)
        return check_no_overload(checker, intrinsic->name, arguments);
    Inst *votes =
        IR(module, OP_BIT_AND, arguments.first, glsl_lane_mask(module, LANE_START, (LaneEdge)intrinsic->variant));
    Inst *found = IR(module, (Op)intrinsic->op, votes);
    if (intrinsic->op == OP_COUNT_BITS) return IR(module, OP_DOT, found, ir_number(module, TYPE_UINT4, 1));
    // A word with no vote gives all ones: the highest uint, and a lower int than any lane's number.
    bool lowest = intrinsic->op == OP_FIND_LOW_BIT;
    InstList before = {0};
    found = IR(module, OP_BIT_OR, ir_convert(module, found, SCALAR_INT), first_lanes_of_words(module));
    found = ir_pin(module, &before, lowest ? ir_convert(module, found, SCALAR_UINT) : found, "lanes");
    Inst *best = ir_part(module, ir_clone(module, found), 0);
    for (uint32_t word = 1; word < 4; word++)
        best = IR(module, lowest ? OP_MIN : OP_MAX, best, ir_part(module, ir_clone(module, found), word));
    return ir_sequence(module, before, ir_convert(module, best, SCALAR_UINT));
}

// The variant is the count of arguments: without a second, a lane reads its own vote.
BUILDER(vote_of_lane) {
    Module *module = checker->module;
    if (arguments.count != intrinsic->variant || arguments.first->type != TYPE_UINT4)
        return check_no_overload(checker, intrinsic->name, arguments);
    Inst *lane = arguments.count == 2 ? check_convert(checker, arguments.first->next, TYPE_UINT) : own_lane(module);
    if (is_error(lane)) return lane;
    InstList before = {0};
    Inst *votes = ir_pin(module, &before, OPERANDS(arguments.first), "votes");
    lane = ir_pin(module, &before, lane, "lane");
    Inst *word = ir_index(module, votes, IR(module, OP_DIVIDE, ir_clone(module, lane), ir_uint(module, 32)));
    Inst *bits = IR(module, OP_SHIFT_RIGHT, word, IR(module, OP_BIT_AND, lane, ir_uint(module, 31)));
    return ir_sequence(module, before,
                       ir_convert(module, IR(module, OP_BIT_AND, bits, ir_uint(module, 1)), SCALAR_BOOL));
}

// clang-format off
#define BUILT(name, op, variant, builder) {"subgroup" name, OP_##op, variant, builder}
#define PLAIN(name, op) BUILT(name, op, 0, NULL)
#define ACROSS(name, op) BUILT(name, op, 0, across)

static const Intrinsic functions[] = {
    PLAIN("Elect", WAVE_ELECT), PLAIN("All", WAVE_ALL), PLAIN("Any", WAVE_ANY), BUILT("AllEqual", WAVE_ALL, 0, glsl_all_equal),

    PLAIN("Ballot", WAVE_BALLOT), BUILT("BallotBitCount", COUNT_BITS, LANE_END, tally),
    BUILT("BallotExclusiveBitCount", COUNT_BITS, LANE_OWN, tally), BUILT("BallotInclusiveBitCount", COUNT_BITS, LANE_NEXT, tally),
    BUILT("BallotFindLSB", FIND_LOW_BIT, LANE_END, tally), BUILT("BallotFindMSB", FIND_HIGH_BIT, LANE_END, tally),
    BUILT("InverseBallot", INDEX, 1, vote_of_lane), BUILT("BallotBitExtract", INDEX, 2, vote_of_lane),

    ACROSS("BroadcastFirst", WAVE_READ_FIRST), ACROSS("Broadcast", WAVE_READ_LANE), ACROSS("Shuffle", WAVE_READ_LANE),
    BUILT("ShuffleXor", WAVE_READ_LANE, OP_BIT_XOR, shuffle), BUILT("ShuffleUp", WAVE_READ_LANE, OP_SUBTRACT, shuffle),
    BUILT("ShuffleDown", WAVE_READ_LANE, OP_ADD, shuffle),

    PLAIN("Add", WAVE_SUM), PLAIN("Mul", WAVE_PRODUCT), PLAIN("Min", WAVE_MIN), PLAIN("Max", WAVE_MAX),
    ACROSS("And", WAVE_AND), ACROSS("Or", WAVE_OR), ACROSS("Xor", WAVE_XOR),
    PLAIN("ExclusiveAdd", WAVE_PREFIX_SUM), BUILT("InclusiveAdd", WAVE_PREFIX_SUM, OP_ADD, inclusive_scan),
    PLAIN("ExclusiveMul", WAVE_PREFIX_PRODUCT), BUILT("InclusiveMul", WAVE_PREFIX_PRODUCT, OP_MULTIPLY, inclusive_scan),

    ACROSS("QuadSwapHorizontal", QUAD_SWAP_X), ACROSS("QuadSwapVertical", QUAD_SWAP_Y),
    ACROSS("QuadSwapDiagonal", QUAD_SWAP_DIAGONAL), ACROSS("QuadBroadcast", QUAD_READ_LANE),
};
// clang-format on

const Intrinsic *glsl_subgroup_function(const Name *word) {
    return strncmp(word->text, "subgroup", strlen("subgroup")) ? NULL : FIND_WORD(functions, word->text);
}
