#include "analysis/validate/comparison.h"

#include "analysis/breed/headline.h"

#include <math.h>

enum { MOST_NAMED = 5 };

typedef struct {
    char **cells;
    bool rejected;
    int grade; /* past the last for a file that could not be read */
    double off_type;
} row_t;

static void
row_clear(void *data)
{
    g_strfreev(((row_t *) data)->cells);
}

GArray *
hs_breed_rows_new(void)
{
    return hs_owning_array(row_t, row_clear);
}

/* A figure that an unknown gene could overturn gets a question mark. */
static hs_phrase_t
cell(double share, bool doubtful)
{
    return isnan(share) ? hs_phrase("?")
                        : hs_phrase("%s%s", hs_percent_text(hs_summed_share(share)).text,
                                    doubtful ? "?" : "");
}

void
hs_breed_rows_add(GArray *rows, const char *name, const hs_assessment_t *assessment,
                  size_t problems)
{
    row_t row = { .rejected = true, .grade = HS_CANNOT_TELL + 1 };
    if (assessment == NULL) {
        row.cells = g_strdupv((char **) HS_NAMES(name, "does not load", "", "", "", "",
                                                 hs_count_text(problems).text));
    } else {
        bool unknown = assessment->unknown->len > 0;
        row = (row_t){ NULL, assessment->pool->rejection != NULL, (int) assessment->grade,
                       fmax(assessment->off_type.high, assessment->later_off_type.high) };
        row.cells = g_strdupv((char **) HS_NAMES(
            name, row.rejected ? "does not load" : hs_grade_word(assessment->grade),
            cell(assessment->off_type.probability, unknown || assessment->withheld->len > 0).text,
            cell(hs_breed_lost(assessment), unknown).text,
            cell(assessment->unhealthy.probability, unknown).text,
            cell(assessment->off_size.probability, unknown).text, hs_count_text(problems).text));
    }
    g_array_append_val(rows, row);
}

void
hs_describe_rejected_breeds(const GArray *rows, hs_answer_t *answer)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    HS_FOR_EACH (const row_t, row, rows) {
        if (row->rejected) {
            g_ptr_array_add(names, row->cells[0]);
        }
    }
    if (names->len > 0) {
        g_autofree char *list = hs_few_text(names, MOST_NAMED);
        hs_answer_say(answer,
                      "The game will not load %u of these %u breeds: %s. The findings say why.",
                      names->len, rows->len, list);
    }
}

static int
truest_first(const void *left, const void *right)
{
    const row_t *a = left, *b = right;
    return a->rejected != b->rejected ? a->rejected - b->rejected
           : a->grade != b->grade     ? a->grade - b->grade
                                      : (a->off_type > b->off_type) - (a->off_type < b->off_type);
}

void
hs_describe_breed_rows(GArray *rows, hs_answer_t *answer)
{
    g_array_sort(rows, truest_first);
    hs_answer_heading(answer, "The breeds side by side");
    hs_answer_table(answer, HS_NAMES("Breed", "How true", "Off-type", "Lost", "Unhealthy",
                                     "Off-size", "Problems"));
    bool doubtful = false;
    HS_FOR_EACH (const row_t, row, rows) {
        hs_answer_row(answer, (const char *const *) row->cells);
        doubtful |= g_str_has_suffix(row->cells[2], "?");
    }
    hs_answer_say(
        answer,
        "The figures are shares of the first foals. An off-type foal has a look that no "
        "founder can have, and an off-size foal is in a size class outside theirs.%s",
        doubtful
            ? " A ? marks what herdsim cannot judge in full, such as a breed with unknown genes."
            : "");
}
