#include "analysis/odds/wright_fisher.h"

#include "analysis/stats/rmath.h"

#include <string.h>

/* A larger chain drops chances too small to report, which leaves a narrow band. */
enum { MAX_FULL_COPIES = 256 };

/* The chances of the counts from `first` on. */
typedef struct {
    size_t first, length;
    double *chances;
} band_t;

struct hs_wright_fisher {
    size_t copies;
    double fitness[3];
    double negligible;
    band_t *rows; /* by the count before; each is made when first needed */
};

hs_wright_fisher_t *
hs_wright_fisher_new(size_t copies, const double fitness[3])
{
    hs_wright_fisher_t *self = g_new(hs_wright_fisher_t, 1);
    *self = (hs_wright_fisher_t){ copies,
                                  { fitness[0], fitness[1], fitness[2] },
                                  copies > MAX_FULL_COPIES ? 1e-18 : 1e-300,
                                  g_new0(band_t, copies + 1) };
    return self;
}

void
hs_wright_fisher_free(hs_wright_fisher_t *self)
{
    if (self) {
        for (size_t count = 0; count <= self->copies; count++) {
            g_free(self->rows[count].chances);
        }
        g_free(self->rows);
        g_free(self);
    }
}

/* Works outwards from the likeliest count. */
static band_t
binomial_band(const hs_wright_fisher_t *self, double share)
{
    size_t n = self->copies, mode = MIN((size_t) ((double) (n + 1) * share), n);
    g_autofree double *all = g_new(double, n + 1);
    all[mode] = dbinom((double) mode, (double) n, share, PLAIN_SCALE);
    size_t low = mode, high = mode;
    for (; low > 0 && all[low] > self->negligible; low--) {
        all[low - 1] = all[low] * ((double) low * (1 - share) / ((double) (n - low + 1) * share));
    }
    for (; high < n && all[high] > self->negligible; high++) {
        all[high + 1] =
            all[high] * ((double) (n - high) * share / ((double) (high + 1) * (1 - share)));
    }
    size_t length = high - low + 1;
    return (band_t){ low, length, g_memdup2(all + low, length * sizeof(*all)) };
}

static void
add_band(band_t band, double weight, double *restrict state)
{
    for (size_t i = 0; i < band.length; i++) {
        state[band.first + i] += weight * band.chances[i];
    }
}

static band_t
row(hs_wright_fisher_t *self, size_t count)
{
    if (!self->rows[count].chances) {
        double p = (double) count / (double) self->copies, q = 1 - p;
        double with = p * (p * self->fitness[2] + q * self->fitness[1]);
        double without = q * (p * self->fitness[1] + q * self->fitness[0]);
        self->rows[count] = binomial_band(self, with + without > 0 ? with / (with + without) : p);
    }
    return self->rows[count];
}

void
hs_wright_fisher_draw(const hs_wright_fisher_t *self, double share, double weight, double *state)
{
    band_t band = binomial_band(self, share);
    add_band(band, weight, state);
    g_free(band.chances);
}

void
hs_wright_fisher_run(hs_wright_fisher_t *self, uint64_t generations, double *state)
{
    size_t bytes = (self->copies + 1) * sizeof(*state);
    g_autofree double *before = g_malloc(bytes);
    bool moving = true;
    for (uint64_t g = 0; g < generations && moving; g++) {
        memcpy(before, state, bytes);
        memset(state + 1, 0, bytes - 2 * sizeof(*state));
        moving = false;
        for (size_t count = 1; count < self->copies; count++) {
            if (before[count] > self->negligible) {
                add_band(row(self, count), before[count], state);
                moving = true;
            }
        }
    }
}

hs_drifted_t
hs_wright_fisher_read(const hs_wright_fisher_t *self, const double *state)
{
    hs_drifted_t drifted = { .lost = state[0], .fixed = state[self->copies] };
    for (size_t count = 0; count <= self->copies; count++) {
        double share = (double) count / (double) self->copies;
        drifted.mean_share += state[count] * share;
        drifted.heterozygosity += state[count] * 2 * share * (1 - share);
    }
    return drifted;
}

/* Takes the states out one at a time. Nothing is subtracted, so tiny chances keep their digits. */
hs_absorption_t
hs_wright_fisher_absorb(hs_wright_fisher_t *self, size_t start)
{
    size_t n = self->copies, wait = n + 1, width = n + 2;
    g_autofree double *matrix = g_new0(double, n *width);
    for (size_t count = 1; count < n; count++) {
        add_band(row(self, count), 1, matrix + count * width);
        matrix[count * width + wait] = 1;
    }
    for (size_t gone = 1; gone < n; gone++) {
        double *onward = matrix + gone * width, leaves = 0;
        onward[gone] = 0;
        for (size_t count = 0; count <= n; count++) {
            leaves += onward[count];
        }
        for (size_t i = 0; i < width; i++) {
            onward[i] /= leaves;
        }
        for (size_t count = 1; count < n; count++) {
            double *other = matrix + count * width, enters = other[gone];
            other[gone] = 0;
            if (enters > 0) {
                add_band((band_t){ 0, width, onward }, enters, other);
            }
        }
    }
    return (hs_absorption_t){ matrix[start * width + n], matrix[start * width + wait] };
}
