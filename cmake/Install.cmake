# The libraries, the headers, the manual, the CMake package and the pkg-config file.

include(CMakePackageConfigHelpers)

install(TARGETS gf2n gf2n_static EXPORT gf2n)
install(DIRECTORY include/gf2n ${GF2N_TABLES_DIR}/gf2n DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
set(doc_dir ${CMAKE_INSTALL_DATADIR}/doc/gf2n)
install(FILES CHANGELOG.md LICENSE README.md DESTINATION ${doc_dir})
install(DIRECTORY docs DESTINATION ${doc_dir})

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/gf2n)
install(EXPORT gf2n NAMESPACE gf2n:: FILE gf2nTargets.cmake DESTINATION ${package_dir})
write_basic_package_version_file(gf2nConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES cmake/gf2nConfig.cmake ${PROJECT_BINARY_DIR}/gf2nConfigVersion.cmake
  DESTINATION ${package_dir})

# Paths are relative to the file itself, so it stays right under cmake --install --prefix.
set(pc_dir ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig)
file(RELATIVE_PATH pc_to_prefix ${pc_dir} ${CMAKE_INSTALL_PREFIX})
file(RELATIVE_PATH prefix_to_libdir ${CMAKE_INSTALL_PREFIX} ${CMAKE_INSTALL_FULL_LIBDIR})
file(RELATIVE_PATH prefix_to_includedir ${CMAKE_INSTALL_PREFIX} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
string(REGEX REPLACE "/$" "" pc_to_prefix ${pc_to_prefix})
configure_file(cmake/gf2n.pc.in gf2n.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/gf2n.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
