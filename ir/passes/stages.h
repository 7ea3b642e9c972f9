// The passes that supply what a stage lacks. Run them before the passes for resources.
#ifndef SHX_IR_PASSES_STAGES_H
#define SHX_IR_PASSES_STAGES_H

#include "ir/module.h"

// Outside the fragment stage, sampling reads level 0 and a derivative is zero. A function that both kinds of stage call
// is copied.
void lower_implicit_levels(Module *module);

// The base vertex, the base instance and the number of the draw become uniforms. `instance` is BUILTIN_INSTANCE_INDEX
// or BUILTIN_INSTANCE_ID, whichever the target has; the other is worked out from it.
void supply_draw_parameters(Module *module, Builtin instance);

// A stage that draws points and gives them no size makes them one pixel wide, for a target that leaves the size open.
void supply_point_size(Module *module);

// Without multiview the host draws once for each view, and the view's index is a uniform.
void supply_view_index(Module *module);

// For a target whose fragment stage cannot read clip and cull distances: the module's vertex stage passes them as
// varyings too. They take the first free locations if `location` is UNASSIGNED. Otherwise they lie from there on, where
// a stage that is converted alone can write or find them.
void pass_distances_as_varyings(Module *module, int32_t location);

// In a module with no compute stage a barrier keeps only these BARRIER_ bits, and goes if it has none of them.
// One that waits for its group is refused in any other stage.
void limit_fences(Module *module, unsigned kept);

// Where depth is tested before the fragment stage, the depth that it writes is ignored, and so is no output.
void drop_untested_depth(Module *module);

// For a target in which a discarded invocation goes on as a helper: it leaves each loop that only its discard may end.
void leave_loops_after_discard(Module *module);

// A read from a lane of the quad whose number is computed becomes one from a lane of the wave.
void lower_quad_reads(Module *module);
// A lane's index and the count of lanes become built-in inputs. Wave operations in a vertex stage are refused.
void read_lanes_from_inputs(Module *module);

#endif
