#include "analysis/odds/mixture.h"

#include <string.h>

hs_mixture_t *
hs_mixture_new(const hs_lumped_locus_t *loci, size_t num_loci, hs_holds_t holds)
{
    hs_mixture_t *self = g_rc_box_new0(hs_mixture_t);
    self->num_loci = num_loci;
    self->loci = g_memdup2(loci, num_loci * sizeof(*loci));
    self->offsets = g_new(size_t, num_loci + 1);
    self->offsets[0] = 1;
    for (size_t l = 0; l < num_loci; l++) {
        size_t size = holds == HS_HORSES ? hs_lumped_num_pairs(&loci[l]) : loci[l].num_classes;
        self->offsets[l + 1] = self->offsets[l] + size;
    }
    self->parts = g_array_new(false, true, (guint) (hs_mixture_width(self) * sizeof(double)));
    return self;
}

hs_mixture_t *
hs_mixture_ref(hs_mixture_t *self)
{
    return g_rc_box_acquire(self);
}

static void
clear_mixture(void *data)
{
    hs_mixture_t *self = data;
    g_free(self->loci);
    g_free(self->offsets);
    g_array_unref(self->parts);
}

void
hs_mixture_unref(hs_mixture_t *self)
{
    if (self) {
        g_rc_box_release_full(self, clear_mixture);
    }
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
    g_array_set_size(self->parts, self->parts->len + 1);
    double *part = hs_mixture_part(self, self->parts->len - 1);
    part[0] = weight;
    return part;
}

static void
move_part(hs_mixture_t *self, size_t from, size_t to)
{
    memmove(hs_mixture_part(self, to), hs_mixture_part(self, from),
            hs_mixture_width(self) * sizeof(double));
}

double
hs_mixture_normalise(hs_mixture_t *self)
{
    double total = 0;
    for (size_t i = 0; i < self->parts->len; i++) {
        total += hs_mixture_part(self, i)[0];
    }
    guint kept = 0;
    for (size_t i = 0; i < self->parts->len; i++) {
        if (hs_mixture_part(self, i)[0] > 0) {
            hs_mixture_part(self, i)[0] /= total;
            move_part(self, i, kept++);
        }
    }
    g_array_set_size(self->parts, kept);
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
    g_array_sort_with_data(self->parts, compare_shares, self);
    guint kept = 0;
    for (size_t i = 0; i < self->parts->len; i++) {
        const double *part = hs_mixture_part(self, i);
        if (kept > 0 && compare_shares(hs_mixture_part(self, kept - 1), part, self) == 0) {
            hs_mixture_part(self, kept - 1)[0] += part[0];
        } else {
            move_part(self, i, kept++);
        }
    }
    g_array_set_size(self->parts, kept);
}

void
hs_mixture_weigh(hs_mixture_t *self, size_t locus, const double *factors)
{
    size_t num_pairs = hs_lumped_num_pairs(&self->loci[locus]);
    for (size_t i = 0; i < self->parts->len; i++) {
        double *part = hs_mixture_part(self, i), *shares = part + self->offsets[locus];
        double total = 0;
        for (size_t pair = 0; pair < num_pairs; pair++) {
            shares[pair] *= factors[pair];
            total += shares[pair];
        }
        for (size_t pair = 0; pair < num_pairs && total > 0; pair++) {
            shares[pair] /= total;
        }
        part[0] *= total;
    }
}

double
hs_mixture_select(hs_mixture_t *self, double (*factor)(const hs_lumped_locus_t *, hs_pair_t))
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
    return hs_mixture_normalise(self);
}

hs_mixture_t *
hs_mixture_gametes(const hs_mixture_t *self)
{
    hs_mixture_t *gametes = hs_mixture_new(self->loci, self->num_loci, HS_GAMETES);
    for (size_t i = 0; i < self->parts->len; i++) {
        hs_mixture_add(gametes, hs_mixture_part(self, i)[0]);
    }
    for (size_t l = 0; l < self->num_loci; l++) {
        for (size_t copy = 0; copy < 2 * hs_lumped_num_pairs(&self->loci[l]); copy++) {
            size_t from = self->offsets[l] + copy / 2;
            size_t to = gametes->offsets[l] +
                        hs_lumped_passes(&self->loci[l], (hs_pair_t) (copy / 2), (int) (copy % 2));
            for (size_t i = 0; i < self->parts->len; i++) {
                hs_mixture_part(gametes, i)[to] += hs_mixture_part(self, i)[from] / 2;
            }
        }
    }
    hs_mixture_merge(gametes);
    return gametes;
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

hs_mixture_t *
hs_mixture_mate(const hs_mixture_t *eggs, const hs_mixture_t *sperm, bool colts)
{
    hs_mixture_t *foals = hs_mixture_new(eggs->loci, eggs->num_loci, HS_HORSES);
    for (size_t e = 0; e < eggs->parts->len; e++) {
        for (size_t s = 0; s < sperm->parts->len; s++) {
            const double *dam = hs_mixture_part(eggs, e), *sire = hs_mixture_part(sperm, s);
            double *foal = hs_mixture_add(foals, dam[0] * sire[0]);
            for (size_t l = 0; l < eggs->num_loci; l++) {
                join_gametes(&eggs->loci[l], dam + eggs->offsets[l], sire + eggs->offsets[l], colts,
                             foal + foals->offsets[l]);
            }
        }
    }
    return foals;
}

hs_mixture_t *
hs_mixture_project(const hs_mixture_t *self, const hs_lumped_locus_t *loci, size_t num_loci)
{
    hs_mixture_t *view = hs_mixture_new(loci, num_loci, HS_GAMETES);
    for (size_t i = 0; i < self->parts->len; i++) {
        hs_mixture_add(view, hs_mixture_part(self, i)[0]);
    }
    for (size_t l = 0; l < num_loci; l++) {
        size_t source = hs_mixture_find(self, loci[l].gene);
        for (size_t kind = 0; kind < self->loci[source].num_classes; kind++) {
            size_t from = self->offsets[source] + kind;
            size_t to = view->offsets[l] + loci[l].kind[self->loci[source].allele[kind]];
            for (size_t i = 0; i < self->parts->len; i++) {
                hs_mixture_part(view, i)[to] += hs_mixture_part(self, i)[from];
            }
        }
    }
    hs_mixture_merge(view);
    return view;
}
