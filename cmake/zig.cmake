# A toolchain file for the npm package's prebuilt binaries: -DRASTRA_PLATFORM=linux-{x64,arm64}-{glibc,musl}.
# Zig's C compiler is Clang, and comes with the headers and symbol versions of each C library.

set(CMAKE_TRY_COMPILE_PLATFORM_VARIABLES RASTRA_PLATFORM)
string(REGEX MATCH "^linux-(x64|arm64)-(glibc|musl)$" platform "${RASTRA_PLATFORM}")
if(NOT platform)
  message(FATAL_ERROR "\"${RASTRA_PLATFORM}\" is not one of linux-{x64,arm64}-{glibc,musl}")
endif()

set(zig_x64 x86_64)
set(zig_arm64 aarch64)
set(zig_glibc gnu.2.28)
set(zig_musl musl -dynamic) # Zig would link musl statically, and such a program cannot load SDL.

set(CMAKE_SYSTEM_NAME Linux)
set(CMAKE_SYSTEM_PROCESSOR ${zig_${CMAKE_MATCH_1}})
set(CMAKE_C_COMPILER zig cc -target ${CMAKE_SYSTEM_PROCESSOR}-linux-${zig_${CMAKE_MATCH_2}})

# Zig lists every feature that the CPU lacks, so -mavx512f alone gives no 512-bit registers.
if(CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64)
  set(CMAKE_C_FLAGS_INIT -mevex512)
endif()

set(CMAKE_EXE_LINKER_FLAGS_INIT -s)
set(CMAKE_MODULE_LINKER_FLAGS_INIT -s)
set(CMAKE_LINK_DEPENDS_USE_LINKER OFF) # Zig passes on only the linker's options that it knows.
