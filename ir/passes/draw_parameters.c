#include "ir/build.h"
#include "ir/passes/resources.h"
#include "ir/passes/stages.h"
#include "ir/surround.h"

static Inst *draw_parameter(Module *module, Variable **buffer, const char *name) {
    if (!*buffer) {
        InstList declarations = {0};
        *buffer = ir_new_uniform_buffer(module, &declarations, "Draw", "draw");
        (*buffer)->resource->anonymous = (*buffer)->resource->loose = true;
        list_prepend_all(&module->declarations, declarations);
    }
    const char *source = arena_format(module->arena, "draw.%s", strcmp(name, "draw_index") ? name : "index");
    return ir_host_member(module, *buffer, intern(module->context, name), TYPE_UINT, source);
}

// NULL if the target has the built-in, or it is none of these.
static Inst *supplied_value(Module *module, Variable **buffer, EntryPoint *entry_point, Builtin wanted,
                            Builtin instance) {
    if (wanted == BUILTIN_BASE_VERTEX) return draw_parameter(module, buffer, "base_vertex");
    if (wanted == BUILTIN_BASE_INSTANCE) return draw_parameter(module, buffer, "base_instance");
    if (wanted == BUILTIN_DRAW_INDEX) return draw_parameter(module, buffer, "draw_index");
    if (wanted == instance || (wanted != BUILTIN_INSTANCE_ID && wanted != BUILTIN_INSTANCE_INDEX)) return NULL;
    Inst *number = ir_load(module, ir_builtin_variable(module, entry_point, instance, STORAGE_INPUT));
    return IR(module, wanted == BUILTIN_INSTANCE_ID ? OP_SUBTRACT : OP_ADD, number,
              draw_parameter(module, buffer, "base_instance"));
}

void supply_draw_parameters(Module *module, Builtin instance) {
    Variable *buffer = NULL;
    FOR_EACH (entry_point, module->entry_points) {
        for (uint32_t i = (*entry_point)->inputs.count; i--;) {
            Variable *input = (*entry_point)->inputs.items[i];
            if (input->storage != STORAGE_INPUT) continue;
            module->pos = input->pos;
            Inst *value = supplied_value(module, &buffer, *entry_point, input->interface->builtin, instance);
            if (value) replace_builtin(module, *entry_point, input, value);
        }
    }
}

void supply_view_index(Module *module) {
    Variable *buffer = NULL;
    FOR_EACH (entry_point, module->entry_points) {
        for (uint32_t i = (*entry_point)->inputs.count; i--;) {
            Variable *input = (*entry_point)->inputs.items[i];
            if (input->interface->builtin != BUILTIN_VIEW_INDEX) continue;
            module->pos = input->pos;
            if (!buffer) {
                report_warning(
                    module->context, input->pos,
                    "this target has no multiview; draw once for each view, and set the uniform 'view_index'");
                buffer = ir_host_value(module, "View", "view_index", TYPE_UINT, "draw.view_index");
            }
            replace_builtin(module, *entry_point, input, ir_member(module, ir_load(module, buffer), 0));
        }
    }
}

void supply_point_size(Module *module) {
    FOR_EACH (entry_point, module->entry_points) {
        if (!(*entry_point)->draws_points) continue;
        Inst *size = ir_load(module, ir_builtin_variable(module, *entry_point, BUILTIN_POINT_SIZE, STORAGE_OUTPUT));
        InstList first = {0};
        list_append(&first, ir_store(module, size, ir_float(module, 1)));
        ir_run_at_start(module, (*entry_point)->function, first);
    }
}
