#include "analysis/export/share_digits.h"

#include <math.h>
#include <stdint.h>
#include <string.h>

/* 1e22 is the last power of ten that a double holds exactly. */
static const double SCALES[] = { 1e17, 1e18, 1e19, 1e20, 1e21, 1e22 };
/* Each of these doubles but the last is a hair above its decimal, so they part the decades. */
static const double DECADES[] = { 1e-1, 1e-2, 1e-3, 1e-4, 1e-5, 1e-6 };

enum { DIGITS = 17, MOST_ZEROS = 3 };

/* The first 17 digits. fma gives just what the product lost in rounding. */
static int64_t
scaled_digits(double share, double scale)
{
    double fifteen = rint(share * (scale / 100)), product = share * scale;
    return fifteen / (scale / 100) == share
               ? 100 * (int64_t) fifteen
               : (int64_t) product + (int64_t) rint(fma(share, scale, -product));
}

bool
hs_share_digits(char text[G_ASCII_DTOSTR_BUF_SIZE], double share)
{
    if (!(share > 1e-6 && share < 1)) {
        return false;
    }
    size_t zeros = 0, count = DIGITS;
    while (share < DECADES[zeros]) {
        zeros++;
    }
    int64_t left = scaled_digits(share, SCALES[zeros]);
    for (; left % 10 == 0; left /= 10) {
        count--;
    }
    bool has_exponent = zeros > MOST_ZEROS;
    char *first = text + (has_exponent ? 1 : 2 + zeros);
    memcpy(text, "0.000", 2 + MOST_ZEROS);
    first[count] = '\0';
    for (size_t i = count; i-- > 0; left /= 10) {
        first[i] = (char) ('0' + left % 10);
    }
    if (has_exponent) {
        text[0] = text[1];
        text[1] = '.';
        memcpy(count > 1 ? first + count : first, zeros == 4 ? "e-05" : "e-06", sizeof "e-05");
    }
    return true;
}
