/* The memory of the _vartime functions' tables, and what happens when there is none. */
#include <errno.h>

#include "base/pages.h"
#include "memory/heap.h"
#include "memory/memory.h"
#include "reference/typed_fields.h"

enum { HUGE_PAGE_SIZE = 2 << 20 };

static heap_use invert_several(const typed_field *t, bool refuse) {
    reference ref;
    element a[3];
    element inverses[3];
    reference_open(&ref, t->modulus);
    random_bytes(a, sizeof a);

    watch_heap((refusals){.heap = refuse, .mappings = refuse});
    errno = 0;
    for (size_t i = 0; i < COUNT(a); i++) {
        typed_value x;
        t->load(&x, a[i]);
        t->inv_vartime(&x, &x);
        t->store(inverses[i], &x);
    }
    const heap_use seen = stop_watching_heap();

    EXPECT(errno == 0, "gf2n%s_inv_vartime changes errno", t->id);
    for (size_t i = 0; i < COUNT(a); i++)
        EXPECT(reference_is_inverse(&ref, inverses[i], a[i]), "gf2n%s_inv_vartime", t->id);
    return seen;
}

START_TEST(tables_are_built_once_there_is_memory) {
    const typed_field *t = &typed_fields[_i];
    random_seed((uint64_t)_i);
    /* A manifest may give a large field no tables, but ours give these two some. */
    const bool allocates = invert_several(t, true).calls > 0;
    const bool has_tables = strcmp(t->id, "163") == 0 || strcmp(t->id, "233") == 0;
    EXPECT(allocates ? t->degree > 128 : !has_tables, "gf2n%s, without memory", t->id);
    EXPECT(invert_several(t, false).granted == allocates, "gf2n%s, with memory", t->id);
    EXPECT(invert_several(t, true).calls == 0, "gf2n%s asks for memory again", t->id);
}
END_TEST

START_TEST(large_tables_prefer_huge_pages) {
    static uint8_t *volatile lasting[2];
    enum { SIZE = HUGE_PAGE_SIZE + 1 };
    watch_heap((refusals){.mappings = _i == 1});
    lasting[_i] = gf2n_lasting_pages(SIZE);
    const heap_use seen = stop_watching_heap();

    EXPECT(seen.advised_as_huge == (_i == 0 ? 2 * HUGE_PAGE_SIZE : 0), "%zu bytes",
           seen.advised_as_huge);
    EXPECT(lasting[_i] != NULL && (uintptr_t)lasting[_i] % 64 == 0, "no memory, or misaligned");
    EXPECT(lasting[_i][0] == 0 && lasting[_i][SIZE - 1] == 0, "it is not zeroed");
}
END_TEST

void add_inversion_table_tests(TCase *tcase) {
    tcase_add_loop_test(tcase, tables_are_built_once_there_is_memory, 0, typed_field_count);
    tcase_add_loop_test(tcase, large_tables_prefer_huge_pages, 0, 2);
}
