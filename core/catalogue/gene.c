#include "core/catalogue/gene.h"

#include "core/catalogue/gene_build.h"
#include "core/catalogue/names.h"
#include "core/text/words.h"

#include <math.h>

const char *const hs_phase_names[] = { "natural", "magical", NULL };
const char *const hs_gene_kind_names[] = { "sex",         "coat",      "eye",       "disorder",
                                           "performance", "fertility", "body-stat", "climate",
                                           "diet",        "other",     "plain",     NULL };
const char *const hs_stat_names[] = { "speed", "jump", "health", "size", "pull", NULL };

hs_allele_t
hs_pair_allele(hs_pair_t pair, int slot)
{
    unsigned later = (unsigned) ((sqrt(8.0 * pair + 1) - 1) / 2);
    return (hs_allele_t) (slot == 1 ? later : (unsigned) pair - hs_pair(0, later));
}

bool
hs_effects_harm(const hs_pair_effects_t *facts)
{
    bool costs = facts->size_factor < 1;
    for (int stat = 0; stat < HS_NUM_STATS; stat++) {
        costs |= facts->adds[stat] < 0;
    }
    return facts->fate != HS_LIVES || (facts->condition != NULL && costs);
}

int
hs_gene_compare(const hs_gene_t *self, const hs_gene_t *other)
{
    return self->priority != other->priority ? (self->priority < other->priority ? -1 : 1)
                                             : strcmp(self->key, other->key);
}

hs_gene_t *
hs_gene_new(const char *key, const char *name)
{
    hs_gene_t *self = g_new0(hs_gene_t, 1);
    self->key =
        g_strdup(g_str_has_prefix(key, HS_GAME_PREFIX) ? key + strlen(HS_GAME_PREFIX) : key);
    self->name = g_strdup(name != NULL ? name : self->key);
    self->symbols = g_new0(char *, 1);
    self->alleles = g_new0(char *, 1);
    return self;
}

void
hs_outcomes_free(hs_outcome_t *outcomes, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        g_free(outcomes[i].id);
        g_free(outcomes[i].name);
        g_free(outcomes[i].note);
        g_free(outcomes[i].called);
        g_free(outcomes[i].seen_if);
        hs_rule_unref(outcomes[i].when);
        hs_rule_unref(outcomes[i].rule);
    }
    g_free(outcomes);
}

void
hs_gene_free(hs_gene_t *self)
{
    if (self == NULL) {
        return;
    }
    for (size_t i = 0; i < self->num_values; i++) {
        g_free(self->values[i].name);
    }
    for (size_t i = 0; i < self->num_score_terms; i++) {
        g_free(self->score_terms[i].by_pair);
    }
    for (size_t i = 0; i < self->num_lab_names; i++) {
        g_free(self->lab_names[i].name);
        g_free(self->lab_names[i].meaning);
    }
    g_free(self->lab_names);
    hs_outcomes_free(self->outcomes, self->num_outcomes);
    hs_table_unref(self->founders);
    hs_table_unref(self->splice);
    if (self->groups != NULL) {
        g_hash_table_unref(self->groups);
    }
    g_strfreev(self->symbols);
    g_strfreev(self->alleles);
    g_free(self->key);
    g_free(self->name);
    g_free(self->caveat);
    g_free(self->about);
    g_free(self->side);
    g_free(self->splice_theme);
    g_free(self->facts);
    g_free(self->score_terms);
    g_free(self->values);
    g_free(self->fixed_deltas);
    g_free(self);
}

hs_allele_t
hs_gene_add_allele(hs_gene_t *self, const char *token)
{
    size_t allele = self->num_alleles++;
    self->alleles = g_renew(char *, self->alleles, allele + 2);
    self->alleles[allele] = g_strdup(token);
    self->alleles[allele + 1] = NULL;

    size_t num_pairs = self->num_pairs + self->num_alleles;
    self->facts = g_renew(hs_pair_effects_t, self->facts, num_pairs);
    while (self->num_pairs < num_pairs) {
        self->facts[self->num_pairs++] =
            (hs_pair_effects_t){ .conception = 1, .size_factor = 1, .magic = { 1, 1, 1, 1, 1 } };
    }
    return (hs_allele_t) allele;
}

hs_value_spec_t *
hs_gene_add_value(hs_gene_t *self, const char *name, double low, double high)
{
    double reach = 8 * (high - low);
    self->values = g_renew(hs_value_spec_t, self->values, self->num_values + 1);
    self->values[self->num_values] = (hs_value_spec_t){ .name = g_strdup(name),
                                                        .low = low,
                                                        .high = high,
                                                        .power = 1,
                                                        .floor = low - reach,
                                                        .ceiling = high + reach };
    return &self->values[self->num_values++];
}

char *
hs_gene_full_key(const hs_gene_t *self)
{
    return g_strconcat(strchr(self->key, '.') != NULL ? "" : HS_GAME_PREFIX, self->key, NULL);
}

bool
hs_gene_in_stack(const hs_gene_t *self)
{
    bool paints = false;
    for (size_t i = 0; i < self->num_outcomes; i++) {
        paints |= self->outcomes[i].paints;
    }
    return paints && !self->under_stack;
}

const hs_lab_name_t *
hs_gene_next_lab_name(const hs_gene_t *self, hs_lab_kind_t kind, const hs_lab_name_t *row)
{
    for (size_t i = row != NULL ? (size_t) (row - self->lab_names) + 1 : 0; i < self->num_lab_names;
         i++) {
        if (self->lab_names[i].kind == kind) {
            return &self->lab_names[i];
        }
    }
    return NULL;
}

int
hs_gene_allele(const hs_gene_t *self, const char *token)
{
    for (size_t i = 0; i < self->num_alleles; i++) {
        if (strcmp(self->alleles[i], token) == 0) {
            return (int) i;
        }
    }
    return -1;
}

bool
hs_gene_parse_allele(const hs_gene_t *self, const char *token, hs_allele_t *allele, GError **error)
{
    int found = hs_gene_allele(self, token);
    if (found < 0) {
        g_autofree char *fix = hs_suggestion(token, (const char *const *) self->alleles);
        return hs_fail(error, "%s has no allele '%s'. %s", self->key, token, fix);
    }
    *allele = (hs_allele_t) found;
    return true;
}

bool
hs_gene_mark_alleles(const hs_gene_t *self, const char *token, bool *members, GError **error)
{
    const bool *group = self->groups != NULL ? g_hash_table_lookup(self->groups, token) : NULL;
    if (group != NULL || (strcmp(token, "_") == 0 && hs_gene_allele(self, token) < 0)) {
        for (size_t i = 0; i < self->num_alleles; i++) {
            members[i] |= group == NULL || group[i];
        }
        return true;
    }
    hs_allele_t allele;
    if (!hs_gene_require_allele(self, token, &allele, error)) {
        return false;
    }
    members[allele] = true;
    return true;
}

char **
hs_pair_split(const char *key, const char *text, GError **error)
{
    g_auto(GStrv) sides = g_strsplit(text, "/", 3);
    if (g_strv_length(sides) != 2 || *g_strstrip(sides[0]) == '\0' ||
        *g_strstrip(sides[1]) == '\0') {
        (void) hs_fail(error, "'%s' is not a pair of %s. Write two alleles with a / between them.",
                       text, key);
        return NULL;
    }
    return g_steal_pointer(&sides);
}

bool
hs_gene_parse_pair(const hs_gene_t *self, const char *text, hs_pair_t *pair, GError **error)
{
    g_auto(GStrv) sides = hs_pair_split(self->key, text, error);
    hs_allele_t first, second;
    if (sides == NULL || !hs_gene_parse_allele(self, sides[0], &first, error) ||
        !hs_gene_parse_allele(self, sides[1], &second, error)) {
        return false;
    }
    *pair = hs_pair(first, second);
    return true;
}

char *
hs_gene_pair_text(const hs_gene_t *self, hs_pair_t pair)
{
    int first = self->kind == HS_KIND_PLAIN && hs_pair_allele(pair, 0) == self->default_allele;
    return g_strconcat(self->alleles[hs_pair_allele(pair, first)], "/",
                       self->alleles[hs_pair_allele(pair, 1 - first)], NULL);
}

hs_pair_t
hs_gene_default_pair(const hs_gene_t *self, bool stallion)
{
    return hs_pair(self->default_allele,
                   self->sex_linked && stallion ? self->placeholder : self->default_allele);
}

hs_pair_t
hs_gene_fit_pair(const hs_gene_t *self, hs_pair_t pair, bool stallion)
{
    if (!self->sex_linked) {
        return pair;
    }
    hs_allele_t real[2] = { self->default_allele, self->default_allele };
    size_t num_real = 0;
    for (int slot = 0; slot < 2; slot++) {
        hs_allele_t allele = hs_pair_allele(pair, slot);
        if (allele != self->placeholder) {
            real[num_real++] = allele;
        }
    }
    return hs_pair(real[0], stallion ? self->placeholder : real[1]);
}

int
hs_gene_outcome(const hs_gene_t *self, const char *id)
{
    for (size_t i = 0; i < self->num_outcomes; i++) {
        if (strcmp(self->outcomes[i].id, id) == 0) {
            return (int) i;
        }
    }
    return -1;
}

int
hs_gene_value(const hs_gene_t *self, const char *name)
{
    for (size_t i = 0; i < self->num_values; i++) {
        if (strcmp(self->values[i].name, name) == 0) {
            return (int) i;
        }
    }
    return -1;
}

const char *
hs_gene_family(const hs_gene_t *self)
{
    static const struct {
        hs_paint_phase_t phase;
        int from;
        const char *family;
    } bands[] = {
        { HS_NATURAL, INT_MIN, "other" },  { HS_NATURAL, 10, "coat" },
        { HS_NATURAL, 30, "dilution" },    { HS_NATURAL, 60, "other" },
        { HS_NATURAL, 69, "white" },       { HS_MAGICAL, INT_MIN, "core" },
        { HS_MAGICAL, 140, "body stats" }, { HS_MAGICAL, 150, "core" },
        { HS_MAGICAL, 200, "ground" },     { HS_MAGICAL, 250, "fields" },
        { HS_MAGICAL, 300, "spots" },      { HS_MAGICAL, 330, "speckle" },
        { HS_MAGICAL, 360, "lines" },      { HS_MAGICAL, 400, "hair" },
        { HS_MAGICAL, 430, "modifiers" },
    };
    const char *family = NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(bands); i++) {
        if (bands[i].phase == self->phase && bands[i].from <= self->priority) {
            family = bands[i].family;
        }
    }
    return family;
}

bool
hs_gene_can_mutate(const hs_gene_t *self)
{
    return self->phase == HS_MAGICAL && !self->sex_linked && self->kind != HS_KIND_BODY_STAT &&
           self->kind != HS_KIND_DISORDER && self->kind != HS_KIND_PLAIN;
}
