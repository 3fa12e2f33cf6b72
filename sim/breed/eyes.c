/* An eye line has the copy's priority for its id, and its choice for its value. */
#include "sim/breed/eyes.h"

#include "core/horse/overwriting.h"
#include "sim/breed/founders.h"
#include "sim/breed/streams.h"

static hs_word_t
eye_word(unsigned choice, uint32_t priority)
{
    return (hs_word_t) choice << 32 | priority;
}

static void
set_pair(hs_tile_t *tile, size_t i, const hs_gene_t *gene, const hs_allele_t alleles[2])
{
    const hs_locus_t *locus = &tile->model->genome.loci[gene->index];
    for (int side = 0; side < 2; side++) {
        hs_word_t *word = &tile->words[2 * locus->word + side][i];
        *word = hs_locus_with(locus, *word, alleles[side]);
    }
}

static void
grant(hs_tile_t *tile, size_t i, const hs_eye_asker_t *asker, unsigned choice)
{
    const hs_eyes_t *eyes = tile->model->genome.catalogue->eyes;
    const hs_eye_request_t request = hs_eye_choice(asker, choice)->request;
    for (hs_eye_loci_t left = asker->loci; left != 0; left &= left - 1) {
        size_t k = (size_t) __builtin_ctz(left);
        int allele = hs_eye_allele(request, k);
        if (allele >= 0) {
            set_pair(tile, i, eyes->loci[k],
                     (hs_allele_t[]){ (hs_allele_t) allele, (hs_allele_t) allele });
        }
    }
}

static int
shown_side(const hs_tile_t *tile, size_t i, const hs_locus_t *locus, const hs_word_t copies[2])
{
    return hs_shown_slot(
        (hs_allele_t[]){ hs_try_allele(tile, i, locus, 0), hs_try_allele(tile, i, locus, 1) },
        (uint32_t[]){ (uint32_t) copies[0], (uint32_t) copies[1] });
}

static unsigned
foal_choice(hs_tile_t *tile, size_t i, const hs_eye_asker_t *asker)
{
    const hs_locus_t *locus = &tile->model->genome.loci[asker->gene->index];
    if (asker->num_inputs == 0 || locus->line < 0) {
        return asker->without_values;
    }
    const hs_word_t copies[2] = { hs_try_descent(tile, i, locus->line, 0),
                                  hs_try_descent(tile, i, locus->line, 1) };
    int side = shown_side(tile, i, locus, copies);
    return hs_allele_holds_values(asker->gene, hs_try_allele(tile, i, locus, side))
               ? (unsigned) (copies[side] >> 32)
               : asker->without_values;
}

/* Asker by asker, so that the last one wins. */
static void
overwrite_foals(hs_tile_t *tile)
{
    const hs_eyes_t *eyes = tile->model->genome.catalogue->eyes;
    for (size_t a = 0; a < eyes->num_askers; a++) {
        const hs_wire_t asks = hs_circuit_output(tile->model->eye_askers, a);
        for (size_t lane = 0; lane < HS_LANES; lane++) {
            for (hs_word_t left = tile->planes[asks.plane].lanes[lane] ^ asks.flip; left != 0;
                 left &= left - 1) {
                size_t i = (size_t) __builtin_ctzll(left) * HS_LANES + lane;
                if (i < tile->count) {
                    grant(tile, i, &eyes->askers[a], foal_choice(tile, i, &eyes->askers[a]));
                }
            }
        }
    }
}

/* Even a default allele holds a roll while a founder is made. Returns the shown copy's choice. */
static unsigned
roll_copies(hs_tile_t *tile, size_t i, const hs_eye_asker_t *asker, const hs_strain_t *strain,
            hs_random_t *random)
{
    const hs_locus_t *locus = &tile->model->genome.loci[asker->gene->index];
    unsigned choices[2][2];
    hs_word_t copies[2];
    for (int side = 0; side < 2; side++) {
        hs_eye_roll(asker, strain, random, choices[side]);
        copies[side] = eye_word(choices[side][1], (uint32_t) hs_random_word(random));
        if (locus->line >= 0) {
            hs_try_set_descent(tile, i, locus->line, side, copies[side]);
        }
    }
    return choices[shown_side(tile, i, locus, copies)][0];
}

/* A bit for each asker that may ask or roll in some founder of the tile. Most breeds have few. */
static unsigned
live_askers(const hs_tile_t *tile)
{
    const hs_genome_t *genome = &tile->model->genome;
    const hs_eyes_t *eyes = genome->catalogue->eyes;
    unsigned live = 0;
    for (size_t a = 0; a < eyes->num_askers; a++) {
        const hs_locus_t *locus = &genome->loci[eyes->askers[a].gene->index];
        const hs_wire_t wire = hs_circuit_output(tile->model->eye_askers, a);
        bool may = false;
        for (size_t lane = 0; lane < HS_LANES; lane++) {
            may |= tile->planes[wire.plane].lanes[lane] != wire.flip;
        }
        for (size_t code = 0; eyes->askers[a].num_inputs > 0 && code < locus->num_codes; code++) {
            may |= hs_allele_holds_values(locus->gene, locus->alleles[code]);
        }
        live |= (unsigned) may << a;
    }
    return live;
}

static void
overwrite_drawn(hs_tile_t *tile, size_t i, unsigned askers, hs_random_t *random)
{
    const hs_strain_t *strain = hs_founder_strain(tile, i);
    const hs_genome_t *genome = &tile->model->genome;
    const hs_eyes_t *eyes = genome->catalogue->eyes;
    for (; askers != 0; askers &= askers - 1) {
        size_t a = (size_t) __builtin_ctz(askers);
        const hs_eye_asker_t *asker = &eyes->askers[a];
        const hs_locus_t *locus = &genome->loci[asker->gene->index];
        const hs_wire_t wire = hs_circuit_output(tile->model->eye_askers, a);
        bool asks = (tile->planes[wire.plane].lanes[i % HS_LANES] ^ wire.flip) >> i / HS_LANES & 1;
        bool rolls =
            asker->num_inputs > 0 &&
            (asks || hs_allele_holds_values(asker->gene, hs_try_allele(tile, i, locus, 0)) ||
             hs_allele_holds_values(asker->gene, hs_try_allele(tile, i, locus, 1)));
        unsigned choice = rolls ? roll_copies(tile, i, asker, strain, random) : 0;
        if (asks) {
            grant(tile, i, asker, choice);
        }
    }
}

/* A listed founder keeps the eyes that it states. Its slots are its sides. */
static void
overwrite_listed(hs_tile_t *tile, size_t i, const hs_listed_horse_t *listed, hs_random_t *random)
{
    const hs_genome_t *genome = &tile->model->genome;
    const hs_eyes_t *eyes = genome->catalogue->eyes;
    hs_horse_t horse = listed->horse;
    if (listed->partly_known != NULL) {
        HS_FOR_EACH_POINTER (const hs_gene_t, gene, genome->catalogue->genes) {
            const hs_locus_t *locus = &genome->loci[gene->index];
            horse.pairs[gene->index] =
                hs_locus_pair(locus, tile->words[2 * locus->word + HS_FROM_SIRE][i],
                              tile->words[2 * locus->word + HS_FROM_DAM][i], tile->colt[i]);
        }
        hs_genotype_state_eyes(&listed->partly_known->description.genotype, genome->catalogue,
                               &horse);
    }
    hs_horse_found_eyes(&horse, eyes, hs_founder_strain(tile, i), random);
    for (size_t k = 0; k < HS_NUM_EYE_LOCI; k++) {
        hs_pair_t pair = horse.pairs[eyes->loci[k]->index];
        set_pair(tile, i, eyes->loci[k],
                 (hs_allele_t[]){ hs_pair_allele(pair, 0), hs_pair_allele(pair, 1) });
    }
    for (size_t k = 0; k < genome->num_eye_lines; k++) {
        const hs_line_t *line = &genome->lines[genome->num_lines + k];
        for (int side = 0; side < 2; side++) {
            hs_eye_copy_t copy = horse.eye_copies[line->value][side];
            hs_try_set_descent(tile, i, line->locus->line, side,
                               eye_word(copy.choice, (uint32_t) copy.priority << 16));
        }
    }
}

void
hs_overwrite_eyes(const hs_batch_t *batch, hs_tile_t *tile)
{
    const hs_herd_model_t *herd = &batch->model->herds[tile->herd];
    batch->kernel->evaluate_tries(tile, batch->model->eye_askers);
    if (!batch->new_herd->founding) {
        overwrite_foals(tile);
        return;
    }
    const unsigned askers = live_askers(tile);
    for (size_t i = 0; i < tile->count; i++) {
        hs_random_t random = hs_try_random(tile, i, HS_FOR_EYES);
        if (herd->listed == NULL) {
            overwrite_drawn(tile, i, askers, &random);
        } else {
            overwrite_listed(tile, i, herd->listed[tile->place[i]], &random);
        }
    }
}

void
hs_new_eye_line(hs_tile_t *tile, size_t i, const hs_locus_t *locus, int side, hs_random_t *random)
{
    const hs_genome_t *genome = &tile->model->genome;
    const hs_eye_asker_t *asker =
        &genome->catalogue->eyes->askers[genome->lines[locus->line].value];
    unsigned choice = hs_eye_choice_at(asker, hs_random_uniform(random));
    hs_try_set_descent(tile, i, locus->line, side,
                       eye_word(choice, (uint32_t) hs_random_word(random)));
}
