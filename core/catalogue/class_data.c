#include "core/catalogue/class_data.h"

#include "core/catalogue/fields.h"
#include "core/catalogue/gene_build.h"
#include "core/catalogue/rule_search.h"

void
hs_class_clear(hs_classification_t *self)
{
    hs_node_free(self->source);
    g_free(self->words);
    hs_outcomes_free(self->outcomes, self->num_outcomes);
    if (self->at_birth != NULL) {
        hs_class_clear(self->at_birth);
        g_free(self->at_birth);
    }
}

/* Takes `rule`. The name is the id as a sentence would start with it. */
static void
add_outcome(hs_classification_t *self, const char *id, hs_rule_t *rule)
{
    char *name = g_strdelimit(g_strdup(id), "-", ' ');
    name[0] = g_ascii_toupper(name[0]);
    self->outcomes = g_renew(hs_outcome_t, self->outcomes, self->num_outcomes + 1);
    self->outcomes[self->num_outcomes++] =
        (hs_outcome_t){ .id = g_strdup(id), .name = name, .shows = true, .rule = rule };
}

/* The rule of a selector that may be left out. */
static hs_rule_t *
read_rule(const hs_node_t *node, bool otherwise, const hs_catalogue_t *catalogue, GError **error)
{
    return node != NULL ? hs_field_selector(catalogue, node, node->text, error)
                        : hs_rule_constant(otherwise);
}

static hs_rule_t *
covered_rule(const hs_catalogue_t *catalogue, hs_paint_phase_t from)
{
    hs_rule_t *any = hs_rule_constant(false);
    for (size_t place = 0; place < catalogue->code_order->len; place++) {
        const hs_gene_t *gene = hs_gene_at(catalogue->code_order, place);
        if (gene->phase >= from) {
            any = hs_rule_or(any, hs_rule_outcomes(gene, HS_COVERING));
        }
    }
    return any;
}

/* Each hide is a colour of its own, where no magical cover lies over it. Narrows `rest`. */
static void
add_hides(hs_classification_t *self, hs_rule_t **rest, const hs_catalogue_t *catalogue)
{
    g_autoptr(hs_rule_t) bare = hs_rule_not(covered_rule(catalogue, HS_MAGICAL));
    for (size_t place = 0; place < catalogue->code_order->len; place++) {
        const hs_gene_t *gene = hs_gene_at(catalogue->code_order, place);
        for (size_t i = 0; i < gene->num_outcomes; i++) {
            const hs_outcome_t *hide = &gene->outcomes[i];
            if (hs_outcome_is(hide, HS_HIDING)) {
                hs_rule_t *seen = hs_rule_and(hs_rule_ref(bare), hs_rule_ref(hide->rule));
                add_outcome(self, hide->id, hs_rule_and(hs_rule_ref(*rest), hs_rule_ref(seen)));
                *rest = hs_rule_and(*rest, hs_rule_not(seen));
            }
        }
    }
}

/* Reads the outcomes that are listed, narrows `rest` to the horses that none of them takes, and
 * sets `aged` to those of the one that comes with age. */
static bool
read_listed(hs_classification_t *self, const hs_node_t *rows, hs_rule_t **rest, hs_rule_t **aged,
            const hs_catalogue_t *catalogue, GError **error)
{
    HS_FOR_EACH_CHILD (row, rows) {
        const char *id = "";
        bool covered = false, with_age = false;
        if (!hs_node_fields(row, HS_NAMES("id", "when", "covered", "with_age"), error) ||
            !hs_node_text(hs_node_get(row, "id"), &id, error) ||
            !hs_node_bool(hs_node_get(row, "covered"), &covered, error) ||
            !hs_node_bool(hs_node_get(row, "with_age"), &with_age, error)) {
            return false;
        }
        if (covered) {
            add_hides(self, rest, catalogue);
        }
        hs_rule_t *when = covered ? covered_rule(catalogue, HS_NATURAL)
                                  : read_rule(hs_node_get(row, "when"), true, catalogue, error);
        if (when == NULL) {
            return false;
        }
        hs_rule_t *rule = hs_rule_and(hs_rule_ref(*rest), hs_rule_ref(when));
        add_outcome(self, id, rule);
        if (with_age && *aged == NULL) {
            *aged = hs_rule_ref(rule);
            self->at_birth = g_new0(hs_classification_t, 1);
            self->at_birth->key = id;
            self->at_birth->words = g_strdup_printf("%s (born *)", id);
        }
        *rest = hs_rule_and(*rest, hs_rule_not(when));
    }
    return true;
}

static char *
new_id(const hs_node_t *row, const char *id)
{
    const char *traditional = hs_field_text(hs_node_get(row, "names"), id);
    const char *pattern = hs_field_text(row, "others");
    return traditional != NULL ? g_strdup(traditional)
                               : hs_class_fill(pattern != NULL ? pattern : "*", id);
}

/* One step: each row splits a new name off each of the names so far. The rows exclude each other.
 */
static bool
read_step(hs_classification_t *names, const hs_node_t *rows, const hs_catalogue_t *catalogue,
          GError **error)
{
    size_t num_old = names->num_outcomes;
    g_autoptr(GPtrArray) unchanged = hs_rules_new();
    for (size_t i = 0; i < num_old; i++) {
        g_ptr_array_add(unchanged, hs_rule_constant(true));
    }
    HS_FOR_EACH_CHILD (row, rows) {
        if (!hs_node_fields(row, HS_NAMES("when", "unless", "names", "others"), error) ||
            hs_node_require(row, "when", error) == NULL) {
            return false;
        }
        g_autoptr(hs_rule_t) when = read_rule(hs_node_get(row, "when"), true, catalogue, error);
        g_autoptr(hs_rule_t) unless =
            when != NULL ? read_rule(hs_node_get(row, "unless"), false, catalogue, error) : NULL;
        if (unless == NULL) {
            return false;
        }
        g_autoptr(hs_rule_t) otherwise = hs_rule_not(hs_rule_ref(when));
        for (size_t i = 0; i < num_old; i++) {
            g_autoptr(hs_rule_t) exempt =
                hs_rule_and(hs_rule_ref(unless), hs_rule_ref(names->outcomes[i].rule));
            if (!hs_rule_can_hold(exempt, NULL)) {
                g_autofree char *id = new_id(row, names->outcomes[i].id);
                add_outcome(names, id,
                            hs_rule_and(hs_rule_ref(names->outcomes[i].rule), hs_rule_ref(when)));
                unchanged->pdata[i] = hs_rule_and(unchanged->pdata[i], hs_rule_ref(otherwise));
            }
        }
    }
    for (size_t i = 0; i < num_old; i++) {
        names->outcomes[i].rule =
            hs_rule_and(names->outcomes[i].rule, hs_rule_ref(unchanged->pdata[i]));
    }
    return true;
}

/* Names the horses in `rest`, and the foals of those in `aged`, by their base and what each step
 * does to it. */
static bool
read_steps(hs_classification_t *self, const hs_node_t *steps, const hs_rule_t *rest,
           const hs_rule_t *aged, const hs_catalogue_t *catalogue, GError **error)
{
    hs_classification_t names = { 0 };
    for (size_t i = 0; i < catalogue->base.num_outcomes; i++) {
        const hs_outcome_t *base = &catalogue->base.outcomes[i];
        add_outcome(&names, base->id, hs_rule_ref(base->rule));
    }
    bool read = true;
    for (size_t i = 0; read && i < hs_node_size(steps); i++) {
        read = read_step(&names, hs_node_at(steps, i), catalogue, error);
    }
    HS_FOR_EACH_OF (const hs_outcome_t, name, names.outcomes, names.num_outcomes) {
        add_outcome(self, name->id, hs_rule_and(hs_rule_ref(name->rule), hs_rule_ref(rest)));
        if (aged != NULL) {
            add_outcome(self->at_birth, name->id,
                        hs_rule_and(hs_rule_ref(aged), hs_rule_ref(name->rule)));
        }
    }
    hs_class_clear(&names);
    return read;
}

bool
hs_class_read(hs_classification_t *self, const hs_catalogue_t *catalogue, GError **error)
{
    const hs_node_t *root = self->source;
    if (!hs_node_fields(root, HS_NAMES("key", "name", "about", "words", "outcomes", "steps"),
                        error)) {
        return false;
    }
    self->key = hs_field_text(root, "key");
    self->name = hs_field_text(root, "name");
    self->about = hs_field_text(root, "about");
    self->words = g_strdup(hs_field_text(root, "words"));
    const hs_node_t *steps = hs_node_get(root, "steps");
    g_autoptr(hs_rule_t) rest = hs_rule_constant(true);
    g_autoptr(hs_rule_t) aged = NULL;
    return read_listed(self, hs_node_get(root, "outcomes"), &rest, &aged, catalogue, error) &&
           (steps == NULL || read_steps(self, steps, rest, aged, catalogue, error));
}
