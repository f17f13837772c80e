// A query is only a counter that outlives its owner's interest.
#include "cpu/query.h"

#include <stdlib.h>

static void destroy(Resource *resource) {
    free(RESOURCE_OWNER(Query, resource));
}

Query *query_create(void) {
    Query *query = calloc(1, sizeof *query);
    if (query)
        query->resource = (Resource){.size = sizeof *query, .destroy = destroy};
    return query;
}
