#include "core/catalogue/eyes.h"

#include "core/arrays.h"

hs_eye_request_t
hs_eye_overlay(hs_eye_request_t earlier, hs_eye_request_t later)
{
    for (size_t k = 0; k < HS_NUM_EYE_LOCI; k++) {
        if (hs_eye_allele(later, k) >= 0) {
            earlier &= ~((hs_eye_request_t) 0xff << 8 * k);
        }
    }
    return earlier | later;
}

unsigned
hs_eye_choice_of(const hs_eye_asker_t *self, const double *values)
{
    size_t cell = 0;
    for (size_t i = self->num_inputs; i-- > 0;) {
        cell *= self->inputs[i].cuts->len + 1;
        HS_FOR_EACH (const double, cut, self->inputs[i].cuts) {
            cell += values[i] >= *cut;
        }
    }
    return self->by_cell->data[cell];
}

unsigned
hs_eye_choice_at(const hs_eye_asker_t *self, double uniform)
{
    unsigned choice = 0;
    while (choice + 1 < self->choices->len &&
           (uniform -= hs_eye_choice(self, choice)->chance) >= 0) {
        choice++;
    }
    return choice;
}

unsigned
hs_eye_choices_add(GArray *choices, hs_eye_request_t request, double chance)
{
    unsigned place = 0;
    while (place < choices->len &&
           g_array_index(choices, hs_eye_choice_t, place).request != request) {
        place++;
    }
    if (place == choices->len) {
        g_array_append_vals(choices, &(hs_eye_choice_t){ request, 0 }, 1);
    }
    g_array_index(choices, hs_eye_choice_t, place).chance += chance;
    return place;
}

hs_eye_loci_t
hs_eye_locus(const hs_eyes_t *self, const hs_gene_t *gene)
{
    hs_eye_loci_t loci = 0;
    for (size_t k = 0; k < HS_NUM_EYE_LOCI; k++) {
        loci |= (hs_eye_loci_t) (self->loci[k] == gene) << k;
    }
    return loci;
}

hs_eye_loci_t
hs_eye_loci_among(const hs_eyes_t *self, const bool *genes)
{
    hs_eye_loci_t loci = 0;
    for (size_t k = 0; k < HS_NUM_EYE_LOCI; k++) {
        loci |= (hs_eye_loci_t) genes[self->loci[k]->index] << k;
    }
    return loci;
}

hs_eye_loci_t
hs_eye_loci_read(const hs_eyes_t *self, const hs_rule_t *rule)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) tests = g_ptr_array_new();
    hs_rule_tests(rule, seen, tests);
    hs_eye_loci_t loci = 0;
    HS_FOR_EACH_POINTER (const hs_rule_t, test, tests) {
        loci |= hs_eye_locus(self, test->gene);
    }
    return loci;
}

hs_rule_t *
hs_eyes_asked_rule(const hs_eyes_t *self, hs_eye_loci_t loci)
{
    hs_rule_t *rule = hs_rule_constant(false);
    for (size_t a = 0; a < self->num_askers; a++) {
        if ((self->askers[a].loci & loci) != 0) {
            rule = hs_rule_or(rule, hs_rule_ref(self->askers[a].when));
        }
    }
    return rule;
}

void
hs_eyes_mark_askers(const hs_eyes_t *self, hs_eye_loci_t loci, bool *genes)
{
    g_autoptr(hs_rule_t) asked = hs_eyes_asked_rule(self, loci);
    hs_rule_genes(asked, genes);
}
