# Each fuzz/targets/NAME.c is the program fuzz_NAME. With HERDSIM_FUZZ it is a libFuzzer program;
# without, it only replays files. Either way the test of that name runs it on its seeds.
add_library(fuzz_support OBJECT fuzz/fuzz.c
  $<IF:$<BOOL:${HERDSIM_FUZZ}>,fuzz/mutate.c,fuzz/replay.c>)
herdsim_settings(fuzz_support)
target_link_libraries(fuzz_support PUBLIC herdsim_analysis)

add_custom_target(fuzzers)
file(GLOB fuzz_sources CONFIGURE_DEPENDS fuzz/targets/*.c)
foreach(source IN LISTS fuzz_sources)
  get_filename_component(name ${source} NAME_WE)
  add_executable(fuzz_${name} ${source})
  herdsim_settings(fuzz_${name})
  target_link_libraries(fuzz_${name} PRIVATE fuzz_support $<$<BOOL:${HERDSIM_FUZZ}>:-fsanitize=fuzzer>)
  add_dependencies(fuzzers fuzz_${name})
  file(GLOB seeds CONFIGURE_DEPENDS fuzz/seeds/${name}/*)
  add_test(NAME fuzz_${name} COMMAND fuzz_${name} ${seeds})
endforeach()
