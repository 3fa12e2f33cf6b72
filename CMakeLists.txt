cmake_minimum_required(VERSION 3.21)
project(herdsim VERSION 0.1.0 LANGUAGES C CXX
  DESCRIPTION "Population-genetics simulator for breeds of the game Horse Genetics")

if(NOT CMAKE_BUILD_TYPE AND PROJECT_IS_TOP_LEVEL)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_C_STANDARD 11)
set(CMAKE_CXX_STANDARD 17)
# One file is C++. Programs are linked as C all the same, as those of the library's users are.
set(CMAKE_CXX_LINKER_PREFERENCE_PROPAGATES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

option(HERDSIM_TESTS "Build the tests" OFF)
option(HERDSIM_WERROR "Treat compiler warnings as errors" OFF)
option(HERDSIM_SANITIZE "Build with the address and undefined-behaviour sanitizers" OFF)
option(HERDSIM_FUZZ "Build the fuzz targets with libFuzzer; needs clang" OFF)

if(EMSCRIPTEN)
  include(web/dependencies.cmake)
else()
  include(cmake/dependencies.cmake)
endif()
include(cmake/targets.cmake)

herdsim_library(core core/*.c core/*/*.c)
herdsim_embed(herdsim_core hs_gene_files core/genes/*.yaml)
herdsim_embed(herdsim_core hs_shared_gene_files core/genes/shared/*.yaml)
herdsim_embed(herdsim_core hs_class_files core/classes/*.yaml)
herdsim_preparse(herdsim_core core/genes/*.yaml core/genes/shared/*.yaml core/classes/*.yaml)
add_library(herdsim_toml OBJECT core/text/toml.cpp)
herdsim_library_settings(herdsim_toml)
target_link_libraries(herdsim_toml PRIVATE PkgConfig::TOML)
target_sources(herdsim_core PRIVATE $<TARGET_OBJECTS:herdsim_toml>)
target_link_libraries(herdsim_core
  PRIVATE PkgConfig::FYAML PkgConfig::GSL PkgConfig::PNG ${CSV_LIBRARY} OpenMP::OpenMP_C
          PkgConfig::ZIP PkgConfig::ZLIB $<LINK_ONLY:PkgConfig::TOML> stdc++)

herdsim_library(sim sim/*.c sim/api/*.c sim/scenario/*.c sim/model/*.c sim/breed/*.c sim/results/*.c
  sim/run/*.c)
herdsim_kernel(herdsim_sim sim/kernel/*.c)
target_link_libraries(herdsim_sim
  PUBLIC herdsim_core
  PRIVATE herdsim_hdf5 PkgConfig::GSL OpenMP::OpenMP_C)

herdsim_library(analysis analysis/*.c analysis/*/*.c)
herdsim_embed(herdsim_analysis hs_template_files analysis/report/templates/*)
herdsim_embed(herdsim_analysis hs_starter_files analysis/starter/scenario.yaml)
target_link_libraries(herdsim_analysis
  PUBLIC herdsim_sim
  PRIVATE PkgConfig::GSL ${RMATH_LIBRARY} OpenMP::OpenMP_C)

herdsim_program(herdsim cli/*.c cli/commands/*.c)
target_link_libraries(herdsim PRIVATE herdsim_analysis)

if(EMSCRIPTEN)
  include(web/program.cmake)
  return()
endif()

herdsim_shared_library(herdsim_analysis herdsim_sim herdsim_core)
include(cmake/static_hdf5.cmake)
include(cmake/mpi.cmake)
if(PROJECT_IS_TOP_LEVEL)
  include(cmake/install.cmake)
endif()

if(HERDSIM_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
