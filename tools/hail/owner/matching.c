/* A maximum matching, by augmenting paths. */
#include "owner/matching.h"

typedef struct matching {
    const column_set *held;
    size_t holder[MAX_COLUMNS];
    column_set matched, visited;
} matching;

/* NOLINTNEXTLINE(misc-no-recursion): each level visits another column */
static bool find_column(matching *m, size_t index) {
    for (unsigned j = 0; j < MAX_COLUMNS; j++) {
        if (!has_column(m->held[index] & ~m->visited, j))
            continue;
        m->visited |= only_column(j);
        if (!has_column(m->matched, j) || find_column(m, m->holder[j])) {
            m->matched |= only_column(j);
            m->holder[j] = index;
            return true;
        }
    }
    return false;
}

column_set separate_columns(const column_set held[MAX_PROVIDERS]) {
    matching m = {.held = held};
    for (size_t i = 0; i < MAX_PROVIDERS; i++) {
        m.visited = 0;
        find_column(&m, i);
    }
    return m.matched;
}
