#include "core/catalogue/pair_table.h"

/* The rows with repeats added, in order of first appearance, and scaled to a total of 1. */
static GArray *
merged_rows(const hs_pair_share_t *rows, size_t num_rows)
{
    /* Dividing by the largest weight first keeps the sum of huge weights finite. */
    double largest = 0;
    size_t num_pairs = 0;
    for (size_t i = 0; i < num_rows; i++) {
        largest = MAX(largest, rows[i].share);
        num_pairs = MAX(num_pairs, rows[i].pair + 1U);
    }
    double scale = largest > 1e100 ? largest : 1;
    g_autofree double *weights = g_new0(double, num_pairs);
    double total = 0;
    for (size_t i = 0; i < num_rows; i++) {
        weights[rows[i].pair] += rows[i].share / scale;
        total += rows[i].share / scale;
    }
    GArray *merged = g_array_sized_new(false, false, sizeof(hs_pair_share_t), (guint) num_rows);
    for (size_t i = 0; i < num_rows; i++) {
        hs_pair_share_t row = { rows[i].pair, weights[rows[i].pair] / total };
        if (row.share > 0) {
            g_array_append_val(merged, row);
            weights[row.pair] = 0;
        }
    }
    return merged;
}

void
hs_table_add_case(hs_pair_table_t *self, hs_rule_t *when, const hs_pair_share_t *rows,
                  size_t num_rows)
{
    self->cases = g_renew(hs_table_case_t, self->cases, self->num_cases + 1);
    memmove(self->cases + 1, self->cases, self->num_cases++ * sizeof(hs_table_case_t));
    self->cases[0] = (hs_table_case_t){ when, merged_rows(rows, num_rows) };
}

hs_pair_table_t *
hs_table_new(const hs_gene_t *gene, const hs_gene_t *sex, const hs_pair_share_t *rows,
             size_t num_rows)
{
    hs_pair_table_t *self = g_atomic_rc_box_new0(hs_pair_table_t);
    bool by_sex = gene->sex_linked && sex != NULL && gene != sex;
    g_autofree hs_pair_share_t *fitted = g_memdup2(rows, num_rows * sizeof *rows);
    for (int stallion = 0; stallion <= by_sex; stallion++) {
        for (size_t i = 0; by_sex && i < num_rows; i++) {
            fitted[i].pair = hs_gene_fit_pair(gene, rows[i].pair, stallion);
        }
        hs_table_add_case(self, stallion ? hs_rule_stallion(sex) : NULL, fitted, num_rows);
    }
    return self;
}

hs_pair_table_t *
hs_table_ref(hs_pair_table_t *self)
{
    return self != NULL ? g_atomic_rc_box_acquire(self) : NULL;
}

static void
table_clear(void *data)
{
    hs_pair_table_t *self = data;
    for (size_t i = 0; i < self->num_cases; i++) {
        hs_rule_unref(self->cases[i].when);
        g_array_unref(self->cases[i].rows);
    }
    g_free(self->cases);
}

void
hs_table_unref(hs_pair_table_t *self)
{
    if (self != NULL) {
        g_atomic_rc_box_release_full(self, table_clear);
    }
}

const hs_gene_t *
hs_table_depends_on(const hs_pair_table_t *self)
{
    return self->cases[0].when != NULL ? self->cases[0].when->gene : NULL;
}

const GArray *
hs_table_rows(const hs_pair_table_t *self, hs_pair_t pair)
{
    const hs_table_case_t *found = self->cases;
    while (found->when != NULL && !hs_rule_has_pair(found->when, pair)) {
        found++;
    }
    return found->rows;
}
