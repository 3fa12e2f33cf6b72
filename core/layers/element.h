/* One mask or op of a layer, as it was read. */
#pragma once

#include "core/layers/knobs.h"
#include "core/layers/language.h"

/* What a file gives a parameter. */
typedef struct {
    int knob;         /* the gene's value, or -1 */
    float by_dose[3]; /* otherwise: for 0, 1 and 2 copies of the first allele */
} hs_operand_t;

typedef enum { HS_MULTIPLY, HS_LARGER, HS_SMALLER, HS_ADD, HS_SUBTRACT } hs_combine_t;

typedef struct {
    const hs_element_type_t *type;
    unsigned boxes; /* its `parts`: a bit for each of the mesh's boxes; 0 if it names none */
    int combine;    /* hs_combine_t */
    bool invert;
    bool reads_dose;
    GArray *colours;               /* hs_tint_t, or NULL */
    GArray *points, *least_points; /* hs_flat_t, or NULL */
    hs_outline_t *outline;         /* or NULL */
    hs_flat_t view_low, view_size;
    GPtrArray *regions;      /* the op again, with each region's parts and colour; or NULL */
    hs_operand_t operands[]; /* by the type's parameter */
} hs_element_t;

typedef struct {
    const hs_gene_t *gene;
    const hs_knobs_t *knobs;
    GError **error;
} hs_layer_reader_t;

/* `types` is hs_mask_types or hs_op_types. */
hs_element_t *hs_element_read(const hs_layer_reader_t *reader, const hs_node_t *node,
                              const hs_element_type_t *types);
void hs_element_free(hs_element_t *self);

/* The lowest (`end` 0) or highest (1) that a founder with this dose has for the parameter. */
double hs_element_bound(const hs_element_t *self, const hs_knobs_t *knobs, const char *name,
                        int dose, int end);

/* Leaves `operand` alone if `node` is NULL. */
bool hs_operand_read(const hs_layer_reader_t *reader, const hs_node_t *node, hs_takes_t takes,
                     hs_operand_t *operand);

/* element_fields.c. Each reads those of its fields that the node has. */
bool hs_element_read_parts(hs_element_t *self, const hs_node_t *node, GError **error);
bool hs_element_read_colours(hs_element_t *self, const hs_node_t *node, GError **error);
bool hs_element_read_points(hs_element_t *self, const hs_node_t *node, GError **error);
/* This one needs `d`. */
bool hs_element_read_svg(hs_element_t *self, const hs_node_t *node, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(hs_element_t, hs_element_free)
