#include "core/horse/epigenome.h"

#include "core/horse/values.h"
#include "core/text/words.h"

enum { STREAM = 0x45504947, PRIORITY = -1 };

typedef struct {
    const hs_gene_t *gene;
    int slot;
    int value; /* or PRIORITY */
    hs_copy_value_t held;
} entry_t;

struct hs_epigenome_code {
    GArray *entries;             /* entry_t; a later one wins */
    bool gives[HS_MAX_GENES][2]; /* by gene index and slot */
};

hs_gene_copy_t *
hs_epigenome_copy(const hs_epigenome_t *self, const hs_gene_t *gene, int slot)
{
    /* Named by key and not by index, so that loading other genes changes nothing. */
    hs_random_t random = hs_random_keyed(self->seed, STREAM, g_str_hash(gene->key), slot);
    hs_gene_copy_t *copy = g_malloc0(sizeof *copy + gene->num_values * sizeof(hs_copy_value_t));
    copy->priority = 1 + (uint32_t) hs_random_below(&random, INT32_MAX);
    for (size_t v = 0; v < gene->num_values; v++) {
        if (gene->values[v].kind == HS_VALUE_SEED) {
            copy->values[v].seed = hs_seed_draw(gene, v, self->strain, &random);
            continue;
        }
        if (gene->values[v].starts_colour) {
            double channels[3];
            hs_colour_draw(gene, v, self->strain, &random, channels);
            for (size_t c = 0; c < 3; c++) {
                copy->values[v + c].numbers[0] = channels[c];
            }
            v += 2;
            continue;
        }
        for (int leg = 0; leg < (gene->values[v].per_leg ? HS_VALUES_PER_LEG : 1); leg++) {
            copy->values[v].numbers[leg] = hs_value_draw(gene, v, self->strain, &random);
        }
    }
    for (guint i = 0; self->given != NULL && i < self->given->entries->len; i++) {
        const entry_t *entry = &g_array_index(self->given->entries, entry_t, i);
        if (entry->gene == gene && entry->slot == slot && entry->value == PRIORITY) {
            copy->priority = (uint32_t) entry->held.seed;
        } else if (entry->gene == gene && entry->slot == slot) {
            copy->values[entry->value] = entry->held;
        }
    }
    return copy;
}

hs_gene_copy_t *
hs_epigenome_shown(const hs_epigenome_t *self, const hs_gene_t *gene, hs_pair_t pair)
{
    hs_allele_t alleles[2] = { hs_pair_allele(pair, 0), hs_pair_allele(pair, 1) };
    hs_gene_copy_t *copies[2];
    uint32_t priorities[2];
    for (int slot = 0; slot < 2; slot++) {
        copies[slot] = hs_epigenome_copy(self, gene, slot);
        /* A copy that the code leaves empty never outranks one that it gives. */
        const bool *gives = self->given != NULL ? self->given->gives[gene->index] : NULL;
        bool empty = gives != NULL && !gives[slot] && gives[1 - slot];
        priorities[slot] = empty ? 0 : copies[slot]->priority;
    }
    int shown = hs_shown_slot(alleles, priorities);
    g_free(copies[1 - shown]);
    return copies[shown];
}

static bool
parse_numbers(const hs_value_spec_t *value, char *text, hs_copy_value_t *held, GError **error)
{
    size_t length = strlen(text);
    bool listed = value->per_leg && text[0] == '[' && text[length - 1] == ']';
    g_autofree char *inside = listed ? g_strndup(text + 1, length - 2) : g_strdup(text);
    g_auto(GStrv) words = g_strsplit(inside, "|", -1);
    if (g_strv_length(words) != (listed ? HS_VALUES_PER_LEG : 1)) {
        return hs_fail(error, "%s needs %s, not '%s'", value->name,
                       value->per_leg ? "a number for each leg, as in [1|1|1|1]" : "one number",
                       text);
    }
    for (int leg = 0; leg < HS_VALUES_PER_LEG; leg++) {
        char *word = g_strstrip(words[listed ? leg : 0]), *end = NULL;
        double number = g_ascii_strtod(word, &end);
        if (end == word || *end != '\0' || !isfinite(number)) {
            return hs_fail(error, "%s needs a number such as 0.25, not '%s'", value->name, word);
        }
        held->numbers[leg] = fmin(fmax(number, value->floor), value->ceiling);
    }
    return true;
}

static bool
parse_held(const hs_value_spec_t *value, char *text, hs_copy_value_t *held, GError **error)
{
    if (value->kind != HS_VALUE_SEED) {
        return parse_numbers(value, text, held, error);
    }
    guint64 seed = 0;
    if (text[0] != '#' || !g_ascii_string_to_unsigned(text + 1, 16, 0, G_MAXUINT64, &seed, NULL)) {
        return hs_fail(error, "%s needs a seed such as #1f3a, not '%s'", value->name, text);
    }
    held->seed = seed;
    return true;
}

/* Reads "name:value" into the code. */
static bool
parse_field(hs_epigenome_code_t *self, entry_t entry, char *field, GPtrArray *findings,
            GError **error)
{
    char *colon = strchr(field, ':');
    if (colon == NULL) {
        return hs_fail(error, "'%s' should be a name, a colon and a value, as in p:1", field);
    }
    *colon = '\0';
    char *name = g_strstrip(field), *text = g_strstrip(colon + 1);
    if (strcmp(name, "p") == 0) {
        if (!hs_parse_count(text, 1, INT32_MAX, &entry.held.seed, error)) {
            return false;
        }
    } else if ((entry.value = hs_gene_value(entry.gene, name)) < 0) {
        g_autofree char *fix = hs_gene_suggest_value(entry.gene, name);
        hs_findings_add(findings, HS_WARNING, "unknown-value", NULL,
                        "%s has no value '%s', so that part of the epigenome code is dropped. %s",
                        entry.gene->key, name, fix != NULL ? fix : "It holds no values.");
        return true;
    } else if (!parse_held(&entry.gene->values[entry.value], text, &entry.held, error)) {
        return false;
    }
    g_array_append_val(self->entries, entry);
    return true;
}

static bool
parse_copy(hs_epigenome_code_t *self, const hs_gene_t *gene, int slot, char *text,
           GPtrArray *findings, GError **error)
{
    if (strcmp(g_strstrip(text), "-") == 0) {
        return true;
    }
    self->gives[gene->index][slot] = true;
    entry_t priority = { gene, slot, PRIORITY, { .seed = 1 } };
    g_array_append_val(self->entries, priority);
    g_auto(GStrv) fields = g_strsplit(text, ",", -1);
    for (char **field = fields; *field != NULL; field++) {
        if (!parse_field(self, priority, *field, findings, error)) {
            g_prefix_error(error, "epigenome code, at %s: ", gene->key);
            return false;
        }
    }
    return true;
}

static bool
parse_segment(hs_epigenome_code_t *self, const hs_catalogue_t *catalogue, const char *segment,
              GPtrArray *findings, GError **error)
{
    g_auto(GStrv) sides = g_strsplit(segment, "=", 2);
    g_auto(GStrv) copies = g_strsplit(sides[1] != NULL ? sides[1] : "", "/", -1);
    if (g_strv_length(copies) != 2) {
        return hs_fail(error,
                       "epigenome code: '%s' should be a gene and two copies, with - for an empty "
                       "one, as in hued_pangare=hue:200/-",
                       segment);
    }
    g_autoptr(GError) unknown = NULL;
    const hs_gene_t *gene = hs_catalogue_require(catalogue, g_strstrip(sides[0]), &unknown);
    if (gene == NULL) {
        hs_findings_add(findings, HS_WARNING, "unknown-gene", NULL,
                        "Part of the epigenome code is dropped: %s", unknown->message);
        return true;
    }
    return parse_copy(self, gene, 0, copies[0], findings, error) &&
           parse_copy(self, gene, 1, copies[1], findings, error);
}

hs_epigenome_code_t *
hs_epigenome_code_new(void)
{
    hs_epigenome_code_t *self = g_new0(hs_epigenome_code_t, 1);
    self->entries = g_array_new(FALSE, FALSE, sizeof(entry_t));
    return self;
}

hs_epigenome_code_t *
hs_epigenome_code_parse(const hs_catalogue_t *catalogue, const char *text, GPtrArray *findings,
                        GError **error)
{
    g_autoptr(hs_epigenome_code_t) self = hs_epigenome_code_new();
    g_auto(GStrv) segments = g_strsplit(text, ";", -1);
    for (char **segment = segments; *segment != NULL; segment++) {
        if (*g_strstrip(*segment) != '\0' &&
            !parse_segment(self, catalogue, *segment, findings, error)) {
            return NULL;
        }
    }
    return g_steal_pointer(&self);
}

hs_epigenome_code_t *
hs_epigenome_code_of_file(const hs_catalogue_t *catalogue, const char *text, const char *path,
                          GPtrArray *findings)
{
    g_autoptr(GError) cause = NULL;
    hs_epigenome_code_t *self = hs_epigenome_code_parse(catalogue, text, findings, &cause);
    if (self == NULL) {
        hs_findings_add(findings, HS_WARNING, "bad-epigenome", path,
                        "its epigenome is left out, as in the game, and drawn by --seed (%s)",
                        cause->message);
    }
    return self;
}

void
hs_epigenome_code_inherit(hs_epigenome_code_t *self, const hs_gene_t *gene, int slot,
                          const hs_epigenome_t *ancestor, int ancestor_slot)
{
    g_autofree hs_gene_copy_t *copy = hs_epigenome_copy(ancestor, gene, ancestor_slot);
    g_autofree entry_t *entries = g_new(entry_t, gene->num_values + 1);
    entries[0] = (entry_t){ gene, slot, PRIORITY, { .seed = copy->priority } };
    for (size_t v = 0; v < gene->num_values; v++) {
        entries[v + 1] = (entry_t){ gene, slot, (int) v, copy->values[v] };
    }
    g_array_prepend_vals(self->entries, entries, (guint) gene->num_values + 1);
    self->gives[gene->index][slot] = true;
}

void
hs_epigenome_code_free(hs_epigenome_code_t *self)
{
    g_array_unref(self->entries);
    g_free(self);
}

double
hs_epigenome_code_number(const hs_epigenome_code_t *self, const hs_gene_t *gene, int slot,
                         int value)
{
    double number = NAN;
    HS_FOR_EACH (const entry_t, entry, self->entries) {
        if (entry->gene == gene && entry->slot == slot && entry->value == value) {
            number = entry->held.numbers[0];
        }
    }
    return number;
}

void
hs_epigenome_code_check(const hs_epigenome_code_t *self, const hs_horse_t *horse,
                        GPtrArray *findings)
{
    for (guint i = 0; i < self->entries->len; i++) {
        const hs_gene_t *gene = g_array_index(self->entries, entry_t, i).gene;
        hs_pair_t pair = horse->pairs[gene->index];
        hs_allele_t first = hs_pair_allele(pair, 0), second = hs_pair_allele(pair, 1);
        bool holds = hs_pair_holds_values(gene, pair);
        bool given_unshown =
            first != second && hs_allele_holds_values(gene, first) && !self->gives[gene->index][0];
        if (!holds || given_unshown) {
            g_autofree char *text = hs_gene_pair_text(gene, pair);
            hs_findings_add(findings, HS_WARNING, "unused-values", NULL,
                            "The epigenome code's values for %s change nothing: the horse is %s, "
                            "and %s.",
                            gene->key, text,
                            holds ? "shows its first copy" : "neither copy holds values");
        }
    }
}
