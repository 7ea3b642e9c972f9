// The methods of textures and buffers.
#include "backends/hlsl/hlsl.h"
#include "ir/constant.h"
#include "ir/passes/edit.h"
#include "ir/passes/sampling.h"

bool hlsl_is_buffer_word(const Module *module, const Inst *inst) {
    if (inst->op != OP_INDEX || !(inst->features & FEATURE_BUFFER)) return false;
    BufferKind kind = type_info(module, inst->first->type)->buffer;
    return kind == BUFFER_BYTES || kind == BUFFER_RW_BYTES;
}

// `buffer.method(address`
static void print_word_method(Printer *printer, const Inst *word, const char *method) {
    const Inst *index = word->first->next;
    print_expression(printer, word->first, PRECEDENCE_POSTFIX);
    print_char(printer, '.');
    print(printer, method);
    print_char(printer, '(');
    double number;
    if (ir_evaluate_scalar(printer->module, index, &number)) {
        print_integer(printer, 4 * (int64_t)number);
    } else if (index->op == OP_DIVIDE && ir_is_number(printer->module, index->first->next, 4)) {
        print_expression(printer, index->first, PRECEDENCE_ANY);
    } else {
        print(printer, "4 * ");
        print_expression(printer, index, PRECEDENCE_UNARY);
    }
}

// The components that HLSL gives for an op whose result in the IR has four; 0 for other ops.
static unsigned declared_components(const Module *module, const Inst *inst) {
    bool reads =
        (inst->op >= OP_SAMPLE && inst->op <= OP_SAMPLE_GRADIENT) || inst->op == OP_FETCH || inst->op == OP_IMAGE_LOAD;
    return reads ? type_rows(hlsl_texel(type_info(module, texture_of(inst)->type))) : 0;
}

// `texture.method(sampler, ` and then the other operands but `skipped`.
static void print_sampling(Printer *printer, const Inst *inst, const char *method, const Inst *skipped) {
    print_template(printer, "#0.", inst->first, PRECEDENCE_ANY);
    print(printer, method);
    print_template(printer, "($1", inst->first, PRECEDENCE_ANY);
    for (const Inst *operand = inst->first->next; operand; operand = operand->next) {
        if (operand == skipped) continue;
        print(printer, ", ");
        print_expression(printer, operand, PRECEDENCE_ANY);
    }
    print_char(printer, ')');
}

static void print_fetch(Printer *printer, const Inst *inst) {
    const Type *texture = type_info(printer->module, inst->first->type);
    if (texture->dimension == DIMENSION_BUFFER || texture->multisampled) {
        print_template(printer, texture->multisampled ? "#0.Load($1, $2)" : "#0.Load($1)", inst, PRECEDENCE_ANY);
        return;
    }
    print_template(printer, "#0.Load(", inst, PRECEDENCE_ANY);
    print_type(printer, (TypeId)(inst->first->next->type + 1));
    print_template(printer, "($1, $2))", inst, PRECEDENCE_ANY);
}

static void print_texel(Printer *printer, const Inst *inst) {
    static const char methods[][12] = {"Sample", "SampleBias", "SampleLevel", "SampleGrad"};
    if (inst->op == OP_IMAGE_LOAD)
        print_template(printer, "#0[$1]", inst, PRECEDENCE_ANY);
    else if (inst->op == OP_FETCH)
        print_fetch(printer, inst);
    else
        print_sampling(printer, inst, methods[inst->op - OP_SAMPLE], NULL);
}

static void print_widened_texel(Printer *printer, const Inst *inst, unsigned components) {
    static const char missing[][12] = {"", ", 0, 0, 1)", ", 0, 1)", ", 1)", ""};
    if (components < 4) print_template(printer, "$T(", inst, PRECEDENCE_ANY);
    print_texel(printer, inst);
    print(printer, missing[components]);
}

static bool print_texel_components(Printer *printer, const Inst *swizzle) {
    unsigned components = declared_components(printer->module, swizzle->first), count = type_rows(swizzle->type);
    if (!components || components == 4) return false;
    bool whole = count == components;
    for (unsigned i = 0; i < count; i++) {
        if (swizzle_component(swizzle->immediate, i) >= components) return false;
        whole &= swizzle_component(swizzle->immediate, i) == i;
    }
    print_texel(printer, swizzle->first);
    if (whole) return true;
    print_char(printer, '.');
    for (unsigned i = 0; i < count; i++) print_char(printer, "xyzw"[swizzle_component(swizzle->immediate, i)]);
    return true;
}

static void print_image_store(Printer *printer, const Inst *inst) {
    const Inst *value = ir_operand(inst, 2);
    TypeId texel = hlsl_texel(type_info(printer->module, inst->first->type));
    print_template(printer, "#0[$1] = ", inst, PRECEDENCE_ANY);
    if ((value->op == OP_CONSTRUCT && value->first->type == texel) || value->op == OP_SPLAT) {
        print_expression(printer, value->first, PRECEDENCE_ANY);
    } else if (type_rows(texel) == 4) {
        print_expression(printer, value, PRECEDENCE_ANY);
    } else {
        print_expression(printer, value, PRECEDENCE_POSTFIX);
        text_add(&printer->text, ".xyz", 1 + type_rows(texel));
    }
}

void hlsl_print_atomic(Printer *printer, const Inst *atomic, const Variable *result) {
    const char *name = printer->syntax->spellings[atomic->op] + 1;
    if (!result && atomic->op == OP_ATOMIC_COMPARE_EXCHANGE) name = "InterlockedCompareStore";
    const Inst *place = atomic->first;
    if (hlsl_is_buffer_word(printer->module, place)) {
        print_word_method(printer, place, name);
    } else {
        print(printer, name);
        print_char(printer, '(');
        print_expression(printer, place, PRECEDENCE_ANY);
    }
    print(printer, ", ");
    // In a byte buffer, the type of the value says whether a minimum or a maximum is signed.
    if (place->type == TYPE_INT && (atomic->op == OP_ATOMIC_MIN || atomic->op == OP_ATOMIC_MAX) &&
        ir_is_constant(place->next))
        print_template(printer, "int($1)", atomic, PRECEDENCE_ANY);
    else
        print_list(printer, place->next);
    if (result) {
        print(printer, ", ");
        print_name(printer, result->name);
    }
    print_char(printer, ')');
}

void hlsl_print_query(Printer *printer, const Inst *query, const Variable *result) {
    const Type *info = type_info(printer->module, query->first->type);
    bool bytes = info->buffer == BUFFER_BYTES || info->buffer == BUFFER_RW_BYTES;
    bool has_levels = info->kind == KIND_TEXTURE && !info->multisampled && info->dimension != DIMENSION_BUFFER;
    bool cube = info->dimension == DIMENSION_CUBE;
    unsigned sizes = (cube ? 2 : type_coordinates(info)) + (info->arrayed || (cube && info->kind == KIND_IMAGE));
    unsigned count = query->op == OP_ARRAY_LENGTH ? 2U - bytes : sizes + (has_levels || info->multisampled);

    print(printer, "{ uint4 dimensions_; ");
    print_template(printer, "#0.GetDimensions(", query, PRECEDENCE_ANY);
    if (has_levels) print_template(printer, query->op == OP_TEXTURE_SIZE ? "$1, " : "$T(0), ", query, PRECEDENCE_ANY);
    for (unsigned i = 0; i < count; i++) {
        print(printer, i ? ", dimensions_." : "dimensions_.");
        print_char(printer, "xyzw"[i]);
    }
    print(printer, "); ");
    print_name(printer, result->name);
    print(printer, " = dimensions_.");
    if (query->op == OP_TEXTURE_LEVELS || query->op == OP_TEXTURE_SAMPLES)
        print_char(printer, "xyzw"[count - 1]);
    else
        text_add(&printer->text, "xyzw", type_rows(query->type));
    print(printer, bytes ? " / 4; }" : "; }");
}

bool hlsl_print_access(Printer *printer, const Inst *inst) {
    static const char gathers[][12] = {"Gather", "GatherGreen", "GatherBlue", "GatherAlpha"};
    Module *module = printer->module;
    switch (inst->op) {
    case OP_INDEX:
        if (module->nonuniform_handles && type_is_resource(module, inst->type) && !ir_is_constant(inst->first->next)) {
            print_template(printer, "#0[NonUniformResourceIndex($1)]", inst, PRECEDENCE_ANY);
            break;
        }
        if (!hlsl_is_buffer_word(module, inst)) return false;
        print_word_method(printer, inst, "Load");
        print_char(printer, ')');
        break;
    case OP_STORE:
        if (!hlsl_is_buffer_word(module, inst->first)) return false;
        print_word_method(printer, inst->first, "Store");
        print_template(printer, ", $1)", inst, PRECEDENCE_ANY);
        break;
    case OP_SWIZZLE: return (inst->features & FEATURE_TEXTURE) && print_texel_components(printer, inst);
    case OP_SAMPLE_COMPARE: print_sampling(printer, inst, "SampleCmp", NULL); break;
    case OP_SAMPLE_COMPARE_LEVEL:
        if (!ir_is_number(module, ir_operand(inst, 3), 0))
            print_unsupported(printer, inst, "a depth comparison at a level other than 0");
        print_sampling(printer, inst, "SampleCmpLevelZero", ir_operand(inst, 3));
        break;
    case OP_GATHER: print_sampling(printer, inst, gathers[inst->immediate], NULL); break;
    case OP_GATHER_COMPARE: print_sampling(printer, inst, "GatherCmp", NULL); break;
    case OP_QUERY_LEVEL:
        if (type_info(module, inst->first->first->next->type)->comparison)
            print_unsupported(printer, inst, "a query of the level that a comparison sampler reads");
        print(printer, "float2(");
        print_sampling(printer, inst, "CalculateLevelOfDetail", NULL);
        print(printer, ", ");
        print_sampling(printer, inst, "CalculateLevelOfDetailUnclamped", NULL);
        print_char(printer, ')');
        break;
    case OP_IMAGE_STORE: print_image_store(printer, inst); break;
    default:
        if (op_is_atomic_update(inst->op))
            hlsl_print_atomic(printer, inst, NULL);
        else
            print_widened_texel(printer, inst, declared_components(module, inst));
    }
    return true;
}
