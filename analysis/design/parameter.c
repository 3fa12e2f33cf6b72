#include "analysis/design/parameter.h"

#include <math.h>

static bool
can_write(const hs_gene_t *gene, hs_pair_t pair)
{
    return hs_pair_fate(gene, pair, HS_HEALTH_FULL) == HS_LIVES &&
           hs_gene_fit_pair(gene, pair, false) == pair;
}

static void
add_variant(hs_parameter_t *self, unsigned id, double start)
{
    g_array_append_vals(self->variants, &(hs_variant_t){ id, start, start > 0, sqrt(start) }, 1);
}

void
hs_add_allele_shares(const GArray *rows, double *alleles)
{
    for (size_t copy = 0; copy < 2 * rows->len; copy++) {
        const hs_pair_share_t *row = hs_pair_row(rows, copy / 2);
        alleles[hs_pair_allele(row->pair, (int) (copy % 2))] += row->share / 2;
    }
}

void
hs_parameter_init(hs_parameter_t *self, const hs_pool_t *pool, const hs_gene_t *gene, bool by_pair)
{
    *self = (hs_parameter_t){ gene, by_pair, HS_FITTED,
                              .variants = g_array_new(false, false, sizeof(hs_variant_t)) };
    self->original[0] = hs_pool_rows(pool, gene, false);
    self->original[1] = hs_pool_rows(pool, gene, true);
    for (size_t i = 0; i < self->original[0]->len && by_pair; i++) {
        const hs_pair_share_t *row = hs_pair_row(self->original[0], i);
        if (can_write(gene, row->pair)) {
            add_variant(self, row->pair, row->share);
        }
    }
    double alleles[HS_MAX_ALLELES] = { 0 };
    hs_add_allele_shares(self->original[0], alleles);
    for (unsigned allele = 0; allele < gene->num_alleles && !by_pair; allele++) {
        if (alleles[allele] > 0) {
            add_variant(self, allele, alleles[allele]);
        }
    }
}

void
hs_parameter_clear(hs_parameter_t *self)
{
    g_array_unref(self->variants);
    g_array_unref(self->original[0]);
    g_array_unref(self->original[1]);
    g_clear_pointer(&self->rounded, g_array_unref);
}

static bool
pairs_lead_alike(const hs_diagram_t *diagram, size_t level, hs_pair_t one, hs_pair_t other)
{
    const hs_lumped_locus_t *locus = hs_diagram_locus(diagram, level);
    for (int stallion = 0; stallion <= locus->gene->sex_linked; stallion++) {
        hs_pair_t a = hs_lumped_pair_of(locus, hs_gene_fit_pair(locus->gene, one, stallion));
        hs_pair_t b = hs_lumped_pair_of(locus, hs_gene_fit_pair(locus->gene, other, stallion));
        for (size_t i = 2; i < diagram->nodes->len; i++) {
            const hs_decision_t *node = diagram->nodes->pdata[i];
            if (node->level == level && node->next[a] != node->next[b]) {
                return false;
            }
        }
    }
    return true;
}

/* A variant that is lethal when doubled is not equivalent to one that is not. */
static bool
has_equivalent(const hs_parameter_t *self, const hs_diagram_t *diagram, size_t level, unsigned id)
{
    HS_FOR_EACH (const hs_variant_t, variant, self->variants) {
        unsigned held = variant->id;
        bool alike = self->by_pair
                         ? pairs_lead_alike(diagram, level, (hs_pair_t) held, (hs_pair_t) id)
                         : can_write(self->gene, hs_pair(held, held)) >=
                               can_write(self->gene, hs_pair(id, id));
        for (unsigned with = 0; alike && !self->by_pair && with < self->gene->num_alleles; with++) {
            alike = pairs_lead_alike(diagram, level, hs_pair(held, with), hs_pair(id, with));
        }
        if (alike) {
            return true;
        }
    }
    return false;
}

/* 0 for the most welcome additions, up to 4; above that for what is never written. */
static int
cost_of_adding(const hs_parameter_t *self, const hs_lumped_locus_t *held, unsigned id)
{
    const hs_gene_t *gene = self->gene;
    if (self->by_pair ? !can_write(gene, (hs_pair_t) id) : hs_gene_is_placeholder(gene, id)) {
        return 5;
    }
    int cost = 0;
    for (int slot = 0; slot < 2; slot++) {
        unsigned allele = self->by_pair ? hs_pair_allele((hs_pair_t) id, slot) : id;
        if (!hs_lumped_has(held, allele) && allele != gene->default_allele) {
            cost += can_write(gene, hs_pair(allele, allele)) ? 1 : 2;
        }
    }
    return cost;
}

void
hs_parameter_extend(hs_parameter_t *self, const hs_diagram_t *diagram, size_t level)
{
    hs_lumped_locus_t held = hs_rows_locus(self->gene, self->original[0]);
    size_t count = self->by_pair ? self->gene->num_pairs : self->gene->num_alleles;
    for (int cost = 0; cost <= 4; cost++) {
        for (unsigned id = (unsigned) count; id-- > 0;) {
            if (cost_of_adding(self, &held, id) == cost &&
                !has_equivalent(self, diagram, level, id)) {
                add_variant(self, id, 0);
            }
        }
    }
}

double
hs_parameter_share(const hs_parameter_t *self, size_t variant)
{
    const hs_variant_t *own = hs_variant_at(self, variant);
    if (self->mode != HS_FITTED) {
        return own->start;
    }
    double total = 0;
    HS_FOR_EACH (const hs_variant_t, other, self->variants) {
        total += other->active ? other->sqrt_weight * other->sqrt_weight : 0;
    }
    return own->active && total > 0 ? own->sqrt_weight * own->sqrt_weight / total : 0;
}

double
hs_parameter_change(const hs_parameter_t *self)
{
    double change = 0;
    for (size_t i = 0; i < self->variants->len; i++) {
        change += pow(sqrt(hs_parameter_share(self, i)) - sqrt(hs_variant_at(self, i)->start), 2);
    }
    return change;
}

static void
add_row(GArray *rows, const hs_gene_t *gene, hs_pair_t pair, double share)
{
    g_array_append_vals(rows, &(hs_pair_share_t){ pair, share },
                        share > 0 && can_write(gene, pair));
}

static GArray *
normalised(GArray *rows)
{
    double total = hs_pair_rows_total(rows);
    for (size_t i = 0; i < rows->len; i++) {
        hs_pair_row(rows, i)->share /= total;
    }
    return rows;
}

static GArray *
hardy_weinberg_rows(const hs_gene_t *gene, const double *alleles)
{
    GArray *rows = hs_pair_rows_new();
    for (unsigned a = 0; a < gene->num_alleles; a++) {
        for (unsigned b = a; b < gene->num_alleles && alleles[a] > 0; b++) {
            add_row(rows, gene, hs_pair(a, b), alleles[a] * alleles[b] * (a == b ? 1 : 2));
        }
    }
    return normalised(rows);
}

static bool
is_pruned(const hs_parameter_t *self, hs_pair_t pair)
{
    bool held[HS_MAX_ALLELES] = { false }, pruned = false;
    hs_mark_alleles(pair, held);
    HS_FOR_EACH (const hs_variant_t, variant, self->variants) {
        pruned |= self->mode == HS_PRUNED && !variant->active && held[variant->id];
    }
    return pruned;
}

GArray *
hs_parameter_rows(const hs_parameter_t *self, bool bred)
{
    if (self->mode == HS_UNCHANGED || self->mode == HS_PRUNED || self->by_pair) {
        GArray *rows = hs_pair_rows_new();
        for (size_t i = 0; self->by_pair && i < self->variants->len; i++) {
            add_row(rows, self->gene, (hs_pair_t) hs_variant_at(self, i)->id,
                    hs_parameter_share(self, i));
        }
        for (size_t i = 0; !self->by_pair && i < self->original[0]->len; i++) {
            const hs_pair_share_t *row = hs_pair_row(self->original[0], i);
            add_row(rows, self->gene, row->pair, is_pruned(self, row->pair) ? 0 : row->share);
        }
        return self->mode == HS_PRUNED ? normalised(rows) : rows;
    }
    double alleles[HS_MAX_ALLELES] = { 0 }, passed[HS_MAX_ALLELES] = { 0 };
    for (size_t i = 0; i < self->variants->len; i++) {
        alleles[hs_variant_at(self, i)->id] = hs_parameter_share(self, i);
    }
    g_autoptr(GArray) rows = hardy_weinberg_rows(self->gene, alleles);
    if (!bred || self->mode != HS_FITTED) {
        return g_steal_pointer(&rows);
    }
    hs_add_allele_shares(rows, passed);
    return hardy_weinberg_rows(self->gene, passed);
}

static bool
was_held(const hs_parameter_t *self, hs_pair_t pair)
{
    bool held = false;
    for (size_t i = 0; i < self->original[0]->len; i++) {
        held |= hs_pair_row(self->original[0], i)->pair == pair;
    }
    return held;
}

GArray *
hs_rounded_rows(const hs_parameter_t *self, const GArray *rows, int decimals)
{
    GArray *rounded = hs_pair_rows_new();
    double total = hs_pair_rows_total(rows), rest = 100;
    size_t largest = 0;
    for (size_t i = 0; i < rows->len; i++) {
        hs_pair_share_t row = *hs_pair_row(rows, i);
        double percent = 100 * row.share / total;
        if (percent < pow(10, -decimals - 1) && !was_held(self, row.pair)) {
            continue;
        }
        double scale = pow(10, fmin(12, fmax(decimals, 1 - floor(log10(percent)))));
        row.share = round(percent * scale) / scale;
        if (rounded->len > 0 && row.share > hs_pair_row(rounded, largest)->share) {
            largest = rounded->len;
        }
        g_array_append_vals(rounded, &row, row.share > 0);
        rest -= row.share;
    }
    /* The commonest pair makes the total 100. */
    if (rounded->len > 0) {
        double *share = &hs_pair_row(rounded, largest)->share;
        *share = round((*share + rest) * 1e12) / 1e12;
    }
    return rounded;
}

hs_lumped_locus_t
hs_rows_locus(const hs_gene_t *gene, const GArray *rows)
{
    bool possible[HS_MAX_ALLELES] = { false };
    possible[gene->placeholder] = gene->sex_linked;
    for (size_t i = 0; i < rows->len; i++) {
        hs_mark_alleles(hs_pair_row(rows, i)->pair, possible);
    }
    hs_lumped_locus_t locus;
    hs_lumped_init(&locus, gene, possible, HS_HEALTH_FULL);
    return locus;
}
