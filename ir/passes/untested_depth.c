#include "ir/locations.h"
#include "ir/passes/resources.h"
#include "ir/passes/stages.h"

void drop_untested_depth(Module *module) {
    FOR_EACH (entry_point, module->entry_points) {
        if (!(*entry_point)->early_fragment_tests) continue;
        Variable *depth = find_builtin((*entry_point)->outputs, BUILTIN_FRAG_DEPTH);
        if (depth) replace_builtin(module, *entry_point, depth, NULL);
    }
}
