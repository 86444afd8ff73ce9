/* NOLINTNEXTLINE(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): for madvise */
#define _DEFAULT_SOURCE 1

#include "base/pages.h"

#include <errno.h>
#include <stdlib.h>

#ifdef __linux__
#include <sys/mman.h>
#endif

#include "base/bytes.h"

#ifdef MADV_HUGEPAGE

/* Look-ups land anywhere in a table, so one that outgrows the first-level TLB, which covers about
 * this much in small pages, is worth rounding up to huge ones. */
enum { FEWEST_FOR_HUGE_PAGES = 256 << 10, HUGE_PAGE_SIZE = 2 << 20 };

static void *huge_pages(size_t size) {
    if (size < FEWEST_FOR_HUGE_PAGES)
        return NULL;
    const size_t whole = (size + HUGE_PAGE_SIZE - 1) / HUGE_PAGE_SIZE * HUGE_PAGE_SIZE;
    void *block = mmap(NULL, whole + HUGE_PAGE_SIZE, PROT_READ | PROT_WRITE,
                       MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (block == MAP_FAILED) /* NOLINT(performance-no-int-to-ptr): the system's constant */
        return NULL;
    /* The slack for alignment is never touched, and if the advice is refused small pages serve. */
    uint8_t *start = aligned_within(block, HUGE_PAGE_SIZE);
    madvise(start, whole, MADV_HUGEPAGE);
    return start;
}

#else

static void *huge_pages(size_t size) {
    (void)size;
    return NULL;
}

#endif

static void *small_pages(size_t size) {
    enum { CACHE_LINE_SIZE = 64 };
    uint8_t *block = calloc(size + CACHE_LINE_SIZE, 1);
    return block != NULL ? aligned_within(block, CACHE_LINE_SIZE) : NULL;
}

void *gf2n_lasting_pages(size_t size) {
    const int callers_errno = errno;
    void *pages = huge_pages(size);
    if (pages == NULL)
        pages = small_pages(size);
    errno = callers_errno;
    return pages;
}
