file(GLOB sources CONFIGURE_DEPENDS *.c routine/*.c shader/*.c)
add_library(rastra_cpu STATIC ${sources})
target_link_libraries(rastra_cpu PUBLIC ${dependencies})

# kernel/ is written once, over kernel/simd.h, and compiled for each instruction set.
file(GLOB kernel_sources CONFIGURE_DEPENDS kernel/*.c)
if(NOT RASTRA_SANITIZE)
  set(speed $<$<NOT:$<CONFIG:Debug>>:-O3>)
endif()
function(add_kernels name)
  add_library(rastra_kernels_${name} OBJECT ${kernel_sources})
  target_compile_definitions(rastra_kernels_${name} PRIVATE KERNEL_SET=${name})
  target_compile_options(rastra_kernels_${name} PRIVATE ${speed} ${ARGN})
  target_sources(rastra_cpu PRIVATE $<TARGET_OBJECTS:rastra_kernels_${name}>)
endfunction()

add_kernels(portable) # For the CPU's baseline, which on arm64 has NEON.
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  add_kernels(avx2 -mavx2 -mbmi -mbmi2 -mpopcnt)
  add_kernels(avx512 -mavx512f -mavx512bw -mavx512dq -mavx512vl -mbmi -mbmi2 -mpopcnt)
endif()
