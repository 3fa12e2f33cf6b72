/* Which alleles a herd holds at all, which is far cheaper to find than how many. */
#include "sim/kernel/form.h"

/* `rest` has every bit of each field but its highest. */
static inline __attribute__((always_inline)) void
search_columns(const hs_word_t *restrict first, const hs_word_t *restrict second, size_t count,
               hs_word_t codes, hs_word_t rest, hs_plane_t *restrict lacking)
{
    hs_plane_t left = *lacking;
    for (size_t from = 0; from < count; from += HS_LANES) {
#pragma omp simd
        for (size_t lane = 0; lane < HS_LANES; lane++) {
            hs_word_t a = first[from + lane] ^ codes;
            hs_word_t b = second[from + lane] ^ codes;
            /* The carry sets the highest bit of a field that differs anywhere. */
            left.lanes[lane] &= (((a & rest) + rest) | a) & (((b & rest) + rest) | b);
        }
    }
    *lacking = left;
}

void
FORM(scan)(hs_tile_t *tile, const hs_span_t *span, hs_plane_t *lacking)
{
    const GArray *list = tile->model->timeline.scans;
    const hs_allele_scan_t *scans = (const hs_allele_scan_t *) list->data;
    for (size_t k = 0; k < list->len; k++) {
        const size_t word = scans[k].word;
        hs_word_t *first = tile->words[2 * word];
        hs_word_t *second = tile->words[2 * word + 1];
        if (k == 0 || scans[k - 1].word != word) {
            FORM(split)(tile, span, 2 * word);
            /* Lanes are uneven only where all are one replicate's, so any horse can fill them. */
            for (size_t i = span->count; i % HS_LANES != 0; i++) {
                first[i] = first[0];
                second[i] = second[0];
            }
        }
        const hs_word_masks_t masks = tile->model->genome.words[word];
        if (masks.highest == masks.lowest) {
            search_columns(first, second, span->count, scans[k].codes, 0, &lacking[k]);
        } else {
            search_columns(first, second, span->count, scans[k].codes, masks.highest - masks.lowest,
                           &lacking[k]);
        }
    }
}

/* Adds, for each allele, the lanes among `chosen` that lack it; with `flip` set, that hold it. */
static inline __attribute__((always_inline)) void
sum_lanes(const hs_scanned_allele_t *alleles, size_t count, const hs_plane_t *restrict lacking,
          hs_word_t flip, const hs_plane_t *restrict chosen, uint64_t *restrict sums)
{
    for (size_t k = 0; k < count; k++) {
        const hs_word_t *lanes = lacking[alleles[k].scan].lanes;
        const hs_word_t bit = alleles[k].bit;
        hs_word_t herds = 0;
#pragma omp simd reduction(+ : herds)
        for (size_t lane = 0; lane < HS_LANES; lane++) {
            herds += (lanes[lane] ^ flip) >> bit & chosen->lanes[lane];
        }
        sums[alleles[k].label] += herds;
    }
}

void
FORM(sum_lacking)(const hs_timeline_t *timeline, const hs_plane_t *restrict lacking,
                  const hs_plane_t *restrict living, uint64_t *restrict losses)
{
    const hs_scanned_allele_t *alleles = (const hs_scanned_allele_t *) timeline->alleles->data;
    sum_lanes(alleles, timeline->alleles->len, lacking, 0, living, losses);
    HS_FOR_EACH (const hs_contest_t, contest, timeline->contests) {
        const hs_scanned_allele_t *own = alleles + contest->first;
        hs_plane_t one = { 0 }, two = { 0 };
        for (size_t k = 0; k < contest->count; k++) {
            const hs_word_t *lanes = lacking[own[k].scan].lanes;
#pragma omp simd
            for (size_t lane = 0; lane < HS_LANES; lane++) {
                two.lanes[lane] |= one.lanes[lane] & ~lanes[lane];
                one.lanes[lane] |= ~lanes[lane];
            }
        }
        hs_plane_t settled;
        for (size_t lane = 0; lane < HS_LANES; lane++) {
            settled.lanes[lane] = ~two.lanes[lane] >> own->bit & living->lanes[lane];
        }
        sum_lanes(own, contest->count, lacking, ~(hs_word_t) 0, &settled,
                  losses + timeline->num_labels);
    }
}
