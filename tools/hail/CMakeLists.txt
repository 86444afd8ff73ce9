# A directory includes only from those before it: protocol, s3, system, owner, commands. The protocol
# touches no file and no process, and is a target of its own, for the tests.
add_library(gf2n_hail_protocol STATIC
  protocol/base.c protocol/challenge.c protocol/codec.c protocol/dispersal.c protocol/keys.c
  protocol/description.c protocol/estimate.c protocol/trial.c
  protocol/layout.c protocol/mend.c protocol/record.c protocol/recover.c protocol/rows.c
  protocol/seal.c protocol/share.c protocol/stripes.c protocol/text.c protocol/wire.c)
target_include_directories(gf2n_hail_protocol PUBLIC .)
find_package(Iconv REQUIRED) # POSIX has it, but macOS keeps it outside the C library
target_link_libraries(gf2n_hail_protocol PUBLIC gf2n gf2n_dep_sodium PRIVATE Iconv::Iconv)
gf2n_configure_target(gf2n_hail_protocol)

add_subdirectory(s3)

add_executable(gf2n-hail main.c
  commands/audit.c commands/delete.c commands/get.c commands/options.c commands/put.c
  commands/info.c commands/json.c commands/move.c commands/records.c commands/repair.c
  owner/fetch.c owner/listed.c owner/vetting.c
  owner/fleet.c owner/length.c owner/matching.c owner/placement.c owner/roster.c owner/sample.c
  owner/scan.c owner/uploads.c owner/verdict.c
  system/access.c system/channel.c system/child.c system/clock.c system/death.c system/descriptor.c
  system/files.c system/input.c system/message.c system/output.c system/part.c system/provider.c
  system/record_file.c system/server.c system/store.c system/sync.c system/worker.c)
target_compile_definitions(gf2n-hail PRIVATE _GNU_SOURCE _FILE_OFFSET_BITS=64)
target_link_libraries(gf2n-hail PRIVATE gf2n_hail_s3)
gf2n_find_library(archive "libarchive" libarchive-dev archive.h archive)
gf2n_can_build(can_archive "gf2n-hail's put of a directory" archive)
if(can_archive)
  target_sources(gf2n-hail PRIVATE system/tar.c)
  target_link_libraries(gf2n-hail PRIVATE gf2n_dep_archive)
else()
  target_sources(gf2n-hail PRIVATE system/no_tar.c)
endif()
gf2n_configure_program(gf2n-hail)
gf2n_install_program(gf2n-hail)
