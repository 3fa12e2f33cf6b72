#include "core/catalogue/gene_file.h"

#include "core/catalogue/fields.h"
#include "core/catalogue/gene_file_expressions.h"
#include "core/catalogue/pair_table.h"

#include <math.h>

static bool
check_format(const hs_node_t *root, GPtrArray *findings, GError **error)
{
    const char *const *fields =
        HS_NAMES("format", "key", "name", "phase", "priority", "alleles", "expressions", "founders",
                 "splice", "rarity", "carrot", "knobs", "blurb", "notes", "preview");
    hs_field_drop_nulls(root, fields);
    const hs_node_t *node = hs_node_get(root, "format");
    double format = 3;
    if (!hs_node_number(node, &format, error)) {
        return false;
    }
    if (format == 2) {
        hs_node_warn(node, findings, "old-format",
                     "The game now takes only format 3. This file needs just its number changed.");
    } else if (format != 3) {
        return hs_node_fail(node, error, "Gene files of format %g cannot be read. Use format 3.",
                            format);
    }
    return hs_node_fields(root, fields, error);
}

static bool
read_allele(hs_gene_t *gene, const hs_node_t *node, GError **error)
{
    const char *label = NULL;
    if (!hs_node_fields(node, HS_NAMES("token", "label"), error) ||
        !hs_node_text(hs_node_get(node, "label"), &label, error)) {
        return false;
    }
    g_autofree char *token = g_strdup(hs_field_required(node, "token", error));
    if (token == NULL) {
        return false;
    }
    if (*g_strstrip(token) == '\0' || strpbrk(token, "/-") != NULL) {
        return hs_node_fail(node, error, "The token '%s' should not be blank or hold a / or a -.",
                            token);
    }
    if (hs_gene_allele(gene, token) >= 0) {
        return hs_node_fail(node, error, "The token '%s' is declared twice. Remove one.", token);
    }
    gene->default_allele = hs_gene_add_allele(gene, token);
    return true;
}

static bool
read_alleles(hs_gene_t *gene, const hs_node_t *root, GError **error)
{
    const hs_node_t *list = hs_node_require(root, "alleles", error);
    bool read = list != NULL && hs_node_expect(list, HS_NODE_LIST, error);
    if (read && (hs_node_size(list) < 2 || hs_node_size(list) > HS_MAX_ALLELES)) {
        return hs_node_fail(list, error, "A gene should have from 2 to %d alleles.",
                            HS_MAX_ALLELES);
    }
    for (size_t i = 0; read && i < hs_node_size(list); i++) {
        read = read_allele(gene, hs_node_at(list, i), error);
    }
    return read;
}

static bool
read_carrot(hs_gene_t *gene, const hs_node_t *root, GError **error)
{
    const hs_node_t *carrot = hs_node_get(root, "carrot");
    int unused = 0;
    const char *rarity = NULL; /* any word will do: the game takes an unknown one for uncommon */
    return hs_node_text(hs_node_get(root, "rarity"), &rarity, error) &&
           hs_node_fields(carrot, HS_NAMES("enabled", "behaviour", "flavour"), error) &&
           hs_node_bool(hs_node_get(carrot, "enabled"), &gene->has_carrot, error) &&
           hs_node_choice(hs_node_get(carrot, "behaviour"), HS_NAMES("heterozygous", "homozygous"),
                          &unused, error) &&
           hs_field_texts(hs_node_get(carrot, "flavour"), error);
}

static hs_gene_t *
declare(hs_node_t *root, GPtrArray *findings, GError **error)
{
    const char *key =
        check_format(root, findings, error) ? hs_field_required(root, "key", error) : NULL;
    if (key == NULL || !(g_regex_match_simple("\\A[a-z0-9_]+\\.[a-z0-9_]+\\z", key, 0, 0) ||
                         hs_node_fail(hs_node_get(root, "key"), error,
                                      "The key '%s' should look like mypack.moss: small letters, "
                                      "digits and _, with one dot.",
                                      key))) {
        return NULL;
    }
    const char *name = strchr(key, '.') + 1;
    const char *blurb = NULL;
    double priority = 1000;
    int phase = HS_NATURAL;
    if (!hs_node_text(hs_node_get(root, "name"), &name, error) ||
        !hs_node_text(hs_node_get(root, "blurb"), &blurb, error) ||
        !hs_field_texts(hs_node_get(root, "notes"), error) ||
        !hs_node_number(hs_node_get(root, "priority"), &priority, error) ||
        !hs_node_choice(hs_node_get(root, "phase"), hs_phase_names, &phase, error)) {
        return NULL;
    }
    g_autoptr(hs_gene_t) gene = hs_gene_new(key, name);
    gene->about = blurb;
    gene->priority = (int) CLAMP(priority, INT_MIN, INT_MAX);
    gene->phase = phase;
    gene->kind = HS_KIND_OTHER;
    return read_alleles(gene, root, error) && read_carrot(gene, root, error)
               ? g_steal_pointer(&gene)
               : NULL;
}

static bool
read_table(const hs_gene_t *gene, const hs_node_t *map, hs_pair_table_t **table,
           GPtrArray *findings, GError **error)
{
    if (!hs_node_expect(map, HS_NODE_MAP, error)) {
        return false;
    }
    g_autofree hs_pair_share_t *rows = g_new0(hs_pair_share_t, hs_node_size(map));
    double total = 0;
    for (size_t i = 0; i < hs_node_size(map); i++) {
        const hs_node_t *node = hs_node_at(map, i);
        if (!hs_field_pair(gene, node, node->key, &rows[i].pair, error) ||
            !hs_node_number(node, &rows[i].share, error)) {
            return false;
        }
        if (rows[i].share < 0) {
            return hs_node_fail(node, error, "The percentage of %s should be 0 or more.",
                                node->key);
        }
        total += rows[i].share;
    }
    if (total == 0) {
        return hs_node_fail(map, error, "'%s' adds up to 0. Give some pair a percentage.",
                            map->key);
    }
    if (fabs(total - 100) > 1e-4) {
        hs_node_warn(map, findings, "table-total",
                     "'%s' adds up to %.10g, not 100. It is scaled to 100, as in the game.",
                     map->key, total);
    }
    *table = hs_table_new(gene, NULL, rows, hs_node_size(map));
    return true;
}

static bool
check_preview(const hs_gene_t *gene, const hs_node_t *preview, GError **error)
{
    const char *base = NULL;
    const char *id = NULL;
    return hs_node_fields(preview, HS_NAMES("base", "expression"), error) &&
           hs_node_text(hs_node_get(preview, "base"), &base, error) &&
           hs_node_text(hs_node_get(preview, "expression"), &id, error) &&
           (id == NULL || hs_gene_outcome(gene, id) >= 0 ||
            hs_node_fail(preview, error, "'preview' names '%s', which is no expression's id.", id));
}

static bool
define(hs_gene_t *gene, hs_catalogue_t *catalogue, GPtrArray *findings, GError **error)
{
    const hs_node_t *root = gene->source;
    const hs_node_t *founders = hs_node_require(root, "founders", gene->from_jar ? NULL : error);
    if (founders == NULL && gene->from_jar) {
        hs_pair_share_t plain = { hs_gene_default_pair(gene, false), 1 };
        gene->founders = hs_table_new(gene, NULL, &plain, 1);
        gene->unread = gene->unread != NULL ? gene->unread : g_strdup("the form of 'founders'");
    }
    const hs_node_t *splice = hs_node_get(root, "splice");
    return (founders != NULL ? read_table(gene, founders, &gene->founders, findings, error)
                             : gene->from_jar) &&
           (splice == NULL || read_table(gene, splice, &gene->splice, findings, error)) &&
           hs_gene_file_expressions(gene, catalogue, error) &&
           check_preview(gene, hs_node_get(root, "preview"), error);
}

const hs_gene_reader_t hs_gene_file_reader = { declare, define, HS_GAME_JSON };
