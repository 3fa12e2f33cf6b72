#include "analysis/odds/exact.h"

#include "analysis/odds/founders.h"
#include "core/catalogue/eye_cases.h"

static hs_by_sex_t
breed_block(const hs_odds_t *self, const hs_lumped_locus_t *loci, size_t num_loci, hs_stage_t stage)
{
    if (self->pool) {
        hs_mixture_t *mares =
            hs_mixture_founders(self->pool, self->catalogue, loci, num_loci, false);
        hs_mixture_t *stallions =
            hs_mixture_founders(self->pool, self->catalogue, loci, num_loci, true);
        return hs_descendants_of_horses((hs_by_sex_t){ { mares, stallions } }, self->generation,
                                        stage);
    }
    g_auto(hs_by_sex_t) gametes = { { hs_mixture_project(self->gametes.of[0], loci, num_loci),
                                      hs_mixture_project(self->gametes.of[1], loci, num_loci) } };
    return hs_descendants_of_gametes(gametes, 1, stage);
}

/* The block's `asked` loci, by gene index, and those whose selection they hitchhike with. */
static GArray *
block_loci(const hs_odds_t *self, const hs_lumped_locus_t *const *asked, size_t block)
{
    GArray *loci = g_array_new(false, false, sizeof(hs_lumped_locus_t));
    for (size_t g = 0; g < self->catalogue->genes->len; g++) {
        const hs_association_t *other = &self->associations[g];
        if (other->block == block && asked[g]) {
            g_array_append_vals(loci, asked[g], 1);
        } else if (other->block == block && other->selected && self->generation > 0) {
            g_array_append_vals(loci, &other->locus, 1);
            hs_lumped_lump(&g_array_index(loci, hs_lumped_locus_t, loci->len - 1), NULL);
        }
    }
    return loci;
}

/* What tells one question about a block from another. */
static GBytes *
block_key(const hs_odds_t *self, const hs_lumped_locus_t *const *asked, size_t block,
          hs_stage_t stage)
{
    GString *key = g_string_sized_new(HS_MAX_ALLELES);
    g_string_append_c(key, (char) stage);
    for (guint g = 0; g < self->catalogue->genes->len; g++) {
        if (asked[g] && self->associations[g].block == block) {
            g_string_append_len(key, (const char *) &g, sizeof g);
            g_string_append_len(key, (const char *) asked[g]->class_of,
                                (gssize) (asked[g]->gene->num_alleles * sizeof(hs_allele_t)));
        }
    }
    return g_string_free_to_bytes(key);
}

static const hs_mixture_t *
block_horses(hs_odds_t *self, const hs_lumped_locus_t *const *asked, size_t block, hs_stage_t stage,
             bool stallions)
{
    g_autoptr(GBytes) key = block_key(self, asked, block, stage);
    hs_by_sex_t *horses = g_hash_table_lookup(self->blocks, key);
    if (!horses) {
        g_autoptr(GArray) loci = block_loci(self, asked, block);
        horses = g_new(hs_by_sex_t, 1);
        *horses = breed_block(self, &g_array_index(loci, hs_lumped_locus_t, 0), loci->len, stage);
        g_hash_table_insert(self->blocks, g_bytes_ref(key), horses);
        if (horses->of[0]) {
            self->num_cached += horses->of[0]->components->len * hs_mixture_width(horses->of[0]);
        }
    }
    return horses->of[stallions];
}

const hs_mixture_t *
hs_odds_gene_horses(hs_odds_t *self, const hs_gene_t *gene, bool stallions)
{
    hs_lumped_locus_t locus;
    memcpy(&locus, &self->associations[gene->index].locus, sizeof(locus));
    locus.asked = true;
    const hs_lumped_locus_t *asked[HS_MAX_GENES] = { NULL };
    asked[gene->index] = &locus;
    return block_horses(self, asked, self->associations[gene->index].block, HS_ALIVE, stallions);
}

bool
hs_odds_horses(hs_odds_t *self, const hs_diagram_t *diagram, hs_stage_t stage, bool stallions,
               const hs_mixture_t **horses)
{
    const hs_lumped_locus_t *asked[HS_MAX_GENES] = { NULL };
    HS_FOR_EACH (const hs_lumped_locus_t, locus, diagram->loci) {
        asked[locus->gene->index] = locus->asked ? locus : NULL;
    }
    const hs_mixture_t *current = NULL;
    size_t block = SIZE_MAX;
    for (size_t level = 0; level < diagram->loci->len; level++) {
        size_t gene = hs_diagram_locus(diagram, level)->gene->index;
        if (asked[gene] && self->associations[gene].block != block) {
            block = self->associations[gene].block;
            current = block_horses(self, asked, block, stage, stallions);
            if (!current) {
                return false;
            }
        }
        horses[level] = current;
    }
    return true;
}

static bool
before_overwriting(hs_odds_t *self, const hs_rule_t *rule, const hs_rule_t *given, hs_stage_t stage,
                   double *probability)
{
    if (self->num_cached > HS_MAX_MIXTURE) {
        g_hash_table_remove_all(self->blocks);
        self->num_cached = 0;
    }
    g_autoptr(hs_diagram_t) diagram = hs_diagram_new(self->associations, rule, given);
    const hs_mixture_t *horses[2][HS_MAX_GENES];
    if (!diagram || !hs_odds_horses(self, diagram, stage, false, horses[0]) ||
        !hs_odds_horses(self, diagram, stage, true, horses[1])) {
        return false;
    }
    *probability = hs_diagram_chance(diagram, horses[0], horses[1], self->colts);
    return true;
}

bool
hs_odds_survival_is_overwritten(hs_odds_t *self)
{
    bool reads = false;
    for (size_t i = 0; i < hs_survival_count(self->survival); i++) {
        reads |= hs_odds_overwritten(self, hs_survival_at(self->survival, i)->selector->rule) != 0;
    }
    return reads;
}

bool
hs_odds_survival_ends_herd(hs_odds_t *self)
{
    if (hs_odds_survival_is_overwritten(self)) {
        return false;
    }
    g_autoptr(GHashTable) blocks = g_hash_table_new(NULL, NULL);
    bool ends = false;
    for (size_t g = 0; g < self->catalogue->genes->len; g++) {
        const hs_association_t *own = &self->associations[g];
        if (own->locus.survival == NULL ||
            !g_hash_table_add(blocks, GSIZE_TO_POINTER(own->block))) {
            continue;
        }
        hs_lumped_locus_t locus;
        memcpy(&locus, &own->locus, sizeof(locus));
        hs_lumped_lump(&locus, NULL);
        locus.asked = true;
        const hs_lumped_locus_t *asked[HS_MAX_GENES] = { NULL };
        asked[g] = &locus;
        for (int sex = 0; sex < 2; sex++) {
            const hs_mixture_t *horses = block_horses(self, asked, own->block, HS_ALIVE, sex);
            ends |= horses != NULL && horses->components->len == 0;
        }
    }
    /* A rule that reads no gene holds for every foal, or for none. */
    g_autoptr(hs_rule_t) can_live = hs_survival_possible(self->survival);
    return ends || can_live->kind == HS_RULE_FALSE;
}

/* The eye loci at which the parents' alleles are not known exactly. */
static hs_eye_loci_t
unsettled_eyes(hs_odds_t *self)
{
    return self->pool == NULL     ? self->unsettled
           : self->generation > 0 ? hs_odds_possible(self)->overwritten
                                  : 0;
}

/* A foal's values are its parents', and so are tied to the eyes that those pass on. That is left to
 * simulation. */
static bool
sum_eye_cases(hs_odds_t *self, const hs_rule_t *rule, hs_stage_t stage, double *sum)
{
    const hs_eyes_t *eyes = self->catalogue->eyes;
    g_autoptr(GArray) cases = hs_eye_cases(eyes, rule, hs_odds_possible(self)->pairs[HS_OF_EITHER]);
    HS_FOR_EACH (const hs_eye_case_t, own, cases) {
        double chance = 0;
        if ((hs_eye_loci_read(eyes, own->rule) & unsettled_eyes(self)) != 0 ||
            !before_overwriting(self, own->rule, NULL, stage, &chance) ||
            (own->by_values && self->generation > 0 && chance > 0)) {
            return false;
        }
        *sum += own->weight * chance;
    }
    return true;
}

bool
hs_odds_exact(hs_odds_t *self, const hs_rule_t *rule, const hs_rule_t *given, hs_stage_t stage,
              double *probability)
{
    if (hs_odds_survival_is_overwritten(self)) {
        return false;
    }
    if ((hs_odds_overwritten(self, rule) | hs_odds_overwritten(self, given)) == 0) {
        return before_overwriting(self, rule, given, stage, probability);
    }
    g_autoptr(hs_rule_t) among = given != NULL ? hs_rule_ref(given) : hs_rule_constant(true);
    g_autoptr(hs_rule_t) holds = hs_rule_and(hs_rule_ref(among), hs_rule_ref(rule));
    g_autoptr(hs_rule_t) fails = hs_rule_and(hs_rule_ref(among), hs_rule_not(hs_rule_ref(rule)));
    double yes = 0, no = 0;
    /* One gene's pairs are quickly seen to be all of those that can occur, or none. */
    if (given == NULL && rule->left == NULL &&
        hs_possible_allows(self->possible, holds) != hs_possible_allows(self->possible, fails)) {
        yes = hs_possible_allows(self->possible, holds);
        no = 1 - yes;
    } else if (!sum_eye_cases(self, holds, stage, &yes) ||
               !sum_eye_cases(self, fails, stage, &no)) {
        return false;
    }
    *probability = yes / (yes + no);
    return true;
}

bool
hs_odds_exact_look(hs_odds_t *self, const hs_rule_t *rule, const hs_rule_t *given,
                   double *probability)
{
    hs_eye_loci_t unsettled = unsettled_eyes(self);
    return (unsettled == 0 ||
            ((hs_odds_overwritten(self, rule) | hs_odds_overwritten(self, given)) & unsettled) ==
                0) &&
           before_overwriting(self, rule, given, HS_ALIVE, probability);
}

hs_rule_t *
hs_odds_loss_rule(const hs_odds_t *self)
{
    hs_rule_t *lost = hs_rule_constant(false);
    for (size_t g = 0; g < self->catalogue->genes->len; g++) {
        if (self->associations[g].selected) {
            hs_rule_t *lives = hs_fate_rule(self->associations[g].locus.gene, HS_LIVES, self->mode);
            lost = hs_rule_or(lost, hs_rule_not(lives));
        }
    }
    return lost;
}
