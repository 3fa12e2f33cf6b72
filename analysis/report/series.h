/* The values that a page's script shows as the reader moves through the generations. They are
 * worded here, and the script only looks the words up. */
#pragma once

#include <glib.h>

typedef enum { HS_AS_SHARE, HS_AS_NUMBER, HS_AS_COUNT, HS_NUM_WORDINGS } hs_wording_t;

typedef struct hs_series_store hs_series_store_t;

hs_series_store_t *hs_series_store_new(void);
void hs_series_store_free(hs_series_store_t *self);

/* Returns the number of the series, which it shares with any other that reads the same. */
size_t hs_series_add(hs_series_store_t *self, hs_wording_t wording, const double *values,
                     size_t count);
/* Borrowed. */
const char *hs_series_last_word(const hs_series_store_t *self, size_t series);
/* About how long the next two texts are together. */
size_t hs_series_bytes(const hs_series_store_t *self);

/* Two lists with | between their entries: the words in rising order, and each series as steps
 * through them from the first. A to Z step up by 1 to 26, and a to z down; +N and -N step further,
 * and =N stays N times. Free both with g_free. */
void hs_series_write(hs_series_store_t *self, char **words, char **steps);
