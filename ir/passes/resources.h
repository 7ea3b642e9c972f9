// The shared passes for buffers, handles, bindings and stage interfaces. A target runs those that it needs in the order
// of this file, and before the passes for expressions: they may leave OP_SEQUENCE, OP_CHOOSE and stores to swizzles.
#ifndef SHX_IR_PASSES_RESOURCES_H
#define SHX_IR_PASSES_RESOURCES_H

#include "ir/walk.h"

// For every target. Afterwards no struct holds a handle, and a handle or a run-time array is a global or a parameter:
// a local that named one is replaced by what it named.
void split_handle_structs(Module *module);

// Copies a function for each set of globals that are passed for the chosen parameters, and drops those parameters.
// The chooser is asked only about handles, arrays of handles and run-time arrays.
typedef bool ParameterChooser(const Module *module, const Variable *parameter);
void specialize_functions(Module *module, ParameterChooser *chosen);
// The chooser for a target that can pass single handles only.
bool parameter_is_array(const Module *module, const Variable *parameter);
bool variable_is_image(const Module *module, const Variable *variable);
bool parameter_is_handle(const Module *module, const Variable *parameter);
bool parameter_is_sampler(const Module *module, const Variable *parameter);

// The type of a global buffer or handle, or of one in an array of them.
TypeId single_resource_type(const Module *module, const Variable *variable);
// An error if the walk's instruction loads an array, and no index follows.
void refuse_whole_array(const Walk *walk, const Inst *inst);

// Makes a global of each element of a global array of buffers, or of handles; an index that is no constant becomes a
// chain of choices. Parameters that are arrays must have been specialised.
// With SPLIT_IN_SEQUENCE the elements ask for the slots that follow the array's, as OpenGL gives them.
enum { SPLIT_BUFFER_ARRAYS = 1, SPLIT_HANDLE_ARRAYS = 2, SPLIT_IN_SEQUENCE = 4 };
void split_resource_arrays(Module *module, unsigned which);

// Afterwards no variable is a KIND_COMBINED: sampling takes an OP_COMBINE, and every other op takes the texture. The
// texture keeps the name, and the sampler is NAME_sampler; where Resource.texture is set, the sampler keeps the name.
void split_combined_samplers(Module *module);

// Sets `comparison` on exactly the textures and samplers that are compared, and on the parameters they go through. Such
// a texture may still be sampled plainly, with the usual 4-component result. Run it after split_combined_samplers.
void infer_depth_textures(Module *module);
// No format of integers can be compared with, so a texture that is so declared and only compared with holds floats.
void compare_as_floats(Module *module);
// WebGPU does not filter a depth texture that is sampled plainly, and its sampler's binding has to say so. A sampler
// that has other uses too gets a twin, NAME_unfiltered.
void separate_depth_samplers(Module *module);
// Gives an image with no format the 32-bit one of its texel, and narrows `access` to what the code does.
void infer_image_formats(Module *module);

// How a target lays out a buffer's members when it is told nothing.
typedef enum Packing {
    PACKING_STD140,
    PACKING_STD430, // WGSL's storage buffers too
    PACKING_CBUFFER,
    PACKING_TIGHT,
    PACKING_WGSL_UNIFORM,
    PACKING_METAL,  // with Member.packed
    PACKING_SOURCE, // std140 or std430, as Resource.rules says afterwards
} Packing;

typedef struct BufferSupport {
    Packing uniform, storage;
    bool bools;        // a bool takes 4 bytes
    bool block_orders; // Member.order is written on a buffer's own members
    bool inner_orders; // and on those of the structs in it
    bool names_blocks; // the members of an anonymous buffer are reached through its variable
    bool loose;        // loose uniforms are in no buffer, and are left alone
    // HLSL: every storage buffer becomes a run-time array with a BufferKind, of bytes if no element type will do.
    bool storage_is_array;
    // What atomic ops name, in buffers and workgroup memory, gets a KIND_ATOMIC type, and its other uses become
    // OP_ATOMIC_LOAD and OP_ATOMIC_STORE. Atomics on images are left alone.
    bool atomics;
} BufferSupport;

// Pads, widens and splits members until the target's own rules put each at the source's offset, so a printer writes no
// offsets. Matrices that are not plain float ones leave buffers, so run it before matrices are lowered.
void lower_buffers(Module *module, const BufferSupport *support);

typedef enum BindingModel {
    BINDINGS_WEBGPU,    // one range for each group; also records the device limits that are needed
    BINDINGS_VULKAN,    // one range for each set
    BINDINGS_OPENGL,    // uniform blocks, storage blocks, texture units, image units; loose uniforms take none
    BINDINGS_REGISTERS, // b, t, s and u in space 0; sets Resource.register_class
    BINDINGS_SPACES,    // the same in each space
    BINDINGS_METAL,     // buffers, textures, samplers
} BindingModel;

// Gives every declared resource its final group and binding, and every override its id.
void assign_bindings(Module *module, BindingModel model);
// Records WebGPU's limit on workgroup memory; a later pass that adds a workgroup variable calls it again.
void need_workgroup_storage(Module *module);

// Splits stage inputs and outputs that are matrices, arrays or structs into scalars and vectors at consecutive
// locations (NAME_0, NAME_member), widens bools and halves, and makes integer varyings flat. The old variable becomes
// private.
typedef enum Flattening {
    FLATTEN_ALL,
    FLATTEN_OPENGL, // only structs and bools, and arrays and matrices that a vertex input or fragment output cannot be
} Flattening;
void flatten_interfaces(Module *module, Flattening flattening);

// Takes a built-in from the entry points. An input reads as `value`; with NULL, it becomes a private variable.
void replace_builtin(Module *module, EntryPoint *entry_point, Variable *builtin, Inst *value);

typedef struct SignatureStyle {
    bool locations_in_struct; // Metal: inputs with a location are always in one struct, and built-ins never are
    bool always_structs;      // if any input has a location, all are in one struct, for registers that must line up
} SignatureStyle;

// Gives each entry function parameters and a result. A parameter has an `interface`, or is a struct whose members have
// one; likewise the result, with EntryPoint.result. They are in the order of EntryPoint.inputs and outputs, which stay
// for the manifest. Afterwards no STORAGE_INPUT or STORAGE_OUTPUT is declared. A vertex stage always has a position.
void build_entry_signatures(Module *module, SignatureStyle style);

// WGSL: restructures a compute stage so that every barrier is in uniform control flow. Run it after the signatures.
void make_barriers_uniform(Module *module);

// For a target whose only globals are constants; it runs last. Every other global is passed down from the entry point,
// in parameters that keep its storage, its Resource or Interface, and its declaration. In the entry point, a private or
// workgroup variable is a local. Resources stay declared, for the manifest.
void thread_globals(Module *module);

#endif
