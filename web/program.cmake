# Makes the program a WebAssembly module, with web/port in place of what a browser cannot do, and packs the page.
function(herdsim_replace_sources target old)
  get_target_property(sources ${target} SOURCES)
  list(FILTER sources EXCLUDE REGEX ${old})
  set_property(TARGET ${target} PROPERTY SOURCES ${sources} ${ARGN})
endfunction()

herdsim_replace_sources(herdsim_core "core/system/(machine|process)\\.c$" web/port/machine.c web/port/process.c)
herdsim_replace_sources(herdsim "cli/progress\\.c$" web/port/progress.c web/port/start.c)
set_source_files_properties(core/system/files.c core/system/memory.c PROPERTIES
  COMPILE_OPTIONS "-include;web/port/linux_calls.h")
set_source_files_properties(cli/main.c PROPERTIES COMPILE_OPTIONS "-Dmain=hs_program_main;-Wno-missing-prototypes")
target_compile_definitions(herdsim PRIVATE HS_MODULE_DIR="")

# GLib calls functions through pointers of another type, which WebAssembly would trap.
target_link_options(herdsim PRIVATE -sEMULATE_FUNCTION_POINTER_CASTS=1 -sALLOW_MEMORY_GROWTH=1 -sWASM_BIGINT=1
  -sTOTAL_STACK=8MB -sINITIAL_MEMORY=32MB -sMODULARIZE=1 -sEXPORT_NAME=loadProgram -sENVIRONMENT=worker
  -sDYNAMIC_EXECUTION=0 -sINVOKE_RUN=0 -sEXPORTED_RUNTIME_METHODS=callMain,FS)

file(GLOB_RECURSE page_files CONFIGURE_DEPENDS web/page/* web/*.js scenarios/* analysis/report/templates/*)
add_custom_command(OUTPUT herdsim.html
  COMMAND python3 -B ${PROJECT_SOURCE_DIR}/web/pack.py $<TARGET_FILE:herdsim> herdsim.html
  DEPENDS herdsim web/pack.py ${page_files} COMMENT "Packing herdsim.html")
add_custom_target(page ALL DEPENDS herdsim.html)
