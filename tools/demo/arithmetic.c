/* Multiplies and divides arrays in each built-in field. */
#include <stdio.h>
#include <string.h>

#include "demo.h"
#include "reference/random.h"
#include "reference/subjects.h"

#ifdef HAVE_GF_COMPLETE
#include "reference/gf_complete_field.h"
#endif

enum { COUNT = 1024 };
enum { OUR_MUL, PEER_MUL, OUR_DIV, PEER_DIV, RUNNERS };

typedef uint8_t array[COUNT * MAX_ELEMENT_SIZE];

static struct {
    const subject *subject;
    _Alignas(64) array a, b, products, quotients;
} job;

static void our_mul(void) {
    gf2n_mul(job.subject->field, job.products, job.a, job.b, COUNT);
}

static void our_div(void) {
    gf2n_div(job.subject->field, job.quotients, job.a, job.b, COUNT);
}

#ifdef HAVE_GF_COMPLETE

static struct {
    gf_t gf;
    gf_complete_value a[COUNT], b[COUNT], products[COUNT], quotients[COUNT];
} peer;

static void peer_mul(void) {
    gf_complete_apply(&peer.gf, &peer.gf.multiply, job.subject->ref.degree, peer.products, peer.a,
                      peer.b, COUNT);
}

static void peer_div(void) {
    gf_complete_apply(&peer.gf, &peer.gf.divide, job.subject->ref.degree, peer.quotients, peer.a,
                      peer.b, COUNT);
}

/* Returns whether the peer, if it has this field, got the same results. */
static bool race_with_peer(runner *runners) {
    const unsigned n = job.subject->ref.degree;
    const size_t size = job.subject->size;
    if (!gf_complete_has(n) || !is_default_field(job.subject) || !gf_init_easy(&peer.gf, (int)n)) {
        race(runners, RUNNERS);
        return true;
    }
    for (size_t i = 0; i < COUNT; i++) {
        peer.a[i] = to_gf_complete(n, job.a + i * size);
        peer.b[i] = to_gf_complete(n, job.b + i * size);
    }
    runners[PEER_MUL].run = peer_mul;
    runners[PEER_DIV].run = peer_div;
    race(runners, RUNNERS);
    gf_free(&peer.gf, 1);

    bool same = true;
    for (size_t i = 0; i < COUNT; i++) {
        element theirs;
        from_gf_complete(n, theirs, peer.products[i]);
        same = same && memcmp(theirs, job.products + i * size, size) == 0;
        from_gf_complete(n, theirs, peer.quotients[i]);
        same = same && memcmp(theirs, job.quotients + i * size, size) == 0;
    }
    return same;
}

#else

static bool race_with_peer(runner *runners) {
    race(runners, RUNNERS);
    return true;
}

#endif

static void print_times(const runner *ours, const runner *theirs) {
    printf(" %9.2f", ours->seconds * 1e9 / COUNT);
    if (theirs->run != NULL)
        printf(" %11.2f %7.1fx", theirs->seconds * 1e9 / COUNT, theirs->seconds / ours->seconds);
    else
        printf(" %11s %8s", "-", "");
}

static bool show_field(const subject *s) {
    job.subject = s;
    random_bytes(job.a, COUNT * s->size);
    random_bytes(job.b, COUNT * s->size);
    for (size_t at = 0; at < COUNT * s->size; at += s->size)
        job.b[at] |= reference_is_zero(&s->ref, job.b + at);

    runner runners[RUNNERS] = {[OUR_MUL] = {our_mul, 0}, [OUR_DIV] = {our_div, 0}};
    bool right = race_with_peer(runners);
    for (size_t at = 0; at < COUNT * s->size; at += s->size)
        right = right && reference_is_product(&s->ref, job.products + at, job.a + at, job.b + at) &&
                reference_is_quotient(&s->ref, job.quotients + at, job.a + at, job.b + at);

    char name[16];
    snprintf(name, sizeof name, "GF(2^%u)", s->ref.degree);
    printf("%-10s %-15s", name, gf2n_field_code_path(s->field));
    print_times(&runners[OUR_MUL], &runners[PEER_MUL]);
    print_times(&runners[OUR_DIV], &runners[PEER_DIV]);
    printf("  %s\n", right ? "ok" : "WRONG");
    return right;
}

bool show_arithmetic(void) {
    printf("\nArrays of %d elements, in nanoseconds an element. Every result is checked.\n", COUNT);
#ifdef HAVE_GF_COMPLETE
    puts("The peer is GF-Complete " GF_COMPLETE_RELEASE ".\n");
#else
    puts("GF-Complete was not found, so there is no peer.\n");
#endif
    printf("%-10s %-15s %9s %11s %8s %9s %11s %8s\n", "field", "code path", "multiply",
           "GF-Complete", "speed-up", "divide", "GF-Complete", "speed-up");
    bool right = true;
    for (int i = 0; i < subject_count(); i++)
        if (subject_at(i)->is_in_manifest &&
            gf2n_field_backend(subject_at(i)->field) == GF2N_BACKEND_AUTO)
            right = show_field(subject_at(i)) && right;
    return right;
}
