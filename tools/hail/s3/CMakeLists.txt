# The store behind an s3: provider. Without its libraries, a stand-in says what is missing.

# 7.87 is the first to sign with a hash that it is given, as a body from a callback needs.
find_package(CURL 7.87 QUIET)
find_package(EXPAT QUIET)
if(CURL_FOUND AND EXPAT_FOUND)
  add_library(gf2n_hail_s3 STATIC address.c bucket.c catalog.c client.c credentials.c document.c
    download.c multipart.c part_size.c refusal.c spool.c words.c)
  target_link_libraries(gf2n_hail_s3 PUBLIC CURL::libcurl EXPAT::EXPAT)
  set_target_properties(gf2n_hail_s3 PROPERTIES GF2N_HAS_S3 ON)
else()
  message(STATUS "Leaving out gf2n-hail's S3 provider: install libcurl 7.87 or later and Expat "
    "(Debian packages libcurl4-openssl-dev and libexpat1-dev)")
  add_library(gf2n_hail_s3 STATIC absent.c)
endif()
target_compile_definitions(gf2n_hail_s3 PRIVATE _GNU_SOURCE _FILE_OFFSET_BITS=64)
target_link_libraries(gf2n_hail_s3 PUBLIC gf2n_hail_protocol)
gf2n_configure_target(gf2n_hail_s3)
