# The Debian package. It depends on what the program needs, and suggests what the static libraries do.
file(STRINGS packages/build.txt build_packages REGEX "^[^#]")
string(REGEX REPLACE "[ ;]+" ", " CPACK_DEBIAN_PACKAGE_SUGGESTS "${build_packages}")
set(CPACK_GENERATOR DEB)
# Debian requires an address and the project has none, so this is in a domain kept for examples.
set(CPACK_PACKAGE_CONTACT "The herdsim project <nobody@herdsim.example>"
  CACHE STRING "The maintainer of the .deb")
set(CPACK_STRIP_FILES ON)
# Naming the component keeps cpack from replacing the manifest of `cmake --install`.
set(CPACK_INSTALL_CMAKE_PROJECTS "${PROJECT_BINARY_DIR};herdsim;Unspecified;/")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
  "Breeds herds, works out exact odds, and checks and designs breed files.")
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
file(CONFIGURE OUTPUT ${generated}/triggers CONTENT "activate-noawait ldconfig\n")
set(CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA ${generated}/triggers)
set(CPACK_PRE_BUILD_SCRIPTS ${PROJECT_SOURCE_DIR}/cmake/deb_policy.cmake)
include(CPack)
