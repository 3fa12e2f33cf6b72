# What `cmake --install` and `cpack` give. Every installed file finds the others from where it is,
# so the prefix may be chosen, or moved, after the build.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(generated ${PROJECT_BINARY_DIR}/generated)
set(header_dir ${CMAKE_INSTALL_INCLUDEDIR}/herdsim)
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
install(TARGETS herdsim_core herdsim_sim herdsim_analysis EXPORT herdsim
  INCLUDES DESTINATION ${header_dir})
install(CODE "set(source_dir \"${PROJECT_SOURCE_DIR}\")\nset(header_dir \"${header_dir}\")")
install(SCRIPT cmake/install_headers.cmake)

# For find_package.
write_basic_package_version_file(${generated}/herdsim-config-version.cmake
  COMPATIBILITY SameMinorVersion)
install(EXPORT herdsim NAMESPACE herdsim:: FILE herdsim-targets.cmake DESTINATION ${package_dir})
install(FILES cmake/herdsim-config.cmake cmake/dependencies.cmake
  ${generated}/herdsim-config-version.cmake DESTINATION ${package_dir})

# For pkg-config.
include(cmake/pkg_config.cmake)
herdsim_link_words(link_words
  ${HDF5_HL_LIBRARIES} ${HDF5_LIBRARIES} ${RMATH_LIBRARY} ${CSV_LIBRARY} ${OpenMP_C_LIBRARIES})
herdsim_pkg_config(${generated}/herdsim.pc ${CMAKE_INSTALL_LIBDIR}/pkgconfig ${link_words})
install(FILES ${generated}/herdsim.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

# The installed program has to find the same libraries.
herdsim_run_paths(run_paths ${link_words})
set_property(TARGET herdsim APPEND PROPERTY INSTALL_RPATH ${run_paths})

include(cmake/deb.cmake)
