/* A gene is set free by breeding the parents from a pool in which it may be any living pair. */
#include "analysis/cross/unnamed.h"

#include "analysis/cross/couples.h"
#include "analysis/cross/hidden.h"
#include "core/text/share.h"

#include <math.h>

GPtrArray *
hs_unnamed_genes(const hs_cross_question_t *self, const hs_rule_t *rule)
{
    bool reads[HS_MAX_GENES] = { false };
    if (rule != NULL) {
        hs_rule_genes(rule, reads);
    }
    GPtrArray *keys = g_ptr_array_new();
    for (size_t place = 0; place < self->catalogue->code_order->len; place++) {
        const hs_gene_t *gene = hs_gene_at(self->catalogue->code_order, place);
        if ((rule != NULL ? reads[gene->index] : hs_gene_always_written(gene)) &&
            (hs_genotype_omits(self->parents[0].genotype, gene) ||
             hs_genotype_omits(self->parents[1].genotype, gene))) {
            g_ptr_array_add(keys, gene->key);
        }
    }
    return keys;
}

static bool
mate_freely(hs_mating_t *mating, const hs_cross_question_t *cross, const GPtrArray *keys)
{
    g_autoptr(hs_pool_t) pool = hs_pool_plain();
    for (size_t i = 0; i < keys->len; i++) {
        const hs_gene_t *gene = hs_catalogue_find(cross->catalogue, keys->pdata[i]);
        g_autofree hs_pair_share_t *rows = g_new(hs_pair_share_t, gene->num_pairs);
        for (hs_pair_t pair = 0; pair < gene->num_pairs; pair++) {
            rows[pair] = (hs_pair_share_t){ pair, 1 };
        }
        g_autoptr(hs_pair_table_t) table =
            hs_table_new(gene, cross->catalogue->sex, rows, gene->num_pairs);
        hs_pool_set_table(pool, gene, table);
    }
    return hs_mating_init(mating, cross->catalogue, cross->parents, pool, NULL, NULL);
}

/* NaN if it cannot be worked out. */
static double
chance_when_free(const hs_cross_question_t *cross, const GPtrArray *keys)
{
    g_auto(hs_mating_t) mating = { 0 };
    return mate_freely(&mating, cross, keys)
               ? hs_odds_chance(mating.foals, cross->want->rule, NULL).probability
               : NAN;
}

GPtrArray *
hs_genes_in_the_way(const hs_cross_question_t *self)
{
    GPtrArray *keys = hs_unnamed_genes(self, self->want->rule);
    double chance = keys->len > 0 ? chance_when_free(self, keys) : 0;
    if (!(chance > 0)) {
        g_ptr_array_unref(keys);
        return chance == 0 ? g_ptr_array_new() : NULL;
    }
    /* The later genes are the more exotic, so they are the first to be done without. */
    for (guint i = keys->len; i-- > 0;) {
        void *key = g_ptr_array_remove_index(keys, i);
        if (!(chance_when_free(self, keys) > 0)) {
            g_ptr_array_insert(keys, (int) i, key);
        }
    }
    return keys;
}

typedef struct {
    hs_horse_t parents[2];
    double chance;
} case_t;

static case_t *
case_at(const hs_cases_t *self, size_t index)
{
    return &g_array_index(self->cases, case_t, index);
}

static void
add_case(const hs_horse_t *const horses[2], G_GNUC_UNUSED double weight, double chance, void *cases)
{
    g_array_append_vals(cases, &(case_t){ { *horses[0], *horses[1] }, chance }, 1);
}

/* Whether some two cases differ in their chance, and otherwise only in that parent's pair. */
static bool
matters(const hs_cases_t *self, const hs_gene_t *gene, bool sire)
{
    for (size_t i = 0; i < self->cases->len; i++) {
        case_t changed = *case_at(self, i);
        for (size_t k = 0; k < i; k++) {
            const case_t *other = case_at(self, k);
            changed.parents[sire].pairs[gene->index] = other->parents[sire].pairs[gene->index];
            if (fabs(changed.chance - other->chance) > 1e-9 * other->chance &&
                memcmp(changed.parents, other->parents, sizeof(other->parents)) == 0) {
                return true;
            }
        }
    }
    return false;
}

static void
keep_plain_cases(hs_cases_t *self, const hs_gene_t *gene, bool sire)
{
    for (guint i = self->cases->len; i-- > 0;) {
        if (case_at(self, i)->parents[sire].pairs[gene->index] !=
            hs_gene_default_pair(gene, sire)) {
            g_array_remove_index(self->cases, i);
        }
    }
}

void
hs_cases_init(hs_cases_t *self, const hs_cross_question_t *cross)
{
    *self = (hs_cases_t){ .keys = g_ptr_array_new(),
                          .genes = { g_ptr_array_new(), g_ptr_array_new() },
                          .cases = g_array_new(false, false, sizeof(case_t)),
                          .least = 1 };
    g_autoptr(GPtrArray) keys = hs_unnamed_genes(cross, NULL);
    g_auto(hs_mating_t) mating = { 0 };
    if (keys->len == 0 || !mate_freely(&mating, cross, keys) ||
        !hs_odds_chance(mating.foals, cross->want->rule, NULL).exact) {
        return;
    }
    hs_each_couple(&mating, cross->want->rule, add_case, self->cases);
    for (size_t i = 0; i < keys->len; i++) {
        const hs_gene_t *gene = hs_catalogue_find(cross->catalogue, keys->pdata[i]);
        bool any = false;
        for (int sire = 0; sire < 2; sire++) {
            if (matters(self, gene, sire)) {
                g_ptr_array_add(self->genes[sire], (void *) gene);
                any = true;
            } else if (hs_genotype_omits(cross->parents[sire].genotype, gene)) {
                keep_plain_cases(self, gene, sire);
            }
        }
        if (any) {
            g_ptr_array_add(self->keys, gene->key);
        }
    }
    for (size_t i = 0; i < self->cases->len; i++) {
        self->least = fmin(self->least, case_at(self, i)->chance);
        self->most = fmax(self->most, case_at(self, i)->chance);
    }
}

void
hs_cases_clear(hs_cases_t *self)
{
    g_ptr_array_unref(self->keys);
    g_ptr_array_unref(self->genes[0]);
    g_ptr_array_unref(self->genes[1]);
    g_array_unref(self->cases);
}

/* Records the parent's pairs in `entry`, and returns "E/e", or for several genes "EeAa". */
static char *
describe(const hs_cases_t *self, const case_t *one, bool sire, hs_node_t *entry)
{
    const GPtrArray *genes = self->genes[sire];
    hs_node_t *map = hs_json_map(entry, hs_parent_names[sire]);
    GString *label = g_string_new(genes->len > 0 ? "" : "as given");
    for (size_t i = 0; i < genes->len; i++) {
        const hs_gene_t *gene = hs_gene_at(genes, i);
        g_autofree char *pair = hs_gene_pair_text(gene, one->parents[sire].pairs[gene->index]);
        hs_json_text(map, gene->key, pair);
        g_string_append(label, pair);
    }
    if (genes->len > 1) {
        g_string_replace(label, "/", "", 0);
    }
    return g_string_free(label, false);
}

static GPtrArray *
add_row(GPtrArray *rows, const char *label)
{
    GPtrArray *row = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(row, g_strdup(label));
    g_ptr_array_add(rows, row);
    return row;
}

void
hs_cases_describe(const hs_cases_t *self, hs_answer_t *answer)
{
    hs_node_t *list = hs_json_list(answer->data, "cases");
    g_autoptr(GPtrArray) rows = g_ptr_array_new_with_free_func((GDestroyNotify) g_ptr_array_unref);
    GPtrArray *header = add_row(rows, "Dam \\ sire"), *row = header;
    for (size_t i = 0; i < self->cases->len; i++) {
        const case_t *one = case_at(self, i);
        hs_node_t *entry = hs_json_map(list, NULL);
        g_autofree char *dam = describe(self, one, false, entry);
        g_autofree char *sire = describe(self, one, true, entry);
        hs_json_number(entry, "probability", one->chance);
        row = g_str_equal(dam, row->pdata[0]) ? row : add_row(rows, dam);
        g_ptr_array_add(row, g_strdup(hs_percent_text(one->chance).text));
        if (row->len > header->len) {
            g_ptr_array_add(header, g_steal_pointer(&sire));
        }
    }
    for (size_t i = 0; i < rows->len; i++) {
        row = rows->pdata[i];
        g_ptr_array_add(row, NULL);
        (i == 0 ? hs_answer_table : hs_answer_row)(answer, (const char *const *) row->pdata);
    }
}
