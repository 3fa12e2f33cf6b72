# What the libraries link with. It is installed too, for find_package(herdsim).
find_package(PkgConfig REQUIRED)
find_package(OpenMP REQUIRED COMPONENTS C)
pkg_check_modules(GLIB REQUIRED IMPORTED_TARGET glib-2.0>=2.72)
pkg_check_modules(FYAML REQUIRED IMPORTED_TARGET libfyaml)
pkg_check_modules(GSL REQUIRED IMPORTED_TARGET gsl)
pkg_check_modules(PNG REQUIRED IMPORTED_TARGET libpng)
pkg_check_modules(ZIP REQUIRED IMPORTED_TARGET libzip)
pkg_check_modules(ZLIB REQUIRED IMPORTED_TARGET zlib)
pkg_check_modules(TOML REQUIRED IMPORTED_TARGET tomlplusplus)
# Debian's libRmath.pc names a folder that only R itself installs.
find_library(RMATH_LIBRARY Rmath REQUIRED)
find_library(CSV_LIBRARY csv REQUIRED)

find_package(HDF5 REQUIRED COMPONENTS C HL)
add_library(herdsim_hdf5 INTERFACE IMPORTED)
target_include_directories(herdsim_hdf5 INTERFACE ${HDF5_INCLUDE_DIRS})
target_link_libraries(herdsim_hdf5 INTERFACE ${HDF5_HL_LIBRARIES} ${HDF5_LIBRARIES})
