#include "analysis/validate/review.h"

#include "core/text/words.h"

enum { MOST_CARRIER_PAIRS = 5 };

static void
look_clear(void *data)
{
    hs_look_t *self = data;
    hs_rule_unref(self->rule);
    g_free(self->id);
    g_free(self->name);
    g_free(self->cause);
}

static void
survey_gene(hs_review_t *self, const hs_gene_t *gene)
{
    double *shares = self->founder_shares[gene->index] = g_new(double, gene->num_pairs);
    g_autofree double *stallions = g_new(double, gene->num_pairs);
    hs_pool_pair_shares(self->pool, self->catalogue, gene, false, shares);
    hs_pool_pair_shares(self->pool, self->catalogue, gene, true, stallions);
    bool held[HS_MAX_ALLELES] = { false };
    for (hs_pair_t pair = 0; pair < gene->num_pairs; pair++) {
        shares[pair] = (shares[pair] + stallions[pair]) / 2;
        if (shares[pair] > 0) {
            held[hs_pair_allele(pair, 0)] = held[hs_pair_allele(pair, 1)] = true;
        }
    }
    bool *possible = self->possible[gene->index] = g_new0(bool, gene->num_pairs);
    for (unsigned a = 0; a < gene->num_alleles; a++) {
        bool is_placeholder = hs_gene_is_placeholder(gene, a);
        self->num_alleles[gene->index] += held[a] && !is_placeholder;
        for (unsigned b = 0; b <= a; b++) {
            possible[hs_pair(a, b)] = held[a] && held[b] && !(is_placeholder && a == b);
        }
    }
}

hs_review_t *
hs_review_new(const hs_catalogue_t *catalogue, const hs_pool_t *pool, const char *path,
              GPtrArray *findings)
{
    hs_review_t *self = g_new0(hs_review_t, 1);
    self->catalogue = catalogue;
    self->pool = pool;
    self->path = path;
    self->findings = findings;
    self->founders = hs_odds_new(catalogue, pool, 0);
    self->foals = hs_odds_new(catalogue, pool, 1);
    self->looks = g_array_new(false, false, sizeof(hs_look_t));
    g_array_set_clear_func(self->looks, look_clear);
    self->unknown = g_ptr_array_new();
    self->withheld = g_ptr_array_new();
    for (size_t i = 0; i < catalogue->genes->len; i++) {
        survey_gene(self, hs_gene_at(catalogue->genes, i));
    }
    return self;
}

void
hs_review_free(hs_review_t *self)
{
    if (self == NULL) {
        return;
    }
    for (size_t i = 0; i < HS_MAX_GENES; i++) {
        g_free(self->founder_shares[i]);
        g_free(self->possible[i]);
    }
    hs_odds_free(self->founders);
    hs_odds_free(self->foals);
    g_array_unref(self->looks);
    g_ptr_array_unref(self->unknown);
    g_ptr_array_unref(self->withheld);
    g_free(self);
}

bool
hs_review_holds(const hs_review_t *self, const hs_gene_t *gene)
{
    return gene->kind != HS_KIND_SEX &&
           (self->num_alleles[gene->index] > 1 ||
            !self->possible[gene->index][hs_gene_default_pair(gene, false)]);
}

static int
commonest_row_first(const void *left, const void *right)
{
    double gap = ((const hs_row_t *) right)->share - ((const hs_row_t *) left)->share;
    return (gap > 0) - (gap < 0);
}

char *
hs_review_carriers(const hs_review_t *self, const hs_gene_t *gene, const bool *pairs)
{
    bool blamed[HS_MAX_ALLELES] = { false };
    for (hs_pair_t pair = 0; pair < gene->num_pairs; pair++) {
        if (pairs[pair]) {
            blamed[hs_pair_allele(pair, 0)] = blamed[hs_pair_allele(pair, 1)] = true;
        }
    }
    if (gene->sex_linked) {
        blamed[gene->placeholder] = false;
    }
    g_autoptr(GArray) rows = g_array_new(false, false, sizeof(hs_row_t));
    double total = 0;
    for (hs_pair_t pair = 0; pair < gene->num_pairs; pair++) {
        hs_row_t row = { pair, self->founder_shares[gene->index][pair] };
        if (row.share > 0 && pair != hs_gene_default_pair(gene, false) &&
            (blamed[hs_pair_allele(pair, 0)] || blamed[hs_pair_allele(pair, 1)])) {
            total += row.share;
            g_array_append_val(rows, row);
        }
    }
    g_array_sort(rows, commonest_row_first);
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    for (size_t i = 0; i < MIN(rows->len, MOST_CARRIER_PAIRS); i++) {
        g_ptr_array_add(names,
                        i + 1 == MOST_CARRIER_PAIRS && i + 1 < rows->len
                            ? g_strdup_printf("%zu more", rows->len - i)
                            : hs_gene_pair_text(gene, g_array_index(rows, hs_row_t, i).pair));
    }
    g_ptr_array_add(names, NULL);
    g_autofree char *list = hs_list_text((const char *const *) names->pdata, "and");
    return g_strdup_printf("%s %s (%s of founders)", gene->key, list,
                           total > 1 - 1e-12 ? "100%" : hs_percent_text(total).text);
}
