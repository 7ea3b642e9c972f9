// SPIR-V input, which the host's SPIRV-Cross turns into GLSL.
#ifndef SHX_FRONTEND_SPIRV_SPIRV_H
#define SHX_FRONTEND_SPIRV_SPIRV_H

#include "frontend/frontend.h"

bool is_spirv(const void *bytes, size_t size);
Reader read_spirv;

#endif
