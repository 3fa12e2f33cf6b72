#include "sim/scenario/reader.h"

#include "core/spelling/typed_selector.h"

bool
hs_read_number(const hs_node_t *node, uint32_t low, uint32_t high, uint32_t *number, GError **error)
{
    uint64_t count = *number;
    bool read = hs_node_count(node, low, high, &count, error);
    *number = (uint32_t) count;
    return read;
}

/* A trait's name stands for its selector, unless the name is a selector itself. */
static const char *
trait_or_text(const hs_reader_t *self, const char *text)
{
    const char *name = g_str_has_prefix(text, "trait:") ? text + strlen("trait:") : text;
    const hs_node_t *trait = hs_node_get(hs_node_get(self->root, "traits"), name);
    if (trait == NULL || trait->kind != HS_NODE_SCALAR) {
        return text;
    }
    g_autoptr(GError) error = NULL;
    g_autoptr(hs_selector_t) own = hs_selector_parse(self->catalogue, text, &error);
    return own != NULL ? text : trait->text;
}

bool
hs_read_selector(hs_reader_t *self, const hs_node_t *node, const hs_selector_t **selector,
                 GError **error)
{
    const char *text = NULL;
    if (!hs_node_text(node, &text, error)) {
        return false;
    }
    if (text == NULL) {
        return true;
    }
    text = trait_or_text(self, text);
    hs_selector_t *parsed = g_hash_table_lookup(self->scenario->selectors, text);
    if (parsed == NULL) {
        parsed = hs_selector_read(self->catalogue, text, error);
        if (parsed == NULL) {
            return hs_node_propagate(node, error);
        }
        g_hash_table_insert(self->scenario->selectors, g_strdup(text), parsed);
    }
    *selector = parsed;
    return true;
}

bool
hs_read_gene(hs_reader_t *self, const hs_node_t *node, const hs_gene_t **gene, GError **error)
{
    const char *key = NULL;
    if (!hs_node_text(node, &key, error)) {
        return false;
    }
    if (key != NULL) {
        *gene = hs_catalogue_require(self->catalogue, key, error);
    }
    return key == NULL || *gene != NULL || hs_node_propagate(node, error);
}

bool
hs_read_herd_name(hs_reader_t *self, const hs_node_t *node, uint32_t *herd, GError **error)
{
    const char *names[HS_MAX_HERDS + 1] = { NULL };
    for (size_t h = 0; h < self->scenario->num_herds; h++) {
        names[h] = hs_scenario_herd(self->scenario, h)->name;
    }
    int index = (int) *herd;
    bool read = hs_node_choice(node, names, &index, error);
    *herd = (uint32_t) index;
    return read;
}

bool
hs_read_herd_field(hs_reader_t *self, const hs_node_t *map, const char *field, uint32_t *herd,
                   GError **error)
{
    *herd = 0;
    if (self->scenario->num_herds > 1 && hs_node_get(map, field) == NULL) {
        return hs_node_fail(map, error, "there are several herds: say which, as in '%s: %s'", field,
                            hs_scenario_herd(self->scenario, 0)->name);
    }
    return hs_read_herd_name(self, hs_node_get(map, field), herd, error);
}

bool
hs_read_generation(hs_reader_t *self, const hs_node_t *node, uint32_t low, uint32_t *generation,
                   GError **error)
{
    if (!hs_read_number(node, low, HS_MAX_GENERATIONS, generation, error)) {
        return false;
    }
    if (node != NULL && *generation > self->scenario->generations) {
        return hs_node_fail(node, error,
                            "generation %u is past the last one, %u: lower it, or raise "
                            "'generations'",
                            *generation, self->scenario->generations);
    }
    return true;
}

bool
hs_read_at_most(const hs_node_t *node, hs_node_kind_t kind, size_t most, const char *noun,
                GError **error)
{
    return hs_node_expect(node, kind, error) &&
           (hs_node_size(node) <= most ||
            hs_node_fail(node, error, "there are more than %zu %s", most, noun));
}

const char **
hs_read_texts(const hs_node_t *node, GError **error)
{
    bool is_list = node != NULL && node->kind == HS_NODE_LIST;
    size_t count = is_list ? hs_node_size(node) : 1;
    g_autofree const char **texts = g_new0(const char *, count + 1);
    for (size_t i = 0; i < count; i++) {
        if (!hs_node_text(is_list ? hs_node_at(node, i) : node, &texts[i], error)) {
            return NULL;
        }
    }
    return g_steal_pointer(&texts);
}
