# The CPU tiers: each set of features on which the library runs different code, from the least.
# Each is NAME:WHAT GF2N_DISABLE HOLDS TO GET IT:THE FEATURES THAT IT EXERCISES.

set(tiers "portable:all:")
if(GF2N_BEST_AND_PORTABLE)
  list(APPEND tiers "best::")
elseif(GF2N_TARGET_X86_64)
  list(APPEND tiers "ssse3:pclmul,avx2:ssse3" "pclmul:avx2:pclmul"
    "avx2:avx512,gfni,vpclmul:avx2,pclmul" "avx512:gfni,vpclmul:avx512,pclmul"
    "avx2-vpclmul:avx512,gfni:vpclmul" "avx2-gfni:avx512,vpclmul:gfni"
    "avx512-gfni-vpclmul::avx512,gfni,vpclmul")
elseif(GF2N_TARGET_AARCH64)
  list(APPEND tiers "neon:pmull:neon" "pmull::pmull")
endif()

# For programs that go through the tiers themselves, from the best: "avx512/gfni,vpclmul/all".
list(TRANSFORM tiers REPLACE ".*:(.*):.*" "\\1" OUTPUT_VARIABLE tier_settings)
list(REVERSE tier_settings)
list(JOIN tier_settings / tier_settings)
