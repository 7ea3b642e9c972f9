// Writes a function again with a typed variable for each web. Webs that are always stored together share a vector.
#include "frontend/bytecode/recover.h"
#include "frontend/bytecode/webs.h"
#include "ir/constant.h"

typedef struct Scope {
    struct Scope *outer;
    Inst *owner; // the statement that holds it
    InstList code;
    bool closed;
} Scope;

// A variable, and where it must be declared for all its uses so far to see it.
typedef struct Home {
    Variable *variable;
    Scope *scope;
    Inst *statement;
    Inst *first_store; // of the whole variable, if nothing names it before
    bool written_once;
} Home;

// A vector that was put together from values that never change, and need not be again.
typedef struct Gathered {
    const Web *webs[4];
    Home *home;
} Gathered;

typedef struct Rewrite {
    Webs webs;
    Module *module;
    VECTOR(Home *) homes;
    Scope *scope;
    Inst *statement; // the one that is being built, filled in at its end
} Rewrite;

static Inst *rebuild(Rewrite *rewrite, const Inst *value, Lanes lanes, Scalar as);

static Home *new_home(Rewrite *rewrite, TypeId type) {
    Module *module = rewrite->module;
    Home *home = NEW(module->arena, Home);
    home->variable = ir_new_variable(module, intern(module->context, "t"), type, STORAGE_LOCAL);
    home->variable->flags |= VARIABLE_GENERATED;
    PUSH(module->arena, rewrite->homes, home);
    return home;
}

static void move_outward(Home *home) {
    home->statement = home->scope->owner;
    home->scope = home->scope->outer;
}

static Inst *use_home(Rewrite *rewrite, Home *home) {
    if (!home->scope) {
        home->scope = rewrite->scope;
        home->statement = rewrite->statement;
    }
    while (home->scope->closed) move_outward(home);
    return ir_load(rewrite->module, home->variable);
}

static void end_statement(Rewrite *rewrite, const Inst *built) {
    *rewrite->statement = *built;
    list_append(&rewrite->scope->code, rewrite->statement);
    rewrite->statement = NEW(rewrite->module->arena, Inst);
}

// Gives the value a variable of its own. Its store takes the place of the statement that is being built, so that
// variables which the value is the first to name are declared before it.
static Home *hold(Rewrite *rewrite, Inst *value) {
    Home *home = new_home(rewrite, value->type);
    *home = (Home){home->variable, rewrite->scope, rewrite->statement, rewrite->statement, true};
    end_statement(rewrite, ir_store(rewrite->module, ir_load(rewrite->module, home->variable), value));
    return home;
}

static Inst *read_register(Rewrite *rewrite, const Reference *reference, Lanes lanes, Scalar as) {
    Module *module = rewrite->module;
    Gathered wanted = {0};
    bool settled = true;
    Web *first = web_of(&rewrite->webs, reference->reads[lane_at(lanes, 0)]);
    for (unsigned i = 0; i < lanes.count; i++) {
        const Web *web = wanted.webs[i] = web_of(&rewrite->webs, reference->reads[lane_at(lanes, i)]);
        settled &= web->store_count == 1 && !web->maybe_unset;
    }
    const Gathered *known = first->gathered;
    if (known && !known->home->scope->closed && known->home->variable->type == type_vector(as, lanes.count) &&
        !memcmp(known->webs, wanted.webs, sizeof wanted.webs))
        return use_home(rewrite, known->home);

    InstList parts = {0};
    for (unsigned i = 0; i < lanes.count;) {
        Home *home = wanted.webs[i]->home; // there is none if nothing is ever stored
        Lanes run = {0};
        do lanes_add(&run, wanted.webs[i++]->lane);
        while (home && i < lanes.count && wanted.webs[i]->home == home);
        list_append(&parts, home ? recast(module, pick_lanes(module, use_home(rewrite, home), run), as)
                                 : literal_of_bits(module, 0, as));
    }
    Inst *value = join_lanes(module, parts.first);
    if (!settled || value->op != OP_CONSTRUCT) return value;
    wanted.home = hold(rewrite, value);
    first->gathered = memcpy(NEW(module->arena, Gathered), &wanted, sizeof wanted);
    return use_home(rewrite, wanted.home);
}

static Inst *rebuild_construct(Rewrite *rewrite, const Inst *construct, Lanes lanes, Scalar as) {
    InstList parts = {0};
    for (unsigned i = 0; i < lanes.count;) {
        unsigned lane = lane_at(lanes, i);
        const Inst *part = part_with_lane(construct, &lane);
        Lanes run = one_lane(lane);
        while (++i < lanes.count && (lane = lane_at(lanes, i), part_with_lane(construct, &lane)) == part)
            lanes_add(&run, lane);
        list_append(&parts, rebuild(rewrite, part, run, as));
    }
    return join_lanes(rewrite->module, parts.first);
}

// With SCALAR_NONE, each operand keeps its type.
static Inst *rebuild_operands(Rewrite *rewrite, const Inst *value, Op op, Lanes lanes, Scalar scalar) {
    InstList operands = {0};
    FOR_OPERANDS (operand, value) {
        bool keeps_type = !scalar || (op == OP_SHIFT_LEFT && operand != value->first);
        list_append(&operands, rebuild(rewrite, operand, lanes, keeps_type ? type_scalar(operand->type) : scalar));
    }
    if (op == OP_CONVERT) return ir_convert(rewrite->module, operands.first, type_scalar(value->type));
    Inst *result = ir_apply(rewrite->module, op, operands.first);
    result->immediate = value->immediate;
    return result;
}

static Inst *rebuild_choice(Rewrite *rewrite, const Inst *test, const Inst *a, const Inst *b, Lanes lanes, Scalar as) {
    Inst *condition = rebuild(rewrite, test, lanes, SCALAR_BOOL), *chosen = rebuild(rewrite, a, lanes, as);
    Inst *other = b ? rebuild(rewrite, b, lanes, as) : ir_number(rewrite->module, chosen->type, 0);
    return IR(rewrite->module, OP_SELECT, condition, chosen, other);
}

static Op logic_op(Op op) {
    switch (op) {
    case OP_COMPLEMENT: return OP_NOT;
    case OP_BIT_AND: return OP_AND;
    case OP_BIT_OR: return OP_OR;
    case OP_BIT_XOR:
    case OP_NOT_EQUAL: return OP_NOT_EQUAL;
    case OP_EQUAL: return OP_EQUAL;
    default: return OP_COUNT;
    }
}

// An op on uints that may as well be on ints, or on bools.
static Inst *rebuild_bitwise(Rewrite *rewrite, const Inst *value, Lanes lanes, Scalar as) {
    const Inst *left = value->first, *right = left->next;
    Kinds a = kinds_of(&rewrite->webs, left, lanes), b = right ? kinds_of(&rewrite->webs, right, lanes) : 0;
    if (kinds_are_mask(a | b) && logic_op(value->op) != OP_COUNT)
        return rebuild_operands(rewrite, value, logic_op(value->op), lanes, SCALAR_BOOL);
    if (value->op == OP_BIT_AND && kinds_are_mask(a)) return rebuild_choice(rewrite, left, right, NULL, lanes, as);
    if (value->op == OP_BIT_AND && kinds_are_mask(b)) return rebuild_choice(rewrite, right, left, NULL, lanes, as);
    Scalar sign = sign_for(value->op == OP_SHIFT_LEFT ? a : a | b, 1U << as);
    // FXC's masks are uints, and read better so.
    if (!((a | b | 1U << as) & INTEGERS) && logic_op(value->op) != OP_COUNT) sign = SCALAR_UINT;
    return rebuild_operands(rewrite, value, value->op, lanes, value->op == OP_NEGATE ? SCALAR_INT : sign);
}

static Inst *rebuild_block(Rewrite *rewrite, const Inst *block);

static Inst *rebuild_whole(Rewrite *rewrite, const Inst *inst, Scalar as);

// The instruction as it is, on rebuilt operands.
static Inst *copy(Rewrite *rewrite, const Inst *inst) {
    InstList operands = {0};
    FOR_OPERANDS (operand, inst) {
        Scalar scalar = type_scalar(operand->type);
        if (inst->op == OP_INDEX && scalar == SCALAR_UINT)
            scalar = sign_for(kinds_of(&rewrite->webs, operand, one_lane(0)), 0);
        list_append(&operands, rebuild_whole(rewrite, operand, scalar));
    }
    Inst *result = ir_make(rewrite->module, inst->op, inst->type, inst->immediate, operands.first);
    result->form = inst->form;
    return result;
}

static Inst *rebuild_whole(Rewrite *rewrite, const Inst *inst, Scalar as) {
    if (inst->op == OP_BLOCK) return rebuild_block(rewrite, inst);
    return type_is_scalar_or_vector(inst->type) ? rebuild(rewrite, inst, first_lanes(type_rows(inst->type)), as)
                                                : copy(rewrite, inst);
}

// Some components of a value, with their bits read as `as`. Casts sink down to what has a type of its own.
static Inst *rebuild(Rewrite *rewrite, const Inst *value, Lanes lanes, Scalar as) {
    Module *module = rewrite->module;
    if (type_is_scalar(value->type)) lanes.swizzle = 0;
    if (lanes_repeat(lanes))
        return ir_splat(module, rebuild(rewrite, value, one_lane(lane_at(lanes, 0)), as), type_vector(as, lanes.count));
    const Reference *reference = register_reference(&rewrite->webs, value);
    if (reference) return read_register(rewrite, reference, lanes, as);
    switch (value->op) {
    case OP_SWIZZLE: return rebuild(rewrite, value->first, lanes_through(value->immediate, lanes), as);
    case OP_SPLAT:
    case OP_BITCAST: return rebuild(rewrite, value->first, lanes, as);
    case OP_CONSTRUCT: return rebuild_construct(rewrite, value, lanes, as);
    case OP_SELECT:
        return rebuild_choice(rewrite, value->first, value->first->next, value->first->next->next, lanes, as);
    default: break;
    }
    Inst *result;
    if (type_scalar(value->type) == SCALAR_UINT && mask_condition(value))
        result = rebuild(rewrite, mask_condition(value), lanes, SCALAR_BOOL);
    else if (ignores_sign(value))
        result = rebuild_bitwise(rewrite, value, lanes, as);
    else if (is_componentwise(value))
        result = rebuild_operands(rewrite, value, value->op, lanes, SCALAR_NONE);
    else
        result = pick_lanes(module, copy(rewrite, value), lanes);
    return recast(module, result, as);
}

// Whether its components can be computed apart at no cost.
static bool splits(const Inst *value) {
    if (value->op == OP_LOAD || value->op == OP_LITERAL || value->op == OP_INDEX) return true;
    bool moves = value->op == OP_SWIZZLE || value->op == OP_SPLAT || value->op == OP_CONSTRUCT;
    if (!moves && !is_componentwise(value)) return false;
    FOR_OPERANDS (operand, value)
        if (!splits(operand)) return false;
    return true;
}

// What one store gives to one variable.
typedef struct Share {
    Home *home;
    Lanes from, to;
    Inst *value;
} Share;

static bool belong_together(const Web *a, const Web *b) {
    return !b->home && a->stores == b->stores && a->maybe_unset == b->maybe_unset &&
           scalar_for(a->made, a->wanted) == scalar_for(b->made, b->wanted);
}

static void house_webs(Rewrite *rewrite, const Variable *source, Web *const *webs, unsigned count) {
    for (unsigned i = 0; i < count; i++) {
        if (!webs[i] || webs[i]->home) continue;
        Home *home = webs[i]->home = new_home(rewrite, TYPE_VOID);
        home->variable->name = source->name;
        home->variable->flags = source->flags & VARIABLE_GENERATED;
        unsigned size = 1;
        for (unsigned k = i + 1; k < count; k++) {
            if (!webs[k] || !belong_together(webs[i], webs[k])) continue;
            webs[k]->home = home;
            webs[k]->lane = size++;
        }
        home->variable->type = type_vector(scalar_for(webs[i]->made, webs[i]->wanted), size);
    }
}

static unsigned live_webs(const Rewrite *rewrite, const Reference *reference, Web **webs) {
    Lanes lanes;
    stored_value(reference, &lanes);
    for (unsigned i = 0; i < lanes.count; i++) {
        const Definition *definition = reference->writes[lane_at(lanes, i)];
        webs[i] = definition->live ? web_of(&rewrite->webs, definition) : NULL;
    }
    return lanes.count;
}

static void store_share(Rewrite *rewrite, const Share *share, const Web *web) {
    Home *home = share->home;
    bool first = !home->scope;
    Inst *place = pick_lanes(rewrite->module, use_home(rewrite, home), share->to);
    if (first && place->op == OP_LOAD && !web->maybe_unset) home->first_store = rewrite->statement;
    home->written_once = web->store_count == 1;
    // A value that outlives a turn of a loop is declared outside all loops.
    while (web->maybe_unset && home->scope->outer) move_outward(home);
    end_statement(rewrite, ir_store(rewrite->module, place, share->value));
}

static void rebuild_register_store(Rewrite *rewrite, const Reference *reference) {
    Module *module = rewrite->module;
    Web *webs[4];
    Share shares[4] = {0};
    unsigned count = 0, lane_count = live_webs(rewrite, reference, webs);
    for (unsigned i = 0; i < lane_count; i++) {
        if (!webs[i]) continue;
        Share *share = shares;
        while (share->home && share->home != webs[i]->home) share++;
        count += !share->home;
        share->home = webs[i]->home;
        lanes_add(&share->from, i);
        lanes_add(&share->to, webs[i]->lane);
    }
    const Inst *value = stored_value(reference, &(Lanes){0});
    Home *whole = NULL;
    if (count != 1 && (ir_has_effect(value) || (count && !splits(value)))) {
        Kinds kinds = kinds_of(&rewrite->webs, value, first_lanes(lane_count));
        whole = hold(rewrite, rebuild_whole(rewrite, value, scalar_for(kinds, KINDS_INTEGER)));
    }
    // The components are all read before any is written.
    for (Share *share = shares; share < shares + count; share++) {
        Scalar scalar = type_scalar(share->home->variable->type);
        share->value = whole ? recast(module, pick_lanes(module, use_home(rewrite, whole), share->from), scalar)
                             : rebuild(rewrite, value, share->from, scalar);
        if (count > 1 && !whole) share->value = use_home(rewrite, hold(rewrite, share->value));
    }
    for (Share *share = shares; share < shares + count; share++)
        store_share(rewrite, share, webs[lane_at(share->from, 0)]);
}

// A bank has no type yet, so the value keeps its own under a cast.
static Inst *rebuild_other_store(Rewrite *rewrite, const Inst *store) {
    const Inst *value = store->first->next;
    Scalar scalar = type_scalar(value->type);
    Inst *place = rebuild_whole(rewrite, store->first, scalar);
    Kinds kinds = kinds_of(&rewrite->webs, value, first_lanes(type_rows(value->type)));
    Scalar own = kinds == 1U << SCALAR_FLOAT ? SCALAR_FLOAT : scalar;
    return ir_store(rewrite->module, place, recast(rewrite->module, rebuild_whole(rewrite, value, own), scalar));
}

static Inst *rebuild_block(Rewrite *rewrite, const Inst *block) {
    Module *module = rewrite->module;
    Scope *scope = NEW(module->arena, Scope);
    *scope = (Scope){.outer = rewrite->scope, .owner = rewrite->statement};
    rewrite->scope = scope;
    rewrite->statement = NEW(module->arena, Inst);
    FOR_OPERANDS (statement, block) {
        module->pos = statement->pos;
        const Inst *name = statement->op == OP_STORE ? ir_root(statement->first) : statement;
        const Reference *reference = register_reference(&rewrite->webs, name);
        if (!reference)
            end_statement(rewrite, (statement->op == OP_STORE ? rebuild_other_store : copy)(rewrite, statement));
        else if (reference->writer)
            rebuild_register_store(rewrite, reference);
    }
    scope->closed = true;
    rewrite->scope = scope->outer;
    rewrite->statement = scope->owner;
    return ir_block(module, scope->code.first);
}

// Statements are changed where they stand, since their blocks have been made.
static void declare_homes(Rewrite *rewrite) {
    Module *module = rewrite->module;
    FOR_EACH (item, rewrite->homes) {
        Home *home = *item;
        Inst *store = home->statement;
        if (!store || store != home->first_store) continue;
        *store = (Inst){.op = OP_DECLARE,
                        .first = store->first->next,
                        .next = store->next,
                        .pos = store->pos,
                        .immediate = home->variable->id};
        if (home->written_once) home->variable->flags &= ~VARIABLE_WRITTEN;
        home->statement = NULL;
    }
    FOR_EACH (item, rewrite->homes) {
        Inst *statement = (*item)->statement;
        if (!statement) continue;
        Inst *moved = memcpy(NEW(module->arena, Inst), statement, sizeof *statement);
        *statement = *ir_declare(module, (*item)->variable, NULL);
        statement->next = moved;
    }
}

static bool note_declaration(void *module, Inst *inst) {
    if (inst->op == OP_DECLARE) ir_variable(module, inst)->declaration = inst;
    return inst->type == TYPE_VOID;
}

void recover_variables(Module *module, Function *function) {
    Rewrite rewrite = {.webs = find_webs(module, function), .module = module};
    FOR_EACH (reference, rewrite.webs.reaching->references) {
        Web *webs[4];
        if ((*reference)->writer && type_is_scalar_or_vector((*reference)->variable->type))
            house_webs(&rewrite, (*reference)->variable, webs, live_webs(&rewrite, *reference, webs));
    }
    function->body = rebuild_block(&rewrite, function->body);
    declare_homes(&rewrite);
    ir_visit(function->body, FEATURES_EVERYTHING, note_declaration, module);
    ir_refresh_tree(module, function->body);
}
