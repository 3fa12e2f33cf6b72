/* Which alleles a herd holds at all, which is far cheaper to find than how many. */
#include "sim/kernel/form.h"

/* `rest` has every bit of each field but its highest. */
static inline __attribute__((always_inline)) void
search_columns(const hs_word_t *restrict first, const hs_word_t *restrict second, size_t count,
               hs_word_t codes, hs_word_t rest, hs_plane_t *restrict lacking)
{
#pragma omp simd
    for (size_t lane = 0; lane < HS_LANES; lane++) {
        hs_word_t left = lacking->lanes[lane];
        size_t from = 0;
        do {
            hs_word_t a = first[from + lane] ^ codes;
            hs_word_t b = second[from + lane] ^ codes;
            /* The carry sets the highest bit of a field that differs anywhere. */
            left &= (((a & rest) + rest) | a) & (((b & rest) + rest) | b);
        } while ((from += HS_LANES) < count);
        lacking->lanes[lane] = left;
    }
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

/* Most alleles of a small herd are in no lane, and most others alone in all of them. */
static inline __attribute__((always_inline)) void
add_holders(const hs_allele_scan_t *scan, const hs_plane_t *restrict lacking,
            const hs_plane_t *restrict mixed, const hs_plane_t *restrict living,
            uint64_t num_living, uint64_t *restrict lost, uint64_t *restrict fixed)
{
    hs_plane_t held, alone;
    hs_word_t anywhere = 0, alone_everywhere = scan->sought;
#pragma omp simd reduction(| : anywhere) reduction(& : alone_everywhere)
    for (size_t lane = 0; lane < HS_LANES; lane++) {
        held.lanes[lane] = ~lacking->lanes[lane] & scan->sought & living->lanes[lane];
        alone.lanes[lane] = held.lanes[lane] & ~mixed->lanes[lane];
        anywhere |= held.lanes[lane];
        alone_everywhere &= alone.lanes[lane] | ~living->lanes[lane];
    }
    for (hs_word_t left = alone_everywhere; left != 0; left &= left - 1) {
        const uint32_t label = scan->labels[__builtin_ctzll(left)];
        lost[label] -= num_living;
        fixed[label] += num_living;
    }
    for (hs_word_t left = anywhere & ~alone_everywhere; left != 0; left &= left - 1) {
        const hs_word_t bit = (hs_word_t) __builtin_ctzll(left);
        /* Adding up the lanes is the slow part, so the two counts share it. */
        hs_word_t herds = 0;
#pragma omp simd reduction(+ : herds)
        for (size_t lane = 0; lane < HS_LANES; lane++) {
            herds += (held.lanes[lane] >> bit & 1) | (alone.lanes[lane] >> bit & 1) << 8;
        }
        lost[scan->labels[bit]] -= herds & 0xff;
        fixed[scan->labels[bit]] += herds >> 8;
    }
}

void
FORM(sum_holders)(const hs_timeline_t *timeline, const hs_plane_t *restrict lacking,
                  const hs_plane_t *restrict living, uint64_t *restrict losses)
{
    const hs_allele_scan_t *scans = (const hs_allele_scan_t *) timeline->scans->data;
    uint64_t num_living = 0;
    for (size_t lane = 0; lane < HS_LANES; lane++) {
        num_living += living->lanes[lane] & 1;
    }
    for (size_t k = 0; k < timeline->scans->len;) {
        hs_plane_t mixed = { 0 };
        for (size_t end = find_mixed(timeline->scans, k, lacking, &mixed); k < end; k++) {
            add_holders(&scans[k], &lacking[k], &mixed, living, num_living, losses,
                        losses + timeline->num_labels);
        }
    }
}
