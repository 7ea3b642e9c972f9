// WGSL makes a plain write visible only within its workgroup, which is all that most `coherent` resources need. Code
// that passes data further through one is refused.
#include "backends/wgsl/wgsl.h"
#include "ir/passes/edit.h"
#include "ir/usage.h"

enum { READ = 1, WRITTEN = 2, EXCHANGED = 4, POLLED = 8 };

// What one entry point does. A coherent resource's `scratch` points at its bits.
typedef struct Traffic {
    const Module *module;
    bool has_fence, has_atomic;
} Traffic;

static bool is_coherent(const Variable *variable) {
    return variable->storage >= STORAGE_BUFFER && variable->resource->coherent;
}

// `use` is what is done with the instruction if it is a place, and `reading` what a read counts as here.
static void survey(Traffic *traffic, const Inst *inst, unsigned use, unsigned reading) {
    const Module *module = traffic->module;
    if (inst->op == OP_LOAD && is_coherent(ir_variable(module, inst)))
        *(unsigned *)ir_variable(module, inst)->scratch |= use;
    if (inst->op == OP_BARRIER) traffic->has_fence |= inst->immediate & (BARRIER_BUFFERS | BARRIER_IMAGES);
    if (ir_is_atomic(inst)) {
        const Variable *root = ir_root_variable(module, inst->first);
        traffic->has_atomic |= !root || root->storage != STORAGE_WORKGROUP;
    }
    if (inst->op == OP_LOOP && !(inst->form & FORM_FOR) && !(inst->features & FEATURE_WRITES_GLOBAL)) reading |= POLLED;
    FOR_OPERANDS (operand, inst) {
        bool first = operand == inst->first;
        unsigned operand_use = reading;
        if (first && (ir_is_part(inst) || inst->op == OP_IMAGE_LOAD))
            operand_use = use;
        else if (first && (inst->op == OP_ARRAY_LENGTH || inst->op == OP_IMAGE_SIZE))
            operand_use = 0;
        else if (first && ir_is_atomic(inst))
            operand_use = EXCHANGED;
        else if (first && (inst->op == OP_STORE || inst->op == OP_IMAGE_STORE))
            operand_use = WRITTEN;
        else if (ir_writes_operand(module, inst, operand) ||
                 (inst->op == OP_CALL && type_is_handle(module, operand->type)))
            operand_use |= WRITTEN;
        survey(traffic, operand, operand_use, reading);
    }
}

static void check_entry_point(Module *module, const Usage *usage) {
    Traffic traffic = {module, false, false};
    FOR_EACH (global, usage->globals)
        if (is_coherent(*global)) (*global)->scratch = NEW(module->arena, unsigned);
    FOR_EACH (function, usage->functions) survey(&traffic, (*function)->body, READ, READ);
    FOR_EACH (global, usage->globals) {
        if (!is_coherent(*global)) continue;
        unsigned uses = *(unsigned *)(*global)->scratch;
        (*global)->scratch = NULL;
        bool hands_over = uses & READ && uses & WRITTEN && traffic.has_fence && traffic.has_atomic;
        if (hands_over || (uses & POLLED && uses & (WRITTEN | EXCHANGED)))
            report_error(
                module->context, (*global)->pos,
                "'%s' is coherent and may pass data between workgroups or fragments, which in WGSL only atomics "
                "do; if it passes none, leave the qualifier out",
                (*global)->resource->source_name->text);
    }
}

void wgsl_refuse_coherence(Module *module) {
    if (!(module->features & (FEATURE_ATOMIC | FEATURE_LOOP))) return;
    bool any = false;
    FOR_DECLARATIONS (declaration, module)
        any |= declaration->op == OP_DECLARE && is_coherent(ir_variable(module, declaration));
    Usage usage = {0};
    FOR_EACH (entry_point, module->entry_points) {
        if (!any || module->context->error_count) return;
        ir_mark_entry_point(module, *entry_point, &usage);
        check_entry_point(module, &usage);
    }
}
