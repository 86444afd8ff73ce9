# It takes two source files from the library and links none of it, so that it can be built when
# the tables are missing or out of date.
add_executable(gf2n-gen
  arguments.cpp chain.cpp constants.cpp emit_field.cpp emit_typed.cpp irreducible.cpp limits.cpp
  main.cpp manifest.cpp polynomial.cpp progress.cpp released.cpp ring.cpp search.cpp
  tables_command.cpp text_file.cpp
  ${PROJECT_SOURCE_DIR}/src/base/polynomial_text.c
  ${PROJECT_SOURCE_DIR}/src/base/version.c)
target_include_directories(gf2n-gen PRIVATE ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(gf2n-gen PRIVATE gf2n_dep_ntl)
gf2n_configure_program(gf2n-gen)
gf2n_install_program(gf2n-gen)
