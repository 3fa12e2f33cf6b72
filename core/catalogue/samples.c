#include "core/catalogue/samples.h"

#include "core/catalogue/fields.h"
#include "core/catalogue/lookup.h"

static bool
check_sample(const hs_catalogue_t *catalogue, const hs_node_t *sample, GError **error)
{
    bool good = hs_node_expect(sample, HS_NODE_MAP, error);
    for (size_t g = 0; good && g < hs_node_size(sample); g++) {
        const hs_node_t *pairs = hs_node_at(sample, g);
        const hs_gene_t *gene = hs_field_gene(catalogue, pairs, pairs->key, error);
        good = gene != NULL && hs_field_texts(pairs, error) &&
               ((pairs->kind == HS_NODE_LIST && hs_node_size(pairs) > 0) ||
                hs_node_fail(pairs, error, "This should be a list of pairs."));
        for (size_t i = 0; good && i < hs_node_size(pairs); i++) {
            good = hs_field_pair(gene, pairs, hs_node_at(pairs, i)->text, &(hs_pair_t){ 0 }, error);
        }
    }
    return good;
}

bool
hs_samples_check(const hs_catalogue_t *catalogue, GError **error)
{
    const hs_node_t *root = catalogue->samples;
    bool good = hs_node_fields(root, HS_NAMES("colours", "backdrops", "coats"), error) &&
                check_sample(catalogue, hs_node_get(root, "colours"), error);
    for (const char *const *name = HS_NAMES("backdrops", "coats"); *name != NULL; name++) {
        const hs_node_t *samples = hs_node_get(root, *name);
        good = good && hs_node_expect(samples, HS_NODE_MAP, error);
        HS_FOR_EACH_CHILD (sample, samples) {
            good = good && check_sample(catalogue, sample, error);
        }
    }
    return good;
}

bool
hs_sample_horse(const hs_catalogue_t *catalogue, const hs_node_t *sample, size_t number,
                hs_horse_t *horse)
{
    HS_FOR_EACH_CHILD (pairs, sample) {
        const hs_gene_t *gene = hs_catalogue_lookup(catalogue, pairs->key);
        hs_gene_parse_pair(gene, hs_node_at(pairs, number % hs_node_size(pairs))->text,
                           &horse->pairs[gene->index], NULL);
        number /= hs_node_size(pairs);
    }
    return number == 0;
}
