// Global arrays that are declared with no size. One follows from a later declaration, or from the highest index.
#include "frontend/c_family/actions.h"
#include "frontend/glsl/reader.h"
#include "ir/constant.h"
#include "ir/walk.h"

enum { LIMIT_OPEN_ARRAYS = 256 };

typedef struct OpenArray {
    Name *name;
    SourcePos pos;
    Variable *variable; // the array, or the buffer of which it is a member
    int32_t member;     // or UNASSIGNED
    uint32_t declared_count, needed_count;
} OpenArray;

static TypeId *type_of(Module *module, const OpenArray *array) {
    if (array->member == UNASSIGNED) return &array->variable->type;
    return &type_struct(module, array->variable->type)->members.items[array->member].type;
}

// An input with no size belongs to a geometry or tessellation shader, and an array of handles may stay without one.
static bool is_open(const GlslReader *reader, const Declaration *declaration) {
    const Module *module = reader->checker.module;
    const Type *type = type_info(module, declaration->specifier.type);
    return type->kind == KIND_ARRAY && !type->count && !reader->embedded && !type_holds_handle(module, type->element) &&
           type->element != reader->counter_type && memcmp(declaration->name->text, "gl_", 3) != 0 &&
           (!(declaration->specifier.qualifiers & QUALIFIER_IN) || reader->likely_stage == STAGE_FRAGMENT);
}

void glsl_declare_maybe_open(GlslReader *reader, Declaration *declaration,
                             void (*declare_sized)(Checker *, Declaration *)) {
    Checker *checker = &reader->checker;
    Module *module = checker->module;
    TypeId type = declaration->specifier.type;
    FOR_EACH (array, reader->open_arrays) {
        if (array->name != declaration->name || array->declared_count || declaration->initial ||
            type_element(module, type) != type_element(module, *type_of(module, array)))
            continue;
        array->declared_count = type_length(module, type);
        *type_of(module, array) = type;
        return;
    }
    bool open = is_open(reader, declaration);
    if (open && reader->open_arrays.count == LIMIT_OPEN_ARRAYS)
        report_fatal(module->context, declaration->pos, "more arrays have no size than the limit of %d",
                     LIMIT_OPEN_ARRAYS);
    if (open) declaration->specifier.type = type_array(module, type_element(module, type), 1);
    declare_sized(checker, declaration);
    const Symbol *symbol = open && !module->context->error_count ? check_lookup(checker, declaration->name) : NULL;
    if (!symbol) return;
    OpenArray array = {declaration->name, declaration->pos, symbol->variable,
                       .member = symbol->kind == SYMBOL_MEMBER ? (int32_t)symbol->index : UNASSIGNED};
    *type_of(module, &array) = type;
    PUSH(module->arena, reader->open_arrays, array);
}

typedef struct Sizing {
    Walk walk;
    GlslReader *reader;
} Sizing;

static OpenArray *named_by(const Walk *walk, const Inst *inst) {
    if (type_kind(walk->module, inst->type) != KIND_ARRAY || type_length(walk->module, inst->type)) return NULL;
    const Inst *load = inst->op == OP_MEMBER ? inst->first : inst;
    FOR_EACH (array, ((const Sizing *)walk)->reader->open_arrays)
        if (load->op == OP_LOAD && load->immediate == array->variable->id &&
            array->member == (load == inst ? UNASSIGNED : (int32_t)inst->immediate))
            return array;
    return NULL;
}

static Inst *note_index(Walk *walk, Inst *inst) {
    OpenArray *array = named_by(walk, inst);
    double index;
    if (!array) return inst;
    if (walk->parent->op != OP_INDEX || !ir_evaluate_scalar(walk->module, inst->next, &index))
        report_error(walk->module->context, inst->pos,
                     "'%s' has no size here, so it can only be given a constant index", array->name->text);
    else if (index >= array->needed_count)
        array->needed_count = (uint32_t)index + (index < UINT32_MAX);
    return inst;
}

static Inst *give_size(Walk *walk, Inst *inst) {
    const OpenArray *array = named_by(walk, inst);
    if (array) inst->type = *type_of(walk->module, array);
    return inst;
}

void glsl_size_open_arrays(GlslReader *reader) {
    Module *module = reader->checker.module;
    if (!reader->open_arrays.count || module->context->error_count) return;
    Sizing sizing = {{.module = module, .features = FEATURE_COMPOUND, .leave = note_index}, reader};
    ir_rewrite_module(&sizing.walk);
    FOR_EACH (array, reader->open_arrays) {
        module->pos = array->pos;
        TypeId *type = type_of(module, array);
        if (!array->declared_count)
            *type = checked_array(&reader->checker, type_element(module, *type),
                                  array->needed_count + !array->needed_count);
        else if (array->needed_count > array->declared_count)
            check_error(&reader->checker, "'%s' has an index past the size that it is given later", array->name->text);
    }
    sizing.walk.leave = give_size;
    if (!module->context->error_count) ir_rewrite_module(&sizing.walk);
}
