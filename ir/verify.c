// Checks a module against the rules of ir/ops.def.
#include "ir/inspect.h"
#include "ir/walk.h"

// No feature has this bit. It marks the instructions that have been met, to find one with two parents.
#define MET (1U << 31)

typedef struct Verifier {
    Module *module;
    Arena arena;
    const char *after;
    const Function *function;
    bool *in_scope; // by variable
    bool *declared; // by function
    VECTOR(uint32_t) locals;
    VECTOR(Inst *) met;
    unsigned loops, switches;
    bool failed;
} Verifier;

// Reports only the first fault, since one as a rule brings others.
static bool require(Verifier *verifier, bool condition, const Inst *inst, const char *rule) {
    if (condition || verifier->failed) return condition;
    verifier->failed = true;
    Text types = text_new(verifier->module->context);
    unsigned count = 0;
    for (const Inst *operand = inst->first; operand && count < 8; operand = operand->next)
        text_format(&types, "%s%s", count++ ? ", " : "", type_describe(verifier->module, operand->type));
    const Name *name = inst->op == OP_LOAD || inst->op == OP_DECLARE ? ir_variable(verifier->module, inst)->name
                       : inst->op == OP_CALL                         ? ir_function(verifier->module, inst)->name
                                                                     : NULL;
    report_error(verifier->module->context, inst->pos, "internal error after %s: %s, in %s %s(%s): %s", verifier->after,
                 rule, op_table[inst->op].name, name ? name->text : "", text_finish(&types),
                 type_describe(verifier->module, inst->type));
    return false;
}

#define REQUIRE(condition, rule) require(verifier, condition, inst, rule)

static bool is_place(const Inst *inst) { return ir_root(inst)->op == OP_LOAD || ir_root(inst)->op == OP_IMAGE_LOAD; }

static TypeId without_atomic(const Module *module, TypeId type) {
    return type_kind(module, type) == KIND_ATOMIC ? type_info(module, type)->element : type;
}

static bool fits_letter(const Module *module, char letter, TypeId generic, const Inst *inst) {
    TypeId wanted = signature_type(letter, generic);
    switch (letter) {
    case 'R': return inst->type == wanted || inst->type == type_component(wanted);
    case 'J': return type_is_integer(inst->type) && type_same_shape(inst->type, wanted);
    case 'P': return without_atomic(module, inst->type) == generic && is_place(inst);
    default: return inst->type == wanted;
    }
}

static void check_signature(Verifier *verifier, const Inst *inst) {
    const OpInfo *info = &op_table[inst->op];
    if (!REQUIRE(ir_operand_count(inst) + 1 == strlen(info->signature), "wrong number of operands")) return;
    TypeId generic = info->signature[0] == 'T' ? inst->type : TYPE_VOID;
    const char *letter = info->signature;
    FOR_OPERANDS (operand, inst)
        if (*++letter == 'T' && !generic) generic = operand->type;
    if (info->scalars)
        REQUIRE(type_is_numeric(generic) && info->scalars >> type_scalar(generic) & 1 &&
                    (!type_is_matrix(generic) || info->scalars & MATRICES),
                "the op does not take this type");
    letter = info->signature;
    REQUIRE(*letter == '-' || fits_letter(verifier->module, *letter, generic, inst), "wrong result type");
    FOR_OPERANDS (operand, inst)
        REQUIRE(fits_letter(verifier->module, *++letter, generic, operand), "wrong operand type");
}

static bool construct_fits(const Module *module, const Inst *inst) {
    uint32_t count = 0;
    bool scalars = type_is_matrix(inst->type) && inst->first && type_is_scalar(inst->first->type);
    FOR_OPERANDS (operand, inst) {
        if (type_is_vector(inst->type)) {
            if (type_scalar(operand->type) != type_scalar(inst->type) || type_is_matrix(operand->type)) return false;
            count += type_rows(operand->type);
        } else if (scalars ? operand->type != type_component(inst->type)
                           : count >= type_length(module, inst->type) ||
                                 operand->type != type_part(module, inst->type, count)) {
            return false;
        } else {
            count++;
        }
    }
    return count == (scalars ? type_components(inst->type) : type_length(module, inst->type));
}

static bool product_fits(TypeId left, TypeId right, TypeId result) {
    unsigned inner = type_is_matrix(left) ? type_columns(left) : type_rows(left);
    TypeId wanted = !type_is_matrix(left)    ? type_vector(type_scalar(left), type_columns(right))
                    : !type_is_matrix(right) ? type_column(left)
                                             : type_matrix(type_scalar(left), type_columns(right), type_rows(left));
    return (type_is_matrix(left) || type_is_matrix(right)) && type_scalar(left) == type_scalar(right) &&
           inner == type_rows(right) && result == wanted;
}

static void check_written(Verifier *verifier, const Inst *inst, const Inst *place) {
    const Variable *root = ir_root_variable(verifier->module, place);
    if (!REQUIRE(root, "what is written is no place")) return;
    REQUIRE(root->flags & VARIABLE_WRITTEN, "the variable lacks VARIABLE_WRITTEN");
    REQUIRE(!ir_is_part(place) || place->first->op != OP_SWIZZLE, "a part of a swizzle is written");
    if (ir_buffer_around(verifier->module, place)) return;
    REQUIRE(!(root->flags & VARIABLE_CONSTANT) && root->storage != STORAGE_UNIFORM && root->storage != STORAGE_INPUT,
            "the variable cannot be written");
}

static void check_call(Verifier *verifier, const Inst *inst) {
    const Function *callee = ir_function(verifier->module, inst);
    // A global's value, which a back end moves into code, may call a function that uses later globals.
    REQUIRE(!verifier->function || verifier->declared[callee->id], "the function is not declared before this");
    REQUIRE(inst->type == callee->result, "wrong result type");
    if (!REQUIRE(ir_operand_count(inst) == callee->parameters.count, "wrong number of arguments")) return;
    Variable *const *parameter = callee->parameters.items;
    for (const Inst *argument = inst->first; argument; argument = argument->next, parameter++) {
        // Which textures are compared, and how an image is used, is only settled by inference.
        REQUIRE(argument->type == (*parameter)->type || type_holds_handle(verifier->module, argument->type),
                "wrong argument type");
        if ((*parameter)->flags & VARIABLE_OUT) check_written(verifier, inst, argument);
    }
}

static void check_texture_op(Verifier *verifier, const Inst *inst) {
    const Type *handle = type_info(verifier->module, inst->first->type);
    const Inst *coordinates = inst->first->next;
    if (inst->op >= OP_SAMPLE && inst->op <= OP_QUERY_LEVEL) {
        unsigned size = type_coordinates(handle) + (handle->arrayed && inst->op != OP_QUERY_LEVEL);
        REQUIRE(handle->kind == KIND_COMBINED, "sampling needs a combined texture");
        REQUIRE(coordinates && coordinates->type == type_vector(SCALAR_FLOAT, size), "wrong coordinates");
    } else if (inst->op >= OP_IMAGE_LOAD) {
        REQUIRE(handle->kind == KIND_IMAGE, "the op needs an image");
    } else {
        REQUIRE(handle->kind == KIND_TEXTURE || handle->kind == KIND_COMBINED, "the op needs a texture");
    }
    if (inst->op == OP_FETCH || inst->op == OP_IMAGE_LOAD || inst->op == OP_IMAGE_STORE)
        REQUIRE(coordinates && type_scalar(coordinates->type) == SCALAR_INT, "the coordinates must be ints");
}

static void check_value(Verifier *verifier, const Inst *inst, const Inst *first, const Inst *second) {
    const Module *module = verifier->module;
    switch (inst->op) {
    case OP_MEMBER:
        REQUIRE(type_struct(module, first->type) && inst->immediate < type_length(module, first->type) &&
                    inst->type == type_part(module, first->type, inst->immediate),
                "no such member");
        break;
    case OP_INDEX:
        REQUIRE(second && (second->type == TYPE_INT || second->type == TYPE_UINT),
                "the index must be an int or a uint");
        // An atomic op may take a word of a byte buffer as signed.
        REQUIRE(inst->type == type_element(module, first->type) ||
                    (inst->type == TYPE_INT && type_info(module, first->type)->buffer),
                "wrong element type");
        break;
    case OP_SWIZZLE:
        if (!REQUIRE(type_is_vector(first->type) && type_scalar(first->type) == type_scalar(inst->type), "wrong types"))
            break;
        for (unsigned i = 0; i < type_rows(inst->type); i++)
            REQUIRE(swizzle_component(inst->immediate, i) < type_rows(first->type), "no such component");
        break;
    case OP_SPLAT: REQUIRE(first->type == type_component(inst->type), "wrong scalar type"); break;
    case OP_CONVERT:
    case OP_BITCAST:
        REQUIRE(type_is_numeric(first->type) && type_is_numeric(inst->type) && type_same_shape(first->type, inst->type),
                "the shapes differ");
        break;
    case OP_SELECT:
    case OP_CHOOSE:
        REQUIRE(first->type == TYPE_BOOL ||
                    (inst->op == OP_SELECT && first->type == type_with_scalar(inst->type, SCALAR_BOOL)),
                "wrong condition type");
        REQUIRE(second && second->next && second->type == inst->type && second->next->type == inst->type,
                "the arms differ");
        break;
    case OP_MATRIX_PRODUCT:
        REQUIRE(second && product_fits(first->type, second->type, inst->type), "wrong shapes");
        break;
    case OP_STORE:
        REQUIRE(second && first->type == second->type, "the value does not fit the place");
        check_written(verifier, inst, first);
        break;
    case OP_UPDATE: check_written(verifier, inst, first); break;
    case OP_IF:
        REQUIRE(first->type == TYPE_BOOL && second && second->op == OP_BLOCK &&
                    (!second->next || second->next->op == OP_BLOCK),
                "wrong operands");
        break;
    case OP_LOOP:
        REQUIRE(ir_operand_count(inst) == 4 && first->op == OP_BLOCK && second->type == TYPE_BOOL &&
                    second->next->op == OP_BLOCK && second->next->next->op == OP_BLOCK,
                "wrong operands");
        break;
    case OP_SWITCH:
        REQUIRE(first->type == TYPE_INT || first->type == TYPE_UINT, "the selector must be an int or a uint");
        break;
    default:
        if (inst->op >= OP_COMBINE && inst->op <= OP_IMAGE_SIZE) check_texture_op(verifier, inst);
    }
}

static void check_rules(Verifier *verifier, const Inst *inst, const Inst *parent) {
    const Module *module = verifier->module;
    if (op_table[inst->op].signature[0]) {
        check_signature(verifier, inst);
        return;
    }
    switch (inst->op) {
    case OP_LITERAL: REQUIRE(type_is_scalar(inst->type), "a literal must be a scalar"); break;
    case OP_LOAD:
        REQUIRE(verifier->in_scope[inst->immediate], "the variable is not in scope");
        REQUIRE(inst->type == ir_variable(module, inst)->type, "the variable has another type");
        break;
    case OP_DECLARE:
        REQUIRE(!verifier->in_scope[inst->immediate], "the variable is declared twice");
        REQUIRE(!inst->first || inst->first->type == ir_variable(module, inst)->type,
                "the value does not fit the variable");
        REQUIRE(variable_is_global(ir_variable(module, inst)) == !parent ||
                    ir_variable(module, inst)->storage == STORAGE_WORKGROUP,
                "wrong storage");
        verifier->in_scope[inst->immediate] = true;
        if (parent) PUSH(&verifier->arena, verifier->locals, inst->immediate);
        break;
    case OP_CONSTRUCT: REQUIRE(construct_fits(module, inst), "the operands do not make up the type"); break;
    case OP_CALL: check_call(verifier, inst); break;
    case OP_BREAK: REQUIRE(verifier->loops || verifier->switches, "there is nothing to leave"); break;
    case OP_CONTINUE: REQUIRE(verifier->loops, "there is no loop"); break;
    case OP_RETURN:
        REQUIRE(verifier->function && verifier->function->result == (inst->first ? inst->first->type : TYPE_VOID),
                "the function has another result type");
        break;
    case OP_ZERO:
    case OP_BLOCK:
    case OP_SEQUENCE:
    case OP_DISCARD:
    case OP_COMMENT: break;
    default:
        if (REQUIRE(inst->first, "an operand is missing")) check_value(verifier, inst, inst->first, inst->first->next);
    }
}

static void close_scope(Verifier *verifier, uint32_t start) {
    while (verifier->locals.count > start) verifier->in_scope[verifier->locals.items[--verifier->locals.count]] = false;
}

static void check_tree(Verifier *verifier, Inst *inst, const Inst *parent) {
    if (!REQUIRE(!(inst->features & MET), "the instruction is used twice")) return;
    inst->features |= MET;
    PUSH(&verifier->arena, verifier->met, inst);
    uint32_t scope = verifier->locals.count;
    verifier->loops += inst->op == OP_LOOP;
    verifier->switches += inst->op == OP_SWITCH;
    Features below = 0;
    for (Inst *operand = inst->first; operand && !verifier->failed; operand = operand->next) {
        check_tree(verifier, operand, inst);
        below |= operand->features;
    }
    verifier->loops -= inst->op == OP_LOOP;
    verifier->switches -= inst->op == OP_SWITCH;
    bool lends_scope = parent && (parent->op == OP_CASE || (parent->op == OP_LOOP && parent->first == inst));
    if (inst->op == OP_LOOP || inst->op == OP_SWITCH || (inst->op == OP_BLOCK && !lends_scope))
        close_scope(verifier, scope);
    if (verifier->failed) return;
    REQUIRE(inst->type != TYPE_ERROR, "the type is an error");
    REQUIRE(!(below & ~inst->features), "the features are stale");
    check_rules(verifier, inst, parent);
}

static void check_function(Verifier *verifier, const Function *function) {
    verifier->function = function;
    FOR_EACH (parameter, function->parameters) {
        verifier->in_scope[(*parameter)->id] = true;
        PUSH(&verifier->arena, verifier->locals, (*parameter)->id);
    }
    if (function->body) check_tree(verifier, function->body, NULL);
    close_scope(verifier, 0);
    verifier->declared[function->id] = true;
    verifier->function = NULL;
}

void ir_verify(Module *module, const char *after) {
    if (module->context->error_count) return;
    Verifier verifier = {.module = module, .arena.escape = module->arena->escape, .after = after};
    verifier.in_scope = NEW_ARRAY(&verifier.arena, bool, module->variables.count);
    verifier.declared = NEW_ARRAY(&verifier.arena, bool, module->functions.count);
    for (Inst *declaration = module->declarations.first; declaration && !verifier.failed;
         declaration = declaration->next) {
        if (declaration->op == OP_FUNCTION) check_function(&verifier, ir_function(module, declaration));
        if (declaration->op == OP_DECLARE) check_tree(&verifier, declaration, NULL);
        require(&verifier, declaration->next || declaration == module->declarations.last, declaration,
                "the list's end is stale");
    }
    FOR_EACH (variable, module->variables)
        if ((*variable)->scratch && !verifier.failed) {
            verifier.failed = true;
            report_error(module->context, (*variable)->pos, "internal error after %s: the scratch of '%s' is still set",
                         after, (*variable)->name->text);
        }
    FOR_EACH (inst, verifier.met) (*inst)->features &= ~MET;
    arena_free(&verifier.arena);
}
