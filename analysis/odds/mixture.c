#include "analysis/odds/mixture.h"

hs_mixture_t *
hs_mixture_new(const hs_lumped_locus_t *loci, size_t num_loci, hs_ploidy_t ploidy)
{
    hs_mixture_t *self = g_rc_box_new0(hs_mixture_t);
    self->num_loci = num_loci;
    self->loci = g_memdup2(loci, num_loci * sizeof(*loci));
    self->offsets = g_new(size_t, num_loci + 1);
    self->offsets[0] = 1;
    for (size_t l = 0; l < num_loci; l++) {
        size_t size = ploidy == HS_HORSES ? hs_lumped_num_pairs(&loci[l]) : loci[l].num_classes;
        self->offsets[l + 1] = self->offsets[l] + size;
    }
    self->components = g_array_new(false, true, (guint) (hs_mixture_width(self) * sizeof(double)));
    return self;
}

static void
clear_mixture(void *data)
{
    hs_mixture_t *self = data;
    g_free(self->loci);
    g_free(self->offsets);
    g_array_unref(self->components);
}

void
hs_mixture_unref(hs_mixture_t *self)
{
    if (self) {
        g_rc_box_release_full(self, clear_mixture);
    }
}

void
hs_by_sex_clear(hs_by_sex_t *self)
{
    hs_mixture_unref(self->of[0]);
    hs_mixture_unref(self->of[1]);
}

size_t
hs_mixture_find(const hs_mixture_t *self, const hs_gene_t *gene)
{
    size_t locus = 0;
    while (locus < self->num_loci && self->loci[locus].gene != gene) {
        locus++;
    }
    return locus;
}

double
hs_mixture_marginal(const hs_mixture_t *self, size_t locus, size_t pair)
{
    double share = 0;
    for (size_t i = 0; i < self->components->len; i++) {
        share += hs_mixture_at(self, i)[0] * hs_mixture_at(self, i)[self->offsets[locus] + pair];
    }
    return share;
}

bool
hs_mixture_is_sex_linked(const hs_mixture_t *self)
{
    bool linked = false;
    for (size_t l = 0; l < self->num_loci; l++) {
        linked |= self->loci[l].gene->sex_linked;
    }
    return linked;
}

double *
hs_mixture_add(hs_mixture_t *self, double weight)
{
    g_array_set_size(self->components, self->components->len + 1);
    double *component = hs_mixture_at(self, self->components->len - 1);
    component[0] = weight;
    return component;
}

static void
move_component(hs_mixture_t *self, size_t from, size_t to)
{
    if (from != to) {
        memcpy(hs_mixture_at(self, to), hs_mixture_at(self, from),
               hs_mixture_width(self) * sizeof(double));
    }
}

double
hs_mixture_normalise(hs_mixture_t *self)
{
    double total = 0;
    for (size_t i = 0; i < self->components->len; i++) {
        total += hs_mixture_at(self, i)[0];
    }
    guint kept = 0;
    for (size_t i = 0; i < self->components->len; i++) {
        if (hs_mixture_at(self, i)[0] > 0) {
            hs_mixture_at(self, i)[0] /= total;
            move_component(self, i, kept++);
        }
    }
    g_array_set_size(self->components, kept);
    return total;
}

static int
compare_shares(const void *one, const void *other, void *mixture)
{
    const double *a = one, *b = other;
    for (size_t i = 1; i < hs_mixture_width(mixture); i++) {
        if (a[i] != b[i]) {
            return a[i] < b[i] ? -1 : 1;
        }
    }
    return 0;
}

void
hs_mixture_merge(hs_mixture_t *self)
{
    g_array_sort_with_data(self->components, compare_shares, self);
    guint kept = 0;
    for (size_t i = 0; i < self->components->len; i++) {
        const double *component = hs_mixture_at(self, i);
        if (kept > 0 && compare_shares(hs_mixture_at(self, kept - 1), component, self) == 0) {
            hs_mixture_at(self, kept - 1)[0] += component[0];
        } else {
            move_component(self, i, kept++);
        }
    }
    g_array_set_size(self->components, kept);
}

void
hs_mixture_weigh(hs_mixture_t *self, size_t locus, const double *factors)
{
    size_t num_pairs = hs_lumped_num_pairs(&self->loci[locus]);
    for (size_t i = 0; i < self->components->len; i++) {
        double *component = hs_mixture_at(self, i), *shares = component + self->offsets[locus];
        double total = 0;
        for (size_t pair = 0; pair < num_pairs; pair++) {
            shares[pair] *= factors[pair];
            total += shares[pair];
        }
        for (size_t pair = 0; pair < num_pairs && total > 0; pair++) {
            shares[pair] /= total;
        }
        component[0] *= total;
    }
}

static void
apply_selection(hs_mixture_t *self, double (*factor)(const hs_lumped_locus_t *, hs_pair_t))
{
    for (size_t l = 0; l < self->num_loci; l++) {
        size_t num_pairs = hs_lumped_num_pairs(&self->loci[l]);
        g_autofree double *factors = g_new0(double, num_pairs);
        bool matters = false;
        for (size_t pair = 0; pair < num_pairs; pair++) {
            factors[pair] = factor(&self->loci[l], (hs_pair_t) pair);
            matters |= factors[pair] != 1;
        }
        if (matters) {
            hs_mixture_weigh(self, l, factors);
        }
    }
    hs_mixture_normalise(self);
}

/* Gametes with the weights of `self`, and shares of 0. */
static hs_mixture_t *
blank_gametes(const hs_mixture_t *self, const hs_lumped_locus_t *loci, size_t num_loci)
{
    hs_mixture_t *gametes = hs_mixture_new(loci, num_loci, HS_GAMETES);
    for (size_t i = 0; i < self->components->len; i++) {
        hs_mixture_add(gametes, hs_mixture_at(self, i)[0]);
    }
    return gametes;
}

static hs_mixture_t *
segregate(hs_mixture_t *self)
{
    apply_selection(self, hs_lumped_conception);
    hs_mixture_t *gametes = blank_gametes(self, self->loci, self->num_loci);
    for (size_t l = 0; l < self->num_loci; l++) {
        for (size_t copy = 0; copy < 2 * hs_lumped_num_pairs(&self->loci[l]); copy++) {
            size_t from = self->offsets[l] + copy / 2;
            size_t to = gametes->offsets[l] +
                        hs_lumped_passes(&self->loci[l], (hs_pair_t) (copy / 2), (int) (copy % 2));
            for (size_t i = 0; i < self->components->len; i++) {
                hs_mixture_at(gametes, i)[to] += hs_mixture_at(self, i)[from] / 2;
            }
        }
    }
    hs_mixture_merge(gametes);
    return gametes;
}

hs_by_sex_t
hs_mixture_gametes(hs_by_sex_t horses)
{
    hs_mixture_t *eggs = segregate(horses.of[0]);
    hs_mixture_t *sperm =
        horses.of[1] == horses.of[0] ? g_rc_box_acquire(eggs) : segregate(horses.of[1]);
    hs_by_sex_clear(&horses);
    return (hs_by_sex_t){ { eggs, sperm } };
}

static void
join_gametes(const hs_lumped_locus_t *locus, const double *egg, const double *sperm, bool colts,
             double *shares)
{
    for (size_t a = 0; a < locus->num_classes; a++) {
        for (size_t b = 0; b < locus->num_classes && egg[a] > 0; b++) {
            if (sperm[b] > 0) {
                shares[hs_lumped_foal(locus, a, b, colts)] += egg[a] * sperm[b];
            }
        }
    }
}

static hs_mixture_t *
foals_of_sex(const hs_mixture_t *eggs, const hs_mixture_t *sperm, bool colts, hs_stage_t stage)
{
    hs_mixture_t *foals = hs_mixture_new(eggs->loci, eggs->num_loci, HS_HORSES);
    g_array_set_size(foals->components, eggs->components->len * sperm->components->len);
    for (size_t e = 0; e < eggs->components->len; e++) {
        for (size_t s = 0; s < sperm->components->len; s++) {
            const double *dam = hs_mixture_at(eggs, e), *sire = hs_mixture_at(sperm, s);
            double *foal = hs_mixture_at(foals, e * sperm->components->len + s);
            foal[0] = dam[0] * sire[0];
            for (size_t l = 0; l < eggs->num_loci; l++) {
                join_gametes(&eggs->loci[l], dam + eggs->offsets[l], sire + eggs->offsets[l], colts,
                             foal + foals->offsets[l]);
            }
        }
    }
    if (stage == HS_ALIVE) {
        apply_selection(foals, hs_lumped_lives);
    }
    return foals;
}

hs_by_sex_t
hs_mixture_mate(const hs_mixture_t *eggs, const hs_mixture_t *sperm, hs_stage_t stage)
{
    hs_mixture_t *fillies = foals_of_sex(eggs, sperm, false, stage);
    hs_mixture_t *colts = hs_mixture_is_sex_linked(eggs) ? foals_of_sex(eggs, sperm, true, stage)
                                                         : g_rc_box_acquire(fillies);
    return (hs_by_sex_t){ { fillies, colts } };
}

hs_mixture_t *
hs_mixture_project(const hs_mixture_t *self, const hs_lumped_locus_t *loci, size_t num_loci)
{
    hs_mixture_t *gametes = blank_gametes(self, loci, num_loci);
    for (size_t l = 0; l < num_loci; l++) {
        size_t source = hs_mixture_find(self, loci[l].gene);
        for (size_t k = 0; k < self->loci[source].num_classes; k++) {
            size_t from = self->offsets[source] + k;
            size_t to = gametes->offsets[l] + loci[l].class_of[self->loci[source].allele_of[k]];
            for (size_t i = 0; i < self->components->len; i++) {
                hs_mixture_at(gametes, i)[to] += hs_mixture_at(self, i)[from];
            }
        }
    }
    hs_mixture_merge(gametes);
    return gametes;
}
