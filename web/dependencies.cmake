# The libraries that web/libraries built, under the names that the ordinary build gives them.
set(HERDSIM_WEB_LIBRARIES ${PROJECT_BINARY_DIR}/libraries CACHE PATH "What web/libraries built")
include_directories(SYSTEM ${HERDSIM_WEB_LIBRARIES}/include)
link_directories(${HERDSIM_WEB_LIBRARIES}/lib)
set(RANDOM123_INCLUDE_DIR ${HERDSIM_WEB_LIBRARIES}/include)
set(XXHASH_INCLUDE_DIR ${HERDSIM_WEB_LIBRARIES}/include)
set(RMATH_LIBRARY Rmath)
set(CSV_LIBRARY csv)

function(herdsim_web_library name)
  add_library(${name} INTERFACE IMPORTED)
  target_link_libraries(${name} INTERFACE ${ARGN})
endfunction()

herdsim_web_library(PkgConfig::GLIB glib-2.0 pcre2-8)
herdsim_web_library(PkgConfig::FYAML fyaml)
herdsim_web_library(PkgConfig::GSL gsl)
herdsim_web_library(PkgConfig::PNG png z)
herdsim_web_library(PkgConfig::ZIP zip z)
herdsim_web_library(PkgConfig::ZLIB z)
herdsim_web_library(herdsim_hdf5 hdf5_hl hdf5 z)
# toml++ is all in its headers, and reports a fault by an exception.
herdsim_web_library(PkgConfig::TOML)
target_compile_options(PkgConfig::TOML INTERFACE -fexceptions)
target_link_options(PkgConfig::TOML INTERFACE -fexceptions)
# A page that is opened from a file may not share memory between threads, so only the vector loops are left.
herdsim_web_library(OpenMP::OpenMP_C)
add_compile_options(-msimd128 -fopenmp-simd)
include_directories(web/port/include)
