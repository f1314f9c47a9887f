# The targets that a game may opt into. A checkout and an installed package both include this.

if(TARGET windup::compiled)
  return()
endif()

# The rules of `windup::world`, compiled once, with the game's own flags, and only if it is linked.
file(CONFIGURE OUTPUT windup.cpp
  CONTENT "#define WINDUP_IMPLEMENTATION\n#include <windup/windup.hpp>\n")
add_library(windup_compiled STATIC EXCLUDE_FROM_ALL ${CMAKE_CURRENT_BINARY_DIR}/windup.cpp)
add_library(windup::compiled ALIAS windup_compiled)
target_link_libraries(windup_compiled PUBLIC windup::windup)
target_compile_definitions(windup_compiled INTERFACE WINDUP_COMPILED)

# A package is looked for only if the game has not brought its own, and may be absent.
macro(windup_add_opt_in name package)
  if(NOT TARGET ${package}::${package})
    find_package(${package} QUIET)
  endif()
  add_library(windup_${name} INTERFACE)
  add_library(windup::${name} ALIAS windup_${name})
  target_link_libraries(windup_${name} INTERFACE windup::windup ${package}::${package})
endmacro()

windup_add_opt_in(json nlohmann_json)
windup_add_opt_in(fmt fmt)
