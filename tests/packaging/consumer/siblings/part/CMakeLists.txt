find_package(windup REQUIRED COMPONENTS json)
get_filename_component(name ${CMAKE_CURRENT_BINARY_DIR} NAME)
add_library(${name} INTERFACE)
target_link_libraries(${name} INTERFACE windup::json)
