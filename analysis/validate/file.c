#include "analysis/validate/file.h"

#include "core/catalogue/rule_search.h"
#include "core/pool/breed_stats.h"

#include <math.h>

/* More than this of one kind would only repeat itself. */
enum { MOST_FINDINGS = 400 };

static bool
has_room(const hs_review_t *self)
{
    return self->findings->len < MOST_FINDINGS;
}

static void
find_overridden_fields(hs_review_t *self, const hs_node_t *node)
{
    if (node->replaced_line > 0 && has_room(self)) {
        hs_node_warn(node, self->findings, "repeated-field",
                     "'%s' is also given on line %d, and the game silently keeps only this one. "
                     "Merge the two.",
                     node->key, node->replaced_line);
    }
    for (size_t i = 0; i < hs_node_size(node); i++) {
        find_overridden_fields(self, hs_node_at(node, i));
    }
}

static void
add_pools(const hs_review_t *self, const hs_node_t *genes, GPtrArray *pools)
{
    for (size_t i = 0; i < hs_node_size(genes) && genes->kind == HS_NODE_MAP; i++) {
        const hs_gene_t *gene = hs_catalogue_find(self->catalogue, hs_node_at(genes, i)->key);
        if (gene != NULL && gene->kind != HS_KIND_SEX &&
            hs_node_at(genes, i)->kind != HS_NODE_MAP) {
            g_ptr_array_add(pools, hs_node_at(genes, i));
        }
    }
}

static bool
is_weighted(const hs_node_t *node)
{
    double weight = 1;
    return hs_node_number(hs_node_get(node, "weight"), &weight, NULL) && weight > 0;
}

/* The nodes that give a gene its pairs: lists, or in a count group a single pair. */
static GPtrArray *
written_pools(const hs_review_t *self)
{
    const hs_node_t *strains = hs_node_get(self->pool->file, "strains");
    const hs_node_t *groups = hs_node_get(self->pool->file, "count_groups");
    GPtrArray *pools = g_ptr_array_new();
    add_pools(self, hs_node_get(self->pool->file, "genes"), pools);
    for (size_t i = 0; i < hs_node_size(strains); i++) {
        if (is_weighted(hs_node_at(strains, i))) {
            add_pools(self, hs_node_get(hs_node_at(strains, i), "genes"), pools);
        }
    }
    for (size_t i = 0; i < hs_node_size(groups); i++) {
        add_pools(self, hs_node_get(hs_node_at(groups, i), "loci"), pools);
    }
    return pools;
}

/* Rounded percentages may miss 100 by this much. */
static const double rounding = 0.5;
/* Up to this total, weights are taken for a ratio such as 1 to 3. */
static const double largest_ratio = 20;

static double
weight_at(const hs_node_t *pool, size_t index)
{
    double weight = 1;
    hs_node_number(hs_node_get(hs_node_at(pool, index), "weight"), &weight, NULL);
    return fmax(weight, 0);
}

static const char *
pair_at(const hs_node_t *pool, size_t index)
{
    const char *text = "";
    hs_node_text(hs_node_get(hs_node_at(pool, index), "pair"), &text, NULL);
    return text;
}

static double
total_of(const hs_node_t *pool)
{
    double total = 0;
    for (size_t i = 0; i < hs_node_size(pool); i++) {
        total += weight_at(pool, i);
    }
    return total;
}

static bool
weights_are_percentages(const hs_node_t *pool)
{
    return fabs(total_of(pool) - 100) <= rounding;
}

static bool
find_missing_weight(hs_review_t *self, const hs_node_t *pool, double total)
{
    for (size_t i = 0; total > largest_ratio && i < hs_node_size(pool); i++) {
        if (hs_node_get(hs_node_at(pool, i), "weight") == NULL &&
            total != (double) hs_node_size(pool)) {
            hs_node_warn(hs_node_at(pool, i), self->findings, "odd-weight",
                         "%s has no weight, so it counts as 1 in a total of %g. Give it one.",
                         pair_at(pool, i), total);
            return true;
        }
    }
    return false;
}

static bool
find_slipped_point(hs_review_t *self, const hs_node_t *pool, double total)
{
    static const double factors[] = { 10, 0.1, 100, 0.01 };
    for (size_t i = 0; hs_node_size(pool) > 1 && i < hs_node_size(pool); i++) {
        double weight = weight_at(pool, i);
        for (size_t f = 0; f < G_N_ELEMENTS(factors) && total > weight; f++) {
            if (fabs(total - weight + weight * factors[f] - 100) <= rounding / 10) {
                hs_node_warn(hs_node_at(pool, i), self->findings, "odd-weight",
                             "these weights add up to %g, and would add up to 100 if %s had %g in "
                             "place of %g. As written it is %s of founders.",
                             total, pair_at(pool, i), weight * factors[f], weight,
                             hs_percent_text(weight / total).text);
                return true;
            }
        }
    }
    return false;
}

static bool
lists_default_pair(const hs_gene_t *gene, const hs_node_t *pool)
{
    for (size_t i = 0; i < hs_node_size(pool); i++) {
        hs_pair_t pair = 0;
        if (hs_gene_parse_pair(gene, pair_at(pool, i), &pair, NULL) &&
            pair == hs_gene_default_pair(gene, false)) {
            return true;
        }
    }
    return false;
}

/* The game takes any total, so it never objects to a mistyped weight in a gene's list of pairs.
 * `usual_total` is whether most of the file's other lists add up to 100. */
static void
review_weights(hs_review_t *self, const hs_node_t *pool, bool usual_total)
{
    const hs_gene_t *gene = hs_catalogue_find(self->catalogue, pool->key);
    double total = total_of(pool);
    size_t size = hs_node_size(pool);
    if (total == 0 || weights_are_percentages(pool) || fabs(total - 1) <= rounding / 100 ||
        find_missing_weight(self, pool, total)) {
        return;
    }
    bool is_round = fabs(remainder(log10(total), 1)) < 1e-4;
    bool is_ratio = total <= largest_ratio || is_round;
    if ((usual_total || total > 50) && !is_round && find_slipped_point(self, pool, total)) {
        return;
    }
    if (total < 100 && (size == 1 || (usual_total && !is_ratio)) &&
        !lists_default_pair(gene, pool)) {
        g_autofree char *rest = hs_gene_pair_text(gene, hs_gene_default_pair(gene, false));
        hs_node_warn(pool, self->findings, "odd-weight",
                     "the weights of %s add up to %g, and the game does not fill in the rest: %s "
                     "is %s of founders. If they are percentages, add %s with the weight %g.",
                     gene->key, total, pair_at(pool, 0),
                     hs_percent_text(weight_at(pool, 0) / total).text, rest, 100 - total);
    } else if (size > 1 && !is_ratio && (usual_total || fabs(total - 100) < 10)) {
        hs_node_warn(pool, self->findings, "odd-weight",
                     "these weights look like percentages but add up to %g. The game scales them, "
                     "so %s is %s of founders; look for a slip.",
                     total, pair_at(pool, 0), hs_percent_text(weight_at(pool, 0) / total).text);
    }
}

static void
review_pair(hs_review_t *self, const hs_gene_t *gene, hs_pair_t pair, const hs_node_t *node)
{
    const hs_pair_effects_t *effects = &gene->effects[pair];
    g_autofree char *where = hs_node_where(node);
    if (effects->impossible) {
        hs_findings_add(self->findings, HS_FAULT, "impossible-pair", where,
                        "no horse can be born %s at %s, but the game would make such founders. "
                        "Remove the pair.",
                        node->text, gene->key);
    } else if (effects->fate != HS_LIVES) {
        hs_findings_add(self->findings, HS_FAULT, "lethal-pair", where,
                        "%s at %s is lethal %s, and the game does not check a pool for that. Use "
                        "a carrier, with one copy.",
                        node->text, gene->key,
                        effects->fate == HS_DIES_AT_BIRTH ? "at birth" : "at conception");
    }
}

static void
review_pairs(hs_review_t *self, const hs_node_t *pool)
{
    const hs_gene_t *gene = hs_catalogue_find(self->catalogue, pool->key);
    g_autofree int *lines = g_new0(int, gene->num_pairs);
    bool is_single = pool->kind == HS_NODE_SCALAR;
    for (size_t i = 0; i < (is_single ? 1 : hs_node_size(pool)) && has_room(self); i++) {
        const hs_node_t *entry = is_single ? pool : hs_node_at(pool, i);
        const hs_node_t *node = is_single ? pool : hs_node_get(entry, "pair");
        hs_pair_t pair = 0;
        if (node == NULL || !node->quoted || strchr(node->text, ' ') || !is_weighted(entry) ||
            !hs_gene_parse_pair(gene, node->text, &pair, NULL)) {
            continue;
        }
        review_pair(self, gene, pair, node);
        if (lines[pair] > 0) {
            hs_node_warn(node, self->findings, "repeated-pair",
                         "%s is the same pair as on line %d, so the two weights add. Was another "
                         "pair meant?",
                         node->text, lines[pair]);
        }
        lines[pair] = node->line;
    }
    if (gene->sex_linked) {
        hs_node_warn(pool, self->findings, "sex-linked-pool",
                     "%s is on the X chromosome, but the game gives these pairs to mares and "
                     "stallions alike, so some founders get a pair that their sex cannot have. "
                     "herdsim fits each pair to the founder's sex.",
                     gene->key);
    }
}

/* Sets matters[index] for each gene that is read by an outcome that shows and that can occur. */
static void
mark_genes(const hs_review_t *self, bool *read, bool *matters)
{
    bool *const *possible = self->assessment->conceived->pairs[HS_OF_EITHER];
    HS_FOR_EACH_POINTER (const hs_gene_t, gene, self->catalogue->genes) {
        HS_FOR_EACH_OF (const hs_outcome_t, outcome, gene->outcomes, gene->num_outcomes) {
            if (outcome->shows) {
                hs_rule_genes(outcome->rule, read);
                if (hs_rule_can_hold(outcome->rule, possible)) {
                    hs_rule_genes(outcome->rule, matters);
                }
            }
        }
    }
}

/* The genes at which other alleles would let this one show, as words. */
static char *
blockers_text(hs_review_t *self, const hs_gene_t *gene)
{
    bool blocks[HS_MAX_GENES] = { false };
    bool *const *conceived = self->assessment->conceived->pairs[HS_OF_EITHER];
    g_autofree bool **possible = g_memdup2(conceived, self->catalogue->genes->len * sizeof(bool *));
    HS_FOR_EACH_POINTER (const hs_gene_t, owner, self->catalogue->genes) {
        for (size_t o = 0; o < owner->num_outcomes; o++) {
            bool reads[HS_MAX_GENES] = { false };
            hs_rule_genes(owner->outcomes[o].rule, reads);
            bool relevant = owner->outcomes[o].shows && reads[gene->index];
            for (size_t g = 0; relevant && g < self->catalogue->genes->len; g++) {
                possible[g] = NULL;
                blocks[g] |= reads[g] && hs_rule_can_hold(owner->outcomes[o].rule, possible);
                possible[g] = conceived[g];
            }
        }
    }
    g_autoptr(GPtrArray) keys = g_ptr_array_new();
    HS_FOR_EACH_POINTER (const hs_gene_t, other, self->catalogue->code_order) {
        if (blocks[other->index]) {
            g_ptr_array_add(keys, other->key);
        }
    }
    g_ptr_array_add(keys, NULL);
    return keys->len > 1 ? hs_list_text((const char *const *) keys->pdata, "or")
                         : g_strdup("several genes");
}

/* Genes that the breed carries and can never show. `pools` is from written_pools. */
static void
review_silent_genes(hs_review_t *self, const GPtrArray *pools)
{
    bool read[HS_MAX_GENES] = { false };
    bool matters[HS_MAX_GENES] = { false };
    mark_genes(self, read, matters);
    HS_FOR_EACH_POINTER (const hs_node_t, pool, pools) {
        const hs_gene_t *gene = hs_catalogue_find(self->catalogue, pool->key);
        if (read[gene->index] && !matters[gene->index] && hs_breed_holds(self->assessment, gene)) {
            g_autofree char *blockers = blockers_text(self, gene);
            hs_node_warn(pool, self->findings, "never-shows",
                         "%s can never show within this breed, which lacks what it needs at %s. It "
                         "matters only in crosses with other breeds.",
                         gene->key, blockers);
            matters[gene->index] = true; /* once is enough */
        }
    }
}

static void
review_stat(hs_review_t *self, const hs_strain_t *strain, hs_stat_t stat, const hs_node_t *node)
{
    hs_range_t written = strain->written_stats[stat];
    hs_range_t used = strain->stats[stat];
    double baseline = hs_stat_baseline(stat);
    double low = hs_stat_score(stat, written.low);
    double high = hs_stat_score(stat, written.high);
    if (stat != HS_SIZE && (low < 1 - 1e-9 || high > 10 + 1e-9)) {
        hs_node_warn(node, self->findings, "odd-score",
                     "'%s' is a score from 1 to 10, and the game does not check that. Is %g meant?",
                     node->key, low < 1 ? low : high);
    }
    if (used.given && written.low < baseline && written.high > baseline) {
        hs_range_t lost = used.low >= baseline ? (hs_range_t){ true, written.low, baseline }
                                               : (hs_range_t){ true, baseline, written.high };
        hs_node_warn(node, self->findings, "range-cut",
                     "the game cuts a range that spans the ordinary %g, so founders' %s is %.3g to "
                     "%.3g, not %.3g to %.3g. %s",
                     hs_stat_score(stat, baseline), hs_stat_names[stat],
                     hs_stat_score(stat, used.low), hs_stat_score(stat, used.high), low, high,
                     hs_stat_target(stat, lost).given
                         ? "Use two strains to get both sides."
                         : "The rest is so near ordinary that the game cannot give it at all.");
    }
}

static const hs_node_t *
stat_node(const hs_node_t *owner, hs_stat_t stat)
{
    const hs_node_t *stats = hs_node_get(owner, "stats");
    const hs_node_t *node = hs_node_get(stats, hs_stat_names[stat]);
    return node == NULL && stat == HS_SIZE ? hs_node_get(stats, "height") : node;
}

static void
review_stats(hs_review_t *self)
{
    const hs_node_t *strains = hs_node_get(self->pool->file, "strains");
    size_t place = 0;
    for (size_t i = 0; i < self->pool->strains->len && has_room(self); i++) {
        while (place < hs_node_size(strains) && !is_weighted(hs_node_at(strains, place))) {
            place++;
        }
        const hs_node_t *own = place < hs_node_size(strains) ? hs_node_at(strains, place++) : NULL;
        for (hs_stat_t stat = 0; stat < HS_NUM_STATS; stat++) {
            const hs_node_t *node = stat_node(own, stat);
            node = node != NULL ? node : stat_node(self->pool->file, stat);
            if (node != NULL) {
                review_stat(self, hs_pool_strain(self->pool, i), stat, node);
            }
        }
    }
}

static void
review_bands(hs_review_t *self)
{
    const hs_node_t *genes = hs_node_get(self->pool->file, "bands");
    const GArray *bands = hs_pool_strain(self->pool, 0)->bands;
    for (size_t i = 0; i < hs_node_size(genes); i++) {
        const hs_gene_t *gene = hs_catalogue_find(self->catalogue, hs_node_at(genes, i)->key);
        HS_FOR_EACH (const hs_band_t, band, bands) {
            const hs_value_spec_t *value = &band->gene->values[band->value];
            const hs_node_t *node = hs_node_get(hs_node_at(genes, i), value->name);
            if (band->gene != gene || node == NULL) {
                continue;
            }
            if (!gene->default_holds_values && !hs_breed_holds(self->assessment, gene)) {
                hs_node_warn(hs_node_at(genes, i), self->findings, "idle-band",
                             "no founder carries %s, so its bands do nothing. Give it a pool.",
                             gene->key);
            } else if (value->kind != HS_VALUE_SEED &&
                       (band->low < value->floor || band->high > value->ceiling)) {
                hs_node_warn(node, self->findings, "range-cut",
                             "the game keeps '%s' within %g to %g, so this band is cut short.",
                             value->name, value->floor, value->ceiling);
            }
        }
    }
}

void
hs_review_file(hs_review_t *self)
{
    if (self->pool->file == NULL) {
        return;
    }
    find_overridden_fields(self, self->pool->file);
    g_autoptr(GPtrArray) pools = written_pools(self);
    size_t lists = 0;
    size_t in_percent = 0;
    for (size_t i = 0; i < pools->len; i++) {
        lists += hs_node_size(pools->pdata[i]) > 0;
        in_percent += weights_are_percentages(pools->pdata[i]);
    }
    for (size_t i = 0; i < pools->len && has_room(self); i++) {
        review_pairs(self, pools->pdata[i]);
        review_weights(self, pools->pdata[i], in_percent > 0 && 2 * in_percent >= lists - 1);
    }
    review_silent_genes(self, pools);
    review_stats(self);
    review_bands(self);
}
