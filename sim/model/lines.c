#include "sim/model/lines.h"

#include <math.h>

#include "core/bay_spread.h"

static const char HUE_GENE[] = "hued_pangare";
static const char BAY_GENE[] = "agouti";

int
hs_recorded_value(const hs_locus_t *locus)
{
    const hs_gene_t *gene = locus->gene;
    bool held = false;
    for (unsigned code = 0; code < locus->num_codes; code++) {
        held |= hs_allele_holds_values(gene, locus->alleles[code]);
    }
    const char *name = gene->kind == HS_KIND_BODY_STAT    ? "delta"
                       : strcmp(gene->key, HUE_GENE) == 0 ? "hue"
                       : strcmp(gene->key, BAY_GENE) == 0 ? "shade"
                                                          : NULL;
    return held && name != NULL ? hs_gene_value(gene, name) : -1;
}

static const hs_locus_t *
locus_with_line(const hs_genome_t *genome, const char *key)
{
    const hs_locus_t *locus = &genome->loci[hs_catalogue_find(genome->catalogue, key)->index];
    return locus->line >= 0 ? locus : NULL;
}

static void
add_body_locus(hs_line_plan_t *self, const hs_locus_t *locus, hs_health_mode_t health)
{
    if (locus->width == 0) {
        hs_body_add_pair(&self->fixed, locus->gene, hs_pair(locus->alleles[0], locus->alleles[0]),
                         health);
        return;
    }
    size_t count = (size_t) locus->num_codes * locus->num_codes;
    g_autofree hs_body_t *effects = g_new(hs_body_t, count);
    bool matters = false;
    for (size_t codes = 0; codes < count; codes++) {
        hs_body_t *effect = &effects[codes];
        *effect = hs_body_plain();
        hs_body_add_pair(effect, locus->gene,
                         hs_pair(locus->alleles[codes / locus->num_codes],
                                 locus->alleles[codes % locus->num_codes]),
                         health);
        for (int stat = 0; stat < HS_NUM_STATS; stat++) {
            matters |=
                effect->adds[stat] != 0 || effect->magic[stat] != 1 || effect->size_factor != 1;
        }
    }
    if (matters) {
        hs_body_locus_t entry = { locus, g_steal_pointer(&effects) };
        g_array_append_val(self->body_loci, entry);
    }
}

static void
body_locus_clear(void *data)
{
    g_free(((hs_body_locus_t *) data)->effects);
}

void
hs_line_plan_init(hs_line_plan_t *self, const hs_scenario_t *scenario, const hs_genome_t *genome)
{
    *self = (hs_line_plan_t){ .genome = genome, .fixed = hs_body_plain() };
    if (!scenario->bloodlines) {
        return;
    }
    self->body_loci = g_array_new(false, false, sizeof(hs_body_locus_t));
    g_array_set_clear_func(self->body_loci, body_locus_clear);
    const GPtrArray *order = scenario->catalogue->code_order;
    for (size_t place = 0; place < order->len; place++) {
        const hs_locus_t *locus = &genome->loci[hs_gene_at(order, place)->index];
        add_body_locus(self, locus, scenario->health);
        if (locus->gene->kind == HS_KIND_BODY_STAT && locus->line >= 0) {
            self->stats[locus->gene->stat] = locus;
        }
    }
    self->hue = locus_with_line(genome, HUE_GENE);
    self->bay = locus_with_line(genome, BAY_GENE);
    const hs_class_t *base = &scenario->catalogue->base;
    for (size_t k = 0; k < base->num_outcomes; k++) {
        self->is_bay =
            strcmp(base->outcomes[k].id, "bay") == 0 ? base->outcomes[k].rule : self->is_bay;
    }
}

void
hs_line_plan_clear(hs_line_plan_t *self)
{
    g_clear_pointer(&self->body_loci, g_array_unref);
}

uint64_t
hs_line_salt(uint64_t seed, uint64_t replicate)
{
    hs_random_t random = hs_random_stream(seed, replicate, UINT64_MAX, 0);
    return hs_random_word(&random);
}

/* Priorities are only ever compared, so a quick scramble of the id serves, and nothing is stored.
 */
uint32_t
hs_line_priority(uint32_t id, uint64_t salt)
{
    uint64_t mixed = (id ^ salt) * 0x9e3779b97f4a7c15U;
    return (uint32_t) (((mixed ^ mixed >> 32) * 0xd6e8feb86659fd93U) >> 33) | 1;
}

static uint32_t
priority_of(const hs_genome_t *genome, const hs_word_t *row, const hs_locus_t *locus, int side,
            uint64_t salt)
{
    return hs_line_priority(hs_row_descent(genome, row, locus->line, side).id,
                            salt + ((uint64_t) locus->line << 32));
}

/* The side of the copy in slot 0. */
static int
first_side(const hs_word_t *row, const hs_locus_t *locus)
{
    return hs_row_allele(row, locus, 1) < hs_row_allele(row, locus, 0);
}

int
hs_shown_side(const hs_genome_t *genome, const hs_word_t *row, const hs_locus_t *locus,
              uint64_t salt)
{
    int first = first_side(row, locus);
    hs_allele_t alleles[2] = { hs_row_allele(row, locus, first),
                               hs_row_allele(row, locus, !first) };
    uint32_t priorities[2] = { priority_of(genome, row, locus, first, salt),
                               priority_of(genome, row, locus, !first, salt) };
    return first ^ hs_shown_slot(alleles, priorities);
}

hs_body_t
hs_row_body(const hs_line_plan_t *self, const hs_word_t *row)
{
    hs_body_t body = self->fixed;
    for (size_t k = 0; k < self->body_loci->len; k++) {
        const hs_body_locus_t *entry = &g_array_index(self->body_loci, hs_body_locus_t, k);
        const hs_locus_t *locus = entry->locus;
        const hs_body_t *effect =
            &entry->effects[hs_locus_code(locus, row[2 * locus->word]) * locus->num_codes +
                            hs_locus_code(locus, row[2 * locus->word + 1])];
        body.size_factor *= effect->size_factor;
        for (int stat = 0; stat < HS_NUM_STATS; stat++) {
            body.adds[stat] += effect->adds[stat];
            body.magic[stat] *= effect->magic[stat];
        }
    }
    for (int stat = 0; stat < HS_NUM_STATS; stat++) {
        const hs_locus_t *locus = self->stats[stat];
        for (int side = 0; locus != NULL && side < 2; side++) {
            body.sums[stat] +=
                hs_body_copy(locus->gene, hs_row_allele(row, locus, side),
                             hs_row_descent(self->genome, row, locus->line, side).value);
        }
    }
    return body;
}

double
hs_row_bay_spread(const hs_line_plan_t *self, const hs_word_t *row, uint64_t salt)
{
    /* Whether a horse is bay, and how dark, reads the genes of the score and no others. */
    const hs_gene_t *gene = self->bay->gene;
    hs_horse_t horse;
    for (size_t k = 0; k < gene->num_score_terms; k++) {
        size_t index = gene->score_terms[k].gene->index;
        horse.pairs[index] = hs_row_pair(row, &self->genome->loci[index], false);
    }
    if (!hs_rule_holds(self->is_bay, &horse)) {
        return NAN;
    }
    return hs_bay_spread(hs_horse_score(&horse, gene),
                         hs_shown_value(self->genome, row, self->bay, salt));
}

char *
hs_row_epigenome(const hs_genome_t *genome, const hs_word_t *row, uint64_t salt)
{
    GString *code = g_string_new("");
    for (size_t line = 0; line < genome->num_lines - genome->num_markers; line++) {
        const hs_locus_t *locus = genome->lines[line].locus;
        g_autofree char *key = hs_gene_full_key(locus->gene);
        size_t before = code->len;
        bool held = false;
        g_string_append_printf(code, "%s%s=", before > 0 ? ";" : "", key);
        for (int slot = 0; slot < 2; slot++) {
            int side = first_side(row, locus) ^ slot;
            g_string_append(code, slot == 0 ? "" : "/");
            if (!hs_allele_holds_values(locus->gene, hs_row_allele(row, locus, side))) {
                g_string_append_c(code, '-');
                continue;
            }
            char number[G_ASCII_DTOSTR_BUF_SIZE];
            g_ascii_formatd(number, sizeof number, "%.6f",
                            hs_row_descent(genome, row, line, side).value);
            g_string_append_printf(code, "p:%u,%s:%s", priority_of(genome, row, locus, side, salt),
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
