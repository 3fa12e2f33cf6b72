# Run while installing. The public headers are the ones that the program and the examples include,
# the statistical tests, and whatever those include in turn.
file(GLOB unread RELATIVE ${source_dir} ${source_dir}/cli/*.[ch] ${source_dir}/cli/commands/*.c
  ${source_dir}/examples/*.c)
set(headers analysis/stats/binomial.h analysis/stats/fit.h analysis/stats/hardy_weinberg.h)
list(APPEND unread ${headers})
while(unread)
  list(POP_FRONT unread file)
  file(STRINGS ${source_dir}/${file} included REGEX "^#include \"(core|sim|analysis)/")
  list(TRANSFORM included REPLACE "^#include \"([^\"]*)\".*" "\\1")
  list(REMOVE_ITEM included ${headers})
  list(APPEND headers ${included})
  list(APPEND unread ${included})
endwhile()

cmake_path(APPEND CMAKE_INSTALL_PREFIX ${header_dir} OUTPUT_VARIABLE header_root)
foreach(header IN LISTS headers)
  get_filename_component(folder ${header} DIRECTORY)
  file(INSTALL ${source_dir}/${header} DESTINATION ${header_root}/${folder})
endforeach()
