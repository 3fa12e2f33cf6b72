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

/* Marks the fields that hold two alleles or more, in the word that the search `first` starts.
 * Returns the first search of the next word. */
static inline __attribute__((always_inline)) size_t
find_mixed(const GArray *list, size_t first, const hs_plane_t *restrict lacking,
           hs_plane_t *restrict mixed)
{
    const hs_allele_scan_t *scans = (const hs_allele_scan_t *) list->data;
    hs_plane_t any = { 0 };
    size_t k = first;
    for (; k < list->len && scans[k].word == scans[first].word; k++) {
#pragma omp simd
        for (size_t lane = 0; lane < HS_LANES; lane++) {
            hs_word_t held = ~lacking[k].lanes[lane] & scans[k].sought;
            mixed->lanes[lane] |= any.lanes[lane] & held;
            any.lanes[lane] |= held;
        }
    }
    return k;
}

void
FORM(sum_lacking)(const hs_timeline_t *timeline, const hs_plane_t *restrict lacking,
                  const hs_plane_t *restrict living, uint64_t *restrict losses)
{
    const hs_scanned_allele_t *allele = (const hs_scanned_allele_t *) timeline->alleles->data;
    const size_t count = timeline->alleles->len, num_labels = timeline->num_labels;
    for (size_t k = 0, end = 0; k < count;) {
        hs_plane_t mixed = { 0 };
        end = find_mixed(timeline->scans, end, lacking, &mixed);
        for (; k < count && allele->scan < end; k++, allele++) {
            const hs_word_t *lanes = lacking[allele->scan].lanes;
            const hs_word_t bit = allele->bit;
            /* Adding up the lanes is the slow part, so the two counts share it. */
            hs_word_t herds = 0;
#pragma omp simd reduction(+ : herds)
            for (size_t lane = 0; lane < HS_LANES; lane++) {
                hs_word_t alone = ~(lanes[lane] | mixed.lanes[lane]);
                herds += (lanes[lane] >> bit & living->lanes[lane]) |
                         (alone >> bit & living->lanes[lane]) << 8;
            }
            losses[allele->label] += herds & 0xff;
            losses[num_labels + allele->label] += herds >> 8;
        }
    }
}
