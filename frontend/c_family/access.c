// Names, members, swizzles and indices.
#include "frontend/c_family/actions.h"
#include "frontend/c_family/parser.h"

#include "ir/constant.h"

static Inst *load_past_loop(Checker *checker, Symbol *symbol) {
    Variable *variable = symbol->variable;
    if (!variable->scratch) checker->internals->leaked_variables++;
    variable->scratch = variable;
    return ir_load(checker->module, variable);
}

static __attribute__((noinline)) Inst *unusual_name(Checker *checker, Name *name, Symbol *symbol) {
    if (!symbol) {
        Inst *member = unfinished_member(checker, name);
        return member ? member : report_undeclared(checker, name);
    }
    Symbol *value = KINDS_VALUE & KIND_BIT(symbol->kind) ? symbol : lookup_scoped(checker, name, KINDS_VALUE);
    if (!value) return check_error(checker, "'%s' is not a value", name->text);
    Module *module = checker->module;
    Inst *result = NULL;
    switch ((SymbolKind)value->kind) {
    case SYMBOL_VARIABLE: return value->past_loop ? load_past_loop(checker, value) : ir_load(module, value->variable);
    case SYMBOL_MEMBER: return ir_member(module, ir_load(module, value->variable), value->index);
    case SYMBOL_VALUE:
        result = ir_clone(module, value->value);
        result->pos = module->pos;
        return result;
    case SYMBOL_BUILT_IN:
        result = checker->dialect->built_in_value(checker, value->row);
        return result ? result : report_undeclared(checker, name);
    default: return check_error(checker, "'%s' is not supported: %s", name->text, (const char *)value->row);
    }
}

Inst *check_name(Checker *checker, Name *name) {
    Symbol *symbol = lookup(checker, name);
    if (symbol && symbol->kind == SYMBOL_VARIABLE && !symbol->past_loop)
        return ir_load(checker->module, symbol->variable);
    return unusual_name(checker, name, symbol);
}

// One more than the component, then the set of letters, from bit 3.
enum { POSITION = 1 << 3, COLOR = 2 << 3, COORDINATE = 4 << 3, COMPONENT_BITS = 7 };
static const uint8_t swizzle_letters[256] = {
    ['x'] = POSITION | 1,   ['y'] = POSITION | 2,   ['z'] = POSITION | 3,   ['w'] = POSITION | 4,
    ['r'] = COLOR | 1,      ['g'] = COLOR | 2,      ['b'] = COLOR | 3,      ['a'] = COLOR | 4,
    ['s'] = COORDINATE | 1, ['t'] = COORDINATE | 2, ['p'] = COORDINATE | 3, ['q'] = COORDINATE | 4,
};

static Inst *swizzle(Checker *checker, Inst *vector, const Name *name) {
    if (name->length > 4) return NULL;
    unsigned sets = 0, components = 0;
    for (unsigned i = 0; i < name->length; i++) {
        unsigned letter = swizzle_letters[(unsigned char)name->text[i]], component = (letter & COMPONENT_BITS) - 1;
        if (component >= type_rows(vector->type)) return NULL;
        sets |= letter & ~COMPONENT_BITS;
        components |= component << 2 * i;
    }
    if (sets & (sets - 1)) return NULL;
    Inst *result = ir_swizzle(checker->module, vector, components, name->length);
    if (result->op == OP_SWIZZLE && result != vector) result->form = sets == COLOR ? FORM_COLOR : 0;
    return result;
}

// `_m01` counts from zero and `_12` from one. Gives how many elements the name has, or 0.
static unsigned read_elements(TypeId type, const char *text, unsigned vectors[4], unsigned components[4]) {
    unsigned count = 0;
    for (; *text == '_' && count < 4; text += 2, count++) {
        char origin = *++text == 'm' ? '0' : '1';
        text += origin == '0';
        if (!text[0]) return 0;
        vectors[count] = (unsigned)(text[0] - origin);
        components[count] = (unsigned)(text[1] - origin);
        if (vectors[count] >= type_columns(type) || components[count] >= type_rows(type)) return 0;
    }
    return *text ? 0 : count;
}

// A place stays one if its indices are repeated. With a matrix in them, the copies could multiply.
static bool can_repeat_place(const Inst *place) {
    for (; ir_is_part(place); place = place->first)
        if (place->first->next && place->first->next->features & (FEATURES_EFFECT | FEATURE_CALL | FEATURE_MATRIX))
            return false;
    return place->op == OP_LOAD;
}

static Inst *matrix_swizzle(Checker *checker, Inst *matrix, const Name *name) {
    Module *module = checker->module;
    unsigned vectors[4], components[4], count = read_elements(matrix->type, name->text, vectors, components);
    if (!count) return NULL;
    unsigned joined = 0, in_first = 0;
    for (; in_first < count && vectors[in_first] == vectors[0]; in_first++)
        joined |= components[in_first] << 2 * in_first;
    if (in_first == count) return ir_swizzle(module, ir_part(module, matrix, vectors[0]), joined, count);
    InstList before = {0}, elements = {0};
    if (!can_repeat_place(matrix)) matrix = ir_hold(module, &before, matrix, "matrix");
    for (unsigned i = 0; i < count; i++)
        list_append(&elements, ir_part(module, ir_part(module, ir_clone(module, matrix), vectors[i]), components[i]));
    return ir_sequence(module, before,
                       ir_construct(module, type_vector(type_scalar(matrix->type), count), elements.first));
}

static Inst *as_plain_scalar(const Checker *checker, Inst *value) {
    if (UNLIKELY(checker->rules.has_one_component_vectors) && value && type_is_scalar(value->type))
        mark_plain_scalar(value);
    return value;
}

Inst *check_member(Checker *checker, Inst *object, Name *name) {
    Module *module = checker->module;
    Inst *result = NULL;
    if (type_is_matrix(object->type)) {
        if (checker->rules.converts_freely) result = as_plain_scalar(checker, matrix_swizzle(checker, object, name));
    } else if (type_is_numeric(object->type)) {
        result = as_plain_scalar(checker, swizzle(checker, object, name));
    } else if (is_error(object)) {
        return object;
    } else if (type_struct(module, object->type)) {
        Struct *record = type_struct(module, object->type);
        int32_t number = ir_find_member(module, record, name);
        InstList before = {0};
        // A block is no value that a comma could give.
        if (UNLIKELY(record->block) && ir_root(object)->op == OP_SEQUENCE)
            object = ir_hold_place(module, &before, object);
        if (number >= 0) return ir_sequence(module, before, ir_member(module, object, (uint32_t)number));
    }
    if (!result && checker->dialect->member) result = checker->dialect->member(checker, object, name);
    return result ? result : report_missing_member(checker, object->type, name);
}

static Inst *index_out_of_range(Checker *checker, Inst *object, double index, uint32_t length) {
    return check_error(checker, "the index %lld is outside %s, which has %u parts", (long long)index,
                       check_type_name(checker, object->type), length);
}

static Inst *index_object(Checker *checker, Inst *object, Inst *index) {
    Inst *result = call_operator(checker, "[]", object, OPERANDS(index));
    if (!result && checker->dialect->index) result = checker->dialect->index(checker, object, index);
    return result ? result : check_error(checker, "%s cannot be indexed", check_type_name(checker, object->type));
}

Inst *check_index(Checker *checker, Inst *object, Inst *index) {
    Module *module = checker->module;
    if (is_error(object) || is_error(index)) return error_value(checker);
    bool freely = checker->rules.converts_freely, one_component = freely && type_is_scalar(object->type);
    if (type_element(module, object->type) == TYPE_VOID && !one_component) return index_object(checker, object, index);
    if (index->type != TYPE_INT && index->type != TYPE_UINT) {
        if (!freely || !type_is_numeric(index->type))
            return check_error(checker, "an index must be an integer, and this is %s",
                               check_type_name(checker, index->type));
        index = reshape(checker, index, type_scalar(index->type) == SCALAR_UINT ? TYPE_UINT : TYPE_INT);
    }
    double known = 0;
    if (ir_is_constant(index) && ir_evaluate_scalar(module, index, &known)) {
        uint32_t length = type_length(module, object->type);
        if (known < 0 || (length && known >= length)) return index_out_of_range(checker, object, known, length);
    }
    return one_component ? as_plain_scalar(checker, check_comma(checker, index, object))
                         : ir_index(module, object, index);
}
