#include "sim/breed/gametes.h"

#include "sim/breed/bloodlines.h"
#include "sim/breed/breeders.h"
#include "sim/breed/eyes.h"
#include "sim/breed/streams.h"
#include "sim/scenario/mutations.h"

hs_transmission_bias_t
hs_sire_bias(const hs_batch_t *batch, const hs_tile_t *tile, size_t i)
{
    const hs_new_herd_t *new_herd = batch->new_herd;
    return hs_fed_bias(new_herd->spec, hs_feedings_eaten(new_herd, tile->parent[HS_FROM_SIRE][i]));
}

/* A sire who has only fillies has twice as many of them as the others do. So where the place fixes
 * the sex, every sire's try counts only if it comes out as that sex. */
void
hs_apply_sex_bias(const hs_batch_t *batch, hs_tile_t *tile)
{
    const hs_herd_t *herd = batch->new_herd->spec;
    if (hs_fed_bias(herd, hs_herd_feedings(herd, tile->generation, HS_STALLIONS)) ==
        HS_PASS_EITHER) {
        return;
    }
    for (size_t i = 0; i < tile->count; i++) {
        /* X is declared before Y. */
        hs_transmission_bias_t bias = hs_sire_bias(batch, tile, i);
        uint32_t colt = bias == HS_PASS_EITHER
                            ? (uint32_t) tile->random[HS_RANDOM_EVENTS][i] >> HS_EVENT_SEX
                            : bias == HS_PASS_LATER;
        if (batch->new_herd->regime->random_sex) {
            tile->colt[i] = colt;
        } else if (tile->colt[i] != colt) {
            tile->result[i] = HS_VOID;
        }
    }
}

/* One side of one try. */
typedef struct {
    hs_tile_t *tile;
    size_t i;
    int side;
    hs_random_t *random;
} gamete_t;

static void
set_allele(gamete_t self, const hs_locus_t *locus, hs_allele_t allele)
{
    hs_word_t *word = &self.tile->words[2 * locus->word + self.side][self.i];
    *word = hs_locus_with(locus, *word, allele);
}

static void
start_new_line(gamete_t self, const hs_locus_t *locus)
{
    if (locus->line >= (int) self.tile->model->genome.num_lines) {
        hs_new_eye_line(self.tile, self.i, locus, self.side, self.random);
    } else if (locus->line >= 0) {
        hs_new_line(self.tile, self.i, locus, self.side, self.random);
    }
}

static void
pass_by_order(gamete_t self, const hs_word_t *parent, hs_transmission_bias_t bias)
{
    const hs_genome_t *genome = &self.tile->model->genome;
    HS_FOR_EACH_POINTER (const hs_locus_t, locus, genome->stored) {
        unsigned codes[2] = { hs_locus_code(locus, parent[2 * locus->word]),
                              hs_locus_code(locus, parent[2 * locus->word + 1]) };
        if (codes[0] == codes[1] || (locus->gene->sex_linked && self.side == HS_FROM_SIRE)) {
            continue;
        }
        int copy = (codes[1] < codes[0]) == (bias == HS_PASS_EARLIER);
        bool changes =
            hs_locus_code(locus, self.tile->words[2 * locus->word + self.side][self.i]) !=
            codes[copy];
        set_allele(self, locus, locus->alleles[codes[copy]]);
        if (changes && locus->line >= 0) {
            hs_try_set_descent(self.tile, self.i, locus->line, self.side,
                               hs_row_descent(genome, parent, locus->line, copy));
        }
    }
}

static void
splice_gamete(gamete_t self, const GArray *choices, hs_transmission_bias_t bias)
{
    const hs_splice_t *choice = hs_splice_draw(choices, self.random);
    const hs_gene_t *gene = choice->gene;
    const hs_locus_t *locus = &self.tile->model->genome.loci[gene->index];
    bool from_sire = self.side == HS_FROM_SIRE;
    hs_pair_t pair = hs_gene_fit_pair(gene, choice->pair, from_sire);
    int slot =
        bias == HS_PASS_EITHER ? (int) hs_random_below(self.random, 2) : bias == HS_PASS_LATER;
    hs_allele_t allele = hs_pair_allele(pair, slot);
    if (gene->sex_linked && from_sire) {
        allele =
            hs_founder_allele(gene, pair, self.tile->colt[self.i] ? HS_FROM_SIRE : HS_FROM_DAM);
    }
    set_allele(self, locus, allele);
    start_new_line(self, locus);
}

static void
eat(gamete_t self, const hs_batch_t *batch, uint32_t fed)
{
    const hs_herd_t *herd = batch->new_herd->spec;
    const hs_word_t *parent =
        batch->rows + self.tile->parent[self.side][self.i] * batch->model->genome.stride;
    const hs_genome_t *genome = &self.tile->model->genome;
    hs_transmission_bias_t bias = hs_fed_bias(herd, fed);
    if (bias != HS_PASS_EITHER) {
        pass_by_order(self, parent, bias);
    }
    while (fed != 0) {
        const hs_carrots_t *carrots = hs_next_carrots(herd, &fed);
        for (size_t k = 0; k < carrots->splices->len; k++) {
            splice_gamete(self, carrots->splices->pdata[k], bias);
        }
        for (size_t k = 0; carrots->fresh_values && k < genome->num_lines + genome->num_eye_lines;
             k++) {
            if (genome->lines[k].locus->gene != NULL) {
                start_new_line(self, genome->lines[k].locus);
            }
        }
    }
}

void
hs_apply_carrots(const hs_batch_t *batch, hs_tile_t *tile)
{
    /* In passes, so that no branch depends on who ate, and no look-up waits for another. */
    const size_t num_tries = tile->count;
    uint32_t eaten[2][HS_TILE];
    for (int side = 0; side < 2; side++) {
        hs_list_feedings_eaten(batch->new_herd, tile->parent[side], num_tries, eaten[side]);
    }
    uint16_t listed[HS_TILE];
    size_t count = 0;
    for (size_t i = 0; i < num_tries; i++) {
        listed[count] = (uint16_t) i;
        count += (eaten[HS_FROM_SIRE][i] | eaten[HS_FROM_DAM][i]) != 0 ? 1 : 0;
    }
    hs_random_t streams[HS_TILE];
    for (size_t k = 0; k < count; k++) {
        hs_try_key(tile, listed[k], HS_FOR_CARROTS, streams[k].key);
    }
    batch->kernel->start_streams(streams, count);
    for (size_t k = 0; k < count; k++) {
        const size_t i = listed[k];
        for (int sides = (eaten[0][i] != 0) | (eaten[1][i] != 0) << 1; sides != 0;
             sides &= sides - 1) {
            const int side = __builtin_ctz(sides);
            eat((gamete_t){ tile, i, side, &streams[k] }, batch, eaten[side][i]);
        }
    }
}

static hs_allele_t
draw_variant(const hs_gene_t *gene, hs_random_t *random)
{
    hs_allele_t allele = (hs_allele_t) hs_random_below(random, gene->num_alleles - 1);
    return (hs_allele_t) (allele + (allele >= gene->default_allele));
}

/* As in the game: the later-declared copy changes, and with the same chance again the other too. */
static void
mutate_foal(hs_tile_t *tile, size_t i)
{
    const hs_scenario_t *scenario = tile->model->scenario;
    hs_random_t random = hs_try_random(tile, i, HS_FOR_MUTATION);
    const hs_gene_t *gene = hs_gene_at(
        scenario->mutable_genes, (size_t) hs_random_below(&random, scenario->mutable_genes->len));
    const hs_locus_t *locus = &tile->model->genome.loci[gene->index];
    int later = hs_locus_code(locus, tile->words[2 * locus->word + 1][i]) >=
                hs_locus_code(locus, tile->words[2 * locus->word][i]);
    gamete_t second = { tile, i, later, &random };
    gamete_t first = { tile, i, !later, &random };
    set_allele(second, locus, draw_variant(gene, &random));
    if (hs_random_uniform(&random) <
        (scenario->is_game_mutation ? 1.0 / HS_GAME_MUTATION_ONE_IN : scenario->shared_mutation)) {
        set_allele(first, locus, draw_variant(gene, &random));
    }
    start_new_line(first, locus);
    start_new_line(second, locus);
}

/* `chance` is uniform up to the chance with which the copy was marked. */
static void
mutate_copy(gamete_t self, const hs_mutating_gene_t *entry, double chance)
{
    const hs_locus_t *locus = &self.tile->model->genome.loci[entry->gene->index];
    if (locus->width == 0 ||
        (entry->gene->sex_linked && self.side == HS_FROM_SIRE && self.tile->colt[self.i])) {
        return;
    }
    hs_allele_t allele = hs_try_allele(self.tile, self.i, locus, self.side);
    HS_FOR_EACH (const hs_mutation_t, mutation, entry->mutations) {
        chance -= mutation->from == allele ? mutation->rate : 0;
        if (chance < 0) {
            set_allele(self, locus, mutation->to);
            start_new_line(self, locus);
            return;
        }
    }
}

/* How many copies in a row go unmarked, up to `most`, by a uniform number. */
static size_t
count_unmarked(const hs_mutations_t *mutations, size_t most, double uniform)
{
    size_t low = 0;
    for (size_t high = most + 1; high - low > 1;) {
        size_t middle = (low + high) / 2;
        bool reaches = uniform >= 1 - g_array_index(mutations->unmarked, double, middle);
        *(reaches ? &low : &high) = middle;
    }
    return low;
}

/* The foal's first uniform number is known to be below `bound`. */
static void
mutate_named(hs_tile_t *tile, size_t i, double bound)
{
    const hs_mutations_t *mutations = tile->model->scenario->named_mutations;
    const size_t copies = 2 * (size_t) mutations->genes->len;
    hs_random_t random = hs_try_random(tile, i, HS_FOR_NAMED_MUTATION);
    size_t copy = count_unmarked(mutations, copies, bound * hs_random_uniform(&random));
    while (copy < copies) {
        mutate_copy((gamete_t){ tile, i, (int) (copy % 2), &random },
                    &g_array_index(mutations->genes, hs_mutating_gene_t, copy / 2),
                    mutations->fastest * hs_random_uniform(&random));
        copy++;
        copy += count_unmarked(mutations, copies - copy, hs_random_uniform(&random));
    }
}

/* Each kind has a range of the foal's 32 bits. The two overlap by the product of their chances, so
 * that they are independent. */
void
hs_mutate(hs_tile_t *tile)
{
    const hs_scenario_t *scenario = tile->model->scenario;
    const hs_word_t shared = (hs_word_t) llround(ldexp(scenario->shared_mutation, 32));
    const hs_word_t named =
        (hs_word_t) ceil(ldexp(hs_mutations_marked(scenario->named_mutations), 32));
    const double bound = ldexp((double) named, -32);
    const hs_word_t first_named = shared - (hs_word_t) ((double) shared * bound);
    const hs_word_t end = first_named + named;
    const hs_word_t *events = tile->random[HS_RANDOM_EVENTS];
    for (size_t i = 0; i < tile->count; i++) {
        hs_word_t bits = events[i] >> HS_EVENT_MUTATION;
        if (bits >= end) {
            continue;
        }
        if (bits >= first_named) {
            mutate_named(tile, i, bound);
        }
        if (bits < shared) {
            mutate_foal(tile, i);
        }
    }
}
