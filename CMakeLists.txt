cmake_minimum_required(VERSION 3.18)
project(rastra VERSION 0.1.0 LANGUAGES C)

option(RASTRA_TESTS "Build the unit tests and the developer's tools" OFF)
option(RASTRA_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)

include(cmake/compiler.cmake)
include(cmake/module.cmake)

# Each folder of src/ and the folders that it may include, besides base.
rastra_module(base)
rastra_module(format)
rastra_module(glsl)
rastra_module(ir)
rastra_module(jit ir)
rastra_module(device format glsl)
rastra_module(cpu device format glsl ir jit)
rastra_module(gpu device format glsl)
rastra_module(chooser cpu gpu)
rastra_module(inspect device format glsl)
rastra_module(gl device format glsl inspect)
rastra_module(node gl chooser)
rastra_module(launcher)
rastra_module(window)
