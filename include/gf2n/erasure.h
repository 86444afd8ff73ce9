/* Systematic erasure codes, over any field whose degree is a multiple of 8 and at most 128. The
 * rules for every function are in gf2n.h.
 *
 * `shards` holds k pointers to data and then m to parity, each to `size` bytes. Shards must not
 * overlap, and a size that is not a whole number of elements is SIZE. At each element position,
 * parity shard i is the sum over j of rows[i][j] times data shard j.
 *
 * The matrix and the data may be secret, but which shards are present or needed is not. When a
 * present parity shard cannot help with a loss, the time taken shows that. It never happens with a
 * matrix that recovers every loss of m shards.
 *
 * update never allocates. Nor do encode, verify and plan_run, if k or m is at most 16 or the matrix
 * is local or the caller's. A wider code may take scratch from the heap, and wipes it. If there is
 * none, it goes a slower way where k * m <= 2^24, and is otherwise MEMORY, as Leopard's always is.
 */
#ifndef GF2N_ERASURE_H
#define GF2N_ERASURE_H

#include <gf2n/field.h>

/* C++ passes a list of plain pointers where const ones are asked for. C does not, and has the
 * _const forms below instead. */
#ifdef __cplusplus
#define GF2N_CONST_IN_CXX const
extern "C" {
#else
#define GF2N_CONST_IN_CXX
#endif

typedef struct gf2n_erasure gf2n_erasure;
typedef struct gf2n_erasure_plan gf2n_erasure_plan;

/* CAUCHY works in every field. The others exist to read what other libraries wrote, and are
 * UNSUPPORTED outside the default fields that are named below.
 *
 * Shards do not record their matrix, and the wrong one rebuilds wrong bytes with OK. Look a store
 * up under "Which store writes which" in the manual, and `verify` a whole stripe that it wrote. */
typedef enum {
    GF2N_MATRIX_CAUCHY = 0,    /* the one to use; in GF(2^8), ISA-L's gf_gen_cauchy1_matrix */
    GF2N_MATRIX_JERASURE = 1,  /* GF(2^8), GF(2^16), GF(2^32): Jerasure's own reed_sol_van */
    GF2N_MATRIX_BACKBLAZE = 2, /* GF(2^8): klauspost/reedsolomon's default, as in MinIO */
    GF2N_MATRIX_ZFEC = 3,      /* GF(2^8) */
    GF2N_MATRIX_ISAL_RS = 4,   /* GF(2^8): gf_gen_rs_matrix; some losses of m shards defeat it */
    GF2N_MATRIX_LIBERASURECODE = 5 /* GF(2^16): liberasurecode_rs_vand, as in Swift */
} gf2n_matrix;

/* A code with k >= 1 data shards and m >= 0 parity shards. UNSUPPORTED unless the field's degree n
 * is a multiple of 8 and at most 128. LIMIT unless k + m <= 2^n, and k and m are at most 2^24. With
 * CAUCHY, BACKBLAZE and LIBERASURECODE, the work for each element position grows as (k + m) log m.
 * With the others it grows as k * m. */
GF2N_API gf2n_status gf2n_erasure_new(gf2n_erasure **out, const gf2n_field *f, size_t k, size_t m,
                                      gf2n_matrix matrix);

/* The same with the caller's matrix, in any such field: m rows of k packed elements, copied. It
 * is also LIMIT unless k * m <= 2^24. */
GF2N_API gf2n_status gf2n_erasure_new_matrix(gf2n_erasure **out, const gf2n_field *f, size_t k,
                                             size_t m, const void *rows);

/* A local code, which mends a lone loss from k / groups shards. Its parity is `groups` XOR shards,
 * each over its run of k / groups data shards, and then the `global` rows of CAUCHY for k. It
 * recovers any global + 1 losses, and many larger ones. ARGUMENT unless groups divides k. The
 * limits are those of a caller's matrix, with m = groups + global. */
GF2N_API gf2n_status gf2n_erasure_new_local(gf2n_erasure **out, const gf2n_field *f, size_t k,
                                            size_t groups, size_t global);

/* The 16-bit code of Leopard, which klauspost/reedsolomon takes above 256 shards. Sizes must be
 * multiples of 64, or are SIZE. LIMIT unless k, plus m rounded up to a power of two, is at most
 * 65536. UNSUPPORTED in a build without the default GF(2^16). Its elements, in the shards and from
 * gf2n_erasure_rows, are in Leopard's own basis. */
GF2N_API gf2n_status gf2n_erasure_new_leopard(gf2n_erasure **out, size_t k, size_t m);

/* Wipes the matrix and the tables made from it. Dead stack frames are not wiped. */
GF2N_API void gf2n_erasure_free(gf2n_erasure *code);

GF2N_API size_t gf2n_erasure_data_count(const gf2n_erasure *code);
GF2N_API size_t gf2n_erasure_parity_count(const gf2n_erasure *code);

/* Writes the matrix: m rows of k packed elements. */
GF2N_API void gf2n_erasure_rows(const gf2n_erasure *code, void *rows);

/* Writes the parity shards, whatever they held. */
GF2N_API gf2n_status gf2n_erasure_encode(const gf2n_erasure *code, uint8_t *const shards[],
                                         size_t size);

/* CORRUPT unless the parity matches the data. Writes nothing. */
GF2N_API gf2n_status gf2n_erasure_verify(const gf2n_erasure *code,
                                         GF2N_CONST_IN_CXX uint8_t *const shards[], size_t size);

/* Brings the m parity shards up to date after data shard `index` changed by delta, which is the
 * old contents XOR the new. From zeroed parity, this also encodes shards as they arrive. */
GF2N_API gf2n_status gf2n_erasure_update(const gf2n_erasure *code, size_t index,
                                         const uint8_t *delta, uint8_t *const parity[],
                                         size_t size);

/* Fills each absent shard whose pointer is not NULL. `present` has k + m entries. It succeeds
 * whenever the present shards determine those. With a local code, a caller's matrix or ISAL_RS,
 * fewer than k may do so, and k may not. Otherwise it is TOO_FEW if under k are present, and
 * else SINGULAR. It does not check the present shards, so a wrong one gives wrong bytes. */
GF2N_API gf2n_status gf2n_erasure_rebuild(const gf2n_erasure *code, uint8_t *const shards[],
                                          const bool present[], size_t size);

/* The same, solved once for many stripes. A plan may outlive its code, but not its field. */
GF2N_API gf2n_status gf2n_erasure_plan_new(gf2n_erasure_plan **out, const gf2n_erasure *code,
                                           const bool present[], const bool wanted[]);

/* Sets k + m entries to whether the plan reads that shard: at most k, data shards first. Where one
 * parity row and its own data shards are enough for a wanted shard, it takes the smallest such set.
 */
GF2N_API void gf2n_erasure_plan_needs(const gf2n_erasure_plan *plan, bool needed[]);

/* Reads the needed shards, and writes the absent, wanted ones. The other pointers may be NULL. */
GF2N_API gf2n_status gf2n_erasure_plan_run(const gf2n_erasure_plan *plan, uint8_t *const shards[],
                                           size_t size);

/* Wipes what the plan derived from the matrix. */
GF2N_API void gf2n_erasure_plan_free(gf2n_erasure_plan *plan);

/* The same three calls with the caller's scratch, which never allocate. The scratch needs no
 * alignment, and must not overlap a shard or be in use by another call. It is left holding bytes
 * derived from the shards. SIZE if it is smaller than the matching function says, for that same
 * size of shard. That may be 0, and then it may be NULL. */
GF2N_API size_t gf2n_erasure_scratch_size(const gf2n_erasure *code, size_t size);
GF2N_API gf2n_status gf2n_erasure_encode_with_scratch(const gf2n_erasure *code,
                                                      uint8_t *const shards[], size_t size,
                                                      void *scratch, size_t scratch_size);
GF2N_API gf2n_status gf2n_erasure_verify_with_scratch(const gf2n_erasure *code,
                                                      GF2N_CONST_IN_CXX uint8_t *const shards[],
                                                      size_t size, void *scratch,
                                                      size_t scratch_size);
GF2N_API size_t gf2n_erasure_plan_scratch_size(const gf2n_erasure_plan *plan, size_t size);
GF2N_API gf2n_status gf2n_erasure_plan_run_with_scratch(const gf2n_erasure_plan *plan,
                                                        uint8_t *const shards[], size_t size,
                                                        void *scratch, size_t scratch_size);

/* Rebuilds, and also finds and repairs silent damage, with no checksums. With s shards absent, it
 * writes only if every element position has e wrong shards where 2e + s < m. A spare parity shard
 * then confirms the result, so damage to one more shard than it can mend is always refused. It sets
 * all k + m entries of `corrupt`, each to whether that shard was present and has been changed.
 *
 * UNCONFIRMED if some position has 2e + s = m, as all do when s = m. No shard is written then, and
 * `corrupt` names the suspects: the shards that the next function would change, rightly or not.
 * CORRUPT if some position is past that too, and then nothing at all is written.
 *
 * Still heavier damage can pass for light damage, in a field of any size: a stripe with most of its
 * shards zeroed, or stale, looks like a good one. Only a checksum or a MAC tells those apart.
 *
 * UNSUPPORTED for Leopard's code, local codes, callers' matrices, and ISAL_RS with m > 2. With m =
 * 2 that is RAID-6's P and Q, and the suspect is its bad disk. Variable time. */
GF2N_API gf2n_status gf2n_erasure_correct(const gf2n_erasure *code, uint8_t *const shards[],
                                          const bool present[], bool corrupt[], size_t size);

/* The same, but it also writes where 2e + s = m. There one more wrong shard can make it overwrite
 * good shards with wrong bytes, and return OK. It is for callers who keep a copy of the shards, and
 * check the result by a checksum or MAC of their own. */
GF2N_API gf2n_status gf2n_erasure_correct_unconfirmed(const gf2n_erasure *code,
                                                      uint8_t *const shards[], const bool present[],
                                                      bool corrupt[], size_t size);

/* The same calls for shards that are const. `data` has k entries, and `parity` m. `in` and `out`
 * have k + m each: a present shard is read from `in`, an absent one is written to `out`, and its
 * entry in the other list is ignored. rebuild fills those whose entry in `out` is not NULL. */
GF2N_API gf2n_status gf2n_erasure_encode_const(const gf2n_erasure *code,
                                               const uint8_t *const data[], uint8_t *const parity[],
                                               size_t size);
GF2N_API gf2n_status gf2n_erasure_verify_const(const gf2n_erasure *code,
                                               const uint8_t *const shards[], size_t size);
GF2N_API gf2n_status gf2n_erasure_rebuild_const(const gf2n_erasure *code, const uint8_t *const in[],
                                                uint8_t *const out[], const bool present[],
                                                size_t size);
GF2N_API gf2n_status gf2n_erasure_plan_run_const(const gf2n_erasure_plan *plan,
                                                 const uint8_t *const in[], uint8_t *const out[],
                                                 size_t size);

/* The same calls with no list of pointers, for NumPy's arrays and Go's slices. Shard i of a buffer
 * starts i * stride bytes into it, and the bytes between shards are never touched. `data` holds k
 * shards, `parity` m and `shards` k + m; `parity` may be the rest of the buffer that `data` starts.
 * A stride under `size` is ARGUMENT, unless its buffer has only one shard. rebuild and correct fill
 * every absent shard; to fill only some, use a plan. */
GF2N_API gf2n_status gf2n_erasure_encode_strided(const gf2n_erasure *code, const uint8_t *data,
                                                 size_t data_stride, uint8_t *parity,
                                                 size_t parity_stride, size_t size);
GF2N_API gf2n_status gf2n_erasure_verify_strided(const gf2n_erasure *code, const uint8_t *data,
                                                 size_t data_stride, const uint8_t *parity,
                                                 size_t parity_stride, size_t size);
GF2N_API gf2n_status gf2n_erasure_update_strided(const gf2n_erasure *code, size_t index,
                                                 const uint8_t *delta, uint8_t *parity,
                                                 size_t stride, size_t size);
GF2N_API gf2n_status gf2n_erasure_rebuild_strided(const gf2n_erasure *code, uint8_t *shards,
                                                  size_t stride, const bool present[], size_t size);
GF2N_API gf2n_status gf2n_erasure_plan_run_strided(const gf2n_erasure_plan *plan, uint8_t *shards,
                                                   size_t stride, size_t size);
GF2N_API gf2n_status gf2n_erasure_correct_strided(const gf2n_erasure *code, uint8_t *shards,
                                                  size_t stride, const bool present[],
                                                  bool corrupt[], size_t size);
GF2N_API gf2n_status gf2n_erasure_correct_unconfirmed_strided(const gf2n_erasure *code,
                                                              uint8_t *shards, size_t stride,
                                                              const bool present[], bool corrupt[],
                                                              size_t size);

#undef GF2N_CONST_IN_CXX

#ifdef __cplusplus
}
#endif

#endif
