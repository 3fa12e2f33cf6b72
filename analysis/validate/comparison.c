#include "analysis/validate/comparison.h"

#include "analysis/breed/headline.h"
#include "analysis/validate/validate.h"

#include <math.h>

enum { MOST_NAMED = 5, BRIEF_ROWS = 10 };

typedef struct {
    char **cells;
    bool rejected;
    int grade; /* past the last for a file that could not be read */
    double off_type;
    hs_estimate_t lost;
    bool shipped;
    size_t index;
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
cell(hs_estimate_t share, bool doubtful)
{
    share.value = hs_summed_share(share.value);
    return isnan(share.value)
               ? hs_phrase("?")
               : hs_phrase("%s%s", hs_known_percent_text(share).text, doubtful ? "?" : "");
}

void
hs_breed_rows_add(GArray *rows, const char *name, const hs_assessment_t *assessment,
                  size_t problems)
{
    row_t row = { .rejected = true, .grade = HS_CANNOT_TELL + 1, .index = rows->len };
    if (assessment == NULL) {
        row.cells = g_strdupv((char **) HS_NAMES(name, "does not load", "", "", "", "",
                                                 hs_count_text(problems).text));
    } else {
        bool unknown = assessment->unknown->len > 0 || assessment->pool->unread != NULL;
        row = (row_t){ NULL,
                       assessment->pool->rejection != NULL,
                       (int) assessment->grade,
                       fmax(assessment->off_type.high, assessment->later_off_type.high),
                       hs_breed_lost_estimate(assessment),
                       assessment->pool->shipped,
                       rows->len };
        row.cells = g_strdupv((char **) HS_NAMES(
            name, row.rejected ? "does not load" : hs_grade_word(assessment->grade),
            cell(hs_chance_estimate(assessment->off_type), unknown).text,
            cell(hs_breed_lost_estimate(assessment), unknown).text,
            cell(hs_chance_estimate(assessment->unhealthy), unknown).text,
            cell(hs_chance_estimate(assessment->off_size), unknown).text,
            hs_count_text(problems).text));
    }
    g_array_append_val(rows, row);
}

size_t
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
    return names->len;
}

static int
truest_first(const void *left, const void *right)
{
    const row_t *a = left, *b = right;
    return a->rejected != b->rejected ? a->rejected - b->rejected
           : a->grade != b->grade     ? a->grade - b->grade
                                      : (a->off_type > b->off_type) - (a->off_type < b->off_type);
}

static void
describe_table(const GArray *rows, hs_answer_t *answer)
{
    hs_answer_table(answer, HS_NAMES("Breed", "How true", "Off-type", "Lost", "Unhealthy",
                                     "Off-size", "Problems"));
    hs_answer_shorten(answer, BRIEF_ROWS);
    bool doubtful = false;
    HS_FOR_EACH (const row_t, row, rows) {
        hs_answer_row(answer, (const char *const *) row->cells);
        hs_answer_link_row(answer, hs_validated_id(row->index).text);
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

void
hs_describe_breed_rows(GArray *rows, hs_answer_t *answer)
{
    g_array_sort(rows, truest_first);
    hs_answer_heading(answer, "The breeds side by side");
    describe_table(rows, answer);
}

void
hs_describe_breed_grades(const GArray *rows, hs_answer_t *answer)
{
    g_autoptr(GPtrArray) counts = g_ptr_array_new_with_free_func(g_free);
    for (int grade = 0; grade <= HS_CANNOT_TELL; grade++) {
        size_t count = 0;
        HS_FOR_EACH (const row_t, row, rows) {
            count += !row->rejected && row->grade == grade;
        }
        if (count > 0) {
            g_ptr_array_add(counts, g_strdup_printf("%zu %s", count, hs_grade_word(grade)));
        }
    }
    g_autofree char *list = hs_few_text(counts, counts->len);
    if (counts->len > 0) {
        hs_answer_say(answer, "How true the breeds are in look: %s.", list);
    }
    g_autoptr(GPtrArray) doubtful = g_ptr_array_new();
    HS_FOR_EACH (const row_t, row, rows) {
        if (!row->rejected && g_str_has_suffix(row->cells[2], "?")) {
            g_ptr_array_add(doubtful, row->cells[0]);
        }
    }
    if (doubtful->len > 0) {
        g_autofree char *names = hs_few_text(doubtful, MOST_NAMED);
        hs_answer_say(answer, "herdsim cannot judge in full %s.", names);
    }
    const row_t *deadliest = NULL;
    HS_FOR_EACH (const row_t, row, rows) {
        if (!row->rejected && row->lost.value > (deadliest != NULL ? deadliest->lost.value : 0)) {
            deadliest = row;
        }
    }
    if (deadliest != NULL) {
        hs_answer_say(answer, "%s loses the most of its first foals: %s.", deadliest->cells[0],
                      hs_about_share_text(deadliest->lost).text);
    }
}

void
hs_describe_loosest_breeds(const GArray *rows, hs_answer_t *answer)
{
    enum { MOST_OWN = 6, MOST_SHIPPED = 4 };
    g_autoptr(GArray) chosen = g_array_new(false, false, sizeof(row_t));
    size_t start = answer->parts->len, own = 0, shipped = 0;
    for (size_t i = rows->len; i-- > 0;) {
        const row_t *row = &g_array_index(rows, row_t, i);
        if (!row->shipped && !row->rejected && own++ < MOST_OWN) {
            g_array_prepend_vals(chosen, row, 1);
        } else if (row->shipped && row->grade < HS_CANNOT_TELL && shipped++ < MOST_SHIPPED) {
            g_array_append_vals(chosen, row, 1);
        }
    }
    if (chosen->len > 0) {
        hs_answer_heading(answer, "%s",
                          own == 0         ? "The least true of the game's breeds"
                          : own > MOST_OWN ? "The least true of your breeds, and of the game's"
                                           : "Your breeds, and the least true of the game's");
        describe_table(chosen, answer);
    }
    hs_answer_mark_brief(answer, start);
}
