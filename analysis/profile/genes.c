#include "analysis/odds/associations.h"
#include "analysis/odds/pool_tables.h"
#include "analysis/profile/profile.h"

static const double SMALL = 0.01;

/* The default pair is what the others leave over, and `stats` has facts of its own. */
static void
add_pairs(hs_facts_t *facts, const hs_pool_t *pool, const hs_gene_t *gene, const char *among)
{
    if (gene->kind == HS_KIND_SEX ||
        (gene->kind == HS_KIND_BODY_STAT && hs_pool_strain(pool, 0)->stats[gene->stat].given)) {
        return;
    }
    g_autofree double *shares = hs_pool_mean_pair_shares(pool, gene);
    for (hs_pair_t pair = 0; pair < gene->num_pairs; pair++) {
        if (shares[pair] > 0 && !hs_pair_is_default(gene, pair)) {
            g_autofree char *text = hs_gene_pair_text(gene, pair);
            /* What an unknown gene does may well be seen. */
            bool unknown = hs_gene_is_unknown(gene);
            hs_facts_share(facts, unknown ? HS_TOPIC_GENERAL : HS_TOPIC_GENES,
                           hs_summed_share(shares[pair]), "%s %s%s, among %s", gene->key, text,
                           unknown ? " (a gene that herdsim does not know)" : "", among);
        }
    }
}

/* Which genes go together. */
static void
add_strain(hs_facts_t *facts, const hs_catalogue_t *catalogue, const hs_strain_t *strain,
           const bool *differs)
{
    g_autoptr(hs_pool_t) alone = hs_pool_of_strain(strain);
    g_autofree char *title = g_strconcat("the strain ", strain->name, NULL);
    hs_facts_share(facts, HS_TOPIC_GENES, strain->share, "%s, among founders", title);
    HS_FOR_EACH_POINTER (const hs_gene_t, gene, catalogue->code_order) {
        if (differs[gene->index]) {
            add_pairs(facts, alone, gene, title);
        }
    }
    for (hs_stat_t stat = 0; stat < HS_NUM_STATS; stat++) {
        hs_range_t range = hs_founders_scores(catalogue, alone, stat);
        if (strain->stats[stat].given) {
            hs_facts_text(facts, HS_TOPIC_GENES, SMALL, hs_range_text(range).text, "%s of %s",
                          hs_stat_names[stat], title);
        }
    }
}

static void
add_count_group(hs_facts_t *facts, const hs_catalogue_t *catalogue, const hs_count_group_t *group)
{
    g_autoptr(GString) keys = g_string_new("");
    HS_FOR_EACH_POINTER (const hs_gene_t, gene, catalogue->code_order) {
        for (size_t locus = 0; locus < group->num_loci; locus++) {
            if (group->genes[locus] == gene) {
                g_string_append_printf(keys, "%s%s", keys->len > 0 ? ", " : "", gene->key);
            }
        }
    }
    for (size_t count = 0; count <= group->num_loci; count++) {
        hs_facts_share(facts, HS_TOPIC_GENES, group->counts[count],
                       "%zu of the group %s, among founders", count, keys->str);
    }
}

/* As written, so that those of a gene that herdsim does not know are there too. */
static void
add_bands(hs_facts_t *facts, const hs_catalogue_t *catalogue, const hs_node_t *bands)
{
    HS_FOR_EACH_CHILD (gene, bands) {
        const char *key = hs_key_without_prefix(gene->key);
        const hs_gene_t *known = hs_catalogue_find(catalogue, key);
        HS_FOR_EACH_CHILD (band, gene) {
            size_t count = hs_node_size(band);
            const char *low = (count > 0 ? hs_node_at(band, 0) : band)->text;
            const char *high = (count > 0 ? hs_node_at(band, count - 1) : band)->text;
            if (low == NULL || high == NULL) {
                continue;
            }
            hs_phrase_t text = g_str_equal(low, high) && strlen(low) > DBL_DIG
                                   ? hs_phrase("%s", low) /* a seed */
                                   : hs_phrase("%.15g to %.15g", g_ascii_strtod(low, NULL),
                                               g_ascii_strtod(high, NULL));
            hs_facts_text(facts, HS_TOPIC_MARKING, SMALL, text.text, "%s of %s", band->key,
                          known != NULL ? known->name : key)
                ->otherwise = "the gene's own";
        }
    }
}

void
hs_add_gene_facts(hs_facts_t *facts, const hs_catalogue_t *catalogue, const hs_pool_t *pool)
{
    bool differs[HS_MAX_GENES] = { false };
    HS_FOR_EACH_POINTER (const hs_gene_t, gene, catalogue->code_order) {
        differs[gene->index] = !hs_strains_agree(pool, gene);
        bool named = differs[gene->index] || hs_strain_origin(hs_pool_strain(pool, 0), gene).table;
        if (named) {
            add_pairs(facts, pool, gene, "founders");
        }
        if (named && pool->magical_variant && hs_gene_magical_herd_pairs(gene, NULL) > 0) {
            hs_facts_text(facts, HS_TOPIC_GENES, 0, "no", "magical herds can bring %s", gene->key)
                ->otherwise = "yes";
        }
    }
    if (pool->file == NULL) {
        return;
    }
    for (size_t i = 0; pool->strains->len > 1 && i < pool->strains->len; i++) {
        add_strain(facts, catalogue, hs_pool_strain(pool, i), differs);
    }
    HS_FOR_EACH_POINTER (const hs_count_group_t, group, hs_pool_strain(pool, 0)->count_groups) {
        add_count_group(facts, catalogue, group);
    }
    add_bands(facts, catalogue, hs_node_get(pool->file, "bands"));
}
