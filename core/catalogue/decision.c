#include "core/catalogue/decision.h"

enum { FORGET = HS_FIRST_ONLY + 1 };

/* A tangled rule makes millions of these, so they lie in one open-addressed table, where a
 * GHashTable would take three cache misses and an allocation for each. */
typedef struct hs_decision_memo {
    uint32_t operation, first, second;
    uint32_t result; /* 1 + the node's index; 0 for a free slot */
} memo_t;

/* The slot that holds it, or would. */
static memo_t *
find_memo(const hs_decisions_t *self, size_t operation, size_t first, size_t second)
{
    uint64_t hash = ((uint64_t) first << 32 ^ (uint64_t) operation << 22 ^ second) *
                    UINT64_C(0x9e3779b97f4a7c15);
    for (size_t slot = (size_t) (hash >> (64 - self->memo_bits));; slot++) {
        memo_t *memo = &self->memos[slot & (((size_t) 1 << self->memo_bits) - 1)];
        if (memo->result == 0 ||
            (memo->first == first && memo->second == second && memo->operation == operation)) {
            return memo;
        }
    }
}

static void
grow_memos(hs_decisions_t *self)
{
    g_autofree memo_t *old = self->memos;
    size_t slots = (size_t) 1 << self->memo_bits++;
    self->memos = g_new0(memo_t, 2 * slots);
    for (const memo_t *memo = old; memo < old + slots; memo++) {
        if (memo->result != 0) {
            *find_memo(self, memo->operation, memo->first, memo->second) = *memo;
        }
    }
}

hs_decision_t *
hs_decisions_recall(const hs_decisions_t *self, size_t operation, size_t first, size_t second)
{
    uint32_t result = find_memo(self, operation, first, second)->result;
    return result != 0 ? self->nodes->pdata[result - 1] : NULL;
}

hs_decision_t *
hs_decisions_remember(hs_decisions_t *self, size_t operation, size_t first, size_t second,
                      hs_decision_t *result)
{
    if (++self->num_memos > (size_t) 3 << (self->memo_bits - 2)) {
        grow_memos(self);
    }
    *find_memo(self, operation, first, second) =
        (memo_t){ (uint32_t) operation, (uint32_t) first, (uint32_t) second,
                  (uint32_t) result->index + 1 };
    return result;
}

static guint
hash_node(const void *data)
{
    const hs_decision_t *node = data;
    size_t hash = node->level;
    for (size_t branch = 0; branch < node->num_branches; branch++) {
        hash = hash * 1000003 + node->next[branch]->index;
    }
    return (guint) hash;
}

static gboolean
same_node(const void *one, const void *other)
{
    const hs_decision_t *a = one, *b = other;
    return a->level == b->level &&
           memcmp(a->next, b->next, a->num_branches * sizeof(*a->next)) == 0;
}

static hs_decision_t *
new_node(hs_decisions_t *self, size_t level)
{
    size_t count = level != SIZE_MAX ? ((GArray *) self->examples->pdata[level])->len : 0;
    hs_decision_t *node = g_malloc0(sizeof(*node) + count * sizeof(*node->next));
    node->level = level;
    node->num_branches = count;
    self->work += count;
    return node;
}

static hs_decision_t *
keep_node(hs_decisions_t *self, hs_decision_t *node)
{
    node->index = self->nodes->len;
    g_ptr_array_add(self->nodes, node);
    return node;
}

hs_decisions_t *
hs_decisions_new(size_t most_work)
{
    hs_decisions_t *self = g_new0(hs_decisions_t, 1);
    self->nodes = g_ptr_array_new_with_free_func(g_free);
    self->examples = g_ptr_array_new_with_free_func((GDestroyNotify) g_array_unref);
    self->rules = g_hash_table_new_full(NULL, NULL, (GDestroyNotify) hs_rule_unref, NULL);
    self->unique = g_hash_table_new(hash_node, same_node);
    self->memo_bits = 6;
    self->memos = g_new0(memo_t, 1 << self->memo_bits);
    self->most_work = most_work;
    self->no = keep_node(self, new_node(self, SIZE_MAX));
    self->yes = keep_node(self, new_node(self, SIZE_MAX));
    return self;
}

void
hs_decisions_free(hs_decisions_t *self)
{
    g_hash_table_unref(self->rules);
    g_hash_table_unref(self->unique);
    g_free(self->memos);
    g_ptr_array_unref(self->examples);
    g_ptr_array_unref(self->nodes);
    g_free(self);
}

void
hs_decisions_add_level(hs_decisions_t *self, const hs_gene_t *gene, GArray *examples)
{
    self->levels[gene->index] = self->examples->len;
    g_ptr_array_add(self->examples, examples);
}

/* Takes the node, and returns the one node that decides as it does. */
static hs_decision_t *
reduce(hs_decisions_t *self, hs_decision_t *node)
{
    size_t branch = 1;
    while (branch < node->num_branches && node->next[branch] == node->next[0]) {
        branch++;
    }
    hs_decision_t *same =
        branch == node->num_branches ? node->next[0] : g_hash_table_lookup(self->unique, node);
    if (same) {
        g_free(node);
        return same;
    }
    g_hash_table_add(self->unique, node);
    return keep_node(self, node);
}

/* The result, where it needs no look at the branches. */
static hs_decision_t *
shortcut(const hs_decisions_t *self, hs_logic_t logic, hs_decision_t *a, hs_decision_t *b)
{
    if (logic == HS_FIRST_ONLY) {
        if (a == b || a == self->no || b == self->yes) {
            return self->no;
        }
        return b == self->no ? a : NULL;
    }
    const hs_decision_t *decisive = logic == HS_BOTH ? self->no : self->yes;
    const hs_decision_t *identity = logic == HS_BOTH ? self->yes : self->no;
    if (a == b || a == decisive || b == identity) {
        return a;
    }
    return b == decisive || a == identity ? b : NULL;
}

hs_decision_t *
hs_decisions_combine(hs_decisions_t *self, hs_logic_t logic, hs_decision_t *a, hs_decision_t *b)
{
    g_assert(a != NULL && b != NULL);
    hs_decision_t *result = shortcut(self, logic, a, b);
    if (result || hs_decisions_gave_up(self)) {
        return result ? result : self->no;
    }
    result = hs_decisions_recall(self, logic, a->index, b->index);
    if (result) {
        return result;
    }
    hs_decision_t *node = new_node(self, MIN(a->level, b->level));
    for (size_t branch = 0; branch < node->num_branches; branch++) {
        node->next[branch] =
            hs_decisions_combine(self, logic, a->level == node->level ? a->next[branch] : a,
                                 b->level == node->level ? b->next[branch] : b);
    }
    return hs_decisions_remember(self, logic, a->index, b->index, reduce(self, node));
}

hs_decision_t *
hs_decisions_forget(hs_decisions_t *self, hs_decision_t *node, size_t level)
{
    if (node->level > level || hs_decisions_gave_up(self)) {
        return node;
    }
    hs_decision_t *result = hs_decisions_recall(self, FORGET, node->index, level);
    if (result) {
        return result;
    }
    result = node->level == level ? self->no : new_node(self, node->level);
    for (size_t branch = 0; branch < node->num_branches; branch++) {
        if (node->level == level) {
            result = hs_decisions_combine(self, HS_EITHER, result, node->next[branch]);
        } else {
            result->next[branch] = hs_decisions_forget(self, node->next[branch], level);
        }
    }
    result = node->level == level ? result : reduce(self, result);
    return hs_decisions_remember(self, FORGET, node->index, level, result);
}

static hs_decision_t *
test_node(hs_decisions_t *self, const hs_rule_t *test)
{
    hs_decision_t *node = new_node(self, self->levels[test->gene->index]);
    const GArray *examples = self->examples->pdata[node->level];
    for (size_t branch = 0; branch < node->num_branches; branch++) {
        bool holds = hs_rule_has_pair(test, g_array_index(examples, hs_pair_t, branch));
        node->next[branch] = holds ? self->yes : self->no;
    }
    return reduce(self, node);
}

hs_decision_t *
hs_decisions_of_rule(hs_decisions_t *self, const hs_rule_t *rule)
{
    hs_decision_t *node = g_hash_table_lookup(self->rules, rule);
    if (node) {
        return node;
    }
    if (rule->kind == HS_RULE_PAIRS) {
        node = test_node(self, rule);
    } else if (rule->kind == HS_RULE_NOT) {
        node = hs_decisions_combine(self, HS_FIRST_ONLY, self->yes,
                                    hs_decisions_of_rule(self, rule->left));
    } else if (rule->kind == HS_RULE_AND || rule->kind == HS_RULE_OR) {
        hs_decision_t *left = hs_decisions_of_rule(self, rule->left);
        node = rule->kind == HS_RULE_AND && left == self->no
                   ? left
                   : hs_decisions_combine(self, rule->kind == HS_RULE_AND ? HS_BOTH : HS_EITHER,
                                          left, hs_decisions_of_rule(self, rule->right));
    } else {
        node = rule->kind == HS_RULE_TRUE ? self->yes : self->no;
    }
    g_hash_table_insert(self->rules, hs_rule_ref(rule), node);
    return node;
}
