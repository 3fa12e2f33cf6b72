#include "core/catalogue/eye_data.h"

#include "core/arrays.h"
#include "core/catalogue/fields.h"

/* A row's fields, and the keys of the loci less their side. */
#define PARTS "eye_colour", "eye_sector", "eye_sector_colour", "eye_sclera"
static const char *const PART_NAMES[] = { PARTS };

/* The inputs of a row with sectors, in the order of its `by`. */
enum { SPREAD, FIRST_EYE, WEDGE, WEDGE_STEP, BOTH_SECTORS };
enum { BOTH_EYES, ONE_EYE };
enum { MOST_CELLS = 1 << 16, MOST_CHOICES = 255 };

/* Holds where the white scores of the genes from `place` on add up to `least` or more. */
static hs_rule_t *
white_score_rule(const GPtrArray *genes, size_t place, double least)
{
    if (least < 1e-9 || place == genes->len) {
        return hs_rule_constant(least < 1e-9);
    }
    const hs_gene_t *gene = hs_gene_at(genes, place);
    hs_rule_t *rule = hs_rule_constant(false);
    for (const hs_outcome_t *outcome = gene->outcomes;
         outcome < gene->outcomes + gene->num_outcomes; outcome++) {
        if (outcome->white_score > 0) {
            hs_rule_t *rest = white_score_rule(genes, place + 1, least - outcome->white_score);
            rule = hs_rule_or(rule, hs_rule_and(hs_rule_ref(outcome->rule), rest));
        }
    }
    return hs_rule_or(rule, white_score_rule(genes, place + 1, least));
}

static hs_rule_t *
read_white_score(const hs_catalogue_t *catalogue, const hs_node_t *node, GError **error)
{
    double least = 0;
    if (node == NULL || !hs_node_share(node, &least, error)) {
        return node == NULL ? hs_rule_constant(false) : NULL;
    }
    g_autoptr(GPtrArray) genes = g_ptr_array_new();
    HS_FOR_EACH_POINTER (hs_gene_t, gene, catalogue->code_order) {
        bool scores = false;
        for (size_t i = 0; i < gene->num_outcomes; i++) {
            scores |= gene->outcomes[i].white_score > 0;
        }
        if (scores) {
            g_ptr_array_add(genes, gene);
        }
    }
    return white_score_rule(genes, 0, least);
}

static bool
read_input(hs_eye_asker_t *self, const hs_node_t *node, GError **error)
{
    int index = hs_gene_value(self->gene, node->key);
    const hs_value_spec_t *value = index >= 0 ? &self->gene->values[index] : NULL;
    if (value == NULL || self->num_inputs == HS_MAX_EYE_INPUTS || value->power != 1 ||
        (value->kind != HS_VALUE_UNIFORM && value->kind != HS_VALUE_CATEGORY)) {
        return hs_node_fail(node, error, "'by' takes up to %d of the gene's evenly drawn values.",
                            HS_MAX_EYE_INPUTS);
    }
    GArray *cuts = g_array_new(false, false, sizeof(double));
    self->inputs[self->num_inputs++] = (hs_eye_input_t){ (size_t) index, cuts };
    for (int next = 1; value->kind == HS_VALUE_CATEGORY && next <= value->high; next++) {
        g_array_append_vals(cuts, &(double){ next - 0.5 }, 1);
    }
    double cut = value->low;
    for (size_t i = 0; value->kind == HS_VALUE_UNIFORM && i < hs_node_size(node); i++) {
        double last = cut;
        if (!hs_node_number(hs_node_at(node, i), &cut, error)) {
            return false;
        }
        if (cut <= last || cut >= value->high) {
            return hs_node_fail(node, error, "The cuts should rise, within the value's range.");
        }
        g_array_append_val(cuts, cut);
    }
    return true;
}

static double
cell_chance(const hs_value_spec_t *value, const GArray *cuts, size_t cell)
{
    double low = cell > 0 ? g_array_index(cuts, double, cell - 1) : value->low;
    double high = cell < cuts->len ? g_array_index(cuts, double, cell) : value->high;
    return value->kind == HS_VALUE_CATEGORY ? 1.0 / (cuts->len + 1)
                                            : (high - low) / (value->high - value->low);
}

/* The alleles that a row lists for each part. */
typedef struct {
    size_t count[HS_NUM_EYE_PARTS];
    hs_allele_t of[HS_NUM_EYE_PARTS][HS_MAX_ALLELES];
} alleles_t;

static bool
read_alleles(const hs_eyes_t *eyes, const hs_node_t *row, alleles_t *alleles, GError **error)
{
    for (size_t part = 0; part < HS_NUM_EYE_PARTS; part++) {
        const hs_node_t *node = hs_node_get(row, PART_NAMES[part]);
        g_auto(GStrv) words = hs_field_words(node);
        for (size_t i = 0; words[i] != NULL && i < HS_MAX_ALLELES; i++) {
            if (!hs_field_allele(eyes->loci[2 * part], node, words[i],
                                 &alleles->of[part][alleles->count[part]++], error)) {
                return false;
            }
        }
    }
    return true;
}

/* Both eyes alike. A part with several alleles has one for each cell. */
static hs_eye_request_t
even_request(const alleles_t *alleles, size_t cell)
{
    hs_eye_request_t request = 0;
    for (size_t k = 0; k < HS_NUM_EYE_LOCI; k++) {
        size_t count = alleles->count[k / 2];
        request |= count > 0 ? hs_eye_request(k, alleles->of[k / 2][MIN(cell, count - 1)]) : 0;
    }
    return request;
}

/* A wedge past the listed sectors is the whole iris. */
static hs_eye_request_t
wedge_request(const alleles_t *alleles, size_t side, size_t wedge)
{
    if (wedge >= alleles->count[HS_EYE_SECTOR]) {
        return hs_eye_request(2 * HS_EYE_IRIS + side, alleles->of[HS_EYE_IRIS][0]);
    }
    return hs_eye_request(2 * HS_EYE_SECTOR + side, alleles->of[HS_EYE_SECTOR][wedge]) |
           hs_eye_request(2 * HS_EYE_SECTOR_COLOUR + side, alleles->of[HS_EYE_SECTOR_COLOUR][0]);
}

static hs_eye_request_t
spread_request(const hs_eye_asker_t *self, const alleles_t *alleles, const size_t *cells)
{
    const size_t whole = SIZE_MAX, first = cells[FIRST_EYE] % 2;
    if (cells[SPREAD] <= ONE_EYE) {
        return wedge_request(alleles, first, whole) |
               (cells[SPREAD] == BOTH_EYES ? wedge_request(alleles, 1 - first, whole) : 0);
    }
    size_t other = (cells[WEDGE] + 1 + cells[WEDGE_STEP]) % (self->inputs[WEDGE].cuts->len + 1);
    return wedge_request(alleles, first, cells[WEDGE]) |
           wedge_request(alleles, 1 - first, cells[BOTH_SECTORS] == 0 ? other : whole);
}

static bool
list_choices(hs_eye_asker_t *self, const alleles_t *alleles)
{
    double middles[HS_MAX_EYE_INPUTS] = { 0 }, num_cells = 1;
    for (size_t i = 0; i < self->num_inputs; i++) {
        const hs_value_spec_t *value = &self->gene->values[self->inputs[i].value];
        middles[i] = (value->low + value->high) / 2;
        num_cells *= self->inputs[i].cuts->len + 1;
    }
    for (size_t cell = 0; num_cells <= MOST_CELLS && cell < (size_t) num_cells; cell++) {
        size_t cells[HS_MAX_EYE_INPUTS] = { 0 };
        double chance = 1;
        for (size_t i = 0, left = cell; i < self->num_inputs; i++) {
            const hs_eye_input_t *input = &self->inputs[i];
            cells[i] = left % (input->cuts->len + 1);
            left /= input->cuts->len + 1;
            chance *= cell_chance(&self->gene->values[input->value], input->cuts, cells[i]);
        }
        hs_eye_request_t request = self->num_inputs == HS_MAX_EYE_INPUTS
                                       ? spread_request(self, alleles, cells)
                                       : even_request(alleles, cells[0]);
        guint8 choice = (guint8) hs_eye_choices_add(self->choices, request, chance);
        g_byte_array_append(self->by_cell, &choice, 1);
    }
    if (self->choices->len == 0 || self->choices->len > MOST_CHOICES) {
        return false;
    }
    HS_FOR_EACH (const hs_eye_choice_t, choice, self->choices) {
        for (size_t k = 0; k < HS_NUM_EYE_LOCI; k++) {
            self->loci |= (hs_eye_loci_t) (hs_eye_allele(choice->request, k) >= 0) << k;
        }
    }
    self->without_values = hs_eye_choice_of(self, middles);
    return true;
}

/* The row that says what is asked for: this one, or the first of the gene that it is `like`. */
static const hs_node_t *
find_model(const hs_catalogue_t *catalogue, const hs_node_t *row, GError **error)
{
    const hs_node_t *like = hs_node_get(row, "like");
    const hs_gene_t *gene = like != NULL ? hs_field_gene(catalogue, like, like->text, error) : NULL;
    const hs_node_t *rows = gene != NULL ? hs_node_require(gene->source, "eyes", error) : NULL;
    return like == NULL         ? row
           : rows == NULL       ? NULL
           : hs_node_size(rows) ? hs_node_at(rows, 0)
                                : row;
}

/* `scores` keeps the rule of each model's `white_score`, so that its askers share it. */
static bool
read_asker(hs_catalogue_t *catalogue, const hs_gene_t *gene, const hs_node_t *row,
           GHashTable *scores, GError **error)
{
    hs_eyes_t *eyes = catalogue->eyes;
    if (eyes->num_askers == HS_MAX_EYE_ASKERS) {
        return hs_node_fail(row, error, "All genes together may have %d rows of 'eyes'.",
                            HS_MAX_EYE_ASKERS);
    }
    hs_eye_asker_t *self = &eyes->askers[eyes->num_askers++];
    *self = (hs_eye_asker_t){ gene, hs_rule_constant(false),
                              .choices = g_array_new(false, false, sizeof(hs_eye_choice_t)),
                              .by_cell = g_byte_array_new() };
    const char *const *fields = HS_NAMES("when", "white_score", "by", "like", PARTS);
    const char *when =
        hs_node_fields(row, fields, error) ? hs_field_required(row, "when", error) : NULL;
    const hs_node_t *model = when != NULL ? find_model(catalogue, row, error) : NULL;
    g_autoptr(hs_rule_t) own = model ? hs_field_selector(catalogue, row, when, error) : NULL;
    const hs_node_t *by = hs_node_get(model, "by");
    alleles_t alleles = { 0 };
    bool read = own != NULL && read_alleles(eyes, model, &alleles, error) &&
                hs_node_expect(by, HS_NODE_MAP, error);
    for (size_t i = 0; read && i < hs_node_size(by); i++) {
        read = read_input(self, hs_node_at(by, i), error);
    }
    hs_rule_t *score = g_hash_table_lookup(scores, model);
    if (read && score == NULL) {
        score = read_white_score(catalogue, hs_node_get(model, "white_score"), error);
    }
    if (!read || score == NULL) {
        return false;
    }
    if (!g_hash_table_contains(scores, model)) {
        g_hash_table_insert(scores, (void *) model, score);
    }
    self->when = hs_rule_or(self->when, hs_rule_or(hs_rule_ref(own), hs_rule_ref(score)));
    /* The engine gives a gene's copy one word for its values. */
    if (self->num_inputs > 0 &&
        (gene->tracked_value >= 0 || hs_node_size(hs_node_get(gene->source, "eyes")) > 1)) {
        return hs_node_fail(
            row, error,
            "A gene that asks by its values may have one row of 'eyes', and track no value.");
    }
    return list_choices(self, &alleles) ||
           hs_node_fail(row, error, "Its values give too many different requests.");
}

bool
hs_catalogue_read_eyes(hs_catalogue_t *self, GError **error)
{
    self->eyes = g_new0(hs_eyes_t, 1);
    for (size_t k = 0; k < HS_NUM_EYE_LOCI; k++) {
        g_autofree char *key = g_strconcat(PART_NAMES[k / 2], k % 2 ? "_left" : "_right", NULL);
        if ((self->eyes->loci[k] = hs_catalogue_find(self, key)) == NULL) {
            return hs_fail(error, "The eye locus %s is missing.", key);
        }
    }
    g_autoptr(GHashTable) scores =
        g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify) hs_rule_unref);
    bool read = true;
    HS_FOR_EACH_POINTER (const hs_gene_t, gene, self->code_order) {
        const hs_node_t *rows = gene->built_in ? hs_node_get(gene->source, "eyes") : NULL;
        read = read && hs_node_expect(rows, HS_NODE_LIST, error);
        for (size_t i = 0; read && i < hs_node_size(rows); i++) {
            read = read_asker(self, gene, hs_node_at(rows, i), scores, error);
        }
    }
    return read;
}

void
hs_eyes_free(hs_eyes_t *self)
{
    for (size_t a = 0; self != NULL && a < self->num_askers; a++) {
        hs_eye_asker_t *asker = &self->askers[a];
        hs_rule_unref(asker->when);
        g_array_unref(asker->choices);
        g_byte_array_unref(asker->by_cell);
        for (size_t i = 0; i < asker->num_inputs; i++) {
            g_array_unref(asker->inputs[i].cuts);
        }
    }
    g_free(self);
}
