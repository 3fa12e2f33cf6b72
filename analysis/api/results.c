/* The calls that read a results file. */
#include <errno.h>

#include "analysis/api/call.h"
#include "analysis/export/export.h"
#include "analysis/report/report.h"
#include "sim/api/results.h"

static void
report(hs_call_t *call, const char *path, uint64_t variant, const char *output)
{
    g_autoptr(hs_results_t) results = hs_results_load_guarded(path, call->findings, call->error);
    g_autofree char *page = output != NULL ? g_strdup(output) : hs_report_path(path, variant);
    bool force = call->context->force;
    if (results != NULL && hs_file_check_writable(page, results->sources, force, call->error) &&
        hs_report_write(results, variant, page, force, call->error)) {
        hs_call_name_report(call, page);
    }
}

hs_status_t
hs_report_variant(hs_context_t *context, const char *results, uint64_t variant, const char *output,
                  hs_answer_t **answer)
{
    hs_call_t call = hs_call_begin(context);
    report(&call, results, variant, output);
    return hs_call_end(&call, answer);
}

hs_status_t
hs_report(hs_context_t *context, const char *results, const char *output, hs_answer_t **answer)
{
    return hs_report_variant(context, results, 0, output, answer);
}

static bool
write_piece(const char *text, size_t length, const void *data, GError **error)
{
    const hs_export_options_t *options = data;
    return options->write(text, length, options->data) ||
           hs_fail_machine(error, "cannot write the table: %s.", g_strerror(errno));
}

hs_status_t
hs_export(hs_context_t *context, const char *results, const char *table,
          const hs_export_options_t *options, hs_answer_t **answer)
{
    hs_call_t call = hs_call_begin(context);
    const hs_export_options_t *given = HS_OR_DEFAULTS(hs_export_options_t, options);
    hs_export_request_t request = {
        .table = table,
        .form = given->write == NULL ? HS_EXPORT_JSON
                : given->markdown    ? HS_EXPORT_MARKDOWN
                                     : HS_EXPORT_CSV,
        .gene = given->gene,
        .generation = given->generation,
        .replicate = given->replicate,
        .write = write_piece,
        .data = given,
        .progress = call.progress,
    };
    g_autoptr(hs_results_t) file = hs_results_load_guarded(results, call.findings, call.error);
    if (file != NULL) {
        hs_export_table(file, &request, call.answer->data, call.findings, call.error);
    }
    return hs_call_end(&call, answer);
}
