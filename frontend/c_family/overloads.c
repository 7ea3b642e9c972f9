// Finds the overload that a call or a second declaration means. An exact match is found by hash, however many there
// are.
#include "frontend/c_family/actions.h"

enum { FIRST_SLOT_COUNT = 32 };

static uint64_t mix_type(uint64_t hash, TypeId type) { return __builtin_bswap64(names_mix(hash + type)); }

static uint64_t parameters_hash(const Symbol *symbol, const Declaration *parameter) {
    uint64_t hash = symbol->name->hash;
    for (; parameter; parameter = parameter->next) hash = mix_type(hash, parameter->specifier.type);
    return hash;
}

static OverloadSlot *slot_at(const Internals *internals, uint64_t at) {
    return &internals->overload_slots[at & (internals->overload_slot_count - 1)];
}

static void place(Internals *internals, OverloadSlot slot) {
    uint64_t at = parameters_hash(slot.symbol, slot.overload->parameters);
    while (slot_at(internals, at)->symbol) at++;
    *slot_at(internals, at) = slot;
}

static void index_overload(Checker *checker, const Symbol *symbol, Overload *overload) {
    Internals *internals = checker->internals;
    if (++internals->overloads_in_slots * 2 > internals->overload_slot_count) {
        const OverloadSlot *old = internals->overload_slots;
        uint32_t old_count = internals->overload_slot_count;
        internals->overload_slot_count = old_count ? old_count * 2 : FIRST_SLOT_COUNT;
        internals->overload_slots = NEW_ARRAY(checker->module->arena, OverloadSlot, internals->overload_slot_count);
        for (uint32_t i = 0; i < old_count; i++)
            if (old[i].symbol) place(internals, old[i]);
    }
    place(internals, (OverloadSlot){symbol, overload});
}

// A function that stands alone is not indexed.
void add_overload(Checker *checker, Symbol *symbol, Overload *overload) {
    if (symbol->overloads && !symbol->overloads->next) index_overload(checker, symbol, symbol->overloads);
    if (symbol->overloads) index_overload(checker, symbol, overload);
    overload->next = symbol->overloads;
    symbol->overloads = overload;
}

static bool same_parameters(const Declaration *a, const Declaration *b) {
    while (a && b && a->specifier.type == b->specifier.type) a = a->next, b = b->next;
    return !a && !b;
}

Overload *find_redeclared(Checker *checker, const Symbol *symbol, const Overload *signature) {
    if (!symbol->overloads->next)
        return same_parameters(symbol->overloads->parameters, signature->parameters) ? symbol->overloads : NULL;
    for (uint64_t at = parameters_hash(symbol, signature->parameters);; at++) {
        const OverloadSlot *slot = slot_at(checker->internals, at);
        if (!slot->symbol ||
            (slot->symbol == symbol && same_parameters(slot->overload->parameters, signature->parameters)))
            return slot->overload;
    }
}

static bool takes_exactly(const Declaration *parameter, const Inst *argument) {
    while (parameter && argument && parameter->specifier.type == argument->type)
        parameter = parameter->next, argument = argument->next;
    return !parameter && !argument;
}

static Overload *find_exact(const Checker *checker, const Symbol *symbol, const Inst *arguments) {
    if (!symbol->overloads->next)
        return takes_exactly(symbol->overloads->parameters, arguments) ? symbol->overloads : NULL;
    uint64_t at = symbol->name->hash;
    for (const Inst *argument = arguments; argument; argument = argument->next) at = mix_type(at, argument->type);
    for (;; at++) {
        const OverloadSlot *slot = slot_at(checker->internals, at);
        if (!slot->symbol || (slot->symbol == symbol && takes_exactly(slot->overload->parameters, arguments)))
            return slot->overload;
    }
}

static Cost argument_cost(Checker *checker, const Declaration *parameter, const Inst *argument) {
    Specifier specifier = parameter->specifier;
    if (!(specifier.qualifiers & QUALIFIER_OUT) || argument->type == specifier.type)
        return conversion_cost(checker, argument, specifier.type);
    Cost back = conversion_cost(checker, &(Inst){.op = OP_ZERO, .type = specifier.type}, argument->type);
    if (back == COST_NONE || !(specifier.qualifiers & QUALIFIER_IN)) return back;
    return conversion_cost(checker, argument, specifier.type);
}

static Cost call_cost(Checker *checker, const Overload *overload, const Inst *argument) {
    Cost total = 0;
    for (const Declaration *parameter = overload->parameters; parameter; parameter = parameter->next) {
        if (!argument) return parameter->initial ? total : COST_NONE;
        Cost cost = argument_cost(checker, parameter, argument);
        if (cost == COST_NONE) return COST_NONE;
        if (total < INT64_MAX / 2) total += cost;
        argument = argument->next;
    }
    return argument ? COST_NONE : total;
}

// Symbols come innermost first, and that settles a tie between two of them.
void rank_overloads(Checker *checker, const Symbol *symbol, Arguments arguments, Ranking *ranking) {
    Overload *exact = find_exact(checker, symbol, arguments.first);
    if (exact) {
        if (!ranking->best || ranking->cost) *ranking = (Ranking){.best = exact};
        return;
    }
    const Overload *from_inner = ranking->best;
    for (Overload *overload = symbol->overloads; overload; overload = overload->next) {
        spend_steps(checker->context, checker->module->pos, 4 + 4 * arguments.count,
                    "a function has too many overloads");
        Cost cost = call_cost(checker, overload, arguments.first);
        if (cost == COST_NONE) continue;
        Cost order = ranking->best ? cost - ranking->cost : -1;
        if (ranking->best && checker->dialect->compare_overloads)
            order = checker->dialect->compare_overloads(checker, arguments, overload, ranking->best);
        if (order < 0) *ranking = (Ranking){.best = overload, .cost = cost};
        if (order == 0 && ranking->best != from_inner) ranking->ambiguous = true;
    }
}
