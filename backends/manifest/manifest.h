// The manifest of docs/manifest.md.
#ifndef SHX_BACKENDS_MANIFEST_MANIFEST_H
#define SHX_BACKENDS_MANIFEST_MANIFEST_H

#include "ir/module.h"

// Describes a program whose modules have all been lowered and written for `target`. It changes the `used` marks.
Data *describe_program(const Program *program, const char *target);

// Appends the tree as JSON: on one line, or indented and with a final line end.
void write_json(Text *text, const Data *data, bool indented);

#endif
