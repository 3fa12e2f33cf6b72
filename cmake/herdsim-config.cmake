# find_package(herdsim) gives herdsim::core, herdsim::sim and herdsim::analysis.
if(NOT TARGET herdsim::core)
  include(${CMAKE_CURRENT_LIST_DIR}/dependencies.cmake)
  include(${CMAKE_CURRENT_LIST_DIR}/herdsim-targets.cmake)
endif()
