/* Sums over replicates. They are whole numbers in one flat array, so the sums of threads, of saved
 * parts and of other machines add up to the same bits in any order. */
#pragma once

#include <math.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* A real number is summed in two words: its floor, and the rest in units of 2^-32. */
typedef struct {
    uint64_t whole, fraction;
} hs_real_sum_t;

static inline void
hs_real_add(hs_real_sum_t *self, double value)
{
    double whole = floor(value);
    self->whole += (uint64_t) (int64_t) whole;
    self->fraction += (uint64_t) (int64_t) ((value - whole) * 0x1p32);
}

static inline double
hs_real_value(hs_real_sum_t self)
{
    return (double) (int64_t) self.whole + (double) self.fraction * 0x1p-32;
}

/* One label in one herd and generation. `held` and `fixed` count living replicates. */
typedef struct {
    uint64_t sum, squares, held, fixed;
} hs_label_sum_t;

/* The variance of its counts among the `living` replicates, times the square of their number. In
 * whole numbers, because the two terms nearly cancel in a large herd. */
static inline double
hs_scaled_variance(const hs_label_sum_t *self, uint64_t living)
{
    uint64_t product = 0;
    if (!__builtin_mul_overflow(self->squares, living, &product)) {
        return (double) (product - self->sum * self->sum);
    }
    /* The squares about the floor of the mean are small enough. */
    uint64_t rest = self->sum % living;
    uint64_t squares = self->squares - self->sum / living * (self->sum + rest);
    return fma((double) living, (double) squares, -(double) (rest * rest));
}

/* One herd in one recorded generation. Foals are counted since the one recorded before. */
typedef struct {
    uint64_t living, died_out, gave_up; /* replicates */
    uint64_t horses, stallions;
    uint64_t born, sold;
    /* A sample of tries, from the generation in which a replicate gave up. */
    uint64_t stuck_kept, stuck_tried;
    uint64_t lost[]; /* by cause */
} hs_herd_sum_t;

/* The numbers of the bloodlines; the first are the body numbers, by hs_stat_t. */
enum {
    HS_NUMBER_BAY_SPREAD = 5,
    HS_NUMBER_INBREEDING,
    HS_NUMBER_FOUNDER_COPIES,
    HS_NUMBER_HUE_LINES,
    HS_NUM_NUMBERS
};
enum { HS_NUM_HUES = 12 };

/* Over the replicates that have the number: their means, the squares of those, their horses' mean
 * squares, and their shares of horses within the breed's band. */
typedef struct {
    uint64_t herds;
    hs_real_sum_t means, squared_means, mean_squares, in_band;
} hs_number_sum_t;

typedef struct {
    hs_number_sum_t numbers[HS_NUM_NUMBERS];
    uint64_t hues[HS_NUM_HUES]; /* horses that show each twelfth of the colour wheel */
} hs_line_sum_t;

/* Weir and Cockerham's variance between herds, and their whole variance. */
typedef struct {
    hs_real_sum_t between, whole;
} hs_fst_sum_t;

/* One herd's founders, where they are caught in packs. */
typedef struct {
    uint64_t packs, breeds;                 /* met, and caught */
    uint64_t squared_packs, squared_breeds; /* of each replicate */
    uint64_t one_breed, magical;            /* replicates */
    uint64_t horses[]; /* by the scenario's `wild_breeds`; then their squares */
} hs_caught_sum_t;

/* Each replicate gives a check a count k out of a total n. */
typedef struct {
    uint64_t replicates;
    uint64_t k, n, kk, kn, nn;
    uint64_t horses, squared_copies; /* over the horses looked at */
    uint64_t looked, holding;        /* replicates with n and with k above 0 */
} hs_check_sum_t;

static inline void
hs_check_sum_add(hs_check_sum_t *self, uint64_t k, uint64_t n, uint64_t horses,
                 uint64_t squared_copies)
{
    self->replicates++;
    self->k += k;
    self->n += n;
    self->kk += k * k;
    self->kn += k * n;
    self->nn += n * n;
    self->horses += horses;
    self->squared_copies += squared_copies;
    self->looked += n > 0;
    self->holding += k > 0;
}

/* The foals that a goal takes go in bins: one for each count up to 128, then 64 for each doubling.
 */
enum { HS_NUM_FOAL_BINS = 64 * 59 };
size_t hs_foal_bin(uint64_t foals);
uint64_t hs_foal_bin_start(size_t bin);

/* Where each part starts, in words. In 64 bits, since it is worked out before a run is known to
 * fit. */
typedef struct {
    size_t num_recorded, num_steps;
    uint64_t labels, lines, record_size; /* within one herd's record of one generation */
    uint64_t fst, checks, goal_generations, goal_foals, caught, caught_size, timeline, step_size;
    uint64_t size;
    const char *folder; /* where large totals may be kept in files; or NULL */
} hs_totals_layout_t;

/* Whether they hold so many generations that a file is the place for them. */
bool hs_totals_are_large(const hs_totals_layout_t *layout);

typedef struct {
    const hs_totals_layout_t *layout;
    uint64_t *words;
    size_t trim_every;   /* records; 0 unless the words are mapped from a file, */
    int file;            /* which is this */
    size_t first_record; /* that a window holds; else 0 */
} hs_totals_t;

hs_totals_t hs_totals_new(const hs_totals_layout_t *layout);
void hs_totals_clear(hs_totals_t *self);
/* Frees the memory of what is in their file. Pointers into them stay good. A pass over them all
 * should call it after this many words. */
enum { HS_TRIM_WORDS = 1 << 20 };
void hs_totals_trim(hs_totals_t self);
void hs_totals_add(hs_totals_t self, hs_totals_t other);
/* Zeros in memory, for a thread to sum into. Beside totals in a file they are a window of a few
 * records, which must be drained before it is added. */
hs_totals_t hs_totals_window(const hs_totals_layout_t *layout);
/* Moves the window's records before `end` into the file. False, with errno set, if it cannot. */
bool hs_totals_drain(hs_totals_t self, hs_totals_t window, size_t end);

static inline hs_herd_sum_t *
hs_herd_sum(hs_totals_t self, size_t herd, size_t record)
{
    if (self.trim_every > 0 && record % self.trim_every == 0) {
        hs_totals_trim(self);
    }
    return (hs_herd_sum_t *) (self.words +
                              (herd * self.layout->num_recorded + record - self.first_record) *
                                  self.layout->record_size);
}

static inline hs_label_sum_t *
hs_label_sums(hs_totals_t self, size_t herd, size_t record)
{
    return (hs_label_sum_t *) ((uint64_t *) hs_herd_sum(self, herd, record) + self.layout->labels);
}

static inline hs_line_sum_t *
hs_line_sum(hs_totals_t self, size_t herd, size_t record)
{
    return (hs_line_sum_t *) ((uint64_t *) hs_herd_sum(self, herd, record) + self.layout->lines);
}

/* Its foals are those of the step's own generation. */
static inline hs_herd_sum_t *
hs_step_sum(hs_totals_t self, size_t herd, size_t step)
{
    return (hs_herd_sum_t *) (self.words + self.layout->timeline +
                              (herd * self.layout->num_steps + step) * self.layout->step_size);
}

/* By allele: the living replicates that lack it. As many words follow, with those that have no
 * other, if its gene has several. */
static inline uint64_t *
hs_step_losses(hs_totals_t self, size_t herd, size_t step)
{
    return (uint64_t *) hs_step_sum(self, herd, step) + self.layout->labels;
}

static inline hs_fst_sum_t *
hs_fst_sum(hs_totals_t self, size_t record)
{
    return (hs_fst_sum_t *) (self.words + self.layout->fst) + record;
}

static inline hs_check_sum_t *
hs_check_sum(hs_totals_t self, size_t check)
{
    return (hs_check_sum_t *) (self.words + self.layout->checks) + check;
}

static inline hs_caught_sum_t *
hs_caught_sum(hs_totals_t self, size_t herd)
{
    return (hs_caught_sum_t *) (self.words + self.layout->caught + herd * self.layout->caught_size);
}
