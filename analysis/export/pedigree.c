/* Every horse's parents, as a table and as PLINK's .fam. */
#include "analysis/export/horse_names.h"
#include "sim/mating.h"

typedef struct {
    hs_herd_view_t view; /* of its herd */
    size_t replicate, generation, place;
    const double *ids;
} entry_t;

typedef void visitor_t(hs_rows_t *rows, const entry_t *entry, void *data);

static bool
is_stallion(double id)
{
    return fmod(id, 2) == 1;
}

/* Visits every horse in every generation that it lives, a herd at a time. */
static void
visit_replicate(const hs_export_job_t *job, const hs_array_t *ids, size_t replicate,
                visitor_t *visit, void *data)
{
    entry_t at = { job->view, replicate, 0, 0, NULL };
    size_t first = hs_view_generation(&at.view, job->first);
    size_t end = MIN(hs_view_generation(&at.view, job->end - 1) + (size_t) 1, ids->shape[2]);
    bool whole = ids->size > 0 && ids->shape[4] == HS_NUM_IDS;
    for (at.view.herd = 0; whole && at.view.herd < ids->shape[1]; at.view.herd++) {
        for (at.generation = first; at.generation < end; at.generation++) {
            for (at.place = 0; at.place < ids->shape[3]; at.place++) {
                at.ids = &hs_number_at(ids, 0, at.view.herd, at.generation, at.place);
                if (at.ids[HS_OWN_ID] > 0) {
                    visit(job->rows, &at, data);
                }
            }
        }
    }
}

static hs_replicates_t
pedigree_replicates(const hs_export_job_t *job)
{
    return job->view.scenario->record_pedigree && job->first < job->end ? hs_export_replicates(job)
                                                                        : (hs_replicates_t){ 0 };
}

static void
add_row(hs_rows_t *rows, const entry_t *entry, G_GNUC_UNUSED void *data)
{
    hs_rows_begin(rows, &entry->view);
    hs_rows_number(rows, (double) entry->replicate);
    hs_rows_herd(rows, &entry->view);
    hs_rows_number(rows, (double) entry->generation);
    hs_rows_number(rows, (double) entry->place);
    hs_rows_number(rows, entry->ids[HS_OWN_ID]);
    hs_rows_text(rows, is_stallion(entry->ids[HS_OWN_ID]) ? "stallion" : "mare");
    for (int parent = HS_SIRE_ID; parent <= HS_DAM_ID; parent++) {
        hs_rows_number(rows, entry->ids[parent] > 0 ? entry->ids[parent] : NAN);
    }
}

void
hs_export_pedigree(const hs_export_job_t *job)
{
    hs_rows_start(job->rows, HS_NAMES("replicate", "herd", "generation", "place", "horse", "sex",
                                      "sire", "dam"));
    hs_replicates_t replicates = pedigree_replicates(job);
    for (size_t r = replicates.first; r < replicates.end && job->rows->error == NULL; r++) {
        g_autoptr(hs_array_t) ids = hs_export_slice(job, HS_DATA_PEDIGREE, r);
        visit_replicate(job, ids, r, add_row, NULL);
        hs_progress_add(job->progress, replicates.share);
    }
}

/* What the lines of one replicate need to name each other. */
typedef struct {
    GPtrArray *herd_names;
    hs_phrase_t family;
    GHashTable *herds;   /* a horse's id -> the name of its herd */
    GHashTable *written; /* ids */
} family_t;

static void
note_herd(G_GNUC_UNUSED hs_rows_t *rows, const entry_t *entry, void *data)
{
    family_t *family = data;
    g_hash_table_insert(family->herds, (void *) &entry->ids[HS_OWN_ID],
                        family->herd_names->pdata[entry->view.herd]);
}

static hs_phrase_t
member_name(const family_t *family, const double *id)
{
    const char *herd = g_hash_table_lookup(family->herds, id);
    return *id > 0 ? hs_member_name(herd != NULL ? herd : "stock", *id, is_stallion(*id))
                   : hs_phrase("0");
}

static void
write_member(hs_rows_t *rows, family_t *family, const double *id, const double *parents)
{
    if (g_hash_table_add(family->written, (void *) id)) {
        hs_rows_print(rows, "%s %s %s %s %d -9\n", family->family.text,
                      member_name(family, id).text, member_name(family, &parents[HS_SIRE_ID]).text,
                      member_name(family, &parents[HS_DAM_ID]).text, is_stallion(*id) ? 1 : 2);
        rows->count++;
    }
}

static void
add_line(hs_rows_t *rows, const entry_t *entry, void *data)
{
    static const double UNKNOWN[2] = { 0, 0 };
    family_t *family = data;
    /* Fresh stock live in no herd, and programs want a line for every parent. */
    for (const double *id = entry->ids; id < entry->ids + HS_OWN_ID; id++) {
        if (*id > 0 && !g_hash_table_contains(family->herds, id)) {
            write_member(rows, family, id, UNKNOWN);
        }
    }
    write_member(rows, family, &entry->ids[HS_OWN_ID], entry->ids);
}

void
hs_export_fam(const hs_export_job_t *job)
{
    g_autoptr(GPtrArray) herd_names = hs_herd_names(job->view.scenario);
    hs_replicates_t replicates = pedigree_replicates(job);
    for (size_t r = replicates.first; r < replicates.end && job->rows->error == NULL; r++) {
        g_autoptr(hs_array_t) ids = hs_export_slice(job, HS_DATA_PEDIGREE, r);
        g_autoptr(GHashTable) herds = g_hash_table_new(g_double_hash, g_double_equal);
        g_autoptr(GHashTable) written = g_hash_table_new(g_double_hash, g_double_equal);
        family_t family = { herd_names, hs_family_name(&job->view, r), herds, written };
        visit_replicate(job, ids, r, note_herd, &family);
        visit_replicate(job, ids, r, add_line, &family);
        hs_progress_add(job->progress, replicates.share);
    }
}
