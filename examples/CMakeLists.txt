# Builds the examples against an installed herdsim, or with -DHERDSIM_GIT=URL fetches and builds it.
cmake_minimum_required(VERSION 3.21)
project(herdsim_examples LANGUAGES C)

if(HERDSIM_GIT)
  include(FetchContent)
  FetchContent_Declare(herdsim GIT_REPOSITORY ${HERDSIM_GIT} GIT_TAG main)
  FetchContent_MakeAvailable(herdsim)
else()
  find_package(herdsim 0.1 REQUIRED)
endif()

add_executable(foal_coats foal_coats.c)
target_link_libraries(foal_coats PRIVATE herdsim::core)

add_executable(run_scenario run_scenario.c)
target_link_libraries(run_scenario PRIVATE herdsim::analysis)
