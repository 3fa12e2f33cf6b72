#include "analysis/stable/prior.h"

#include "analysis/cross/hidden.h"
#include "analysis/odds/founders.h"
#include "core/game/game.h"

enum { MOST_COMPONENTS = 1024 };

static void
associate(hs_prior_t *self, const hs_catalogue_t *catalogue, const hs_pool_t *pool,
          const GArray *loci)
{
    const hs_lumped_locus_t *first = &g_array_index(loci, hs_lumped_locus_t, 0);
    for (int stallion = 0; stallion < 2; stallion++) {
        g_autoptr(hs_mixture_t) mixture =
            hs_mixture_founders(pool, catalogue, first, loci->len, stallion);
        if (mixture == NULL || mixture->components->len > MOST_COMPONENTS) {
            self->loosened = true;
            continue;
        }
        for (size_t l = 0; l < loci->len && mixture->components->len > 1; l++) {
            hs_gene_prior_t *prior = &self->of[stallion][first[l].gene->index];
            prior->mixture = g_rc_box_acquire(mixture);
            prior->locus = l;
        }
    }
}

hs_prior_t *
hs_prior_new(const hs_catalogue_t *catalogue, const hs_pool_t *pool, const bool *kept)
{
    size_t count = catalogue->genes->len;
    g_autoptr(hs_pool_t) ungrouped = hs_pool_ungrouped(pool, catalogue, kept, HS_MOST_GROUPED_LOCI);
    pool = ungrouped != NULL ? ungrouped : pool;
    hs_prior_t *self = g_new(hs_prior_t, 1);
    *self = (hs_prior_t){ count,
                          { g_new0(hs_gene_prior_t, count), g_new0(hs_gene_prior_t, count) },
                          ungrouped != NULL };
    g_autofree hs_association_t *associations =
        hs_associations_of_pool(catalogue, pool, hs_game_health(catalogue));
    bool taken[HS_MAX_GENES] = { false };
    for (size_t g = 0; g < count; g++) {
        const hs_gene_t *gene = hs_gene_at(catalogue->genes, g);
        for (int stallion = 0; stallion < 2; stallion++) {
            self->of[stallion][g].shares = g_new(double, gene->num_pairs);
            hs_pool_pair_shares(pool, gene, stallion, self->of[stallion][g].shares);
        }
        g_autoptr(GArray) loci = g_array_new(false, false, sizeof(hs_lumped_locus_t));
        for (size_t other = g; other < count; other++) {
            if (!taken[other] && associations[other].block == associations[g].block) {
                taken[other] = true;
                g_array_append_vals(loci, &associations[other].locus, 1);
            }
        }
        if (loci->len > 1) {
            associate(self, catalogue, pool, loci);
        }
    }
    return self;
}

void
hs_prior_free(hs_prior_t *self)
{
    for (int stallion = 0; stallion < 2; stallion++) {
        for (size_t g = 0; g < self->num_genes; g++) {
            hs_mixture_unref(self->of[stallion][g].mixture);
            g_free(self->of[stallion][g].shares);
        }
        g_free(self->of[stallion]);
    }
    g_free(self);
}

void
hs_prior_shares(const hs_gene_prior_t *self, const hs_gene_t *gene, size_t component, bool widened,
                double *shares)
{
    memcpy(shares, self->shares, gene->num_pairs * sizeof(*shares));
    if (self->mixture != NULL && component != SIZE_MAX) {
        const hs_lumped_locus_t *locus = &self->mixture->loci[self->locus];
        const double *own =
            hs_mixture_at(self->mixture, component) + self->mixture->offsets[self->locus];
        for (size_t pair = 0; pair < hs_lumped_num_pairs(locus); pair++) {
            shares[hs_lumped_example(locus, (hs_pair_t) pair)] = own[pair];
        }
    }
    if (widened) {
        hs_admit_foreign_pairs(gene, shares);
    }
}
