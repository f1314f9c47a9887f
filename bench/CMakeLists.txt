option(WINDUP_FETCH_ENTT "Fetch EnTT for the benchmark if it is not installed" OFF)

add_executable(windup-bench main.cpp heap_meter.cpp library.cpp maps.cpp floor.cpp)
target_link_libraries(windup-bench PRIVATE windup_flags windup::json fmt::fmt CLI11::CLI11)

add_executable(windup-netsim netsim/main.cpp)
target_link_libraries(windup-netsim PRIVATE windup_flags fmt::fmt CLI11::CLI11)
windup_optimise(windup-netsim -O1)

# .ci/packages.sh puts EnTT here on a system that has no package of it.
list(APPEND CMAKE_PREFIX_PATH "$ENV{HOME}/.cache/windup/entt")
if(WINDUP_FETCH_ENTT)
  windup_need(EnTT 3.13 skypjack/entt v3.16.0)
else()
  find_package(EnTT 3.13 QUIET)
endif()

if(TARGET EnTT::EnTT)
  target_sources(windup-bench PRIVATE ecs.cpp)
  target_compile_definitions(windup-bench PRIVATE WINDUP_BENCH_ENTT)
  target_link_libraries(windup-bench PRIVATE EnTT::EnTT)
else()
  message(STATUS "EnTT is not installed: windup-bench will run without its entt peer")
endif()
