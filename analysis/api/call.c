#include "analysis/api/call.h"

#include <gsl/gsl_errno.h>
#include <omp.h>

#include "analysis/game_remarks.h"
#include "core/spelling/typed_selector.h"
#include "core/system/machine.h"
#include "core/system/process.h"

/* GSL's own handler would abort where a status is expected. There is one for the whole process, so
 * calls on several threads share this count, and the last to end puts the caller's back. */
static void
count_gsl_users(int change)
{
    static GMutex lock;
    static int users;
    static gsl_error_handler_t *callers_handler;
    g_mutex_lock(&lock);
    if (users == 0) {
        callers_handler = gsl_set_error_handler_off();
    }
    users += change;
    if (users == 0) {
        gsl_set_error_handler(callers_handler);
    }
    g_mutex_unlock(&lock);
}

hs_call_t
hs_call_begin(hs_context_t *context)
{
    hs_context_enter(context);
    count_gsl_users(1);
    hs_call_t self = {
        .context = context,
        .sources = context->sources,
        .findings = context->findings,
        .progress = context->tracks_progress ? &context->progress : NULL,
        .error = &context->error,
        .answer = hs_answer_new(),
        .callers_threads = omp_get_max_threads(),
    };
    if (context->threads > 0) {
        omp_set_num_threads(context->threads);
    } else if (!hs_environment_sets_threads()) {
        /* OpenMP's own default knows nothing of a container's share of the cores. */
        int cores = hs_machine().cores;
        omp_set_num_threads(MIN(self.callers_threads, cores));
    }
    return self;
}

static void
describe_game(const hs_call_t *self, const hs_game_t *game)
{
    hs_answer_t *answer = self->answer;
    g_autofree char *doubt = hs_unread_remark(self->pool);
    /* The verdict on a breed may have said it. */
    HS_FOR_EACH_POINTER (const hs_part_t, part, answer->parts) {
        if (g_strcmp0(part->text, doubt) == 0) {
            g_clear_pointer(&doubt, g_free);
        }
    }
    if (doubt != NULL) {
        hs_answer_say(answer, "%s", doubt);
        g_ptr_array_insert(answer->parts, 0,
                           g_ptr_array_steal_index(answer->parts, answer->parts->len - 1));
    }
    if (self->health_matters) {
        hs_answer_say(answer, "%s", hs_health_remark(game));
    }
    hs_game_add_data(game, answer->data);
}

hs_status_t
hs_call_end(hs_call_t *self, hs_answer_t **answer)
{
    bool is_empty = self->answer->parts->len == 0 && hs_node_size(self->answer->data) == 0;
    if (!is_empty && self->catalogue != NULL && self->catalogue->game != NULL) {
        describe_game(self, self->catalogue->game);
    }
    if (answer != NULL) {
        hs_json_findings(self->answer->data, "warnings", self->findings);
        bool stands = !is_empty && (*self->error == NULL || self->answer_stands);
        *answer = stands ? g_steal_pointer(&self->answer) : NULL;
    }
    hs_answer_free(self->answer);
    hs_pool_free(self->pool);
    hs_catalogue_free(self->catalogue);
    count_gsl_users(-1);
    omp_set_num_threads(self->callers_threads);
    hs_status_t status = hs_context_leave(self->context);
    return status == HS_OK && self->check_failed ? HS_CHECK_FAILED : status;
}

bool
hs_call_load(hs_call_t *self, const char *pool)
{
    self->catalogue = hs_catalogue_load(hs_context_gene_paths(self->context), self->sources,
                                        self->findings, self->error);
    if (self->catalogue != NULL && pool != NULL) {
        self->pool = hs_context_load_pool(self->context, self->catalogue, pool);
    }
    return *self->error == NULL;
}

bool
hs_call_selector(hs_call_t *self, const char *text, hs_selector_t **selector)
{
    return text == NULL ||
           (*selector = hs_selector_read(self->catalogue, text, self->error)) != NULL;
}

bool
hs_call_in_range(hs_call_t *self, const char *option, uint64_t value, uint64_t low, uint64_t high)
{
    return value == 0 || (value >= low && value <= high) ||
           hs_fail(self->error, "%s is %s, but must be from %s to %s.", option,
                   hs_count_text(value).text, hs_count_text(low).text, hs_count_text(high).text);
}

bool
hs_call_is_share(hs_call_t *self, const char *option, double value)
{
    return (value >= 0 && value <= 1) || hs_fail(self->error, "%s must be from 0 to 1.", option);
}

bool
hs_call_write(hs_call_t *self, const char *path, const void *bytes, size_t size)
{
    return hs_file_write(path, self->sources, bytes, size, self->context->force, self->error);
}

bool
hs_call_can_write(hs_call_t *self, const char *path)
{
    return hs_file_check_writable(path, self->sources, self->context->force, self->error);
}

void
hs_call_name_report(hs_call_t *self, const char *path)
{
    hs_answer_say(self->answer, "Report: %s", path);
    hs_json_text(self->answer->data, "report", path);
}
