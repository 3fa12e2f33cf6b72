/* Errors stop a job and travel as GError; findings do not, and are collected in a list. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

#define HS_ERROR (g_quark_from_static_string("herdsim"))

/* The codes are the program's exit statuses. */
typedef enum { HS_ERROR_INPUT = 2, HS_ERROR_MACHINE = 3 } hs_error_code_t;

/* Sets an HS_ERROR_INPUT error and is false, for `return hs_fail(error, ...)`. */
#define hs_fail(error, ...) (g_set_error(error, HS_ERROR, HS_ERROR_INPUT, __VA_ARGS__), false)
#define hs_fail_machine(error, ...)                                                                \
    (g_set_error(error, HS_ERROR, HS_ERROR_MACHINE, __VA_ARGS__), false)

typedef enum { HS_NOTE, HS_WARNING, HS_FAULT } hs_severity_t;

typedef struct {
    hs_severity_t severity;
    const char *code; /* a short static name for programs, such as "unknown-allele" */
    char *where;      /* "file:line:column", or NULL */
    char *message;
} hs_finding_t;

/* An empty list of hs_finding_t. */
GPtrArray *hs_findings_new(void);

/* Copies `where`. Does nothing if `findings` is NULL or already holds the same finding. */
void hs_findings_add(GPtrArray *findings, hs_severity_t severity, const char *code,
                     const char *where, const char *format, ...) G_GNUC_PRINTF(5, 6);
