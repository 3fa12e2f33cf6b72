#include "core/catalogue/decision.h"

/* The memo table also finds a node by the hash of its branches, and a rule's node by its address.
 */
enum { FORGET = HS_FIRST_ONLY + 1, NODE_OF_HASH, NODE_OF_RULE };
G_STATIC_ASSERT((int) NODE_OF_RULE < (int) HS_OWN_OPERATIONS);

enum { BLOCK_BYTES = 1 << 15 };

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
    size_t slots = (size_t) 1 << self->memo_bits;
    /* Growing costs as much as the rest of a small diagram. */
    self->memo_bits += self->memo_bits < 14 ? 3 : 1;
    /* Not calloc's pages, each of which would fault once when read and again when written. */
    size_t bytes = sizeof(memo_t) << self->memo_bits;
    self->memos = memset(g_malloc(bytes), 0, bytes);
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
    if (++self->num_memos > (size_t) 5 << (self->memo_bits - 3)) {
        grow_memos(self);
    }
    *find_memo(self, operation, first, second) =
        (memo_t){ (uint32_t) operation, (uint32_t) first, (uint32_t) second,
                  (uint32_t) result->index + 1 };
    return result;
}

static size_t
node_bytes(size_t num_branches)
{
    return sizeof(hs_decision_t) + num_branches * sizeof(hs_decision_t *);
}

/* Its branches are not set. */
static hs_decision_t *
new_node(hs_decisions_t *self, size_t level)
{
    size_t count = level != SIZE_MAX ? ((GArray *) self->examples->pdata[level])->len : 0;
    if (self->room < node_bytes(count)) {
        self->room = BLOCK_BYTES + node_bytes(count);
        self->unused = g_malloc(self->room);
        g_ptr_array_add(self->blocks, self->unused);
    }
    hs_decision_t *node = self->unused;
    self->unused = node->next + count;
    self->room -= node_bytes(count);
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
    self->nodes = g_ptr_array_new();
    self->blocks = g_ptr_array_new_with_free_func(g_free);
    self->examples = g_ptr_array_new_with_free_func((GDestroyNotify) g_array_unref);
    self->rules = hs_rules_new();
    self->memo_bits = 9;
    self->memos = g_new0(memo_t, 1 << self->memo_bits);
    self->most_work = most_work;
    self->no = keep_node(self, new_node(self, SIZE_MAX));
    self->yes = keep_node(self, new_node(self, SIZE_MAX));
    return self;
}

void
hs_decisions_free(hs_decisions_t *self)
{
    g_ptr_array_unref(self->rules);
    g_ptr_array_unref(self->blocks);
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
    /* Of the places where the branches change, which in a wide node are few. */
    uint32_t hash = 0;
    bool asks = node->num_branches == 0;
    for (size_t branch = 1; branch < node->num_branches; branch++) {
        if (node->next[branch] != node->next[branch - 1]) {
            hash = (hash + (uint32_t) (node->next[branch]->index * 8191 + branch)) * 2654435761U;
            asks = true;
        }
    }
    hs_decision_t *same = node->num_branches > 0 ? node->next[0] : self->no;
    for (size_t place = same->index * HS_MAX_GENES + node->level; asks; hash++) {
        same = hs_decisions_recall(self, NODE_OF_HASH, hash, (uint32_t) place);
        if (same == NULL) {
            return hs_decisions_remember(self, NODE_OF_HASH, hash, (uint32_t) place,
                                         keep_node(self, node));
        }
        asks = same->level != node->level ||
               memcmp(same->next, node->next, node->num_branches * sizeof(*node->next)) != 0;
    }
    if (self->unused == node->next + node->num_branches) {
        self->unused = node;
        self->room += node_bytes(node->num_branches);
    }
    return same;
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
    const hs_decision_t *last_a = NULL, *last_b = NULL;
    for (size_t branch = 0; branch < node->num_branches; branch++) {
        hs_decision_t *next_a = a->level == node->level ? a->next[branch] : a;
        hs_decision_t *next_b = b->level == node->level ? b->next[branch] : b;
        if (next_a != last_a || next_b != last_b) {
            result = hs_decisions_combine(self, logic, next_a, next_b);
            last_a = next_a;
            last_b = next_b;
        }
        node->next[branch] = result;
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

static hs_decision_t *
node_of_rule(hs_decisions_t *self, const hs_rule_t *rule)
{
    uint32_t low = (uint32_t) (uintptr_t) rule,
             high = (uint32_t) ((uint64_t) (uintptr_t) rule >> 32);
    hs_decision_t *node = hs_decisions_recall(self, NODE_OF_RULE, low, high);
    if (node) {
        return node;
    }
    if (rule->kind == HS_RULE_PAIRS) {
        node = test_node(self, rule);
    } else if (rule->kind == HS_RULE_NOT) {
        node = hs_decisions_combine(self, HS_FIRST_ONLY, self->yes, node_of_rule(self, rule->left));
    } else if (rule->kind == HS_RULE_AND || rule->kind == HS_RULE_OR) {
        hs_decision_t *left = node_of_rule(self, rule->left);
        node = rule->kind == HS_RULE_AND && left == self->no
                   ? left
                   : hs_decisions_combine(self, rule->kind == HS_RULE_AND ? HS_BOTH : HS_EITHER,
                                          left, node_of_rule(self, rule->right));
    } else {
        node = rule->kind == HS_RULE_TRUE ? self->yes : self->no;
    }
    return hs_decisions_remember(self, NODE_OF_RULE, low, high, node);
}

hs_decision_t *
hs_decisions_of_rule(hs_decisions_t *self, const hs_rule_t *rule)
{
    /* So that no other rule takes its address, or that of a part. */
    g_ptr_array_add(self->rules, hs_rule_ref(rule));
    return node_of_rule(self, rule);
}
