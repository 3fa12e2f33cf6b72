/* A gene is set free by breeding the parents from a pool in which it may be any living pair. */
#include "analysis/cross/unnamed.h"

#include "analysis/cross/couples.h"
#include "analysis/cross/hidden.h"
#include "analysis/odds/pool_tables.h"
#include "analysis/odds/wording.h"

#include <math.h>

GPtrArray *
hs_unnamed_genes(const hs_cross_question_t *self, const hs_rule_t *rule)
{
    bool reads[HS_MAX_GENES] = { false };
    if (rule != NULL) {
        hs_rule_genes(rule, reads);
    }
    GPtrArray *keys = g_ptr_array_new();
    HS_FOR_EACH_POINTER (const hs_gene_t, gene, self->catalogue->code_order) {
        if ((rule != NULL ? reads[gene->index] : hs_gene_always_written(gene)) &&
            (hs_genotype_omits(&self->parents[0].horse->genotype, gene) ||
             hs_genotype_omits(&self->parents[1].horse->genotype, gene))) {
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
        g_autoptr(GArray) rows = hs_pair_rows_new();
        for (hs_pair_t pair = 0; pair < gene->num_pairs; pair++) {
            g_array_append_vals(rows, &(hs_pair_share_t){ pair, 1 }, 1);
        }
        hs_pool_set_rows(pool, cross->catalogue, gene, rows);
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
hs_unnamed_genes_needed(const hs_cross_question_t *self)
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
} couple_t;

static couple_t *
couple_at(const GArray *couples, size_t index)
{
    return &g_array_index(couples, couple_t, index);
}

static void
add_couple(const hs_horse_t *const horses[2], G_GNUC_UNUSED double weight, double chance,
           void *couples)
{
    g_array_append_vals(couples, &(couple_t){ { *horses[0], *horses[1] }, chance }, 1);
}

/* Whether some two couples differ in their chance, and otherwise only in that parent's pair. */
static bool
matters(const GArray *couples, const hs_gene_t *gene, bool sire)
{
    for (size_t i = 0; i < couples->len; i++) {
        couple_t changed = *couple_at(couples, i);
        for (size_t k = 0; k < i; k++) {
            const couple_t *other = couple_at(couples, k);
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
keep_plain_couples(GArray *couples, const hs_gene_t *gene, bool sire)
{
    for (guint i = couples->len; i-- > 0;) {
        if (couple_at(couples, i)->parents[sire].pairs[gene->index] !=
            hs_gene_default_pair(gene, sire)) {
            g_array_remove_index(couples, i);
        }
    }
}

/* Records the parent's pairs in `entry`, and returns "E/e", or for several genes "EeAa". */
static char *
parent_label(const GPtrArray *genes, const couple_t *one, bool sire, hs_node_t *entry)
{
    hs_node_t *map = hs_json_map(entry, hs_parent_names[sire]);
    GString *label = g_string_new(genes->len > 0 ? "" : "as given");
    HS_FOR_EACH_POINTER (const hs_gene_t, gene, genes) {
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

/* A row for each dam and a column for each sire, by their pairs at genes[sire]. */
static void
describe_table(const GArray *couples, GPtrArray *const genes[2], hs_answer_t *answer)
{
    hs_node_t *list = hs_json_list(answer->data, "cases");
    g_autoptr(GPtrArray) rows = g_ptr_array_new_with_free_func((GDestroyNotify) g_ptr_array_unref);
    GPtrArray *header = add_row(rows, "Dam \\ sire"), *row = header;
    for (size_t i = 0; i < couples->len; i++) {
        const couple_t *one = couple_at(couples, i);
        hs_node_t *entry = hs_json_map(list, NULL);
        g_autofree char *dam = parent_label(genes[0], one, false, entry);
        g_autofree char *sire = parent_label(genes[1], one, true, entry);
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

static void
say_range(const hs_cross_question_t *self, const GArray *couples, GPtrArray *const genes[2],
          const GPtrArray *mattering, double share, const char *caveat, hs_answer_t *answer)
{
    double least = 1, most = 0;
    for (size_t i = 0; i < couples->len; i++) {
        least = fmin(least, couple_at(couples, i)->chance);
        most = fmax(most, couple_at(couples, i)->chance);
    }
    g_autofree char *names = hs_answer_few_text(answer, mattering, HS_MOST_UNNAMED_LISTED);
    bool one = mattering->len == 1;
    const char *whose = genes[0]->len == 0   ? " for the sire"
                        : genes[1]->len == 0 ? " for the dam"
                                             : "";
    hs_answer_say(answer,
                  "%s%s depends on %s, which %s not given%s: from %s of the "
                  "living foals %s, if the other unnamed genes are plain.",
                  caveat, *caveat ? "it" : "It", names, one ? "was" : "were", whose,
                  hs_span_text(least, " to ", most).text, self->want->words);
    describe_table(couples, genes, answer);
    hs_answer_say(answer, "The rest of this answer takes %s as plain, which gives %s.",
                  one ? "it" : "them", hs_share_text(share).text);
}

bool
hs_describe_by_parents(const hs_cross_question_t *self, double share, const char *caveat,
                       hs_answer_t *answer)
{
    g_autoptr(GPtrArray) keys = hs_unnamed_genes(self, NULL);
    g_auto(hs_mating_t) mating = { 0 };
    if (keys->len == 0 || !mate_freely(&mating, self, keys) ||
        hs_odds_overwritten(mating.foals, self->want->rule) != 0 ||
        !hs_odds_chance(mating.foals, self->want->rule, NULL).exact) {
        return false;
    }
    g_autoptr(GArray) couples = g_array_new(false, false, sizeof(couple_t));
    hs_each_couple(&mating, self->want->rule, 0, add_couple, couples);
    g_autoptr(GPtrArray) in_dam = g_ptr_array_new(), in_sire = g_ptr_array_new(),
                         mattering = g_ptr_array_new();
    GPtrArray *const genes[2] = { in_dam, in_sire };
    for (size_t i = 0; i < keys->len; i++) {
        const hs_gene_t *gene = hs_catalogue_find(self->catalogue, keys->pdata[i]);
        bool any = false;
        for (int sire = 0; sire < 2; sire++) {
            if (matters(couples, gene, sire)) {
                g_ptr_array_add(genes[sire], (void *) gene);
                any = true;
            } else if (hs_genotype_omits(&self->parents[sire].horse->genotype, gene)) {
                keep_plain_couples(couples, gene, sire);
            }
        }
        if (any) {
            g_ptr_array_add(mattering, gene->key);
        }
    }
    if (mattering->len > 0) {
        say_range(self, couples, genes, mattering, share, caveat, answer);
    }
    return mattering->len > 0;
}
