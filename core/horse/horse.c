#include "core/horse/horse.h"

#include "core/horse/overwriting.h"

void
hs_horse_init(hs_horse_t *self, const hs_catalogue_t *catalogue, bool stallion)
{
    /* Pair 0 is also the default of any plain locus that is added later. */
    *self = (hs_horse_t){ 0 };
    for (size_t i = 0; i < catalogue->genes->len; i++) {
        self->pairs[i] = hs_gene_default_pair(hs_gene_at(catalogue->genes, i), stallion);
    }
}

bool
hs_horse_is_stallion(const hs_horse_t *self, const hs_catalogue_t *catalogue)
{
    return self->pairs[catalogue->sex->index] != hs_gene_default_pair(catalogue->sex, false);
}

static hs_allele_t
segregate(const hs_horse_t *parent, const hs_gene_t *gene, uint64_t bits)
{
    return hs_pair_allele(parent->pairs[gene->index], (int) (bits & 1));
}

/* A sire gives a filly his X, and a colt the placeholder. */
static hs_allele_t
sex_linked_copy(const hs_horse_t *sire, const hs_gene_t *gene, bool colt)
{
    hs_pair_t pair = hs_gene_fit_pair(gene, sire->pairs[gene->index], true);
    hs_allele_t real = hs_pair_allele(pair, hs_pair_allele(pair, 0) == gene->placeholder);
    return colt ? gene->placeholder : real;
}

/* A horse that was only written down gets its eyes as a founder does, in `spare`. */
static const hs_horse_t *
with_eyes_made(const hs_horse_t *horse, const hs_eyes_t *eyes, hs_random_t *random,
               hs_horse_t *spare)
{
    if (horse->eyes_made) {
        return horse;
    }
    *spare = *horse;
    hs_horse_found_eyes(spare, eyes, NULL, random);
    return spare;
}

bool
hs_horse_breed(hs_horse_t *foal, const hs_catalogue_t *catalogue, const hs_horse_t *dam,
               const hs_horse_t *sire, hs_random_t *random)
{
    enum { GENES_IN_WORD = 32 };
    if (hs_horse_is_stallion(dam, catalogue) || !hs_horse_is_stallion(sire, catalogue)) {
        return false;
    }
    const hs_eyes_t *eyes = catalogue->eyes;
    hs_horse_t spares[2];
    dam = with_eyes_made(dam, eyes, random, &spares[0]);
    sire = with_eyes_made(sire, eyes, random, &spares[1]);
    size_t asker = 0;
    bool colt = (hs_random_word(random) & 1) != 0;
    uint64_t bits = 0;
    for (size_t place = 0; place < catalogue->code_order->len; place++) {
        const hs_gene_t *gene = hs_gene_at(catalogue->code_order, place);
        bits = place % GENES_IN_WORD == 0 ? hs_random_word(random) : bits >> 2;
        hs_allele_t from_dam = segregate(dam, gene, bits);
        hs_allele_t from_sire =
            gene->sex_linked ? sex_linked_copy(sire, gene, colt) : segregate(sire, gene, bits >> 1);
        foal->pairs[gene->index] = hs_pair(from_dam, from_sire);
        for (; asker < eyes->num_askers && eyes->askers[asker].gene == gene; asker++) {
            hs_horse_inherit_eye_copies(
                foal, asker, (hs_allele_t[]){ from_dam, from_sire },
                (hs_eye_copy_t[]){ dam->eye_copies[asker][bits & 1],
                                   sire->eye_copies[asker][bits >> 1 & 1] });
        }
    }
    foal->stated_eyes = 0;
    hs_horse_overwrite_eyes(foal, eyes);
    return true;
}

const hs_outcome_t *
hs_horse_outcome(const hs_horse_t *self, const hs_gene_t *gene)
{
    for (size_t i = 0; i < gene->num_outcomes; i++) {
        if (hs_rule_holds(gene->outcomes[i].when, self)) {
            return &gene->outcomes[i];
        }
    }
    return NULL;
}

double
hs_horse_score(const hs_horse_t *self, const hs_gene_t *gene)
{
    double score = 0;
    HS_FOR_EACH_OF (const hs_score_term_t, term, gene->score_terms, gene->num_score_terms) {
        score += term->by_pair[self->pairs[term->gene->index]];
    }
    return score;
}

hs_fate_t
hs_pair_fate(const hs_gene_t *gene, hs_pair_t pair, hs_health_mode_t mode)
{
    return mode == HS_HEALTH_FULL ? gene->effects[pair].fate : HS_LIVES;
}

hs_rule_t *
hs_fate_rule(const hs_gene_t *gene, hs_fate_t fate, hs_health_mode_t mode)
{
    g_autofree bool *pairs = g_new0(bool, gene->num_pairs);
    for (size_t pair = 0; pair < gene->num_pairs; pair++) {
        pairs[pair] = hs_pair_fate(gene, (hs_pair_t) pair, mode) == fate;
    }
    return hs_rule_pairs(gene, pairs);
}

hs_fate_t
hs_horse_fate(const hs_horse_t *self, const hs_catalogue_t *catalogue, hs_health_mode_t mode,
              const hs_gene_t **cause)
{
    hs_fate_t worst = HS_LIVES;
    const hs_gene_t *first = NULL;
    HS_FOR_EACH_POINTER (const hs_gene_t, gene, catalogue->code_order) {
        hs_fate_t fate = hs_pair_fate(gene, self->pairs[gene->index], mode);
        if (fate > worst) {
            worst = fate;
            first = gene;
        }
    }
    if (cause != NULL) {
        *cause = first;
    }
    return worst;
}
