file(GLOB sources CONFIGURE_DEPENDS *.c compressed/*.c)
add_library(rastra_format STATIC ${sources})
target_link_libraries(rastra_format PUBLIC rastra_base)

# GCC vectorises loops of no fixed length only at this level, and comparisons of floats only without traps.
set(vectorise $<$<NOT:$<BOOL:${RASTRA_SANITIZE}>>:-O3> -fno-trapping-math)
target_compile_options(rastra_format PRIVATE ${vectorise})

# rows/ is written once, and compiled for each instruction set.
file(GLOB row_sources CONFIGURE_DEPENDS rows/*.c)
function(add_rows name)
  add_library(rastra_rows_${name} OBJECT ${row_sources})
  target_compile_definitions(rastra_rows_${name} PRIVATE ROWS_SET=${name})
  target_compile_options(rastra_rows_${name} PRIVATE ${vectorise} ${ARGN})
  target_sources(rastra_format PRIVATE $<TARGET_OBJECTS:rastra_rows_${name}>)
endfunction()

add_rows(portable)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  set(avx2 -mavx2 -mfma -mf16c -mbmi -mbmi2)
  add_rows(avx2 ${avx2})
  add_rows(avx512 ${avx2} -mavx512f -mavx512bw -mavx512dq -mavx512vl -mprefer-vector-width=512)
endif()
