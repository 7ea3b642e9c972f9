// What stands behind a shx_result.
#ifndef SHX_DRIVER_CONVERSION_H
#define SHX_DRIVER_CONVERSION_H

#include "backends/backend.h"
#include "base/files.h"
#include "driver/shxlate.h"

typedef struct Conversion {
    shx_result result;
    Context context;
    SourceHost host;
    OutputFiles outputs;
    shx_read *read;
    shx_run_tool *run_tool;
    void *user;
} Conversion;

// Runs `work` in a new conversion, whichever way it ends, and returns the result.
const shx_result *run_conversion(Allocator allocator, void (*work)(Conversion *conversion, const void *request),
                                 const void *request);
REPORTS _Noreturn void refuse_options(Conversion *conversion, SourcePos pos, const char *format, ...);

// Sets the result's diagnostics from the context's.
void describe_diagnostics(Conversion *conversion);

// Ended by NULL.
extern const Target *const targets[];

#endif
