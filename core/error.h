/* Errors stop a job and travel as GError; findings do not, and are collected in a list. */
#pragma once

#include <glib.h>
#include <herdsim/context.h>
#include <stdint.h>

#include "core/arrays.h"

/* Its codes are of hs_status_t. */
#define HS_ERROR (g_quark_from_static_string("herdsim"))

/* Sets an HS_BAD_INPUT error and is false, for `return hs_fail(error, ...)`. */
#define hs_fail(error, ...) (g_set_error(error, HS_ERROR, HS_BAD_INPUT, __VA_ARGS__), false)
/* The same, for a function that returns a pointer. */
#define hs_fail_null(error, ...) (g_set_error(error, HS_ERROR, HS_BAD_INPUT, __VA_ARGS__), NULL)
#define hs_fail_machine(error, ...)                                                                \
    (g_set_error(error, HS_ERROR, HS_MACHINE_FAULT, __VA_ARGS__), false)

/* Declares `text`, a printf-like function's formatted arguments. It is freed with its scope. */
#define HS_FORMAT_ARGUMENTS(text, format)                                                          \
    va_list arguments;                                                                             \
    va_start(arguments, format);                                                                   \
    g_autofree char *(text) = g_strdup_vprintf(format, arguments);                                 \
    va_end(arguments)

/* An empty list of hs_finding_t. */
GPtrArray *hs_findings_new(void);

/* Copies `where`. Does nothing if `findings` is NULL or already holds the same finding. */
void hs_findings_add(GPtrArray *findings, hs_severity_t severity, const char *code,
                     const char *where, const char *format, ...) G_GNUC_PRINTF(5, 6);
/* Takes out those with that code. */
void hs_findings_remove(GPtrArray *findings, const char *code);
