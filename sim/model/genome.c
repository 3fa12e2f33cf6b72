#include "sim/model/genome.h"

#include "sim/model/line_widths.h"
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

/* In the first word with room. */
static hs_field_t
take_bits(unsigned width, unsigned *bits_used)
{
    unsigned word = 0;
    while (bits_used[word] + width > WORD_BITS) {
        word++;
    }
    bits_used[word] += width;
    return (hs_field_t){ word, bits_used[word] - width, width };
}

static void
place(hs_genome_t *self, hs_locus_t *locus, unsigned *bits_used)
{
    const hs_field_t field = take_bits(locus->width, bits_used);
    locus->word = field.word;
    locus->shift = field.shift;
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

/* The widest first, which leaves the smallest gaps. Returns how many links it made. */
static size_t
place_lines(hs_genome_t *self, size_t num_lines, unsigned *bits_used)
{
    size_t num_links = 0;
    for (unsigned width = HS_WIDEST_FIELD; width > 0; width--) {
        for (size_t k = 0; k < 2 * num_lines; k++) {
            hs_line_t *line = &self->lines[k / 2];
            hs_field_t *field = k % 2 == 0 ? &line->held : &line->id;
            if (field->width == width) {
                *field = take_bits(width, bits_used);
                self->links[num_links++] =
                    (hs_link_t){ field->word, line->locus->word, hs_field_mask(*field),
                                 (hs_word_t) 1 << line->locus->shift };
            }
        }
    }
    for (hs_line_t *line = self->lines; line < self->lines + num_lines; line++) {
        line->id = line->id.width > 0 ? line->id : line->held;
    }
    return num_links;
}

static int
compare_links(const void *a, const void *b)
{
    return (int) ((const hs_link_t *) a)->word - (int) ((const hs_link_t *) b)->word;
}

static void
lay_out_row(hs_genome_t *self, const hs_scenario_t *scenario, unsigned *bits_used)
{
    const size_t num_lines = self->num_lines + self->num_eye_lines;
    for (size_t k = 0; k < num_lines; k++) {
        hs_line_choose_widths(&self->lines[k], scenario, k >= self->num_lines);
    }
    self->links = g_new0(hs_link_t, 2 * num_lines + 1);
    const size_t num_links = place_lines(self, num_lines, bits_used);
    qsort(self->links, num_links, sizeof *self->links, compare_links);
    self->links[num_links].word = SIZE_MAX;
    size_t word = 2 * MAX(self->num_words, num_links > 0 ? self->links[num_links - 1].word + 1 : 0);
    self->end_of_lines = word;
    word += scenario->record_pedigree ? HS_NUM_ID_WORDS : self->has_ids ? HS_HIGH_HALVES : 0;
    const size_t unit = num_lines > 0 ? HS_BLOCK : 2;
    self->stride = (word + unit - 1) / unit * unit;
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
    /* At the very most, a word for each locus and for each of its two lines. */
    g_autofree unsigned *bits_used = g_new0(unsigned, 3 * num_loci);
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
    lay_out_row(self, scenario, bits_used);
}

void
hs_genome_clear(hs_genome_t *self)
{
    g_free(self->loci);
    g_clear_pointer(&self->stored, g_ptr_array_unref);
    g_free(self->words);
    g_free(self->lines);
    g_free(self->links);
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
