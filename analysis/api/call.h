/* One public call that gives an answer. Each has the form
 *
 *     hs_call_t call = hs_call_begin(context);
 *     do_the_work(&call, ...);
 *     return hs_call_end(&call, answer); */
#pragma once

#include <herdsim/herdsim.h>

#include "analysis/answer.h"
#include "core/api/context.h"
#include "core/catalogue/selector.h"
#include "core/pool/pool.h"
#include "core/text/atomic_file.h"

typedef struct {
    hs_context_t *context;
    /* These four are the context's. */
    hs_sources_t *sources;
    GPtrArray *findings;
    hs_progress_t *progress;
    GError **error;
    hs_catalogue_t *catalogue; /* once it is loaded */
    hs_pool_t *pool;           /* likewise */
    hs_answer_t *answer;
    bool health_matters; /* the game's health mode changes the answer */
    bool check_failed;
    bool answer_stands; /* even after an error */

    int callers_threads;
} hs_call_t;

hs_call_t hs_call_begin(hs_context_t *context);
hs_status_t hs_call_end(hs_call_t *self, hs_answer_t **answer);

/* The options, or for NULL all zeros. */
#define HS_OR_DEFAULTS(type, options) ((options) != NULL ? (options) : &(const type){ 0 })

/* Loads the catalogue and, unless `pool` is NULL, that pool. The pool comes before any horse or
 * selector is read, since those may name its unknown genes. */
bool hs_call_load(hs_call_t *self, const char *pool);
/* Leaves `selector` alone if `text` is NULL. */
bool hs_call_selector(hs_call_t *self, const char *text, hs_selector_t **selector);
/* An error unless the value is in the range, or is 0 for the default. */
bool hs_call_in_range(hs_call_t *self, const char *option, uint64_t value, uint64_t low,
                      uint64_t high);
bool hs_call_is_share(hs_call_t *self, const char *option, double value);
/* As hs_file_check_writable and hs_file_write. */
bool hs_call_can_write(hs_call_t *self, const char *path);
bool hs_call_write(hs_call_t *self, const char *path, const void *bytes, size_t size);
/* Adds the page's path to the answer. */
void hs_call_name_report(hs_call_t *self, const char *path);
