// Errors and warnings, kept as values for the driver to show.
#ifndef SHX_BASE_DIAGNOSTICS_H
#define SHX_BASE_DIAGNOSTICS_H

#include "base/source.h"

struct Context;

typedef enum Severity { SEVERITY_ERROR, SEVERITY_WARNING, SEVERITY_NOTE } Severity;

typedef struct Diagnostic {
    Severity severity;
    SourcePos pos;
    const char *message;
} Diagnostic;

#define REPORTS __attribute__((cold, format(printf, 3, 4)))

// Abandons the conversion after LIMIT_ERRORS errors.
REPORTS void report_error(struct Context *context, SourcePos pos, const char *format, ...);
// Only the first LIMIT_ERRORS warnings are kept.
REPORTS void report_warning(struct Context *context, SourcePos pos, const char *format, ...);
// Belongs to the error or warning before it.
REPORTS void report_note(struct Context *context, SourcePos pos, const char *format, ...);
// An error after which nothing more can be read, such as a limit that was passed.
REPORTS _Noreturn void report_fatal(struct Context *context, SourcePos pos, const char *format, ...);

#endif
