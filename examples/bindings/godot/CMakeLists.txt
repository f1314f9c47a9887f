# The target `godot_addon` writes the whole add-on to godot/addons/windup in the build folder.
find_package(Python3 3.10 REQUIRED COMPONENTS Interpreter)
set(addon ${PROJECT_BINARY_DIR}/godot/addons/windup)
set(generator ${CMAKE_CURRENT_SOURCE_DIR}/../generate)

add_custom_command(OUTPUT gdextension_interface.h
  COMMAND ${WINDUP_GODOT} --headless --quiet --dump-gdextension-interface DEPENDS ${WINDUP_GODOT})
file(GLOB headers ${windup_include_dir}/windup/c/*.h)
add_custom_command(OUTPUT calls.inc COMMAND Python3::Interpreter -B ${generator}/godot.py calls.inc api
  DEPENDS ${headers} ${generator}/godot.py ${generator}/header.py)

add_library(windup_godot MODULE EXCLUDE_FROM_ALL extension/extension.cpp gdextension_interface.h calls.inc)
target_include_directories(windup_godot SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(windup_godot PRIVATE windup::c windup_flags)
windup_optimise(windup_godot -O1)
set_target_properties(windup_godot PROPERTIES PREFIX "" CXX_VISIBILITY_PRESET hidden
  BUILD_WITH_INSTALL_RPATH ON INSTALL_RPATH $<IF:$<PLATFORM_ID:Darwin>,@loader_path,$ORIGIN>)

add_custom_target(godot_addon
  COMMAND ${CMAKE_COMMAND} -E rm -rf ${addon}
  COMMAND ${CMAKE_COMMAND} -E copy_directory ${CMAKE_CURRENT_SOURCE_DIR}/addon ${addon}
  COMMAND ${CMAKE_COMMAND} -E copy_directory api ${addon}/api
  COMMAND ${CMAKE_COMMAND} -E copy $<TARGET_FILE:windup_godot> $<TARGET_FILE:windup_c> ${PROJECT_SOURCE_DIR}/LICENSE ${addon})
add_dependencies(godot_addon windup_godot)
