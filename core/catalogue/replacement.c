#include "core/catalogue/replacement.h"

#include "core/catalogue/gene_data.h"

bool
hs_gene_is_replaceable(const hs_gene_t *built_in)
{
    return !built_in->sex_linked && built_in->kind != HS_KIND_EYE &&
           built_in->kind != HS_KIND_BODY_STAT;
}

/* Returns whether the built-in gene has all that show. */
static bool
inherit_outcomes(hs_gene_t *gene, const hs_gene_t *old)
{
    bool all_known = true;
    for (size_t i = 0; i < gene->num_outcomes; i++) {
        hs_outcome_t *outcome = &gene->outcomes[i];
        int place = hs_gene_outcome(old, outcome->id);
        all_known &= place >= 0 || !outcome->shows;
        if (place >= 0 && outcome->shows) {
            const hs_outcome_t *model = &old->outcomes[place];
            outcome->look = model->look;
            outcome->white = model->white;
            outcome->white_score = model->white_score;
            outcome->called = g_strdup(model->called);
            outcome->horn = model->horn;
            outcome->seen_if = model->seen_if;
        }
    }
    return all_known;
}

static void
inherit_alleles(hs_gene_t *gene, hs_gene_t *old)
{
    bool all_kept = true;
    for (size_t pair = 0; pair < old->num_pairs; pair++) {
        g_autofree char *text = hs_gene_pair_text(old, (hs_pair_t) pair);
        hs_pair_t same = 0;
        bool kept = hs_gene_parse_pair(gene, text, &same, NULL);
        if (kept) {
            gene->effects[same] = old->effects[pair];
        }
        all_kept &= kept;
    }
    if (all_kept) {
        gene->lab_names = g_steal_pointer(&old->lab_names);
        gene->num_lab_names = old->num_lab_names;
    }
}

/* Returns whether the gene still has all of the built-in one's. */
static bool
inherit_values(hs_gene_t *gene, const hs_gene_t *old)
{
    bool all_kept = true;
    for (size_t i = 0; i < old->num_values; i++) {
        int place = hs_gene_value(gene, old->values[i].name);
        bool kept =
            place >= 0 && gene->values[place].per_leg == old->values[i].per_leg &&
            (gene->values[place].kind == HS_VALUE_SEED) == (old->values[i].kind == HS_VALUE_SEED);
        if (kept && (int) i == old->tracked_value) {
            gene->tracked_value = place;
        }
        all_kept &= kept;
    }
    return all_kept;
}

void
hs_gene_inherit(hs_gene_t *gene, hs_catalogue_t *catalogue)
{
    hs_gene_t *old = gene->replaces;
    hs_catalogue_t scratch = *catalogue;
    old->index = gene->index;
    if (!hs_gene_data_reader.define(old, &scratch, NULL, NULL)) {
        return;
    }
    g_strfreev(gene->symbols);
    gene->symbols = g_strdupv(old->symbols);
    gene->kind = gene->kind == HS_KIND_COAT ? HS_KIND_COAT : old->kind;
    gene->caveat = old->caveat;
    gene->under_stack = old->under_stack;
    gene->short_form = old->short_form;
    gene->splice_theme = old->splice_theme;
    gene->never_spliced = old->never_spliced;
    gene->twin_births = old->twin_births;
    bool same_outcomes = inherit_outcomes(gene, old);
    bool same_values = inherit_values(gene, old);
    inherit_alleles(gene, old);
    gene->keeps_brush =
        same_outcomes && same_values && gene->phase == old->phase && old->num_score_terms == 0;
    for (size_t i = 0; i < HS_NUM_TRACKED; i++) {
        if (scratch.tracked[i] == old && gene->tracked_value >= 0) {
            catalogue->tracked[i] = gene;
        }
    }
}
