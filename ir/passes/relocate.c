#include "ir/passes/relocate.h"

#include "ir/constant.h"
#include "ir/passes/edit.h"
#include "ir/passes/parts.h"
#include "ir/passes/transposes.h"

enum { MOST_WRITTEN_OUT = 8, MOST_ACCESSES = 1 << 18 };

// One link of a chain of parts.
typedef struct Step {
    const Inst *index; // as the source wrote it, or NULL; cloned at each use
    uint32_t position; // if it is known; for a swizzle of several components, the swizzle
    TypeId type;       // of what it gives
    uint8_t form;
    bool known, several;
    bool before_tail; // the index is known not to be the last
} Step;

typedef struct Path {
    const Stored *stored;
    const Inst *base;
    TypeId type;
    Step *steps;
    uint32_t count;
} Path;

// How far a path leads through places: to `stored`, with `taken` of its steps.
typedef struct Found {
    const Stored *stored;
    Inst *place, *word;
    uint32_t words, taken;
    bool is_leaf;
    uint32_t unknown; // the step that cannot be taken because its index is not known, plus one
} Found;

typedef struct Relocator {
    Walk walk;
    uint32_t accesses;
} Relocator;

Stored *stored_new(Module *module, StoredKind kind, uint32_t number, const Stored *inner) {
    Stored *stored = NEW(module->arena, Stored);
    *stored = (Stored){.kind = kind, .number = number, .inner = inner};
    return stored;
}

Stored *stored_parts(Module *module, uint32_t count) {
    Stored *stored = stored_new(module, STORED_PARTS, count, NULL);
    stored->parts = NEW_ARRAY(module->arena, const Stored *, count);
    return stored;
}

void relocate(Module *module, Variable *variable, const Stored *stored, TypeId type) {
    Relocation *relocation = variable->scratch = NEW(module->arena, Relocation);
    *relocation = (Relocation){stored, type};
}

static TypeId type_before(const Path *path, uint32_t step) { return step ? path->steps[step - 1].type : path->type; }
static TypeId type_at(const Path *path) { return type_before(path, path->count); }

static Inst *index_of(Module *module, const Step *step) {
    return step->index ? ir_clone(module, step->index) : ir_int(module, (int32_t)step->position);
}

static Inst *apply_step(Module *module, Inst *whole, const Step *step) {
    if (step->index) return ir_index(module, whole, index_of(module, step));
    Inst *part = step->several ? ir_swizzle(module, whole, step->position, type_rows(step->type))
                               : ir_part(module, whole, step->position);
    if (part->op == OP_SWIZZLE) part->form = step->form;
    return part;
}

static Inst *apply_steps(Module *module, Inst *whole, const Path *path, uint32_t first) {
    for (uint32_t i = first; i < path->count; i++) whole = apply_step(module, whole, &path->steps[i]);
    return whole;
}

// A copy with room for one more step.
static Path copy_path(Module *module, const Path *path) {
    Path copy = *path;
    copy.steps = arena_take(module->arena, sizeof(Step) * (path->count + 1));
    if (path->count) memcpy(copy.steps, path->steps, sizeof(Step) * path->count);
    return copy;
}

static Path extend(Module *module, const Path *path, uint32_t position, const Inst *index) {
    Path longer = copy_path(module, path);
    TypeId type = type_part(module, type_at(path), position);
    if (path->count && path->steps[path->count - 1].several)
        position = swizzle_component(path->steps[--longer.count].position, position);
    longer.steps[longer.count++] = (Step){.index = index, .position = position, .type = type, .known = !index};
    return longer;
}

static Inst *word_index(Module *module, const Found *found) {
    if (!found->word) return ir_uint(module, found->words);
    Inst *word = ir_clone(module, found->word);
    return found->words ? IR(module, OP_ADD, word, ir_uint(module, found->words)) : word;
}

static Inst *word_place(Module *module, const Found *found) {
    if (found->stored->number == 1) return ir_index(module, found->place, word_index(module, found));
    Inst *vectors = ir_member(module, found->place, 0);
    if (!found->word) return ir_part(module, ir_part(module, vectors, found->words / 4), found->words % 4);
    Inst *vector = ir_index(module, vectors, IR(module, OP_DIVIDE, word_index(module, found), ir_uint(module, 4)));
    return ir_index(module, vector, IR(module, OP_BIT_AND, word_index(module, found), ir_uint(module, 3)));
}

static void add_words(Module *module, Found *found, const Step *step, uint32_t stride) {
    if (step->known) {
        found->words += step->position * stride;
        return;
    }
    Inst *words = ir_convert(module, index_of(module, step), SCALAR_UINT);
    if (stride != 1) words = IR(module, OP_MULTIPLY, words, ir_uint(module, stride));
    found->word = found->word ? IR(module, OP_ADD, found->word, words) : words;
}

// Goes into a part. Gives NULL if the step's index would have to be known.
static const Stored *take_step(Module *module, Found *found, const Step *step) {
    const Stored *stored = found->stored;
    if (stored->kind == STORED_TAIL && (step->before_tail || (step->known && step->position < stored->number)))
        return stored->inner;
    if (stored->kind >= STORED_PARTS && !step->known) return NULL;
    found->taken++;
    if (stored->kind == STORED_ARRAY) found->place = ir_index(module, found->place, index_of(module, step));
    if (stored->kind == STORED_STRIDED) add_words(module, found, step, stored->number);
    if (stored->kind < STORED_PARTS) return stored->inner;
    return stored->parts[stored->kind == STORED_TAIL || step->position >= stored->number ? 0 : step->position];
}

static const Stored *unwrap(Module *module, Found *found, bool steps_follow) {
    const Stored *stored = found->stored;
    switch (stored->kind) {
    case STORED_MEMBER: found->place = ir_member(module, found->place, stored->number); break;
    case STORED_VARIABLE: found->place = ir_load(module, stored->variable); break;
    case STORED_WIDE:
        if (!steps_follow) found->place = ir_components(module, found->place, 0, stored->number);
        break;
    case STORED_FIRST: found->place = ir_part(module, found->place, 0); break;
    default: found->words += stored->number;
    }
    return stored->inner;
}

// The steps to the same element of the matrix's transpose, which follow the `first` ones. A matrix of one row has
// scalars for columns, and so one step.
static Path swap_steps(Module *module, const Path *path, uint32_t first) {
    Path swapped = copy_path(module, path);
    bool has_row = path->count == first + 2;
    swapped.count = first;
    swapped.steps[swapped.count++] = has_row ? path->steps[first + 1] : (Step){.known = true};
    if (type_columns(type_before(path, first)) > 1) swapped.steps[swapped.count++] = path->steps[first];
    return swapped;
}

static uint32_t step_with_index(const Path *path, const Inst *index) {
    uint32_t step = 0;
    while (path->steps[step].index != index) step++;
    return step;
}

static Found locate(Relocator *relocator, const Path *given) {
    Module *module = relocator->walk.module;
    if (++relocator->accesses > MOST_ACCESSES)
        report_fatal(module->context, module->pos, "copying this between layouts takes more than %d accesses",
                     MOST_ACCESSES);
    Found found = {.stored = given->stored, .place = ir_clone(module, given->base)};
    Path path = *given;
    while (found.stored->kind > STORED_WORD) {
        if (found.stored->kind < STORED_TRANSPOSED) {
            found.stored = unwrap(module, &found, found.taken < path.count);
            continue;
        }
        if (found.taken == path.count) return found;
        const Step *step = path.steps + found.taken;
        if (step->several || (found.stored->kind == STORED_PARTS && !found.stored->number)) return found;
        if (found.stored->kind == STORED_TRANSPOSED) {
            if (!type_is_scalar(type_at(&path))) return found;
            path = swap_steps(module, &path, found.taken);
            found.stored = found.stored->inner;
            continue;
        }
        const Stored *inner = take_step(module, &found, step);
        if (!inner) {
            found.unknown = step_with_index(given, step->index) + 1;
            return found;
        }
        found.stored = inner;
    }
    found.place = found.stored->kind == STORED_WORD ? word_place(module, &found)
                                                    : apply_steps(module, found.place, &path, found.taken);
    found.is_leaf = true;
    return found;
}

static Inst *read_path(Relocator *relocator, const Path *path);

static Inst *read_leaf(Module *module, const Found *found, TypeId type) {
    Inst *place = found->place;
    switch (found->stored->kind) {
    case STORED_ATOMIC: return ir_make(module, OP_ATOMIC_LOAD, type, 0, OPERANDS(place));
    case STORED_WORD:
        if (type != TYPE_BOOL)
            place = ir_bitcast(module, place, type_is_float(type) ? SCALAR_FLOAT : type_scalar(type));
        break;
    default: break;
    }
    if (type_scalar(type) != SCALAR_BOOL || place->type == type)
        return type_is_numeric(type) ? ir_convert(module, place, type_scalar(type)) : place;
    return IR(module, OP_NOT_EQUAL, place, ir_number(module, place->type, 0));
}

static bool needs_loop(const Module *module, const Found *found, TypeId type) {
    return found->stored->kind != STORED_PARTS && type_kind(module, type) == KIND_ARRAY &&
           type_length(module, type) > MOST_WRITTEN_OUT;
}

static Inst *read_by_parts(Relocator *relocator, const Path *path, const Found *found) {
    Module *module = relocator->walk.module;
    TypeId type = type_at(path);
    uint32_t count = type_length(module, type);
    if (!count && type_kind(module, type) == KIND_ARRAY)
        report_error(module->context, module->pos, "this target cannot copy or pass this buffer as a whole");
    if (!count || (found->stored->kind == STORED_PARTS && !found->stored->number)) return ir_zero(module, type);
    InstList parts = {0}, body = {0};
    if (!needs_loop(module, found, type)) {
        for (uint32_t i = 0; i < count; i++) {
            Path part = extend(module, path, i, NULL);
            list_append(&parts, read_path(relocator, &part));
        }
        return ir_construct(module, type, parts.first);
    }
    Variable *copy = ir_temporary(module, &parts, "copy", type, NULL), *counter = ir_new_counter(module);
    Path element = extend(module, path, 0, ir_load(module, counter));
    list_append(&body, ir_store(module, ir_index(module, ir_load(module, copy), ir_load(module, counter)),
                                read_path(relocator, &element)));
    list_append(&parts, ir_count_up(module, counter, count, body));
    return ir_sequence(module, parts, ir_load(module, copy));
}

static Path with_position(Module *module, const Path *path, uint32_t step, uint32_t position) {
    Path fixed = copy_path(module, path);
    fixed.steps[step] = (Step){.position = position, .type = path->steps[step].type, .known = true};
    return fixed;
}

static Inst *read_around_tail(Relocator *relocator, const Path *path, uint32_t step, uint32_t tail) {
    Module *module = relocator->walk.module;
    Path head = copy_path(module, path), last = with_position(module, path, step, tail);
    head.steps[step].before_tail = true;
    Inst *condition = ir_index_is(module, path->steps[step].index, tail), *at_tail = read_path(relocator, &last);
    return IR(module, OP_CHOOSE, condition, at_tail, read_path(relocator, &head));
}

// FXC turns an array that is built from stage inputs back into their registers, which it then cannot index.
static Inst *read_by_choice(Relocator *relocator, const Path *path, uint32_t step, uint32_t count) {
    Module *module = relocator->walk.module;
    Inst *value = NULL;
    while (count--) {
        Path fixed = with_position(module, path, step, count);
        Inst *part = read_path(relocator, &fixed);
        value = value ? IR(module, OP_CHOOSE, ir_index_is(module, path->steps[step].index, count), part, value) : part;
    }
    return value;
}

static Inst *read_transposed(Relocator *relocator, const Path *path, const Found *found) {
    Module *module = relocator->walk.module;
    TypeId type = type_at(path);
    Path inner = {found->stored->inner, found->place, type_transposed(type), NULL, 0};
    return IR(module, OP_TRANSPOSE, read_path(relocator, &inner));
}

static Inst *read_path(Relocator *relocator, const Path *path) {
    Module *module = relocator->walk.module;
    Found found = locate(relocator, path);
    if (found.is_leaf) return read_leaf(module, &found, type_at(path));
    if (found.unknown && found.stored->kind == STORED_TAIL)
        return read_around_tail(relocator, path, found.unknown - 1, found.stored->number);
    if (found.unknown && !type_is_vector(type_before(path, found.unknown - 1)))
        return read_by_choice(relocator, path, found.unknown - 1,
                              type_length(module, type_before(path, found.unknown - 1)));
    bool transposed = found.stored->kind == STORED_TRANSPOSED && !found.word && !found.words;
    if (found.unknown || (transposed && found.taken < path->count)) {
        Path whole = *path;
        whole.count = found.unknown ? found.unknown - 1 : found.taken;
        return apply_steps(module, read_path(relocator, &whole), path, whole.count);
    }
    return transposed ? read_transposed(relocator, path, &found) : read_by_parts(relocator, path, &found);
}

static Inst *write_leaf(Module *module, const Found *found, Inst *value) {
    if (found->stored->kind == STORED_ATOMIC)
        return ir_make(module, OP_ATOMIC_STORE, TYPE_VOID, 0, OPERANDS(found->place, value));
    if (found->stored->kind == STORED_WORD && value->type != TYPE_BOOL)
        value =
            ir_bitcast(module, value->type == TYPE_HALF ? ir_convert(module, value, SCALAR_FLOAT) : value, SCALAR_UINT);
    if (type_is_numeric(value->type)) value = ir_convert(module, value, type_scalar(found->place->type));
    return ir_store(module, found->place, value);
}

// A value that can be cloned, and that the stores do not change.
static Inst *settle(Module *module, InstList *before, Inst *value, const char *name) {
    return value->features & FEATURE_READS_GLOBAL ? ir_pin(module, before, value, name)
                                                  : ir_hold(module, before, value, name);
}

static void write_path(Relocator *relocator, const Path *path, Inst *value, InstList *out) {
    Module *module = relocator->walk.module;
    Found found = locate(relocator, path);
    if (found.is_leaf) {
        list_append(out, write_leaf(module, &found, value));
        return;
    }
    value = settle(module, out, value, "value");
    TypeId type = type_at(path);
    if (found.unknown) {
        uint32_t step = found.unknown - 1, count = type_length(module, type_before(path, step));
        for (uint32_t i = 0; i < count; i++) {
            InstList stores = {0};
            Path fixed = with_position(module, path, step, i);
            write_path(relocator, &fixed, ir_clone(module, value), &stores);
            list_append(out, ir_if(module, ir_index_is(module, path->steps[step].index, i),
                                   ir_block(module, stores.first), NULL));
        }
    } else if (needs_loop(module, &found, type)) {
        InstList body = {0};
        Variable *counter = ir_new_counter(module);
        Path element = extend(module, path, 0, ir_load(module, counter));
        write_path(relocator, &element, ir_index(module, value, ir_load(module, counter)), &body);
        list_append(out, ir_count_up(module, counter, type_length(module, type), body));
    } else {
        for (uint32_t i = 0; i < type_length(module, type); i++) {
            Path part = extend(module, path, i, NULL);
            Inst *piece =
                value->op == OP_ZERO ? ir_zero(module, type_at(&part)) : ir_part(module, ir_clone(module, value), i);
            write_path(relocator, &part, piece, out);
        }
    }
}

// An index is cloned at each use, so one with an effect is pinned; for a write, so is one that the write could change.
static Path path_of(Module *module, Inst *place, InstList *before, Features pinned) {
    uint32_t count = 0;
    for (const Inst *part = place; ir_is_part(part); part = part->first) count++;
    const Inst *root = ir_root(place);
    const Relocation *relocation = ir_variable(module, root)->scratch;
    Path path = {relocation->stored, ir_make(module, OP_LOAD, relocation->type, root->immediate, NULL), root->type,
                 arena_take(module->arena, sizeof(Step) * count), count};
    for (const Inst *part = place; count--; part = part->first) {
        Step *step = &path.steps[count];
        *step = (Step){.position = part->immediate,
                       .type = part->type,
                       .form = part->form & FORM_COLOR,
                       .known = true,
                       .several = part->op == OP_SWIZZLE && !type_is_scalar(part->type)};
        if (part->op != OP_INDEX) continue;
        double position = 0;
        step->index = part->first->next;
        step->known = ir_evaluate_scalar(module, step->index, &position) && position >= 0;
        step->position = step->known ? (uint32_t)position : 0;
    }
    for (Step *step = path.steps; step < path.steps + path.count; step++)
        if (step->index && step->index->features & pinned)
            step->index = ir_pin(module, before, ir_clone(module, step->index), "index");
    return path;
}

static Inst *rewrite_indices(Walk *walk, Inst *place) {
    if (!ir_is_part(place)) return place;
    Inst *index = place->first->next;
    place->first = rewrite_indices(walk, place->first);
    if (index) {
        Inst *parent = walk->parent;
        walk->parent = place;
        place->first = OPERANDS(place->first, ir_rewrite(walk, index));
        walk->parent = parent;
    }
    ir_refresh(walk->module, place);
    return place;
}

static Inst *enter_place(Walk *walk, Inst *inst) {
    Module *module = walk->module;
    if (!ir_is_part(inst) && inst->op != OP_LOAD) return NULL;
    const Variable *variable = ir_root_variable(module, inst);
    if (!variable || !variable->scratch) return NULL;
    const Inst *parent = walk->parent;
    if (ir_is_part(inst) && inst->first->op == OP_SWIZZLE) return NULL; // such a part is never written
    bool is_place = parent && (parent->op == OP_ARRAY_LENGTH || ir_writes_operand(module, parent, inst));
    rewrite_indices(walk, inst);
    InstList before = {0};
    Path path = path_of(module, inst, &before, is_place ? 0 : FEATURES_EFFECT | FEATURE_CALL);
    if (!is_place) {
        Inst *value = read_path((Relocator *)walk, &path);
        return ir_sequence(module, before, value);
    }
    Found found = locate((Relocator *)walk, &path);
    StoredKind kind = found.stored->kind;
    if (parent->op == OP_ARRAY_LENGTH
            ? kind != STORED_STRIDED
            : found.is_leaf && (kind == STORED_SAME || (kind == STORED_ATOMIC && ir_is_atomic(parent))))
        return found.place;
    inst->form |= FORM_UNRESOLVED;
    return inst;
}

enum { UNSTABLE = FEATURES_EFFECT | FEATURE_CALL | FEATURE_READS_GLOBAL };

static Inst *lower_store(Relocator *relocator, Inst *inst) {
    Module *module = relocator->walk.module;
    const Inst *parent = relocator->walk.parent;
    InstList out = {0};
    Inst *value = inst->first->next, *result = NULL;
    Path path = path_of(module, inst->first, &out, ir_has_effect(value) ? FEATURE_RUNTIME : UNSTABLE);
    bool gives_value = parent->op != OP_BLOCK;
    if (inst->op == OP_UPDATE) {
        if (ir_has_effect(value)) value = ir_pin(module, &out, value, "value");
        Inst *old = read_path(relocator, &path);
        if (gives_value && inst->form & FORM_POSTFIX) result = ir_clone(module, old = ir_pin(module, &out, old, "old"));
        value = IR(module, (Op)inst->immediate, old, value);
    }
    if (gives_value && !result) result = ir_clone(module, value = ir_pin(module, &out, value, "value"));
    write_path(relocator, &path, value, &out);
    return result ? ir_sequence(module, out, result) : ir_statements(module, out);
}

static Inst *lower_call(Relocator *relocator, Inst *call) {
    Module *module = relocator->walk.module;
    InstList before = {0}, after = {0}, arguments = {0};
    Variable *const *parameter = ir_function(module, call)->parameters.items;
    for (Inst *rest = call->first; rest; parameter++) {
        Inst *argument = take_operand(&rest);
        if (argument->form & FORM_UNRESOLVED) {
            Path path = path_of(module, argument, &before, FEATURE_RUNTIME);
            Inst *initial = (*parameter)->flags & VARIABLE_IN ? read_path(relocator, &path) : NULL;
            argument =
                ir_load(module, ir_temporary(module, &before, (*parameter)->name->text, argument->type, initial));
            write_path(relocator, &path, ir_clone(module, argument), &after);
        }
        list_append(&arguments, argument);
    }
    replace_operands(module, call, arguments);
    return ir_with_copies_back(module, before, call, after, true);
}

// An atomic op on, or the length of, what is stored in words.
static Inst *lower_on_words(Relocator *relocator, Inst *inst) {
    Module *module = relocator->walk.module;
    InstList operands = {0};
    Path path = path_of(module, inst->first, &operands, 0);
    Found found = locate(relocator, &path);
    if (inst->op == OP_ARRAY_LENGTH) {
        Inst *words = IR(module, OP_SUBTRACT, IR(module, OP_ARRAY_LENGTH, found.place), word_index(module, &found));
        return IR(module, OP_DIVIDE, words, ir_uint(module, found.stored->number));
    }
    if (!found.is_leaf || found.stored->kind != STORED_WORD) {
        report_error(module->context, inst->pos,
                     "this target has no atomic operation on a value that is stored as this one is");
        return inst;
    }
    // The place has the op's type, so that a comparison keeps its sign.
    found.place->type = inst->type;
    found.place->next = inst->first->next;
    inst->first = found.place;
    ir_refresh(module, inst);
    return inst;
}

static Inst *leave_user(Walk *walk, Inst *inst) {
    if (inst->op < OP_ATOMIC_ADD && inst->op != OP_ARRAY_LENGTH) return fold_transposes(walk->module, inst);
    FOR_OPERANDS (operand, inst) {
        if (!(operand->form & FORM_UNRESOLVED) || (!ir_is_part(operand) && operand->op != OP_LOAD)) continue;
        if (inst->op == OP_CALL) return lower_call((Relocator *)walk, inst);
        return inst->op == OP_STORE || inst->op == OP_UPDATE ? lower_store((Relocator *)walk, inst)
                                                             : lower_on_words((Relocator *)walk, inst);
    }
    return inst;
}

void rewrite_relocated(Module *module, Features features) {
    Relocator relocator = {.walk = {.module = module, .features = features, .enter = enter_place, .leave = leave_user}};
    ir_rewrite_module(&relocator.walk);
    FOR_EACH (variable, module->variables) {
        const Relocation *relocation = (*variable)->scratch;
        if (relocation && relocation->type) (*variable)->type = relocation->type;
        (*variable)->scratch = NULL;
    }
}
