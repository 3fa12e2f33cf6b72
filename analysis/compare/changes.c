#include "analysis/compare/changes.h"

#include <math.h>

#include "analysis/stats/rmath.h"
#include "core/text/estimate.h"

enum { MOST_POINTS = 5, MOST_SEEN = 12, MOST_UNSEEN = 4 };

/* The chance that luck alone gives a comparison any change. */
static const double FALSE_ALARMS = 1e-3;

static void
change_clear(void *data)
{
    hs_change_t *self = data;
    g_free(self->what);
    g_free(self->name);
    g_free(self->texts[0]);
    g_free(self->texts[1]);
}

GArray *
hs_changes_new(void)
{
    return hs_owning_array(hs_change_t, change_clear);
}

/* What a share would vary by among the unrelated horses that the fact is worth. */
static double
least_variance(const hs_fact_t *fact, double share)
{
    return fact->horses > 0 && fact->kind == HS_FACT_SHARE ? share * (1 - share) / fact->horses : 0;
}

static double
standard_error(const hs_fact_t *fact)
{
    bool unseen =
        fact->kind == HS_FACT_SHARE && fact->horses > 0 && (fact->value == 0 || fact->value == 1);
    return fact->herds == 1 ? NAN
           : unseen         ? 1 / fact->horses
                    : sqrt(fact->variance > 0 ? fact->variance : least_variance(fact, fact->value));
}

/* The most by which luck and rounding can part the two values: Welch's test at the level `alpha`.
 */
static double
allowance(const hs_fact_t *const sides[2], const double values[2], double alpha)
{
    double share = (values[0] + values[1]) / 2, variance = 0, doubt = 0;
    for (int side = 0; side < 2; side++) {
        const hs_fact_t *fact = sides[side] != NULL ? sides[side] : sides[!side];

        double own = fmax(sides[side] != NULL ? fact->variance : 0, least_variance(fact, share));
        if (fact->herds == 1) {
            return INFINITY;
        }
        variance += own;
        doubt += fact->herds > 0 ? own * own / (fact->herds - 1) : 0;
    }
    double degrees = doubt > 0 ? variance * variance / doubt : INFINITY;
    double luck =
        variance > 0 ? qt(alpha / 2, degrees, UPPER_TAIL, PLAIN_SCALE) * sqrt(variance) : 0;
    return luck + 1e-11 * fabs(share) + 1e-15;
}

static char *
with_subject(const char *subject, const char *text)
{
    return subject != NULL ? g_strconcat(subject, ": ", text, NULL) : g_strdup(text);
}

static void
add_change(GArray *self, const hs_fact_t *const sides[2], const char *subject, double alpha)
{
    const hs_fact_t *fact = sides[sides[1] != NULL];
    hs_change_t change = { fact->topic, fact->kind, .exact = true, .size = fact->weight };
    const char *texts[2];
    for (int side = 0; side < 2; side++) {
        const hs_fact_t *own = sides[side];
        if (own == NULL && fact->needs_both) {
            return;
        }
        change.values[side] = own != NULL ? own->value : fact->kind == HS_FACT_SHARE ? 0 : NAN;
        change.errors[side] = own != NULL ? standard_error(own) : 0;
        texts[side] = own != NULL ? own->text : fact->otherwise;
        change.exact &= own == NULL || hs_fact_is_exact(own);
    }
    double old = change.values[0], new = change.values[1], gap = fabs(new - old);
    if (fact->kind == HS_FACT_TEXT ? g_strcmp0(texts[0], texts[1]) == 0
        : isnan(gap)               ? isnan(old) && isnan(new)
                                   : gap <= allowance(sides, change.values, alpha)) {
        return;
    }
    if (fact->kind != HS_FACT_TEXT && !isnan(gap)) {
        change.size = fact->kind == HS_FACT_SHARE ? gap : gap / fmax(fabs(old), fabs(new));
    }
    change.what = with_subject(subject, fact->what);
    change.among = fact->among;
    change.name = fact->among != HS_AMONG_ANY ? with_subject(subject, fact->name) : NULL;
    change.texts[0] = g_strdup(texts[0]);
    change.texts[1] = g_strdup(texts[1]);
    g_array_append_val(self, change);
}

void
hs_changes_add(GArray *self, const hs_facts_t *old, const hs_facts_t *new, const char *subject)
{
    double alpha = FALSE_ALARMS / MAX(MAX(old->list->len, new->list->len), 1);
    HS_FOR_EACH_POINTER (const hs_fact_t, fact, new->list) {
        add_change(self, (const hs_fact_t *[]){ hs_facts_find(old, fact->what), fact }, subject,
                   alpha);
    }
    HS_FOR_EACH_POINTER (const hs_fact_t, fact, old->list) {
        if (hs_facts_find(new, fact->what) == NULL) {
            add_change(self, (const hs_fact_t *[]){ fact, NULL }, subject, alpha);
        }
    }
}

static bool
is_seen(const hs_change_t *change)
{
    return change->topic != HS_TOPIC_GENES;
}

static int
seen_and_largest_first(const void *left, const void *right)
{
    const hs_change_t *a = left, *b = right;
    /* Rounding must not part equal changes. */
    double first = round(a->size * 1e13), second = round(b->size * 1e13);
    return is_seen(a) != is_seen(b) ? is_seen(b) - is_seen(a) : (first < second) - (first > second);
}

static hs_phrase_t
figure_text(const hs_change_t *change, int side, int more)
{
    double value = change->values[side];
    if (isnan(value)) {
        return hs_phrase("%s", change->kind == HS_FACT_SHARE ? "cannot tell" : "not set");
    }
    if (change->errors[side] != 0 && more == 0) {
        hs_estimate_t figure = { value, change->errors[side] };
        return change->kind == HS_FACT_NUMBER
                   ? hs_known_number_text(figure, fabs(value) < 1 ? 3 : 2)
                   : hs_known_share_text(figure);
    }
    if (change->kind == HS_FACT_NUMBER) {
        return fabs(value) >= 1000 ? hs_phrase("%.*f", more, value)
                                   : hs_phrase("%.*g", 3 + more, value);
    }
    return more > 0 ? hs_finer_percent_text(value, more) : hs_share_text(value);
}

/* With the decimals that tell it from the other side. Free with g_free. */
static char *
side_text(const hs_change_t *change, int side)
{
    enum { MOST_DECIMALS = 10 };
    if (change->kind == HS_FACT_TEXT || change->texts[side] != NULL) {
        return g_strdup(change->texts[side] != NULL ? change->texts[side] : "none");
    }
    int more = 0;
    while (more < MOST_DECIMALS &&
           g_str_equal(figure_text(change, 0, more).text, figure_text(change, 1, more).text)) {
        more++;
    }
    return g_strdup(figure_text(change, side, more).text);
}

/* A change in words. */
typedef struct {
    const hs_change_t *change;
    char *what, *old, *new;
} line_t;

static void
line_clear(void *data)
{
    line_t *self = data;
    g_free(self->what);
    g_free(self->old);
    g_free(self->new);
}

/* Founders and their foals share a line where their figures read the same. */
static GArray *
list_lines(const GArray *changes, bool seen)
{
    GArray *lines = hs_owning_array(line_t, line_clear);
    g_autoptr(GHashTable) places = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    HS_FOR_EACH (const hs_change_t, change, changes) {
        if (is_seen(change) != seen) {
            continue;
        }
        line_t line = { change, g_strdup(change->what), side_text(change, 0),
                        side_text(change, 1) };
        char *key = g_strjoin("\n", line.old, line.new, change->name, NULL);
        guint place = GPOINTER_TO_UINT(g_hash_table_lookup(places, key));
        line_t *like = place > 0 ? &g_array_index(lines, line_t, place - 1) : NULL;
        if (like != NULL && like->change->among != change->among) {
            g_free(like->what);
            like->what = g_strconcat(change->name, ", among founders and first foals", NULL);
            line_clear(&line);
        } else {
            place = g_array_append_val(lines, line)->len;
        }
        g_hash_table_insert(places, key, GUINT_TO_POINTER(place));
    }
    return lines;
}

void
hs_describe_change_table(const GArray *self, bool seen, hs_answer_t *answer)
{
    g_autoptr(GArray) lines = list_lines(self, seen);
    if (lines->len > 0) {
        hs_answer_heading(answer, "%s", seen ? "What changes for players" : "In the genes");
        hs_answer_table(answer, HS_NAMES("What", "Old", "New"));
        hs_answer_shorten(answer, seen ? MOST_SEEN : MOST_UNSEEN);
    }
    HS_FOR_EACH (const line_t, line, lines) {
        hs_answer_row(answer, HS_NAMES(line->what, line->old, line->new));
    }
}

static void
say_change(const line_t *line, hs_answer_t *answer)
{
    bool rough = !line->change->exact && line->change->values[1] != 0;
    hs_answer_claim(answer, false, "%s: %s%s, was %s.", line->what, rough ? "about " : "",
                    hs_excerpt(line->new).text, hs_excerpt(line->old).text);
}

/* The largest change of each topic, so that a rare loss is not buried under common colours. */
static void
describe_lead(const GArray *self, hs_answer_t *answer)
{
    bool seen = is_seen(&g_array_index(self, hs_change_t, 0));
    g_autoptr(GArray) lines = list_lines(self, seen);
    if (seen) {
        hs_answer_say(answer, "%u thing%s for players%s", lines->len,
                      lines->len == 1 ? " changes" : "s change",
                      lines->len == 1 ? ":" : ". The largest of each kind:");
    } else {
        hs_answer_say(answer, "The genes change, though not in a way that shows in the figures for "
                              "players. It may show in later foals, or in crosses:");
    }
    bool told[HS_TOPIC_GENES + 1] = { false };
    size_t points = 0;
    HS_FOR_EACH (const line_t, line, lines) {
        hs_topic_t topic =
            line->change->topic == HS_TOPIC_MARKING ? HS_TOPIC_COLOUR : line->change->topic;
        if (!told[topic] && (points++ < MOST_POINTS || topic == HS_TOPIC_HEALTH)) {
            say_change(line, answer);
        }
        told[topic] = true;
    }
}

void
hs_describe_changes(GArray *self, const char *none, hs_answer_t *answer)
{
    g_array_sort(self, seen_and_largest_first);
    if (self->len == 0) {
        hs_answer_say(answer, "%s", none);
    } else {
        describe_lead(self, answer);
    }
    hs_node_t *list = hs_json_list(answer->data, "changes");
    HS_FOR_EACH (const hs_change_t, change, self) {
        hs_node_t *entry = hs_json_map(list, NULL);
        hs_json_text(entry, "what", change->what);
        for (int side = 0; side < 2; side++) {
            if (change->kind == HS_FACT_TEXT) {
                hs_json_text(entry, side ? "new" : "old", change->texts[side]);
            } else {
                hs_json_estimate(entry, side ? "new" : "old",
                                 (hs_estimate_t){ change->values[side], change->errors[side] });
            }
        }
        hs_json_text(entry, "topic", hs_topic_name(change->topic));
        hs_json_text(entry, "unit", HS_NAMES("share", "number", "text")[change->kind]);
        double scale = change->kind == HS_FACT_NUMBER
                           ? fmax(fabs(change->values[0]), fabs(change->values[1]))
                           : 1;
        hs_json_estimate(
            entry, "size",
            (hs_estimate_t){ change->size, hypot(change->errors[0], change->errors[1]) / scale });
        hs_json_bool(entry, "exact", change->exact);
    }
}
