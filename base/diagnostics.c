#include "base/diagnostics.h"

#include "base/context.h"

__attribute__((format(printf, 4, 0))) static void report(Context *context, Severity severity, SourcePos pos,
                                                         const char *format, va_list arguments) {
    Text message = text_new(context);
    text_vformat(&message, format, arguments);
    PUSH(&context->arena, context->diagnostics, (Diagnostic){severity, pos, text_finish(&message)});
    context->error_count += severity == SEVERITY_ERROR;
    context->noted_count = context->error_count + context->warning_count;
}

#define REPORT_ARGUMENTS(severity)                                                                                     \
    va_list arguments;                                                                                                 \
    va_start(arguments, format);                                                                                       \
    report(context, severity, pos, format, arguments);                                                                 \
    va_end(arguments)

void report_error(Context *context, SourcePos pos, const char *format, ...) {
    if (context->error_count == LIMIT_ERRORS) report_fatal(context, pos, "more than %d errors; stopping", LIMIT_ERRORS);
    REPORT_ARGUMENTS(SEVERITY_ERROR);
}

void report_warning(Context *context, SourcePos pos, const char *format, ...) {
    if (context->warning_count++ >= LIMIT_ERRORS) return;
    REPORT_ARGUMENTS(SEVERITY_WARNING);
}

void report_note(Context *context, SourcePos pos, const char *format, ...) {
    if (context->noted_count != context->error_count + context->warning_count) return; // its warning was left out
    REPORT_ARGUMENTS(SEVERITY_NOTE);
}

void report_fatal(Context *context, SourcePos pos, const char *format, ...) {
    REPORT_ARGUMENTS(SEVERITY_ERROR);
    longjmp(context->escape, ESCAPE_FATAL_ERROR);
}
