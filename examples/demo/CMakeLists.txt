pkg_check_modules(WINDOW QUIET IMPORTED_TARGET imgui sdl2>=2.0.20)

add_library(demo STATIC game.cpp options.cpp)
target_link_libraries(demo PUBLIC windup::compiled fmt::fmt PkgConfig::ENET Threads::Threads
  PRIVATE windup::json CLI11::CLI11)
windup_optimise(demo -O0)
set_target_properties(demo PROPERTIES UNITY_BUILD ON)

add_executable(windup-server server.cpp)
add_executable(windup-bots bots.cpp)
target_link_libraries(windup-server PRIVATE demo)
target_link_libraries(windup-bots PRIVATE demo)
windup_optimise(windup-bots -O1)

if(NOT WINDOW_FOUND)
  message(STATUS "windup-client needs SDL 2 and Dear ImGui, so it will not be built")
  return()
endif()
add_executable(windup-client client/main.cpp)
target_link_libraries(windup-client PRIVATE demo PkgConfig::WINDOW)
windup_optimise(windup-client -O1)
