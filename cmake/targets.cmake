# How each kind of target is put together. Sources are found by pattern, so a new gene, command or
# test is one new file.

find_path(RANDOM123_INCLUDE_DIR Random123/threefry.h REQUIRED)
find_path(XXHASH_INCLUDE_DIR xxhash.h REQUIRED)
if(HERDSIM_FUZZ)
  set(HERDSIM_SANITIZE ON)
endif()

function(herdsim_settings target)
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}
    PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
  target_link_libraries(${target} PRIVATE PkgConfig::GLIB m)
  target_include_directories(${target} SYSTEM PRIVATE ${RANDOM123_INCLUDE_DIR} ${XXHASH_INCLUDE_DIR})
  target_compile_definitions(${target} PRIVATE _GNU_SOURCE _FILE_OFFSET_BITS=64 HS_VERSION="${PROJECT_VERSION}")
  # Without contraction, floating point gives the same bits with and without fused multiply-add.
  target_compile_options(${target} PRIVATE -ffp-contract=off -fno-math-errno -fno-trapping-math
    -Wall -Wextra -Wshadow -Wconversion -Wno-sign-conversion
    "$<$<COMPILE_LANGUAGE:C>:-Wstrict-prototypes;-Wmissing-prototypes>"
    -Wformat=2 -Wvla $<$<BOOL:${HERDSIM_WERROR}>:-Werror>)
  # clang warns of each `omp simd` loop that it leaves as it is, which is many in the plain kernel.
  # It also takes a variable that is there for its cleanup for unused, and `{ first }` for a slip.
  target_compile_options(${target} PRIVATE
    "$<$<C_COMPILER_ID:Clang>:-Wno-pass-failed;-Wno-unused-variable;-Wno-missing-field-initializers>")
  if(HERDSIM_FUZZ)
    target_compile_options(${target} PRIVATE -fsanitize=fuzzer-no-link)
  endif()
  if(HERDSIM_SANITIZE)
    # The check of C++ objects' types needs a runtime that clang does not link into a C program.
    target_compile_options(${target} PRIVATE
      -fsanitize=address,undefined -fno-sanitize=vptr -fno-sanitize-recover=all -fno-omit-frame-pointer)
    target_link_options(${target} PRIVATE -fsanitize=address,undefined)
  endif()
endfunction()

# The shared library is made of the same objects, and exports only what include/ declares.
function(herdsim_library_settings target)
  herdsim_settings(${target})
  if(EMSCRIPTEN)
    return()
  endif()
  set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON
    C_VISIBILITY_PRESET hidden CXX_VISIBILITY_PRESET hidden)
  target_compile_options(${target} PRIVATE -fno-semantic-interposition)
endfunction()

function(herdsim_library name)
  file(GLOB sources CONFIGURE_DEPENDS ${ARGN})
  add_library(herdsim_${name} STATIC ${sources})
  add_library(herdsim::${name} ALIAS herdsim_${name})
  set_target_properties(herdsim_${name} PROPERTIES EXPORT_NAME ${name})
  herdsim_library_settings(herdsim_${name})
endfunction()

# libherdsim.so. Before 1.0 its interface may change with each minor version.
function(herdsim_shared_library)
  file(CONFIGURE OUTPUT generated/shared.c CONTENT "#include <herdsim/herdsim.h>\n")
  # toml++ marks its exceptions as exported, whatever the visibility.
  file(CONFIGURE OUTPUT generated/exports.map CONTENT "{ global: hs_*; local: *; };\n")
  add_library(herdsim_shared SHARED ${PROJECT_BINARY_DIR}/generated/shared.c)
  add_library(herdsim::shared ALIAS herdsim_shared)
  herdsim_library_settings(herdsim_shared)
  set_target_properties(herdsim_shared PROPERTIES OUTPUT_NAME herdsim EXPORT_NAME shared
    VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
  list(TRANSFORM ARGN REPLACE ".+" "$<TARGET_FILE:\\0>" OUTPUT_VARIABLE archives)
  target_link_libraries(herdsim_shared PRIVATE
    -Wl,--whole-archive ${archives} -Wl,--no-whole-archive ${ARGN}
    -Wl,--version-script=${PROJECT_BINARY_DIR}/generated/exports.map)
endfunction()

# Each cli/commands/NAME.c defines hs_command_NAME; the list of them is generated.
function(herdsim_program target)
  file(GLOB sources CONFIGURE_DEPENDS ${ARGN})
  set(list "")
  foreach(source IN LISTS sources)
    if(source MATCHES "/commands/([a-z_]+)\\.c$")
      string(APPEND list "HS_COMMAND(${CMAKE_MATCH_1})\n")
    endif()
  endforeach()
  file(CONFIGURE OUTPUT generated/commands.inc CONTENT "${list}")
  add_executable(${target} ${sources})
  target_include_directories(${target} PRIVATE ${PROJECT_BINARY_DIR}/generated)
  herdsim_settings(${target})
endfunction()

# Defines `symbol`, the files that match the pattern as an array of hs_embedded_t.
function(herdsim_embed target symbol pattern)
  file(GLOB files CONFIGURE_DEPENDS ${pattern})
  set(output ${PROJECT_BINARY_DIR}/generated/${symbol}.c)
  add_custom_command(OUTPUT ${output}
    COMMAND ${CMAKE_COMMAND} -DSYMBOL=${symbol} "-DFILES=${files}" -DOUTPUT=${output}
            -P ${PROJECT_SOURCE_DIR}/cmake/embed.cmake
    DEPENDS ${files} ${PROJECT_SOURCE_DIR}/cmake/embed.cmake VERBATIM)
  target_sources(${target} PRIVATE ${output})
endfunction()

# Defines hs_preparsed_files, from the YAML files that match the patterns.
function(herdsim_preparse target)
  file(GLOB files CONFIGURE_DEPENDS ${ARGN})
  set(output ${PROJECT_BINARY_DIR}/generated/hs_preparsed_files.c)
  target_sources(${target} PRIVATE ${output})
  if(CMAKE_CROSSCOMPILING)
    file(CONFIGURE OUTPUT ${output} CONTENT
      "#include \"core/text/preparsed.h\"\nconst hs_preparsed_t hs_preparsed_files[] = { { 0 } };\n")
    return()
  endif()
  add_executable(preparse cmake/preparse.c core/error.c core/text/cursor.c core/text/node.c core/text/yaml.c
    core/text/yaml_pitfalls.c)
  herdsim_settings(preparse)
  target_link_libraries(preparse PRIVATE PkgConfig::FYAML)
  add_custom_command(OUTPUT ${output} COMMAND preparse ${output} ${files} DEPENDS preparse ${files} VERBATIM)
endfunction()

# Compiles the kernel's sources once for each instruction set; sim/breed/kernel_choice.c picks one at run time.
function(herdsim_kernel target pattern)
  file(GLOB sources CONFIGURE_DEPENDS ${pattern})
  if(NOT sources)
    return()
  endif()
  set(forms plain)
  if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
    list(APPEND forms avx2 avx512)
    set(avx2_flags -mavx2 -mbmi2 -mpopcnt -mprfchw)
    set(avx512_flags ${avx2_flags} -mavx512f -mavx512vl -mavx512bw -mavx512dq -mavx512vpopcntdq
                     -mprefer-vector-width=512)
  endif()
  foreach(form IN LISTS forms)
    add_library(herdsim_kernel_${form} OBJECT ${sources})
    herdsim_library_settings(herdsim_kernel_${form})
    target_compile_definitions(herdsim_kernel_${form} PRIVATE HS_FORM=${form})
    target_compile_options(herdsim_kernel_${form} PRIVATE ${${form}_flags})
    target_link_libraries(herdsim_kernel_${form} PRIVATE OpenMP::OpenMP_C)
    target_sources(${target} PRIVATE $<TARGET_OBJECTS:herdsim_kernel_${form}>)
  endforeach()
endfunction()
