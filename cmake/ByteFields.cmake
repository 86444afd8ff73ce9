# The fields of degree 8 and their Reed-Solomon blocks. The kernels take the modulus at run time, so
# they are compiled once for each instruction set that applies byte maps, and not per field.

target_sources(gf2n_common PRIVATE field/byte_ops.c code/rs.c code/rs_new.c code/rs_stages.c)

string(REGEX MATCHALL "[a-z][a-z0-9_]*" byte_isas "${plane_isas}")
foreach(isa IN LISTS byte_isas)
  target_sources(gf2n_${isa} PRIVATE backend/byte_array.c backend/rs_kernels.c)
endforeach()
