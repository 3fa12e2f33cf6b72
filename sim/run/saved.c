#include "sim/run/saved.h"

#include <errno.h>
#include <stdio.h>
#include <unistd.h>

#include "core/text/output.h"

typedef struct {
    char stamp[96];
    uint64_t next_batch, num_paused;
} header_t;

typedef struct {
    uint64_t index, next_generation;
} batch_header_t;

static bool
put(FILE *file, const void *bytes, size_t size)
{
    return fwrite(bytes, 1, size, file) == size;
}

static bool
get(FILE *file, void *bytes, size_t size)
{
    return fread(bytes, 1, size, file) == size;
}

static bool
put_portion(FILE *file, const hs_portion_t *self, const char *stamp)
{
    header_t header = { .next_batch = self->next_batch, .num_paused = self->paused->len };
    g_strlcpy(header.stamp, stamp, sizeof header.stamp);
    bool written = put(file, &header, sizeof header) &&
                   put(file, self->totals.words, self->totals.layout->size * sizeof(uint64_t));
    for (size_t i = 0; written && i < self->paused->len; i++) {
        const hs_batch_t *batch = self->paused->pdata[i];
        written = put(file, &(batch_header_t){ batch->index, batch->next_generation },
                      sizeof(batch_header_t)) &&
                  put(file, batch->state, batch->state_bytes) &&
                  put(file, batch->rows, batch->rows_bytes);
    }
    return written;
}

bool
hs_portion_save(const hs_portion_t *self, const char *path, const char *stamp, GError **error)
{
    g_autofree char *draft = g_strdup_printf("%s.%d", path, (int) getpid());
    FILE *file = fopen(draft, "wbe");
    bool written = file != NULL && put_portion(file, self, stamp);
    int cause = errno;
    if (file != NULL && fclose(file) != 0 && written) {
        written = false;
        cause = errno;
    }
    if (!written) {
        (void) remove(draft);
        return hs_fail_machine(error,
                               "cannot save the run's progress in %s: %s. Free some space, "
                               "then go on with --resume.",
                               path, g_strerror(cause));
    }
    return hs_output_publish(draft, path, true, error);
}

static bool
get_portion(FILE *file, hs_portion_t *self, const char *stamp, const hs_crew_t *crew)
{
    header_t header;
    if (!get(file, &header, sizeof header) ||
        strncmp(header.stamp, stamp, sizeof header.stamp) != 0 ||
        !get(file, self->totals.words, self->totals.layout->size * sizeof(uint64_t))) {
        return false;
    }
    self->next_batch = header.next_batch;
    for (uint64_t i = 0; i < header.num_paused; i++) {
        batch_header_t saved;
        if (!get(file, &saved, sizeof saved) || saved.index >= hs_model_batches(self->model) ||
            saved.next_generation > self->model->scenario->generations) {
            return false;
        }
        hs_batch_t *batch = hs_portion_new_batch(self, crew);
        g_ptr_array_add(self->paused, batch);
        hs_batch_start(batch, saved.index);
        batch->next_generation = (uint32_t) saved.next_generation;
        if (!get(file, batch->state, batch->state_bytes) ||
            !get(file, batch->rows, batch->rows_bytes)) {
            return false;
        }
    }
    return fgetc(file) == EOF;
}

bool
hs_portion_load(hs_portion_t *self, const char *path, const char *stamp, const hs_crew_t *crew,
                GError **error)
{
    FILE *file = fopen(path, "rbe");
    if (file == NULL) {
        return errno == ENOENT ||
               hs_fail_machine(error, "%s: cannot read it: %s.", path, g_strerror(errno));
    }
    bool whole = get_portion(file, self, stamp, crew);
    (void) fclose(file);
    return whole ||
           hs_fail_machine(error, "%s is damaged. Delete its folder, and start afresh.", path);
}
