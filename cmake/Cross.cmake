# A toolchain file for Debian's cross compilers, whose programs run under qemu-user.
# GF2N_CROSS_CPU is the first part of the target's name, such as aarch64.
set(CMAKE_TRY_COMPILE_PLATFORM_VARIABLES GF2N_CROSS_CPU)
set(CMAKE_SYSTEM_NAME Linux)
set(CMAKE_SYSTEM_PROCESSOR ${GF2N_CROSS_CPU})
set(CMAKE_C_COMPILER ${GF2N_CROSS_CPU}-linux-gnu-gcc)
set(CMAKE_CROSSCOMPILING_EMULATOR qemu-${GF2N_CROSS_CPU} -cpu max -L /usr/${GF2N_CROSS_CPU}-linux-gnu)
set(CMAKE_FIND_ROOT_PATH /usr/${GF2N_CROSS_CPU}-linux-gnu)
set(CMAKE_FIND_ROOT_PATH_MODE_INCLUDE ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_LIBRARY ONLY)
