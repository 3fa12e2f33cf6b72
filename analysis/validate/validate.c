/* Loads each pool, has it reviewed, and puts the answer together. */
#include "analysis/validate/validate.h"

#include "analysis/breed/headline.h"
#include "analysis/breed/off_types.h"
#include "analysis/game_remarks.h"
#include "analysis/validate/audit.h"
#include "analysis/validate/comparison.h"
#include "analysis/validate/drawn_founders.h"
#include "analysis/validate/file.h"
#include "analysis/validate/findings.h"
#include "analysis/validate/outcomes.h"
#include "core/game/breeds.h"
#include "core/pool/breed_reader.h"
#include "core/pool/pool_load.h"
#include "core/system/files.h"

typedef struct {
    hs_catalogue_t *catalogue;
    hs_sources_t *sources;
    const hs_validate_request_t *options;
    hs_validation_t *validation;
    hs_answer_t *answer;
    GArray *rows; /* of the comparison */
    bool several;
    bool of_game;
    size_t met[2];      /* lesser findings and faults that have asked for room in the brief */
    size_t left_out;    /* findings that the brief had no room for */
    GPtrArray *earlier; /* the pools so far of one folder, for repeated ids */
    GError *rejection;  /* the first */
} job_t;

/* Of several pools, notes would crowd out the problems. */
static bool
is_brief(const job_t *job)
{
    return job->of_game || (job->several && !job->options->all);
}

static hs_validated_t *
add_validated(job_t *job, const char *path, hs_pool_t *pool)
{
    GArray *pools = job->validation->pools;
    hs_validated_t added = { g_strdup(path),  pool, hs_answer_new(), hs_answer_new(),
                             hs_answer_new(), NULL };
    g_array_append_val(pools, added);
    return &g_array_index(pools, hs_validated_t, pools->len - 1);
}

/* Faults have room of their own in the brief, so that earlier files' warnings do not hide them. */
static bool
takes_room(job_t *job, const hs_finding_t *finding)
{
    enum { BRIEF_FINDINGS = 3 };
    return job->met[finding->severity > HS_WARNING]++ < BRIEF_FINDINGS;
}

/* `first` is the file's first breed. */
static void
describe_findings(job_t *job, const hs_validated_t *first, GPtrArray *findings)
{
    const char *path = first->path;
    hs_sort_findings(path, findings);
    size_t problems = hs_count_problems(findings);
    size_t shown = is_brief(job) ? problems : findings->len;
    size_t room = 0;
    while (room < shown && takes_room(job, findings->pdata[room])) {
        room++;
    }
    size_t start = job->answer->parts->len;
    hs_list_findings(path, findings, findings->len, first->findings);
    hs_list_findings(path, findings, shown, job->answer);
    hs_answer_mark_details(job->answer, start + (room > 0) + room);
    job->left_out += shown - room;
    job->validation->problems += problems;
    g_autoptr(hs_node_t) holder = hs_node_new(HS_NODE_MAP);
    const hs_node_t *list = hs_json_findings(holder, "findings", findings);
    for (size_t i = 0; i < hs_node_size(list); i++) {
        hs_node_t *entry = hs_json_add(hs_node_get(job->answer->data, "findings"), NULL,
                                       hs_node_copy(hs_node_at(list, i)));
        hs_json_text(entry, "pool", path);
    }
}

static hs_node_t *
add_entry(job_t *job, const char *path, const hs_pool_t *pool)
{
    hs_node_t *entry = hs_json_map(hs_node_get(job->answer->data, "pools"), NULL);
    hs_json_text(entry, "pool", path);
    hs_json_bool(entry, "loaded", pool != NULL);
    hs_json_text(entry, "id", pool != NULL ? pool->id : NULL);
    hs_json_text(entry, "name", pool != NULL ? pool->name : NULL);
    return entry;
}

/* Rough nanoseconds on one core, to share out the progress. */
typedef struct {
    double assessment, painting, drawing, total;
} cost_t;

static cost_t
cost_of(const job_t *job, const hs_pool_t *pool)
{
    double strains = pool->strains->len;
    cost_t cost = { .assessment = 5e6 + 2e5 * strains };
    cost.painting = is_brief(job) ? 0 : (pool->wild ? 9e6 : 2e6) * (double) job->options->painted;
    cost.drawing = ((pool->wild ? 50 : 15) + strains / 2) * (double) job->options->founders;
    cost.total = cost.assessment + cost.painting + cost.drawing;
    return cost;
}

/* Its verdict is five points at most, with the one on its file. The rest lead its tables. */
static void
describe_pool(const job_t *job, hs_validated_t *validated, const hs_assessment_t *assessment,
              hs_node_t *entry)
{
    enum { MOST_POINTS = 4 };
    hs_answer_t *verdict = validated->verdict, *tables = validated->tables;
    g_autoptr(hs_answer_t) behaviours = hs_answer_new();
    g_autoptr(hs_answer_t) more = hs_answer_new();
    hs_describe_breed(assessment, verdict);
    hs_describe_breed_behaviour(assessment, verdict, behaviours, entry);
    hs_answer_move(verdict, MOST_POINTS, more);
    hs_answer_append(more, behaviours);
    if (assessment->pool->wild) {
        hs_answer_item(verdict, "In the game only Feral Mixed horses are drawn from these "
                                "tables; wild herds take their breed's pools.");
    }
    validated->off_types = hs_breed_off_types(assessment, tables, entry);
    size_t details = tables->parts->len;
    if (more->parts->len > 0) {
        hs_answer_heading(tables, "More about its foals");
        hs_answer_append(tables, more);
    }
    hs_describe_outcomes(assessment, !is_brief(job), tables, entry);
    hs_answer_mark_details(tables, details);
}

/* The verdict goes into the answer at once, and the details to follow the file's findings. */
static bool
review_pool(job_t *job, hs_validated_t *validated, GPtrArray *findings, hs_answer_t *details,
            hs_progress_t *progress, GError **error)
{
    const char *path = validated->path;
    const hs_pool_t *pool = validated->pool;
    g_autoptr(hs_assessment_t) assessment =
        hs_assessment_new(job->catalogue, pool, hs_game_health(job->catalogue));
    job->validation->health_matters |= hs_health_spares_pool(job->catalogue, pool);
    hs_review_t review = { job->catalogue, pool, path, findings, assessment };
    hs_node_t *entry = add_entry(job, path, pool);
    job->validation->rejected += pool->rejection != NULL;
    if (!pool->shipped) {
        hs_review_file(&review);
    }
    hs_breed_add_data(assessment, entry);
    describe_pool(job, validated, assessment, entry);
    cost_t cost = cost_of(job, pool);
    hs_progress_add(progress, cost.assessment / cost.total);
    if (job->options->painted > 0 && !is_brief(job)) {
        hs_progress_t step = hs_progress_next(progress, cost.painting, cost.drawing);
        size_t start = validated->tables->parts->len;
        hs_visibility_answer(job->catalogue, pool, (size_t) job->options->painted,
                             job->options->seed, &step, validated->tables, entry,
                             pool->file != NULL && !pool->shipped ? findings : NULL);
        hs_answer_mark_details(validated->tables, start);
    }
    if (!is_brief(job)) {
        hs_answer_heading(job->answer, "%s", pool->name);
        hs_answer_append(job->answer, validated->verdict);
        hs_answer_append(details, validated->tables);
    }
    if (job->options->founders > 0) {
        hs_progress_t step = hs_progress_next(progress, 1, 0);
        g_autoptr(hs_answer_t) sample = hs_answer_new();
        hs_founder_test_t test = {
            job->options->founders, job->options->seed,
            is_brief(job),          &step,
            .answer = sample,       .checks = hs_node_get(job->answer->data, "checks")
        };
        if (!hs_test_drawn_founders(&test, &review, error)) {
            return false;
        }
        job->validation->failed_checks += !test.passed;
        hs_answer_append(details, sample);
        hs_answer_append(validated->tables, sample);
    }
    hs_breed_rows_add(job->rows, pool->name, assessment, hs_count_problems(findings));
    return true;
}

static GPtrArray *
load(job_t *job, const char *path, GPtrArray *findings, GError **error)
{
    if (!hs_pool_is_built_in(path) && g_file_test(path, G_FILE_TEST_EXISTS)) {
        return hs_breed_file_load(job->catalogue, path, job->sources, findings, error);
    }
    hs_pool_t *pool = hs_pool_load(job->catalogue, path, job->sources, findings, error);
    /* The call has the one note on the jar. */
    hs_findings_remove(findings, HS_UNREAD_CODE);
    if (pool == NULL) {
        return NULL;
    }
    GPtrArray *pools = g_ptr_array_new_with_free_func((GDestroyNotify) hs_pool_free);
    g_ptr_array_add(pools, pool);
    return pools;
}

static void
reject(job_t *job, const char *path, GPtrArray *findings, const GError *cause)
{
    hs_breed_note_rejection(cause, path, findings);
    hs_json_bool(add_entry(job, path, NULL), "game_loads", false);
    g_autofree char *name = g_path_get_basename(path);
    hs_breed_rows_add(job->rows, name, NULL, hs_count_problems(findings));
    if (job->of_game) {
        job->validation->rejected++;
    } else if (job->rejection == NULL) {
        job->rejection = g_error_copy(cause);
    }
    describe_findings(job, add_validated(job, path, NULL), findings);
}

static bool
validate_file(job_t *job, const char *path, hs_progress_t *progress, GError **error)
{
    g_autoptr(GPtrArray) findings = hs_findings_new();
    g_autoptr(hs_answer_t) details = hs_answer_new();
    g_autoptr(GError) cause = NULL;
    g_autoptr(GPtrArray) pools = load(job, path, findings, &cause);
    if (pools == NULL && !g_file_test(path, G_FILE_TEST_EXISTS | G_FILE_TEST_IS_SYMLINK)) {
        g_propagate_error(error, g_steal_pointer(&cause));
        return false;
    }
    if (pools == NULL) {
        reject(job, path, findings, cause);
        return true;
    }
    job->several = job->several || pools->len > 1;
    double cost = 0;
    size_t start = job->validation->pools->len;
    HS_FOR_EACH_POINTER (hs_pool_t, pool, pools) {
        cost += cost_of(job, pool).total;
        /* The validation takes them all, even if a review fails. */
        add_validated(job, path, pool);
    }
    g_ptr_array_set_free_func(pools, NULL);
    hs_validated_t *first = &g_array_index(job->validation->pools, hs_validated_t, start);
    HS_FOR_EACH_OF (hs_validated_t, validated, first, pools->len) {
        hs_pool_t *pool = validated->pool;
        hs_progress_t step = hs_progress_step(progress, cost_of(job, pool).total / cost);
        if (pool->file != NULL && hs_breed_is_repeat(pool, job->earlier, findings) &&
            pool->rejection == NULL) {
            pool->rejection = g_strdup("an earlier file has its id; give it one of its own");
        }
        if (!review_pool(job, validated, findings, pools->len > 1 ? job->answer : details, &step,
                         error)) {
            return false;
        }
    }
    if (!job->several && hs_count_problems(findings) == 0 && !hs_pool_is_built_in(path) &&
        !((hs_pool_t *) pools->pdata[0])->shipped) {
        hs_answer_item(job->answer, "The game will load the file.");
        hs_answer_item(first->verdict, "The game will load the file.");
    }
    describe_findings(job, first, findings);
    hs_answer_append(job->answer, details);
    g_ptr_array_extend_and_steal(job->earlier, g_steal_pointer(&pools));
    return true;
}

/* For each name, the NULL-ended paths that it stands for. */
static GPtrArray *
expand_names(job_t *job, const char *const *names, GError **error)
{
    g_autoptr(GPtrArray) lists = g_ptr_array_new_with_free_func((GDestroyNotify) g_strfreev);
    for (; *names != NULL; names++) {
        bool is_folder = !hs_pool_is_built_in(*names) && hs_sources_is_folder(job->sources, *names);
        char **paths = is_folder ? hs_breed_folder_paths(job->sources, *names, error)
                                 : g_strdupv((char **) HS_NAMES(*names));
        g_ptr_array_add(lists, paths);
        if (paths == NULL ||
            (paths[0] == NULL && !hs_fail(error, "%s: this folder holds no .json file.", *names))) {
            return NULL;
        }
        job->several = job->several || paths[1] != NULL || lists->len > 1;
    }
    return g_steal_pointer(&lists);
}

static bool
review_jar_breed(job_t *job, const hs_game_file_t *file, hs_progress_t *progress, GError **error)
{
    g_autoptr(GError) cause = NULL;
    hs_pool_t *pool = hs_game_jar_breed(job->catalogue, file, &cause);
    if (pool == NULL) {
        hs_game_skip(job->catalogue->game, file, cause, NULL);
        return true;
    }
    g_autoptr(GPtrArray) findings = hs_findings_new();
    return review_pool(job, add_validated(job, pool->id, pool), findings, job->answer, progress,
                       error);
}

static bool
validate_game(job_t *job, GError **error)
{
    const GPtrArray *files = job->catalogue->game->files->list;
    job->several = true;
    double later = (double) hs_game_num_breeds(job->catalogue->game);
    HS_FOR_EACH_POINTER (const hs_game_file_t, file, files) {
        if (file->role != HS_JAR_BREED && file->role != HS_OWN_BREED) {
            continue;
        }
        hs_progress_t step = hs_progress_next(job->options->progress, 1, --later);
        if (!(file->role == HS_JAR_BREED ? review_jar_breed(job, file, &step, error)
                                         : validate_file(job, file->path, &step, error))) {
            return false;
        }
    }
    return true;
}

static bool
validate_named(job_t *job, const char *const *names, GError **error)
{
    g_autoptr(GPtrArray) lists = expand_names(job, names, error);
    if (lists == NULL) {
        return false;
    }
    /* Before a file is read, its size is all that tells how many breeds and strains it holds. */
    enum { USUAL_BREED_BYTES = 4000 };
    double later = 0;
    for (size_t i = 0; i < lists->len; i++) {
        for (char **path = g_ptr_array_index(lists, i); *path != NULL; path++) {
            later += USUAL_BREED_BYTES + (double) hs_path_size(*path);
        }
    }
    for (size_t i = 0; i < lists->len; i++) {
        g_ptr_array_set_size(job->earlier, 0);
        for (char **path = g_ptr_array_index(lists, i); *path != NULL; path++) {
            double weight = USUAL_BREED_BYTES + (double) hs_path_size(*path);
            later -= weight;
            hs_progress_t step = hs_progress_next(job->options->progress, weight, later);
            if (!validate_file(job, *path, &step, error)) {
                return false;
            }
        }
    }
    return true;
}

/* The opening of the answer; the findings follow it. */
static void
describe_several(const job_t *job, hs_answer_t *answer)
{
    hs_validation_t *validation = job->validation;
    validation->overview = hs_answer_new();
    validation->ranking = hs_answer_new();
    if (job->of_game) {
        validation->rejected += hs_describe_audit(job->catalogue, job->rows, validation->overview);
    } else {
        hs_describe_rejected_breeds(job->rows, validation->overview);
    }
    hs_describe_breed_grades(job->rows, validation->overview);
    hs_describe_breed_rows(job->rows, validation->ranking);
    hs_answer_append(answer, validation->overview);
    hs_answer_append(answer, validation->ranking);
    if (job->of_game) {
        hs_answer_mark_details(answer, answer->parts->len - validation->ranking->parts->len);
        hs_describe_loosest_breeds(job->rows, answer);
    }
}

static void
say_how_to_get_all(const job_t *job, hs_answer_t *answer)
{
    hs_phrase_t findings =
        hs_phrase(" %zu finding%s not shown.", job->left_out, job->left_out == 1 ? " is" : "s are");
    hs_answer_say_in_brief(
        answer, "%s%s",
        job->of_game   ? "Validate one breed by its name to see why. --all lists every breed."
        : job->several ? "Validate one breed, or add --all, to see why."
                       : "--all prints the rest: colours, causes and each gene.",
        job->left_out > 0 ? findings.text : "");
}

bool
hs_validate_pools(hs_catalogue_t *catalogue, const char *const *names, hs_sources_t *sources,
                  const hs_validate_request_t *options, hs_answer_t *answer,
                  hs_validation_t *validation, GError **error)
{
    g_autoptr(hs_answer_t) draft = hs_answer_new();
    g_autoptr(GArray) rows = hs_breed_rows_new();
    g_autoptr(GPtrArray) earlier = g_ptr_array_new();
    *validation = (hs_validation_t){ g_array_new(false, false, sizeof(hs_validated_t)),
                                     .seed = options->seed };
    job_t job = { catalogue, sources, options, validation, draft, rows, .earlier = earlier };
    job.of_game = *names == NULL;
    hs_json_list(draft->data, "findings");
    const hs_node_t *checks = hs_json_list(draft->data, "checks");
    hs_json_list(draft->data, "pools");
    hs_json_count(draft->data, "seed", options->seed);
    if (!(job.of_game ? validate_game(&job, error) : validate_named(&job, names, error))) {
        g_clear_error(&job.rejection);
        return false;
    }
    if (job.several && hs_node_size(checks) > 0 && validation->failed_checks == 0) {
        hs_answer_say(draft, "%s founders drawn from each pool fit its exact table.",
                      hs_count_text(options->founders).text);
    }
    if (job.several) {
        describe_several(&job, answer);
    }
    hs_answer_append(answer, draft);
    say_how_to_get_all(&job, answer);
    answer->in_full = options->all;
    while (hs_node_size(draft->data) > 0) {
        hs_node_t *field = g_ptr_array_steal_index(draft->data->children, 0);
        hs_json_add(answer->data, field->key, field);
    }
    if (job.rejection != NULL) {
        g_propagate_error(error, job.rejection);
    }
    return job.rejection == NULL;
}

void
hs_validation_clear(hs_validation_t *self)
{
    for (size_t i = 0; self->pools != NULL && i < self->pools->len; i++) {
        hs_validated_t *validated = &g_array_index(self->pools, hs_validated_t, i);
        g_free(validated->path);
        g_clear_pointer(&validated->off_types, g_array_unref);
        hs_pool_free(validated->pool);
        hs_answer_free(validated->verdict);
        hs_answer_free(validated->findings);
        hs_answer_free(validated->tables);
    }
    g_clear_pointer(&self->overview, hs_answer_free);
    g_clear_pointer(&self->ranking, hs_answer_free);
    g_clear_pointer(&self->pools, g_array_unref);
}
