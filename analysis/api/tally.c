#include "analysis/tally/tally.h"
#include "analysis/api/call.h"
#include "core/stable/horse_file.h"
#include "core/table/foreign_formats.h"
#include "core/table/marker_table.h"
#include "core/table/own_loci.h"

static bool
read_options(hs_call_t *call, const hs_tally_options_t *options, hs_tally_request_t *request)
{
    const char *adjust = options->adjust != NULL ? options->adjust : "holm";
    bool holm = g_ascii_strcasecmp(adjust, "holm") == 0;
    *request = (hs_tally_request_t){
        .confidence = options->confidence != 0 ? options->confidence : 0.95,
        .adjustment = holm ? HS_HOLM : HS_BENJAMINI_HOCHBERG,
        .seed = hs_context_seed(call->context, 1),
    };
    if (!(request->confidence >= 0.5 && request->confidence < 1)) {
        return hs_fail(call->error,
                       "--confidence must be at least 50%% and below 100%%. Try 95%%.");
    }
    return holm || g_ascii_strcasecmp(adjust, "bh") == 0 ||
           hs_fail(call->error, "--adjust is '%s', but must be holm or bh.", adjust);
}

static bool
check_counts(hs_call_t *call, uint64_t count, uint64_t total)
{
    if (count > total) {
        return hs_fail(call->error,
                       "--count %" G_GUINT64_FORMAT " is more than --of %" G_GUINT64_FORMAT
                       ". Are they the wrong way round?",
                       count, total);
    }
    return (total > 0 || hs_fail(call->error, "--of must be 1 or more.")) &&
           hs_call_in_range(call, "--of", total, 1, HS_MAX_COUNTED);
}

hs_status_t
hs_tally_count(hs_context_t *context, uint64_t count, uint64_t total, double expected,
               const hs_tally_options_t *options, hs_answer_t **answer)
{
    hs_call_t call = hs_call_begin(context);
    hs_tally_request_t request;
    if (hs_call_load(&call, NULL) &&
        read_options(&call, HS_OR_DEFAULTS(hs_tally_options_t, options), &request) &&
        check_counts(&call, count, total) && hs_call_is_share(&call, "--expect", expected)) {
        hs_describe_count(call.answer, count, total, expected, request.confidence);
    }
    return hs_call_end(&call, answer);
}

static void
tally_table(hs_call_t *call, const char *path, const hs_tally_options_t *options)
{
    hs_tally_request_t request;
    if (!read_options(call, options, &request) || !hs_call_load(call, options->pool)) {
        return;
    }
    call->answer->in_full = options->all;
    request.pool = call->pool;
    request.catalogue = call->catalogue;
    if (hs_is_horse_file(path)) {
        (void) hs_fail(call->error,
                       "%s: tally counts a table of horses (CSV), not a horse file or other JSON. "
                       "`herdsim stable` reads horse files.",
                       path);
        return;
    }
    g_autofree char *text = hs_read_text(path, HS_MAX_TABLE_BYTES, call->error);
    if (text == NULL) {
        hs_explain_foreign_format(NULL, path, HS_NO_HEADER, call->error);
        return;
    }
    hs_horse_table_t table = {
        .catalogue = call->catalogue,
        .text = text,
        .path = path,
        .options = { (char **) options->columns, (char **) options->ignore,
                     (char **) options->sexes, .progress = call->progress },
        .findings = call->findings,
    };
    g_autoptr(hs_marker_table_t) markers = NULL;
    if (hs_marker_table_open(&table, call->catalogue, &markers, call->error) &&
        hs_declare_table_loci(&table, call->catalogue, call->error)) {
        hs_describe_table(call->answer, &table, &request, call->error);
    }
}

hs_status_t
hs_tally_table(hs_context_t *context, const char *path, const hs_tally_options_t *options,
               hs_answer_t **answer)
{
    hs_call_t call = hs_call_begin(context);
    tally_table(&call, path, HS_OR_DEFAULTS(hs_tally_options_t, options));
    return hs_call_end(&call, answer);
}
