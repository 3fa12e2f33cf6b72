#include "sim/scenario/partly_known.h"

#include "core/pool/fitting.h"
#include "core/pool/pool_load.h"
#include "core/text/words.h"

/* A strain takes eight kilobytes. */
enum { MAX_STRAINS = 30000, NOBODY = -1, SEVERAL = -2 };

static bool
blame(const hs_listed_horse_t *horse, GError **error)
{
    g_prefix_error(error, "%s:%d: %s%s", horse->partly_known->path, horse->line,
                   hs_excerpt(horse->name).text, *horse->name != '\0' ? ": " : "");
    return false;
}

/* By the breed as typed. All come before any rule, since a breed may add alleles. */
static bool
load_breeds(hs_reader_t *self, const GArray *listed, GHashTable *breeds, GError **error)
{
    HS_FOR_EACH (const hs_listed_horse_t, horse, listed) {
        const hs_partly_known_t *known = horse->partly_known;
        if (known == NULL || *known->breed == '\0' || g_hash_table_contains(breeds, known->breed)) {
            continue;
        }
        g_autoptr(GError) cause = NULL;
        hs_pool_t *breed = hs_pool_load_beside(self->catalogue, known->path, known->breed,
                                               self->sources, self->findings, &cause);
        if (breed == NULL) {
            (void) hs_fail(error,
                           "The breed '%s' decides what this horse may hide, and cannot be "
                           "loaded: %s Leave it out to use the herd's 'pool' instead.",
                           hs_excerpt(known->breed).text, cause->message);
            return blame(horse, error);
        }
        g_hash_table_insert(breeds, known->breed, breed);
    }
    return true;
}

static void
free_pool(void *pool)
{
    hs_pool_free(pool);
}

static hs_pool_t *
mix_evenly(const GPtrArray *pools)
{
    g_autofree double *weights = g_new(double, pools->len);
    for (size_t i = 0; i < pools->len; i++) {
        weights[i] = 1;
    }
    return hs_pool_mix((hs_pool_t *const *) pools->pdata, weights, pools->len);
}

bool
hs_fit_partly_known(hs_reader_t *self, hs_herd_t *herd, const hs_pool_t *pool, GError **error)
{
    g_autoptr(GHashTable) breeds = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, free_pool);
    if (!load_breeds(self, herd->listed, breeds, error)) {
        return false;
    }
    g_autoptr(hs_pool_t) wild = hs_pool_wild(self->catalogue);
    g_autoptr(GPtrArray) pools = g_ptr_array_new();
    uint32_t num_strains = 0;
    bool some_plain = false;
    for (uint32_t i = 0; i < herd->listed->len; i++) {
        const hs_listed_horse_t *horse = &g_array_index(herd->listed, hs_listed_horse_t, i);
        hs_partly_known_t *known = horse->partly_known;
        herd->num_partly_known += known != NULL ? horse->count : 0;
        some_plain |= known == NULL;
        if (known == NULL || known->pool != NULL) {
            continue;
        }
        const hs_pool_t *source = g_hash_table_lookup(breeds, known->breed);
        source = source != NULL ? source : pool != NULL ? pool : wild;
        const hs_gene_t *mismatch = NULL;
        known->first = i;
        known->first_strain = num_strains;
        known->pool = hs_fitting_pool(source, self->catalogue, &known->description,
                                      hs_horse_is_stallion(&horse->horse, self->catalogue),
                                      self->scenario->health, &mismatch, error);
        if (known->pool == NULL) {
            return blame(horse, error);
        }
        g_ptr_array_add(pools, known->pool);
        num_strains += known->pool->strains->len;
        if (num_strains > MAX_STRAINS) {
            (void) hs_fail(error, "The founders up to here may be too many kinds of horse. List "
                                  "fewer, or say more of each.");
            return blame(horse, error);
        }
        g_autofree char *where = g_strdup_printf("%s:%d", known->path, horse->line);
        hs_note_unlike_pool(self->findings, where, source, mismatch);
    }
    herd->partly_known = pools->len > 0 ? mix_evenly(pools) : NULL;
    if (herd->num_partly_known > 0 && some_plain && pool == NULL) {
        hs_findings_add(self->findings, HS_WARNING, "untested-founder", self->scenario->path,
                        "Founders with no look and no unknown allele are taken to be plain at the "
                        "genes that they do not name. Give the herd a 'pool' to draw those too.");
    }
    return true;
}

/* Marks the horse and its ancestors with the entry that descends from them, or as SEVERAL's. */
static void
mark_line(const hs_relative_t *horses, int32_t *marks, int32_t horse, int32_t entry)
{
    if (horse != HS_NO_PARENT && marks[horse] != entry && marks[horse] != SEVERAL) {
        marks[horse] = marks[horse] == NOBODY ? entry : SEVERAL;
        mark_line(horses, marks, horses[horse].parents[HS_SIRE], entry);
        mark_line(horses, marks, horses[horse].parents[HS_DAM], entry);
    }
}

/* The nearest of the horse and its ancestors that is in another founder's line too, or
 * HS_NO_PARENT. Those that are not become NOBODY's, so each is visited once. */
static int32_t
shared_ancestor(const hs_relative_t *horses, int32_t *marks, int32_t horse)
{
    if (horse == HS_NO_PARENT || marks[horse] < 0) {
        return horse != HS_NO_PARENT && marks[horse] == SEVERAL ? horse : HS_NO_PARENT;
    }
    marks[horse] = NOBODY;
    int32_t found = shared_ancestor(horses, marks, horses[horse].parents[HS_SIRE]);
    return found != HS_NO_PARENT ? found
                                 : shared_ancestor(horses, marks, horses[horse].parents[HS_DAM]);
}

bool
hs_check_partly_known_unrelated(const hs_scenario_t *scenario, GError **error)
{
    hs_pedigree_t *pedigree = scenario->pedigree;
    g_autoptr(GPtrArray) founders = g_ptr_array_new();
    bool any = false;
    HS_FOR_EACH_POINTER (const hs_herd_t, herd, scenario->herds) {
        any |= herd->num_partly_known > 0;
        for (size_t i = 0; herd->listed != NULL && i < herd->listed->len; i++) {
            g_ptr_array_add(founders, &g_array_index(herd->listed, hs_listed_horse_t, i));
        }
    }
    if (!any || !pedigree->names_a_parent) {
        return true;
    }
    if (pedigree->horses == NULL && !hs_pedigree_link(pedigree, NULL, error)) {
        return false;
    }
    const hs_relative_t *horses = (const hs_relative_t *) pedigree->horses->data;
    g_autofree int32_t *marks = g_new(int32_t, pedigree->horses->len);
    for (size_t i = 0; i < pedigree->horses->len; i++) {
        marks[i] = NOBODY;
    }
    HS_FOR_EACH_POINTER (const hs_listed_horse_t, founder, founders) {
        int32_t horse = pedigree->horse_of[founder->pedigree_entry];
        mark_line(horses, marks, horse, (int32_t) founder->pedigree_entry);
        for (int side = 0; founder->count > 1 && side < 2; side++) { /* full sibs */
            mark_line(horses, marks, horses[horse].parents[side], INT32_MAX);
        }
    }
    HS_FOR_EACH_POINTER (const hs_listed_horse_t, founder, founders) {
        int32_t shared =
            founder->partly_known != NULL
                ? shared_ancestor(horses, marks, pedigree->horse_of[founder->pedigree_entry])
                : HS_NO_PARENT;
        if (shared != HS_NO_PARENT) {
            (void) hs_fail(error,
                           "This founder is partly known, and related to another through '%s'. "
                           "Each is drawn by itself, which would be wrong for relatives. Leave out "
                           "'sire' and 'dam'; or write its pairs, with no look and no 'pool' "
                           "('herdsim stable' tells what it hides).",
                           hs_excerpt(horses[shared].name).text);
            return blame(founder, error);
        }
    }
    return true;
}
