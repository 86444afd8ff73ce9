/* Parity that users have stored: every matrix in each field that has it, and every field and tower
 * that has codes. Each must come out the same on every backend, CPU and platform, in every release.
 * A digest here is never changed.
 *
 * None was made by this library. The matrices are those that ISA-L, Jerasure, liberasurecode and
 * zfec give, or else follow their definitions, and the products were worked out bit by bit. */
#include <inttypes.h>

#include "support/digest.h"
#include "support/stripe.h"
#include "support/test.h"

typedef struct golden {
    unsigned degree;
    gf2n_basis basis;
    const char *modulus; /* NULL for the default */
    gf2n_matrix matrix;
    uint64_t digest;
} golden;

static const golden goldens[] = {
    {8, GF2N_BASIS_POLYNOMIAL, NULL, GF2N_MATRIX_CAUCHY, 0xf21d95c420973e9f},
    {8, GF2N_BASIS_POLYNOMIAL, NULL, GF2N_MATRIX_JERASURE, 0xf477134b93ba7e87},
    {8, GF2N_BASIS_POLYNOMIAL, NULL, GF2N_MATRIX_BACKBLAZE, 0xdb7b4da82a274ee5},
    {8, GF2N_BASIS_POLYNOMIAL, NULL, GF2N_MATRIX_ZFEC, 0xca3cfad214c50e9c},
    {8, GF2N_BASIS_POLYNOMIAL, NULL, GF2N_MATRIX_ISAL_RS, 0x3aaf27cd8fd52087},
    {16, GF2N_BASIS_POLYNOMIAL, NULL, GF2N_MATRIX_CAUCHY, 0xbd17f317d61e39b6},
    {16, GF2N_BASIS_POLYNOMIAL, NULL, GF2N_MATRIX_JERASURE, 0x75bd1238792bfec2},
    {16, GF2N_BASIS_POLYNOMIAL, NULL, GF2N_MATRIX_LIBERASURECODE, 0x96713cc8ae100886},
    {24, GF2N_BASIS_POLYNOMIAL, NULL, GF2N_MATRIX_CAUCHY, 0xaf0fbe054dfe1595},
    {32, GF2N_BASIS_POLYNOMIAL, NULL, GF2N_MATRIX_CAUCHY, 0x25a87f0507b0ff0d},
    {32, GF2N_BASIS_POLYNOMIAL, NULL, GF2N_MATRIX_JERASURE, 0xd379f7cfaf270b10},
    {40, GF2N_BASIS_POLYNOMIAL, NULL, GF2N_MATRIX_CAUCHY, 0xac1f35af116a9620},
    {48, GF2N_BASIS_POLYNOMIAL, NULL, GF2N_MATRIX_CAUCHY, 0x51ed5107d1f92ae5},
    {56, GF2N_BASIS_POLYNOMIAL, NULL, GF2N_MATRIX_CAUCHY, 0x4468cbc3ddeba06d},
    {64, GF2N_BASIS_POLYNOMIAL, NULL, GF2N_MATRIX_CAUCHY, 0x688f33e974be95f0},
    {72, GF2N_BASIS_POLYNOMIAL, NULL, GF2N_MATRIX_CAUCHY, 0x18265c0a6fe19c2d},
    {80, GF2N_BASIS_POLYNOMIAL, NULL, GF2N_MATRIX_CAUCHY, 0x59a5ec83688e991f},
    {88, GF2N_BASIS_POLYNOMIAL, NULL, GF2N_MATRIX_CAUCHY, 0x6020362db126f971},
    {96, GF2N_BASIS_POLYNOMIAL, NULL, GF2N_MATRIX_CAUCHY, 0x8741ae79193834c3},
    {104, GF2N_BASIS_POLYNOMIAL, NULL, GF2N_MATRIX_CAUCHY, 0xc0ca9c2910bd6eee},
    {112, GF2N_BASIS_POLYNOMIAL, NULL, GF2N_MATRIX_CAUCHY, 0x3621c834bc0b9a17},
    {120, GF2N_BASIS_POLYNOMIAL, NULL, GF2N_MATRIX_CAUCHY, 0x8e5fc583ab8c1cd8},
    {128, GF2N_BASIS_POLYNOMIAL, NULL, GF2N_MATRIX_CAUCHY, 0x2296e3747dbc2660},
    {8, GF2N_BASIS_POLYNOMIAL, "0x11b", GF2N_MATRIX_CAUCHY, 0x6de57800bb8e492c},
    {64, GF2N_BASIS_POLYNOMIAL, "0x1b31a5bf371f970cf", GF2N_MATRIX_CAUCHY, 0xe0c641259e43d97a},
    {32, GF2N_BASIS_TOWER8, NULL, GF2N_MATRIX_CAUCHY, 0x47b964debf1c5a65},
    {48, GF2N_BASIS_TOWER8, NULL, GF2N_MATRIX_CAUCHY, 0x8d53dd428db60ca6},
    {64, GF2N_BASIS_TOWER8, NULL, GF2N_MATRIX_CAUCHY, 0xdb21090e6c6ff596},
    {80, GF2N_BASIS_TOWER8, NULL, GF2N_MATRIX_CAUCHY, 0xf252077d9b09acaa},
    {96, GF2N_BASIS_TOWER8, NULL, GF2N_MATRIX_CAUCHY, 0x8cc3711633b2c648},
    {112, GF2N_BASIS_TOWER8, NULL, GF2N_MATRIX_CAUCHY, 0xec246c85d49c754c},
    {128, GF2N_BASIS_TOWER8, NULL, GF2N_MATRIX_CAUCHY, 0x1395a6994630bdf9},
    {32, GF2N_BASIS_TOWER16, NULL, GF2N_MATRIX_CAUCHY, 0x5b8e6fa0eb124e9c},
    {48, GF2N_BASIS_TOWER16, NULL, GF2N_MATRIX_CAUCHY, 0xc2201ada0c90bc70},
    {64, GF2N_BASIS_TOWER16, NULL, GF2N_MATRIX_CAUCHY, 0x5273ff3af5f84298},
    {80, GF2N_BASIS_TOWER16, NULL, GF2N_MATRIX_CAUCHY, 0xe867faceaa7d5f4a},
    {96, GF2N_BASIS_TOWER16, NULL, GF2N_MATRIX_CAUCHY, 0xce7a8f89cea5b638},
    {112, GF2N_BASIS_TOWER16, NULL, GF2N_MATRIX_CAUCHY, 0xc68e53460f06f037},
    {128, GF2N_BASIS_TOWER16, NULL, GF2N_MATRIX_CAUCHY, 0x35dbf17c522837e8},
};

/* Encodes the next data of the seeded stream, and frees the code. */
static uint64_t with_parity_of(uint64_t digest, gf2n_erasure *code, size_t size) {
    enum { MOST_SHARDS = 306 };
    const size_t k = gf2n_erasure_data_count(code);
    const size_t m = gf2n_erasure_parity_count(code);
    uint8_t *bytes = buffer_before_guard((k + m) * size);
    uint8_t *shards[MOST_SHARDS];
    for (size_t shard = 0; shard < k + m; shard++)
        shards[shard] = bytes + shard * size;
    random_bytes(bytes, k * size);
    EXPECT_OK(gf2n_erasure_encode(code, shards, size));
    gf2n_erasure_free(code);
    return extend_digest(digest, bytes + k * size, m * size);
}

/* Of the parity shards of these stripes, in order, whose data is one seeded stream. */
static uint64_t digest_of_parity(const gf2n_field *f, gf2n_matrix matrix) {
    const size_t element_size = gf2n_field_element_size(f);
    const struct {
        size_t k, m, elements;
    } stripes[] = {{4, 2, 331}, {10, 4, 67}, {3, 7, 5}, {element_size == 1 ? 250 : 300, 6, 2}};

    uint64_t digest = EMPTY_DIGEST;
    random_seed(gf2n_field_degree(f));
    for (size_t i = 0; i < COUNT(stripes); i++)
        digest = with_parity_of(digest, named_code(f, stripes[i].k, stripes[i].m, matrix),
                                stripes[i].elements * element_size);
    return digest;
}

/* klauspost/reedsolomon 1.14.2 made this one. */
START_TEST(leopards_parity_is_as_released) {
    random_seed(16);
    uint64_t digest = with_parity_of(EMPTY_DIGEST, leopard_code(300, 6), 128);
    digest = with_parity_of(digest, leopard_code(100, 200), 64);
    EXPECT(digest == 0x30c27582348700d5, "it gives %016" PRIx64, digest);
}
END_TEST

START_TEST(parity_is_as_released) {
    const golden *g = &goldens[_i];
    int backends = 0;
    for (gf2n_backend backend = 0; gf2n_backend_name(backend) != NULL; backend++) {
        gf2n_field *f = NULL;
        const gf2n_status status = g->modulus != NULL
                                       ? gf2n_field_new_modulus(&f, g->modulus, backend)
                                       : gf2n_field_new(&f, g->degree, g->basis, backend);
        if (status == GF2N_ERR_UNSUPPORTED)
            continue;
        EXPECT_OK(status);
        const uint64_t digest = digest_of_parity(f, g->matrix);
        EXPECT(digest == g->digest, "matrix %d modulo %s on %s gives %016" PRIx64, (int)g->matrix,
               gf2n_field_modulus(f), gf2n_backend_name(backend), digest);
        gf2n_field_free(f);
        backends++;
    }
    /* Only a tower can be missing from a build, and only by another manifest. */
    EXPECT(backends > 0 || (g->basis != GF2N_BASIS_POLYNOMIAL && !GF2N_FULL_MANIFEST),
           "degree %u in basis %d does not open", g->degree, (int)g->basis);
}
END_TEST

void add_tests(Suite *suite) {
    random_vary(0); /* the digests are of one stream */
    TCase *tcase = add_case(suite, "golden");
    tcase_add_loop_test(tcase, parity_is_as_released, 0, COUNT(goldens));
    if (gf2n_field_get(16) != NULL)
        tcase_add_test(tcase, leopards_parity_is_as_released);
}
