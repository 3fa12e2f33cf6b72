#include "sim/model/lines.h"

static const hs_locus_t *
locus_with_line(const hs_genome_t *genome, const hs_gene_t *gene)
{
    return gene != NULL && genome->loci[gene->index].line >= 0 ? &genome->loci[gene->index] : NULL;
}

static void
add_effect(hs_line_plan_t *self, const hs_locus_t *locus, int32_t pair_key, int effect,
           double amount)
{
    bool is_factor = effect >= HS_SIZE_FACTOR;
    if (locus->width == 0) {
        self->fixed[effect] =
            is_factor ? self->fixed[effect] * amount : self->fixed[effect] + amount;
    } else if (amount != is_factor) {
        hs_effect_t entry = { locus, pair_key, (float) amount };
        g_array_append_val(self->effects[effect], entry);
    }
}

static void
add_pair_effects(hs_line_plan_t *self, const hs_locus_t *locus, unsigned a, unsigned b,
                 hs_health_mode_t health)
{
    hs_pair_t pair = hs_pair(locus->alleles[a], locus->alleles[b]);
    int32_t key = hs_pair_key((int32_t) a, (int32_t) b);
    hs_body_t body = hs_body_plain();
    hs_body_add_pair(&body, locus->gene, pair, health);
    add_effect(self, locus, key, HS_SIZE_FACTOR, body.size_factor);
    for (int stat = 0; stat < HS_NUM_STATS; stat++) {
        add_effect(self, locus, key, HS_ADDED + stat, body.adds[stat]);
        add_effect(self, locus, key, HS_MAGIC + stat, body.magic[stat]);
    }
    for (size_t k = 0; self->bay != NULL && k < self->bay->gene->num_score_terms; k++) {
        const hs_score_term_t *term = &self->bay->gene->score_terms[k];
        if (term->gene == locus->gene) {
            add_effect(self, locus, key, HS_BAY_SCORE, term->by_pair[pair]);
        }
    }
}

void
hs_line_plan_init(hs_line_plan_t *self, const hs_scenario_t *scenario, const hs_genome_t *genome,
                  const hs_possible_pairs_t *possible)
{
    *self = (hs_line_plan_t){ 0 };
    if (!scenario->bloodlines) {
        return;
    }
    self->hue = locus_with_line(genome, scenario->catalogue->tracked[HS_TRACKED_HUE]);
    self->bay = locus_with_line(genome, scenario->catalogue->tracked[HS_TRACKED_BAY_SPREAD]);
    for (int effect = 0; effect < HS_NUM_EFFECTS; effect++) {
        self->fixed[effect] = effect >= HS_SIZE_FACTOR;
        self->effects[effect] = g_array_new(false, false, sizeof(hs_effect_t));
    }
    const GPtrArray *order = scenario->catalogue->code_order;
    for (size_t place = 0; place < order->len; place++) {
        const hs_locus_t *locus = &genome->loci[hs_gene_at(order, place)->index];
        unsigned num_codes = locus->width > 0 ? locus->num_codes : 1;
        for (unsigned b = 0; b < num_codes; b++) {
            for (unsigned a = 0; a <= b; a++) {
                add_pair_effects(self, locus, a, b, scenario->health);
            }
        }
        if (locus->gene->kind == HS_KIND_BODY_STAT) {
            self->stats[locus->gene->stat] = locus;
        }
    }
    self->is_bay = hs_circuit_new(genome, possible);
    g_autoptr(hs_rule_t) shows =
        self->bay != NULL ? hs_rule_shows(self->bay->gene) : hs_rule_constant(false);
    hs_circuit_add_output(self->is_bay, shows);
    self->bay_scores =
        self->bay != NULL ? hs_score_range(self->bay->gene) : (hs_range_t){ true, 0, 1 };
    hs_circuit_finish(self->is_bay);
}

void
hs_line_plan_clear(hs_line_plan_t *self)
{
    for (int effect = 0; effect < HS_NUM_EFFECTS; effect++) {
        g_clear_pointer(&self->effects[effect], g_array_unref);
    }
    g_clear_pointer(&self->is_bay, hs_circuit_free);
}

uint64_t
hs_line_salt(uint64_t seed, uint64_t replicate)
{
    hs_random_t random = hs_random_keyed(seed, replicate, UINT64_MAX, 0);
    return hs_random_word(&random);
}

char *
hs_row_epigenome(const hs_genome_t *genome, const hs_word_t *row, uint64_t salt)
{
    GString *code = g_string_new("");
    for (size_t line = 0; line < genome->num_lines - genome->num_markers; line++) {
        if (genome->lines[line].value == HS_ORIGIN) {
            continue;
        }
        const hs_locus_t *locus = genome->lines[line].locus;
        g_autofree char *key = hs_gene_full_key(locus->gene);
        size_t before = code->len;
        bool held = false;
        g_string_append_printf(code, "%s%s=", before > 0 ? ";" : "", key);
        for (int slot = 0; slot < 2; slot++) {
            int side = hs_row_side(row, locus, slot);
            hs_word_t descent = hs_row_descent(genome, row, line, side);
            g_string_append(code, slot == 0 ? "" : "/");
            if (!hs_allele_holds_values(locus->gene, hs_row_allele(row, locus, side))) {
                g_string_append_c(code, '-');
                continue;
            }
            char number[G_ASCII_DTOSTR_BUF_SIZE];
            g_ascii_formatd(number, sizeof number, "%.6f", hs_descent_value(descent));
            g_string_append_printf(code, "p:%u,%s:%s",
                                   hs_line_priority(locus, (uint32_t) descent, salt),
                                   locus->gene->values[genome->lines[line].value].name, number);
            held = true;
        }
        g_string_truncate(code, held ? code->len : before);
    }
    return g_string_free(code, false);
}

hs_range_t
hs_pool_stat_band(const hs_pool_t *pool, hs_stat_t stat)
{
    hs_range_t band = { pool != NULL, INFINITY, -INFINITY };
    for (size_t s = 0; band.given && s < pool->strains->len; s++) {
        const hs_strain_t *strain = hs_pool_strain(pool, s);
        hs_range_t own = strain->stats[stat];
        band = (hs_range_t){ own.given, MIN(band.low, own.low), MAX(band.high, own.high) };
    }
    return band;
}
