# The rules as WebAssembly. ./build configures this with Emscripten.
cmake_minimum_required(VERSION 3.21)
project(windup_workbench LANGUAGES CXX)
set(WINDUP_MAIN ../cli/main.cpp CACHE STRING "The files of a windup program, with its main")
set(WINDUP_HEADERS "" CACHE PATH "The folder that has the headers of nlohmann/json and fmt")

add_compile_options(-Os -fwasm-exceptions)
add_library(nlohmann_json::nlohmann_json INTERFACE IMPORTED)
target_include_directories(nlohmann_json::nlohmann_json INTERFACE ${WINDUP_HEADERS})
add_subdirectory(../.. windup)
set_target_properties(windup_compiled PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0 POSITION_INDEPENDENT_CODE OFF)

add_executable(rules rules/requests.cpp ${WINDUP_MAIN})
set_target_properties(rules PROPERTIES SUFFIX .mjs)
set_source_files_properties(rules/requests.cpp PROPERTIES COMPILE_OPTIONS "-Wall;-Wextra;-Wconversion;-Wshadow;-Werror")
target_compile_definitions(rules PRIVATE FMT_HEADER_ONLY)
target_link_libraries(rules PRIVATE windup::compiled windup::json)
# The default stack is too small for nested effects.
target_link_options(rules PRIVATE -Os -fwasm-exceptions -Wno-version-check -sSTACK_SIZE=8MB -sENVIRONMENT=worker -sFORCE_FILESYSTEM
  -sALLOW_MEMORY_GROWTH -sALLOW_TABLE_GROWTH -sDYNAMIC_EXECUTION=0 -sEXPORTED_FUNCTIONS=_main,_windup_answer
  -sEXPORTED_RUNTIME_METHODS=FS,ccall,addFunction)
