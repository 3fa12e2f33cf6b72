# Writes FILES to OUTPUT as the C array SYMBOL; see core/embedded.h.
set(arrays "")
set(entries "")
set(number 0)
foreach(path IN LISTS FILES)
  file(READ ${path} hex HEX)
  string(REGEX REPLACE "(..)" "0x\\1," bytes "${hex}")
  get_filename_component(name ${path} NAME)
  string(APPEND arrays "static const unsigned char file${number}[] = {${bytes}0};\n")
  string(APPEND entries "{\"${name}\", (const char *) file${number}},\n")
  math(EXPR number "${number} + 1")
endforeach()
file(WRITE ${OUTPUT} "#include \"core/embedded.h\"\n${arrays}"
                     "const hs_embedded_t ${SYMBOL}[] = {\n${entries}{0, 0}};\n")
