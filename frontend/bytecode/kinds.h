// The kinds of bytecode, by their first bytes, and their readers.
#ifndef SHX_FRONTEND_BYTECODE_KINDS_H
#define SHX_FRONTEND_BYTECODE_KINDS_H

#include "frontend/frontend.h"

bool is_dxbc(const void *bytes, size_t size);
bool is_d3d9(const void *bytes, size_t size);
bool is_d3d_effect(const void *bytes, size_t size);

Reader read_dxbc, read_d3d9, read_d3d_effect, read_arb;

#endif
