# The targets package, which makes a .deb of all that this build installs, and package_source.

set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_PACKAGE_NAME libgf2n)
set(CPACK_PACKAGE_CONTACT "The libgf2n authors")
set(CPACK_PACKAGE_DESCRIPTION
  "A C library for arithmetic in binary fields and for erasure codes over them,
with its headers and programs.")
set(CPACK_STRIP_FILES ON)

set(CPACK_GENERATOR DEB)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION libs)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS_POLICY ">=")

set(CPACK_SOURCE_GENERATOR TGZ)
set(CPACK_SOURCE_PACKAGE_FILE_NAME libgf2n-${PROJECT_VERSION})
# These patterns meet whole paths, so they start with this one: it may itself hold "/build".
string(REGEX REPLACE "[][\\^$.*+?|()]" "\\\\\\0" source "${PROJECT_SOURCE_DIR}")
string(REGEX REPLACE "[][\\^$.*+?|()]" "\\\\\\0" binary "${PROJECT_BINARY_DIR}")
set(CPACK_SOURCE_IGNORE_FILES
  "^${source}/(build[^/]*|\\.git|\\.cache|CMakeUserPresets\\.json)(/|$)" "^${source}/.*__pycache__")
file(RELATIVE_PATH binary_from_source ${PROJECT_SOURCE_DIR} ${PROJECT_BINARY_DIR})
if(binary_from_source AND NOT binary_from_source MATCHES "^\\.\\.")
  list(APPEND CPACK_SOURCE_IGNORE_FILES "^${binary}(/|$)")
endif()

include(CPack)
