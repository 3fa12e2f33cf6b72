# What `cmake --install` and `cpack` give. Every installed file finds the others from where it is,
# so the prefix may be chosen, or moved, after the build.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(generated ${PROJECT_BINARY_DIR}/generated)
set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/herdsim)

# The program, and what it says of itself.
add_custom_command(OUTPUT ${generated}/herdsim.1 ${generated}/herdsim.bash
  COMMAND herdsim help --man > ${generated}/herdsim.1
  COMMAND herdsim help --completion > ${generated}/herdsim.bash
  DEPENDS herdsim COMMENT "Writing the man page and the shell completion")
add_custom_target(manual ALL DEPENDS ${generated}/herdsim.1 ${generated}/herdsim.bash)
install(TARGETS herdsim)
install(FILES ${generated}/herdsim.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES ${generated}/herdsim.bash
  DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions RENAME herdsim)
install(DIRECTORY scenarios DESTINATION ${CMAKE_INSTALL_DATADIR}/herdsim
  FILES_MATCHING PATTERN *.yaml PATTERN *.json PATTERN *.csv)
install(DIRECTORY docs/ examples DESTINATION ${CMAKE_INSTALL_DOCDIR} PATTERN build EXCLUDE)
install(FILES CHANGELOG.md DESTINATION ${CMAKE_INSTALL_DOCDIR})

# The libraries.
install(TARGETS herdsim_core herdsim_sim herdsim_analysis herdsim_shared EXPORT herdsim
  INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY include/herdsim TYPE INCLUDE)

# For find_package.
write_basic_package_version_file(${generated}/herdsim-config-version.cmake
  COMPATIBILITY SameMinorVersion)
install(EXPORT herdsim NAMESPACE herdsim:: FILE herdsim-targets.cmake DESTINATION ${package_dir})
install(FILES cmake/herdsim-config.cmake cmake/dependencies.cmake
  ${generated}/herdsim-config-version.cmake DESTINATION ${package_dir})

# For pkg-config, which gives the shared library.
file(RELATIVE_PATH libraries_to_headers ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(cmake/herdsim.pc.in ${generated}/herdsim.pc @ONLY)
install(FILES ${generated}/herdsim.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

# Each target has to find the libraries that it was linked with. Debian's are links to the loader's
# own folders, and its policy forbids a run path. The build gets the same path: to change one on
# installing, CMake pads it with an empty entry, which the loader takes for the current folder.
function(herdsim_run_path target)
  set(folders "")
  foreach(library IN LISTS ${ARGN})
    if(TARGET ${library})
      get_target_property(library ${library} LOCATION)
    endif()
    if(library MATCHES "^/.*\\.so[.0-9]*$")
      file(REAL_PATH ${library} file)
      cmake_path(GET file PARENT_PATH folder)
      list(APPEND folders ${folder})
    endif()
  endforeach()
  list(REMOVE_ITEM folders ${CMAKE_C_IMPLICIT_LINK_DIRECTORIES})
  set_property(TARGET ${target} APPEND PROPERTY INSTALL_RPATH ${folders})
  set_property(TARGET ${target} PROPERTY BUILD_WITH_INSTALL_RPATH ON)
endfunction()

set(linked GLIB FYAML GSL PNG ZIP ZLIB TOML)
list(TRANSFORM linked APPEND _LINK_LIBRARIES)
foreach(target herdsim herdsim_shared)
  herdsim_run_path(${target} ${linked} HDF5_LIBRARIES RMATH_LIBRARY CSV_LIBRARY OpenMP_C_LIBRARIES)
endforeach()
if(TARGET herdsim-mpi)
  herdsim_run_path(herdsim-mpi GLIB_LINK_LIBRARIES MPI_C_LIBRARIES)
endif()

include(cmake/deb.cmake)
