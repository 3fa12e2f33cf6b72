#include "analysis/stats/diversity.h"

/* Less variance than this is rounding: one odd copy among a billion gives more. */
static const double NO_VARIANCE = 1e-12;

void
hs_gene_sample_init(hs_gene_sample_t *self, size_t num_alleles)
{
    self->num_alleles = num_alleles;
    self->horses = self->heterozygotes = 0;
    memset(self->copies, 0, num_alleles * sizeof(double));
    memset(self->single, 0, num_alleles * sizeof(double));
}

void
hs_gene_sample_add(hs_gene_sample_t *self, int first, int second, double horses)
{
    if (first != HS_NO_COPY && second != HS_NO_COPY) {
        self->horses += horses;
        self->heterozygotes += first != second ? horses : 0;
        self->copies[first] += horses;
        self->copies[second] += horses;
    } else if (first != second) {
        self->single[MAX(first, second)] += horses;
    }
}

void
hs_gene_sample_of_pairs(hs_gene_sample_t *self, const hs_gene_t *gene, const uint64_t *pairs)
{
    hs_gene_sample_init(self, gene->num_alleles);
    for (size_t pair = 0; pair < gene->num_pairs; pair++) {
        int alleles[2];
        for (int slot = 0; slot < 2; slot++) {
            hs_allele_t allele = hs_pair_allele((hs_pair_t) pair, slot);
            alleles[slot] = hs_gene_is_placeholder(gene, allele) ? HS_NO_COPY : allele;
        }
        hs_gene_sample_add(self, alleles[0], alleles[1], (double) pairs[pair]);
    }
}

static hs_fst_herd_t
group_sums(const hs_gene_sample_t *group)
{
    hs_fst_herd_t sums = { group->horses, 0, 2 * group->heterozygotes };
    for (size_t a = 0; a < group->num_alleles; a++) {
        sums.squared_copies += group->copies[a] * group->copies[a];
    }
    return sums;
}

hs_diversity_t
hs_diversity(const hs_gene_sample_t *sample)
{
    double total = 0, squares = 0, alleles = 0;
    for (size_t a = 0; a < sample->num_alleles; a++) {
        double copies = sample->copies[a] + sample->single[a];
        total += copies;
        squares += copies * copies;
        alleles += copies > 0;
    }
    hs_fst_herd_t sums = group_sums(sample);
    hs_fst_parts_t parts = hs_fst_parts(&sums, 1, 1, sums.squared_copies);
    return (hs_diversity_t){ sample->heterozygotes / sample->horses, 1 - squares / (total * total),
                             hs_fis(parts), total > 0 ? alleles : NAN, parts };
}

hs_fst_parts_t
hs_diversity_parts(const hs_gene_sample_t *groups, size_t num_groups)
{
    g_autofree hs_fst_herd_t *sums = g_new(hs_fst_herd_t, num_groups);
    for (size_t i = 0; i < num_groups; i++) {
        sums[i] = group_sums(&groups[i]);
    }
    double pooled_squares = 0;
    for (size_t a = 0; num_groups > 0 && a < groups->num_alleles; a++) {
        double pooled = 0;
        for (size_t i = 0; i < num_groups; i++) {
            pooled += groups[i].copies[a];
        }
        pooled_squares += pooled * pooled;
    }
    return hs_fst_parts(sums, num_groups, 1, pooled_squares);
}

hs_fst_parts_t
hs_diversity_parts_between(const hs_gene_sample_t *one, const hs_gene_sample_t *other)
{
    double pooled_squares = 0;
    for (size_t a = 0; a < one->num_alleles; a++) {
        double pooled = one->copies[a] + other->copies[a];
        pooled_squares += pooled * pooled;
    }
    return hs_fst_parts((hs_fst_herd_t[]){ group_sums(one), group_sums(other) }, 2, 1,
                        pooled_squares);
}

void
hs_fst_parts_add(hs_fst_parts_t *self, hs_fst_parts_t other)
{
    self->a += other.a;
    self->b += other.b;
    self->c += other.c;
    self->compared |= other.compared;
}

double
hs_fst(hs_fst_parts_t parts)
{
    double whole = parts.a + parts.b + parts.c;
    return parts.compared && whole > NO_VARIANCE ? parts.a / whole : NAN;
}

double
hs_fis(hs_fst_parts_t parts)
{
    return parts.b + parts.c > NO_VARIANCE ? parts.b / (parts.b + parts.c) : NAN;
}

const char *
hs_fst_words(double fst)
{
    return fst < 0.05   ? "much alike"
           : fst < 0.15 ? "somewhat apart"
           : fst < 0.25 ? "far apart"
                        : "very far apart";
}

hs_phrase_t
hs_f_statistic_text(double value)
{
    /* No "-0.000". */
    return isnan(value) ? (hs_phrase_t){ "" } : hs_phrase("%.3f", fabs(value) < 5e-4 ? 0 : value);
}
