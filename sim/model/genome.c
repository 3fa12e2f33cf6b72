#include "sim/model/genome.h"

#include "sim/model/lines.h"

enum { WORD_BITS = 64 };

static void
list_alleles(hs_locus_t *self, const hs_gene_t *gene, const bool *pairs)
{
    bool occurs[HS_MAX_ALLELES] = { false };
    for (size_t pair = 0; pair < gene->num_pairs; pair++) {
        if (pairs[pair]) {
            occurs[hs_pair_allele((hs_pair_t) pair, 0)] = true;
            occurs[hs_pair_allele((hs_pair_t) pair, 1)] = true;
        }
    }
    /* A plain locus numbers its default allele first, and declares it last. */
    size_t first = gene->kind == HS_KIND_PLAIN;
    for (size_t i = 0; i < gene->num_alleles; i++) {
        hs_allele_t allele = (hs_allele_t) ((first + i) % gene->num_alleles);
        if (occurs[allele]) {
            self->codes[allele] = (uint8_t) self->num_codes;
            self->alleles[self->num_codes++] = allele;
        }
    }
    unsigned real = self->num_codes - (gene->sex_linked && occurs[gene->placeholder]);
    self->gene = gene;
    self->width = real > 1 ? g_bit_storage(self->num_codes - 1) : 0;
}

static bool
holds_values(const hs_locus_t *self)
{
    bool held = false;
    for (unsigned code = 0; code < self->num_codes; code++) {
        held |= hs_allele_holds_values(self->gene, self->alleles[code]);
    }
    return held;
}

/* Puts the field in the first word with room. */
static void
place(hs_genome_t *self, hs_locus_t *locus, unsigned *bits_used)
{
    while (bits_used[locus->word] + locus->width > WORD_BITS) {
        locus->word++;
    }
    locus->shift = bits_used[locus->word];
    bits_used[locus->word] += locus->width;
    self->num_words = MAX(self->num_words, locus->word + 1);
    hs_word_masks_t *word = &self->words[locus->word];
    word->lowest |= (hs_word_t) 1 << locus->shift;
    word->highest |= (hs_word_t) 1 << (locus->shift + locus->width - 1);
    if (locus->gene != NULL && locus->gene->sex_linked) {
        word->sex_linked |= hs_locus_mask(locus);
    }
}

static void
add_line(hs_genome_t *self, hs_locus_t *locus, size_t value)
{
    /* Even where the alleles are all alike, the line needs a bit to segregate by. */
    locus->width = MAX(locus->width, 1);
    locus->line = value != HS_ORIGIN ? (int) self->num_lines : locus->line;
    self->lines[self->num_lines++] = (hs_line_t){ .locus = locus, .value = value };
}

static void
add_eye_lines(hs_genome_t *self, unsigned *bits_used)
{
    const hs_eyes_t *eyes = self->catalogue->eyes;
    for (size_t a = 0; a < eyes->num_askers; a++) {
        hs_locus_t *locus = &self->loci[eyes->askers[a].gene->index];
        if (eyes->askers[a].num_inputs == 0 || !hs_locus_varies(locus)) {
            continue;
        }
        if (locus->width == 0) {
            locus->width = 1;
            place(self, locus, bits_used);
        }
        locus->line = (int) (self->num_lines + self->num_eye_lines++);
        self->lines[locus->line] = (hs_line_t){ .locus = locus, .value = a };
    }
}

static void
lay_out_row(hs_genome_t *self, const hs_scenario_t *scenario)
{
    const size_t num_lines = self->num_lines + self->num_eye_lines;
    size_t word = 2 * self->num_words;
    for (hs_line_t *line = self->lines; line < self->lines + num_lines; line++) {
        const hs_gene_t *gene = line->locus->gene;
        line->id_word = word;
        word += gene != NULL && (gene->kind != HS_KIND_BODY_STAT || line->value == HS_ORIGIN);
        line->value_word = word++;
    }
    self->end_of_lines = word;
    word += scenario->record_pedigree ? HS_NUM_ID_WORDS : self->has_ids ? HS_HIGH_HALVES : 0;
    const size_t unit = num_lines > 0 ? HS_BLOCK : 2;
    self->stride = (word + unit - 1) / unit * unit;
    self->linkage = g_new0(hs_word_t, self->num_words * self->stride);
    HS_FOR_EACH_OF (const hs_line_t, line, self->lines, num_lines) {
        hs_word_t *bits = self->linkage + line->locus->word * self->stride;
        bits[line->id_word] = bits[line->value_word] = (hs_word_t) 1 << line->locus->shift;
    }
}

static bool
needs_pedigree(const hs_regime_t *regime)
{
    return regime->mating->needs_pedigree;
}

void
hs_genome_init(hs_genome_t *self, const hs_scenario_t *scenario,
               const hs_possible_pairs_t *conceived)
{
    const GPtrArray *order = scenario->catalogue->code_order;
    size_t num_markers = scenario->bloodlines ? HS_NUM_MARKERS : 0;
    size_t num_loci = order->len + num_markers;
    *self = (hs_genome_t){
        .catalogue = scenario->catalogue,
        .num_loci = num_loci,
        .loci = g_new0(hs_locus_t, num_loci),
        .stored = g_ptr_array_new(),
        .num_words = 1,
        .words = g_new0(hs_word_masks_t, num_loci),
        .num_markers = num_markers,
        .lines = g_new0(hs_line_t, 2 * num_loci),
        .has_ids = scenario->record_pedigree || hs_any_regime(scenario, needs_pedigree),
    };
    g_autofree unsigned *bits_used = g_new0(unsigned, num_loci);
    HS_FOR_EACH_POINTER (const hs_gene_t, gene, order) {
        hs_locus_t *locus = &self->loci[gene->index];
        list_alleles(locus, gene, conceived->pairs[HS_OF_EITHER][gene->index]);
        bool followed = scenario->bloodlines && holds_values(locus);
        locus->line = -1;
        if (followed && gene->tracked_value >= 0) {
            add_line(self, locus, (size_t) gene->tracked_value);
        }
        if (followed && scenario->traces_origins) {
            add_line(self, locus, HS_ORIGIN);
        }
        if (locus->width > 0) {
            place(self, locus, bits_used);
            g_ptr_array_add(self->stored, locus);
        }
    }
    for (size_t i = order->len; i < num_loci; i++) {
        add_line(self, &self->loci[i], 0);
        place(self, &self->loci[i], bits_used);
    }
    if (conceived->overwritten != 0) {
        add_eye_lines(self, bits_used);
    }
    lay_out_row(self, scenario);
}

void
hs_genome_clear(hs_genome_t *self)
{
    g_free(self->loci);
    g_clear_pointer(&self->stored, g_ptr_array_unref);
    g_free(self->words);
    g_free(self->lines);
    g_free(self->linkage);
}

bool
hs_locus_varies(const hs_locus_t *self)
{
    const hs_gene_t *gene = self->gene;
    bool varies = false;
    for (unsigned code = 0; code < self->num_codes; code++) {
        hs_allele_t allele = self->alleles[code];
        varies |= allele != gene->default_allele && !hs_gene_is_placeholder(gene, allele);
    }
    return varies;
}

hs_allele_t
hs_founder_allele(const hs_gene_t *gene, hs_pair_t pair, int side)
{
    bool swapped = hs_gene_is_placeholder(gene, hs_pair_allele(pair, 1));
    return hs_pair_allele(pair, side ^ swapped);
}

void
hs_genome_unpack(const hs_genome_t *self, const hs_word_t *row, bool stallion, hs_horse_t *horse)
{
    for (size_t g = 0; g < self->num_loci - self->num_markers; g++) {
        horse->pairs[g] = hs_row_pair(row, &self->loci[g], stallion);
    }
}
