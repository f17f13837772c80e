# How every C file of the project is compiled.

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_C_FLAGS_RELEASE "-O2 -g1 -DNDEBUG")

include_directories(src)
add_compile_definitions(_GNU_SOURCE RASTRA_VERSION="${PROJECT_VERSION}")
add_compile_options(-Wall -Wextra -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wvla
                    -Wno-missing-field-initializers)

# A fused multiply-add that the compiler chose by itself would make pictures differ between CPUs.
add_compile_options(-ffp-contract=off -fno-math-errno)

# On arm64, char would be unsigned.
add_compile_options(-fsigned-char)

if(RASTRA_SANITIZE)
  set(CMAKE_C_FLAGS_RELEASE "-O1 -g") # Keeps the assertions.
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_link_options(-fsanitize=address,undefined)
endif()

# Tracing comparisons would halve the speed, and the targets have no magic numbers for it to find.
if(RASTRA_FUZZ)
  add_compile_options(-fsanitize=fuzzer-no-link -fno-sanitize-coverage=trace-cmp -gline-tables-only)
endif()

find_package(Threads REQUIRED)
link_libraries(Threads::Threads m ${CMAKE_DL_LIBS})
