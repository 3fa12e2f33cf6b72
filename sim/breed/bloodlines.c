#include "sim/breed/bloodlines.h"

#include "sim/breed/founders.h"
#include "sim/breed/streams.h"

/* No generation has this number, and hs_line_salt has the next. */
#define PEDIGREE_STREAM (UINT64_MAX - 1)

static uint32_t
later_id(hs_random_t *random)
{
    return (uint32_t) hs_random_word(random) | HS_LATER_LINE;
}

static double
draw_value(const hs_line_t *line, hs_allele_t allele, const hs_strain_t *strain,
           hs_random_t *random)
{
    const hs_gene_t *gene = line->locus->gene;
    if (!hs_allele_holds_values(gene, allele)) {
        return 0;
    }
    const double value = hs_value_draw(gene, line->value, strain, random);
    /* Hues are counted in sectors, and rounding up would carry a band's last into the next. The
     * nudge keeps one that is a whole number of steps. */
    return floor(value * line->steps + 1e-6) / line->steps;
}

/* A founder's pair has slot 0 on its sire's side. */
static void
draw_founder(const hs_tile_t *tile, size_t i, const hs_line_t *line, const hs_strain_t *strain,
             hs_random_t *random, double values[2])
{
    const hs_gene_t *gene = line->locus->gene;
    hs_allele_t alleles[2] = { hs_try_allele(tile, i, line->locus, 0),
                               hs_try_allele(tile, i, line->locus, 1) };
    if (gene->kind == HS_KIND_BODY_STAT) {
        hs_founder_deltas(gene, hs_pair(alleles[0], alleles[1]), strain, random, values);
        return;
    }
    for (int side = 0; side < 2; side++) {
        values[side] = draw_value(line, alleles[side], strain, random);
    }
}

/* The id of the copy that a founder has from one parent at a marker: that of the furthest named
 * ancestor that it goes back to. Each horse has its own random stream, so relatives agree on them.
 */
static uint32_t
trace_copy(const hs_tile_t *tile, size_t i, int32_t founder, uint32_t place, size_t marker,
           int side)
{
    const hs_model_t *model = tile->model;
    const hs_relative_t *horses = (const hs_relative_t *) model->scenario->pedigree->horses->data;
    uint32_t holder = horses[founder].several ? place : model->capacity + (uint32_t) founder;
    for (int32_t parent = horses[founder].parents[side]; parent != HS_NO_PARENT;
         parent = horses[parent].parents[side]) {
        hs_random_t meioses = hs_random_keyed(model->seed, tile->first_replicate + tile->rep[i],
                                              PEDIGREE_STREAM, holder);
        side = (int) (hs_random_word(&meioses) >> (2 * marker + (size_t) side) & 1);
        holder = model->capacity + (uint32_t) parent;
    }
    return 2 * holder + (uint32_t) side;
}

/* Founders who are related share copies of the markers, as the pedigree has them fall. */
static void
drop_markers(hs_tile_t *tile, size_t i, uint32_t place)
{
    const hs_model_t *model = tile->model;
    const hs_listed_horse_t *listed = model->herds[tile->herd].listed[tile->place[i]];
    int32_t founder = model->scenario->pedigree->horse_of[listed->pedigree_entry];
    for (size_t marker = 0; marker < HS_NUM_MARKERS; marker++) {
        for (int side = 0; side < 2; side++) {
            hs_try_set_descent(tile, i, model->genome.num_lines - HS_NUM_MARKERS + marker, side,
                               trace_copy(tile, i, founder, place, marker, side));
        }
    }
}

void
hs_found_lines(hs_tile_t *tile)
{
    const hs_genome_t *genome = &tile->model->genome;
    for (size_t i = 0; i < tile->count; i++) {
        hs_random_t random = hs_try_random(tile, i, HS_FOR_VALUES);
        const hs_strain_t *strain = hs_founder_strain(tile, i);
        uint32_t place = tile->model->herds[tile->herd].first_place + tile->place[i];
        uint32_t first_id = tile->generation == 0 ? 2 * place : later_id(&random) & ~1U;
        for (size_t line = 0; line < genome->num_lines; line++) {
            double values[2] = { 0, 0 };
            if (genome->lines[line].value == HS_ORIGIN) {
                values[0] = values[1] = tile->strain[i];
            } else if (genome->lines[line].locus->gene != NULL) {
                draw_founder(tile, i, &genome->lines[line], strain, &random, values);
            }
            for (int side = 0; side < 2; side++) {
                hs_try_set_descent(tile, i, line, side,
                                   hs_descent_word(first_id + (uint32_t) side, values[side]));
            }
        }
        if (tile->model->herds[tile->herd].listed != NULL &&
            tile->model->scenario->pedigree->horses != NULL) {
            drop_markers(tile, i, place);
        }
    }
}

void
hs_new_line(hs_tile_t *tile, size_t i, const hs_locus_t *locus, int side, hs_random_t *random)
{
    const hs_line_t *line = &tile->model->genome.lines[locus->line];
    uint32_t id = later_id(random);
    hs_try_set_descent(
        tile, i, locus->line, side,
        hs_descent_word(id, draw_value(line, hs_try_allele(tile, i, locus, side), NULL, random)));
}
