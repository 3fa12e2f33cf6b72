#include "analysis/tally/table_diversity.h"

#include <math.h>

#include "analysis/stats/differentiation.h"

static const hs_table_variety_t unknown = {
    .of = { NAN, NAN, .fis = NAN, .alleles = NAN }, .fst = NAN, .p = NAN, .adjusted = NAN
};

/* Over the genes that vary. */
typedef struct {
    double observed, expected, alleles;
    double with_pairs, with_copies; /* genes */
    hs_fst_parts_t within;
} sums_t;

/* False, with an empty sample, if the horses read in full may be unlike the others. Beside many E_,
 * they are the ee horses. */
static bool
read_sample(const hs_gene_count_t *count, hs_gene_sample_t *sample, hs_table_variety_t *variety)
{
    hs_gene_sample_of_pairs(sample, count->gene, count->pairs);
    *variety = unknown;
    variety->horses = (double) count->horses;
    hs_diversity_t read = hs_diversity(sample);
    hs_allele_bits_t only_in_part = { 0 };
    double in_full = read.alleles;
    HS_FOR_EACH (const hs_partial_t, partial, count->partials) {
        for (int slot = 0; slot < 2 && partial->alleles[slot] != HS_UNREAD; slot++) {
            hs_allele_t allele = partial->alleles[slot];
            if (sample->copies[allele] + sample->single[allele] == 0 &&
                !hs_alleles_hold(only_in_part, allele)) {
                hs_alleles_add(&only_in_part, allele);
                read.alleles++;
            }
        }
    }
    if (3 * count->partial > count->horses || (in_full < 2 && read.alleles > in_full)) {
        hs_gene_sample_init(sample, count->gene->num_alleles);
        return false;
    }
    variety->of = read;
    return true;
}

static void
add_to_sums(sums_t *sums, hs_diversity_t gene, hs_fst_parts_t within)
{
    if (!isnan(gene.observed)) {
        sums->observed += gene.observed;
        sums->with_pairs++;
    }
    if (!isnan(gene.expected)) {
        sums->expected += gene.expected;
        sums->alleles += gene.alleles;
        sums->with_copies++;
    }
    hs_fst_parts_add(&sums->within, within);
}

static hs_diversity_t
mean_of(const sums_t *sums)
{
    return (hs_diversity_t){ sums->observed / sums->with_pairs, sums->expected / sums->with_copies,
                             .fis = hs_fis(sums->within),
                             .alleles = sums->alleles / sums->with_copies };
}

static hs_group_variety_t *
group_at(const hs_table_diversity_t *self, size_t group)
{
    return &g_array_index(self->groups, hs_group_variety_t, group);
}

/* Stallions that are taken for mares would pass for a shortfall of mixed pairs. */
static void
leave_unknown(hs_table_diversity_t *self, size_t gene)
{
    for (size_t i = 0; i <= self->groups->len; i++) {
        hs_table_variety_t *variety =
            &(i < self->groups->len ? group_at(self, i) : &self->all)->genes[gene];
        const hs_gene_count_t *counts =
            i < self->groups->len ? hs_group_count(self->counts, i)->genes : self->counts->genes;
        *variety = unknown;
        variety->horses = (double) counts[gene].horses;
    }
}

/* `sums` has an entry for each group, and then one for all. */
static void
measure_gene(hs_table_diversity_t *self, size_t gene, uint64_t seed, sums_t *sums,
             hs_fst_parts_t *among)
{
    const hs_gene_count_t *count = &self->counts->genes[gene];
    size_t num_groups = self->groups->len, num_read = 0;
    g_autofree hs_gene_sample_t *samples = g_new(hs_gene_sample_t, num_groups + 1);
    g_autofree const uint64_t **pairs = g_new(const uint64_t *, num_groups + 1);
    hs_table_variety_t *all = &self->all.genes[gene];
    bool read = read_sample(count, &samples[num_groups], all), varies = all->of.alleles > 1;
    if (varies && count->lacks_sexes) {
        leave_unknown(self, gene);
        return;
    }
    bool all_read = read;
    for (size_t i = 0; i < num_groups; i++) {
        const hs_gene_count_t *own = &hs_group_count(self->counts, i)->genes[gene];
        hs_table_variety_t *variety = &group_at(self, i)->genes[gene];
        pairs[num_read] = own->pairs;
        bool group_read = read_sample(own, &samples[i], variety);
        num_read += group_read;
        all_read &= group_read;
        if (varies) {
            add_to_sums(&sums[i], variety->of, variety->of.parts);
        }
    }
    if (!all_read) {
        g_ptr_array_add(self->too_partly_read, count->gene->key);
    }
    if (!varies) {
        return;
    }
    self->num_varying++;
    hs_fst_parts_t parts = num_groups > 1 ? hs_diversity_parts(samples, num_groups) : all->of.parts;
    all->of.fis = hs_fis(parts);
    add_to_sums(&sums[num_groups], all->of, parts);
    if (parts.compared) {
        all->fst = hs_fst(parts);
        all->p = hs_differentiation_test(count->gene, pairs, num_read, seed);
        hs_fst_parts_add(among, parts);
    }
    HS_FOR_EACH (hs_group_pair_t, pair, self->pairs) {
        parts = hs_diversity_parts_between(&samples[pair->groups[0] - group_at(self, 0)],
                                           &samples[pair->groups[1] - group_at(self, 0)]);
        if (parts.compared) {
            hs_fst_parts_add(&pair->parts, parts);
        }
    }
}

static void
list_pairs(hs_table_diversity_t *self)
{
    g_autoptr(GPtrArray) largest = g_ptr_array_new();
    HS_FOR_EACH (const hs_group_variety_t, group, self->groups) {
        size_t rank = 0;
        HS_FOR_EACH (const hs_group_variety_t, other, self->groups) {
            rank += other->overall.horses > group->overall.horses ||
                    (other->overall.horses == group->overall.horses && other < group);
        }
        if (rank < HS_MAX_HERDS) {
            g_ptr_array_add(largest, (void *) group);
        }
    }
    for (size_t i = 0; i < largest->len; i++) {
        for (size_t j = i + 1; j < largest->len; j++) {
            hs_group_pair_t pair = { .groups = { largest->pdata[i], largest->pdata[j] } };
            g_array_append_val(self->pairs, pair);
        }
    }
}

static void
adjust(hs_table_diversity_t *self, hs_adjustment_t method)
{
    g_autofree double *p_values = g_new(double, self->counts->num_genes + 1);
    size_t count = 0;
    HS_FOR_EACH_OF (const hs_table_variety_t, gene, self->all.genes, self->counts->num_genes) {
        p_values[count] = gene->p;
        count += !isnan(gene->p);
    }
    hs_adjust_p_values(p_values, count, method);
    const double *next = p_values;
    HS_FOR_EACH_OF (hs_table_variety_t, gene, self->all.genes, self->counts->num_genes) {
        gene->adjusted = isnan(gene->p) ? NAN : *next++;
    }
}

static hs_group_variety_t
new_group(const char *name, uint64_t horses, size_t num_genes)
{
    hs_group_variety_t group = { name, unknown, g_new(hs_table_variety_t, num_genes) };
    group.overall.horses = (double) horses;
    return group;
}

static void
clear_group(gpointer group)
{
    g_free(((hs_group_variety_t *) group)->genes);
}

hs_table_diversity_t *
hs_table_diversity_new(const hs_table_counts_t *counts, const hs_tally_request_t *options,
                       hs_progress_t *progress)
{
    hs_table_diversity_t *self = g_new(hs_table_diversity_t, 1);
    *self = (hs_table_diversity_t){
        .counts = counts,
        .all = new_group(NULL, counts->horses, counts->num_genes),
        .groups = hs_owning_array(hs_group_variety_t, clear_group),
        .pairs = g_array_new(false, false, sizeof(hs_group_pair_t)),
        .too_partly_read = g_ptr_array_new(),
    };
    HS_FOR_EACH (const hs_group_count_t, counted, counts->groups) {
        hs_group_variety_t group = new_group(counted->name, counted->horses, counts->num_genes);
        g_array_append_val(self->groups, group);
    }
    list_pairs(self);
    g_autofree sums_t *sums = g_new0(sums_t, self->groups->len + 1);
    hs_fst_parts_t among = { 0 };
    for (size_t gene = 0; gene < counts->num_genes; gene++) {
        measure_gene(self, gene, options->seed, sums, &among);
        hs_progress_reach(progress, (double) (gene + 1) / (double) counts->num_genes);
    }
    for (size_t i = 0; i < self->groups->len; i++) {
        group_at(self, i)->overall.of = mean_of(&sums[i]);
    }
    self->all.overall.of = mean_of(&sums[self->groups->len]);
    self->all.overall.fst = hs_fst(among);
    adjust(self, options->adjustment);
    return self;
}

void
hs_table_diversity_free(hs_table_diversity_t *self)
{
    clear_group(&self->all);
    g_array_unref(self->groups);
    g_array_unref(self->pairs);
    g_ptr_array_unref(self->too_partly_read);
    g_free(self);
}
