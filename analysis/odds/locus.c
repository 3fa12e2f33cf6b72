#include "analysis/odds/locus.h"

void
hs_lumped_init(hs_lumped_locus_t *self, const hs_gene_t *gene, const bool *possible,
               hs_health_mode_t mode)
{
    /* Loci are compared as bytes, padding and all. */
    memset(self, 0, sizeof(*self));
    self->gene = gene;
    self->mode = mode;
    for (size_t allele = 0; allele < gene->num_alleles; allele++) {
        if (possible[allele]) {
            self->class_of[allele] = (hs_allele_t) self->num_classes;
            self->allele_of[self->num_classes++] = (hs_allele_t) allele;
        }
    }
}

static bool
is_placeholder(const hs_lumped_locus_t *self, size_t k)
{
    return hs_gene_is_placeholder(self->gene, self->allele_of[k]);
}

static bool
pairs_are_alike(const hs_lumped_locus_t *self, hs_pair_t one, hs_pair_t other,
                const GPtrArray *tests)
{
    for (size_t i = 0; tests && i < tests->len; i++) {
        if (hs_rule_has_pair(tests->pdata[i], one) != hs_rule_has_pair(tests->pdata[i], other)) {
            return false;
        }
    }
    const hs_gene_t *gene = self->gene;
    return hs_pair_fate(gene, one, self->mode) == hs_pair_fate(gene, other, self->mode) &&
           gene->effects[one].conception == gene->effects[other].conception;
}

static bool
classes_are_alike(const hs_lumped_locus_t *self, size_t one, size_t other, const GPtrArray *tests)
{
    if (is_placeholder(self, one) || is_placeholder(self, other)) {
        return false;
    }
    for (size_t partner = 0; partner < self->num_classes; partner++) {
        if (!pairs_are_alike(self, hs_pair(self->allele_of[one], self->allele_of[partner]),
                             hs_pair(self->allele_of[other], self->allele_of[partner]), tests)) {
            return false;
        }
    }
    return true;
}

/* What `survival` asks of this gene, after the `tests`. */
static GPtrArray *
with_survival_tests(const hs_lumped_locus_t *self, const GPtrArray *tests)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) of_any_gene = g_ptr_array_new();
    for (size_t i = 0; i < self->survival->len; i++) {
        hs_rule_tests(hs_survival_at(self->survival, i)->selector->rule, seen, of_any_gene);
    }
    GPtrArray *all = g_ptr_array_new();
    if (tests != NULL) {
        g_ptr_array_extend(all, (GPtrArray *) tests, NULL, NULL);
    }
    HS_FOR_EACH_POINTER (hs_rule_t, test, of_any_gene) {
        if (test->gene == self->gene) {
            g_ptr_array_add(all, test);
        }
    }
    return all;
}

void
hs_lumped_lump(hs_lumped_locus_t *self, const GPtrArray *tests)
{
    g_autoptr(GPtrArray) more = self->survival != NULL ? with_survival_tests(self, tests) : NULL;
    tests = more != NULL ? more : tests;
    const hs_lumped_locus_t before = *self;
    memset(self->allele_of, 0, sizeof(self->allele_of));
    self->num_classes = 0;
    for (size_t old = 0; old < before.num_classes; old++) {
        size_t k = 0;
        while (k < self->num_classes &&
               !classes_are_alike(&before, old, before.class_of[self->allele_of[k]], tests)) {
            k++;
        }
        if (k == self->num_classes) {
            self->allele_of[self->num_classes++] = before.allele_of[old];
        }
        self->class_of[before.allele_of[old]] = (hs_allele_t) k;
    }
}

bool
hs_lumped_is_selected(const hs_lumped_locus_t *self)
{
    for (size_t a = 0; a < self->num_classes; a++) {
        for (size_t b = 0; b < self->num_classes && !is_placeholder(self, a); b++) {
            hs_pair_t classes = hs_pair((unsigned) a, (unsigned) b);
            if (hs_lumped_lives(self, classes) * hs_lumped_conception(self, classes) != 1) {
                return true;
            }
        }
    }
    return self->survival != NULL;
}

hs_pair_t
hs_lumped_pair_of(const hs_lumped_locus_t *self, hs_pair_t pair)
{
    return hs_pair(self->class_of[hs_pair_allele(pair, 0)],
                   self->class_of[hs_pair_allele(pair, 1)]);
}

hs_pair_t
hs_lumped_example(const hs_lumped_locus_t *self, hs_pair_t classes)
{
    return hs_pair(self->allele_of[hs_pair_allele(classes, 0)],
                   self->allele_of[hs_pair_allele(classes, 1)]);
}

size_t
hs_lumped_passes(const hs_lumped_locus_t *self, hs_pair_t classes, int slot)
{
    size_t k = hs_pair_allele(classes, slot);
    return is_placeholder(self, k) ? hs_pair_allele(classes, 1 - slot) : k;
}

double
hs_lumped_lives(const hs_lumped_locus_t *self, hs_pair_t classes)
{
    return hs_pair_fate(self->gene, hs_lumped_example(self, classes), self->mode) == HS_LIVES;
}

double
hs_lumped_conception(const hs_lumped_locus_t *self, hs_pair_t classes)
{
    return self->gene->effects[hs_lumped_example(self, classes)].conception;
}
