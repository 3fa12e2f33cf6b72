#include "analysis/profile/facts.h"

const char *
hs_topic_name(hs_topic_t topic)
{
    static const char *const names[] = { "spawning", "colours",   "patterns", "type", "stats",
                                         "health",   "behaviour", "general",  "genes" };
    return names[topic];
}

static void
fact_free(void *data)
{
    hs_fact_t *self = data;
    g_free(self->what);
    g_free(self->text);
    g_free(self->name);
    hs_rule_unref(self->rule);
    g_free(self);
}

hs_facts_t *
hs_facts_new(void)
{
    hs_facts_t *self = g_new(hs_facts_t, 1);
    *self = (hs_facts_t){ g_ptr_array_new_with_free_func(fact_free),
                          g_hash_table_new(g_str_hash, g_str_equal) };
    return self;
}

void
hs_facts_free(hs_facts_t *self)
{
    g_hash_table_unref(self->by_what);
    g_ptr_array_unref(self->list);
    g_free(self);
}

hs_fact_t *
hs_facts_add(hs_facts_t *self, hs_topic_t topic, hs_fact_kind_t kind, double value,
             const char *format, ...)
{
    HS_FORMAT_ARGUMENTS(what, format);
    hs_fact_t *fact = g_new(hs_fact_t, 1);
    *fact = (hs_fact_t){ topic, kind, g_strdup(what), .value = value };
    for (int number = 2; hs_facts_find(self, fact->what) != NULL; number++) {
        g_free(fact->what);
        fact->what = g_strdup_printf("%s (%d)", what, number);
    }
    g_ptr_array_add(self->list, fact);
    g_hash_table_insert(self->by_what, fact->what, fact);
    return fact;
}

hs_fact_t *
hs_facts_text(hs_facts_t *self, hs_topic_t topic, double weight, const char *text,
              const char *format, ...)
{
    HS_FORMAT_ARGUMENTS(what, format);
    hs_fact_t *fact = hs_facts_add(self, topic, HS_FACT_TEXT, NAN, "%s", what);
    fact->text = g_strdup(text);
    fact->weight = weight;
    return fact;
}
