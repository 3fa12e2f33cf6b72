# find_package(herdsim) gives herdsim::core, herdsim::sim, herdsim::analysis and herdsim::shared.
if(NOT TARGET herdsim::core)
  # The static libraries need C's OpenMP and HDF5, even in a project of C++ alone.
  enable_language(C)
  include(${CMAKE_CURRENT_LIST_DIR}/dependencies.cmake)
  include(${CMAKE_CURRENT_LIST_DIR}/herdsim-targets.cmake)
endif()
