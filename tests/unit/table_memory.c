/* The memory of the inversion tables, and what happens when there is none. The linker sends the
 * static library's requests through this file. */
#include <errno.h>
#include <sys/mman.h>

#include "base/pages.h"
#include "support/test.h"
#include "support/typed_fields.h"

enum { HUGE_PAGE_SIZE = 2 << 20 };

static struct requests {
    bool refuse_mappings, refuse_heap;
    int made, granted;
    size_t advised_as_huge;
} requests;

static bool grant(bool refuse) {
    requests.made++;
    requests.granted += !refuse;
    if (refuse)
        errno = ENOMEM;
    return !refuse;
}

/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the linker's names */
typedef void *mapper(void *at, size_t size, int protection, int flags, int file, off_t offset);
mapper __real_mmap, __wrap_mmap;
void *__real_calloc(size_t count, size_t size), *__wrap_calloc(size_t count, size_t size);
int __wrap_madvise(void *start, size_t size, int advice);

void *__wrap_mmap(void *at, size_t size, int protection, int flags, int file, off_t offset) {
    if (!grant(requests.refuse_mappings))
        return MAP_FAILED; /* NOLINT(performance-no-int-to-ptr): the system's constant */
    return __real_mmap(at, size, protection, flags, file, offset);
}

void *__wrap_calloc(size_t count, size_t size) {
    return grant(requests.refuse_heap) ? __real_calloc(count, size) : NULL;
}

/* As on a system without huge pages. */
int __wrap_madvise(void *start, size_t size, int advice) {
    if (advice == MADV_HUGEPAGE && (uintptr_t)start % HUGE_PAGE_SIZE == 0)
        requests.advised_as_huge += size;
    errno = EINVAL;
    return -1;
}
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */

static struct requests invert_several(const typed_field *t, bool refuse) {
    reference ref;
    element a[3];
    element inverses[3];
    reference_open(&ref, t->modulus);
    random_bytes(a, sizeof a);

    requests = (struct requests){.refuse_mappings = refuse, .refuse_heap = refuse};
    errno = 0;
    for (size_t i = 0; i < COUNT(a); i++) {
        typed_value x;
        t->load(&x, a[i]);
        t->inv_vartime(&x, &x);
        t->store(inverses[i], &x);
    }
    const struct requests seen = requests;
    requests = (struct requests){0};

    EXPECT(errno == 0, "gf2n%s_inv_vartime changes errno", t->id);
    for (size_t i = 0; i < COUNT(a); i++)
        EXPECT(reference_is_inverse(&ref, inverses[i], a[i]), "gf2n%s_inv_vartime", t->id);
    return seen;
}

START_TEST(tables_are_built_once_there_is_memory) {
    const typed_field *t = &typed_fields[_i];
    random_seed((uint64_t)_i);
    /* A manifest may give a large field no tables, but ours give these two some. */
    const bool allocates = invert_several(t, true).made > 0;
    const bool has_tables = strcmp(t->id, "163") == 0 || strcmp(t->id, "233") == 0;
    EXPECT(allocates ? t->degree > 128 : !has_tables, "gf2n%s, without memory", t->id);
    EXPECT(invert_several(t, false).granted == allocates, "gf2n%s, with memory", t->id);
    EXPECT(invert_several(t, true).made == 0, "gf2n%s asks for memory again", t->id);
}
END_TEST

START_TEST(large_tables_prefer_huge_pages) {
    static uint8_t *volatile lasting[2];
    enum { SIZE = HUGE_PAGE_SIZE + 1 };
    requests = (struct requests){.refuse_mappings = _i == 1};
    lasting[_i] = gf2n_lasting_pages(SIZE);
    const struct requests seen = requests;
    requests = (struct requests){0};

    EXPECT(seen.advised_as_huge == (_i == 0 ? 2 * HUGE_PAGE_SIZE : 0), "%zu bytes",
           seen.advised_as_huge);
    EXPECT(lasting[_i] != NULL && (uintptr_t)lasting[_i] % 64 == 0, "no memory, or misaligned");
    EXPECT(lasting[_i][0] == 0 && lasting[_i][SIZE - 1] == 0, "it is not zeroed");
}
END_TEST

void add_tests(Suite *suite) {
    TCase *tcase = add_case(suite, "table memory");
    tcase_add_loop_test(tcase, tables_are_built_once_there_is_memory, 0, typed_field_count);
    tcase_add_loop_test(tcase, large_tables_prefer_huge_pages, 0, 2);
}
