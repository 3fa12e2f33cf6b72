pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)
get_filename_component(shared ${PROJECT_SOURCE_DIR}/../shared ABSOLUTE)

file(GLOB support_sources CONFIGURE_DEPENDS support/*.c)
add_library(test_support STATIC ${support_sources})
herdsim_settings(test_support)
target_compile_definitions(test_support PUBLIC
  HS_SOURCE_DIR="${PROJECT_SOURCE_DIR}" HS_SHARED_DIR="${shared}")
target_link_libraries(test_support PUBLIC
  herdsim_analysis PkgConfig::CMOCKA PkgConfig::GSL OpenMP::OpenMP_C)

file(GLOB suites CONFIGURE_DEPENDS unit/test_*.c)
foreach(suite IN LISTS suites)
  get_filename_component(name ${suite} NAME_WE)
  add_executable(${name} ${suite})
  herdsim_settings(${name})
  target_link_libraries(${name} PRIVATE test_support)
  add_test(NAME ${name} COMMAND ${name})
endforeach()
# These try every case of what other suites sample.
set_tests_properties(test_look_painted test_old_spellings test_pyramid PROPERTIES LABELS long)

# The distribution's Python comes first: it is the one that sees the packaged h5py and pytest.
find_program(HERDSIM_PYTHON python3 HINTS /usr/bin REQUIRED)
function(herdsim_pytest name)
  add_test(NAME ${name} COMMAND ${HERDSIM_PYTHON} -B -m pytest -q -rfEs --color=no
    -p no:cacheprovider ${ARGN})
  # pytest exits with 5 when a whole file is skipped.
  set_tests_properties(${name} PROPERTIES
    ENVIRONMENT "HERDSIM=$<TARGET_FILE:herdsim>;HERDSIM_SANITIZED=${HERDSIM_SANITIZE}"
    SKIP_RETURN_CODE 5)
  # Until ctest has timed the suites, it has to be told which to start first.
  if(name MATCHES "^e2e_(install|mpi|page_controls|random_scenarios|resume|run)(_long)?$")
    set_tests_properties(${name} PROPERTIES COST 1000)
  endif()
endfunction()

file(GLOB scripts CONFIGURE_DEPENDS e2e/test_*.py)
foreach(script IN LISTS scripts)
  get_filename_component(name ${script} NAME_WE)
  string(REPLACE test_ e2e_ name ${name})
  file(STRINGS ${script} marks REGEX "pytest\\.mark\\.long")
  # Under the sanitizers nothing is quick, so a file stays one suite.
  if(marks AND NOT HERDSIM_SANITIZE)
    herdsim_pytest(${name} ${script} -m "not long")
    herdsim_pytest(${name}_long ${script} -m long)
    set_tests_properties(${name}_long PROPERTIES LABELS long)
  else()
    herdsim_pytest(${name} ${script})
  endif()
endforeach()

add_executable(bench_calls bench/calls.c)
herdsim_settings(bench_calls)
target_link_libraries(bench_calls PRIVATE herdsim_shared)

include(fuzz/targets.cmake OPTIONAL)
