#include "sim/scenario/read_questions.h"

#include <math.h>

static bool
read_traits(hs_reader_t *self, const hs_node_t *map, GError **error)
{
    if (!hs_read_at_most(map, HS_NODE_MAP, HS_MAX_TRAITS, "traits", error)) {
        return false;
    }
    for (size_t i = 0; i < hs_node_size(map); i++) {
        hs_trait_t trait = { 0 };
        if (!hs_read_selector(self, hs_node_at(map, i), &trait.selector, error)) {
            return false;
        }
        trait.name = g_string_chunk_insert(self->scenario->texts, hs_node_at(map, i)->key);
        g_array_append_val(self->scenario->traits, trait);
    }
    return true;
}

static bool
read_allele(hs_reader_t *self, const hs_node_t *node, hs_check_t *check, GError **error)
{
    const char *text = NULL;
    if (!hs_node_text(node, &text, error)) {
        return false;
    }
    if (!hs_parse_gene_allele(self->catalogue, text, &check->gene, &check->allele, error)) {
        return hs_node_propagate(node, error);
    }
    bool is_sex =
        check->gene == self->catalogue->sex || hs_gene_is_placeholder(check->gene, check->allele);
    return !is_sex || hs_node_fail(node, error, "to count the sexes, write 'share: stallion'");
}

/* The one of `share`, `allele`, `lost` and `heterozygosity` that the check has. */
static const hs_node_t *
read_statistic(hs_reader_t *self, const hs_node_t *node, hs_check_t *check, GError **error)
{
    static const char *const names[] = { "share", "allele", "lost", "heterozygosity" };
    const hs_node_t *field = NULL;
    size_t num_fields = 0;
    for (size_t kind = 0; kind < G_N_ELEMENTS(names); kind++) {
        if (hs_node_get(node, names[kind]) != NULL) {
            field = hs_node_get(node, names[kind]);
            check->kind = (hs_check_kind_t) kind;
            num_fields++;
        }
    }
    bool read = false;
    if (num_fields != 1) {
        read = hs_node_fail(node, error,
                            "a check needs exactly one of 'share', 'allele', 'lost' "
                            "and 'heterozygosity'");
    } else if (check->kind == HS_CHECK_SHARE) {
        read = hs_read_selector(self, field, &check->share, error);
    } else if (check->kind == HS_CHECK_HETEROZYGOSITY) {
        read = hs_read_gene(self, field, &check->gene, error);
    } else {
        read = read_allele(self, field, check, error);
    }
    return read ? field : NULL;
}

static bool
read_check(hs_reader_t *self, const hs_node_t *node, GError **error)
{
    hs_check_t check = {
        .generation = self->scenario->generations, .expect = NAN, .within = 0.1, .at_most = NAN
    };
    if (!hs_node_fields(node,
                        HS_NAMES("name", "share", "allele", "lost", "heterozygosity", "among",
                                 "herd", "generation", "expect", "within", "at_most"),
                        error)) {
        return false;
    }
    const hs_node_t *field = read_statistic(self, node, &check, error);
    const char *name = NULL;
    if (field == NULL || !hs_node_text(hs_node_get(node, "name"), &name, error) ||
        !hs_read_selector(self, hs_node_get(node, "among"), &check.among, error) ||
        !hs_read_herd_field(self, node, "herd", &check.herd, error) ||
        !hs_read_generation(self, hs_node_get(node, "generation"), 0, &check.generation, error) ||
        !hs_node_share(hs_node_get(node, "expect"), &check.expect, error) ||
        !hs_node_share(hs_node_get(node, "within"), &check.within, error) ||
        !hs_node_share(hs_node_get(node, "at_most"), &check.at_most, error)) {
        return false;
    }
    if (check.within == 0) {
        return hs_node_fail(hs_node_get(node, "within"), error,
                            "'within' must be above 0: no number of horses can show an exact rate");
    }
    g_autofree char *unnamed = g_strdup_printf("%s: %s", field->key, field->text);
    g_autofree char *where = hs_node_where(node);
    check.name = g_string_chunk_insert(self->scenario->texts, name != NULL ? name : unnamed);
    check.where = g_string_chunk_insert(self->scenario->texts, where);
    g_array_append_val(self->scenario->checks, check);
    return true;
}

static bool
read_goal(hs_reader_t *self, const hs_node_t *node, GError **error)
{
    hs_goal_t *goal = &self->scenario->goal;
    goal->reach = 1;
    const hs_node_t *stray = hs_node_get(self->root, "share");
    stray = stray != NULL ? stray : hs_node_get(self->root, "reach");
    if (stray != NULL) {
        return hs_node_fail(stray, error,
                            "'%s' belongs to a goal, once, as in 'goal: dun shows = 90%%'",
                            stray->key);
    }
    if (node == NULL) {
        return true;
    }
    return hs_node_fields(node, HS_NAMES("share", "reach", "herd"), error) &&
           hs_node_require(node, "share", error) != NULL &&
           hs_read_selector(self, hs_node_get(node, "share"), &goal->selector, error) &&
           hs_node_share(hs_node_get(node, "reach"), &goal->reach, error) &&
           hs_read_herd_field(self, node, "herd", &goal->herd, error);
}

bool
hs_read_questions(hs_reader_t *self, GError **error)
{
    const hs_node_t *checks = hs_node_get(self->root, "checks");
    bool read = read_traits(self, hs_node_get(self->root, "traits"), error) &&
                read_goal(self, hs_node_get(self->root, "goal"), error) &&
                hs_read_at_most(checks, HS_NODE_LIST, HS_MAX_CHECKS, "checks", error);
    for (size_t i = 0; read && i < hs_node_size(checks); i++) {
        read = read_check(self, hs_node_at(checks, i), error);
    }
    return read;
}
