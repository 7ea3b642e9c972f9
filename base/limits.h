// The limits past which an input is refused. Each is far above what real shaders need.
#ifndef SHX_BASE_LIMITS_H
#define SHX_BASE_LIMITS_H

enum {
    LIMIT_FILE_BYTES = 16 << 20,
    LIMIT_INCLUDED_BYTES = 64 << 20, // read by all the inclusions of one module together
    LIMIT_INCLUDES = 1 << 16,
    LIMIT_INCLUDE_DEPTH = 64,
    LIMIT_MACRO_DEPTH = 256,
    LIMIT_MACRO_TOKENS = 2 << 20, // made by all the expansions of one module together
    LIMIT_NESTING = 256,          // brackets and statements inside each other
    LIMIT_TREE_DEPTH = 1024,      // of an IR tree, which bounds the recursion of every pass
    LIMIT_ARRAY_ELEMENTS = 1 << 20,
    LIMIT_TYPE_BYTES = 1 << 28,
    LIMIT_TYPES = 65535,
    LIMIT_VARIANTS = 256,
    LIMIT_ENTRY_POINTS = 1024, // that one HLSL function gives, with different arguments
    LIMIT_ANNOTATIONS = 256,   // on one uniform, texture, pass or technique
    LIMIT_STEPS = 100000000,   // of the searches that spend_steps counts
    STEPS_FOR_A_NAME = 4,      // that such a search compares
    LIMIT_MODULES = 4096,      // the passes, variants and shaders of one input
    LIMIT_COLLISIONS = 256,    // of one name with others in the table, which chance never comes near
    LIMIT_ERRORS = 100,
    // A conversion's memory is the sum of these three, which stops whatever a pass multiplies.
    LIMIT_MEMORY = 160 << 20,
    LIMIT_MEMORY_FOR_A_BYTE = 100, // of source
    LIMIT_MEMORY_FOR_A_MODULE = 1 << 20,
};

#endif
