add_library(bench_fight OBJECT audience.cpp contents.cpp fight.cpp)
target_link_libraries(bench_fight PUBLIC windup::compiled PRIVATE windup::json)

add_executable(windup-bench main.cpp c_raid.cpp floor.cpp hand.cpp heap_meter.cpp maps.cpp snapshots.cpp)
target_link_libraries(windup-bench PRIVATE bench_fight windup::c windup::json fmt::fmt CLI11::CLI11)

# Only `bench/run` builds these.
add_executable(windup-threads EXCLUDE_FROM_ALL threads.cpp)
target_link_libraries(windup-threads PRIVATE bench_fight Threads::Threads)

find_package(benchmark QUIET)
if(benchmark_FOUND)
  add_executable(windup-micro EXCLUDE_FROM_ALL calls.cpp cliffs.cpp heap_meter.cpp)
  target_link_libraries(windup-micro PRIVATE bench_fight benchmark::benchmark)
else()
  message(STATUS "Google Benchmark is not installed, so windup-micro will not be built")
endif()

add_executable(windup-netsim netsim/main.cpp)
target_link_libraries(windup-netsim PRIVATE windup::compiled fmt::fmt CLI11::CLI11)
windup_optimise(windup-netsim -O0)

if(TARGET EnTT::EnTT)
  target_sources(windup-bench PRIVATE ecs.cpp)
  target_compile_definitions(windup-bench PRIVATE WINDUP_BENCH_ENTT)
  target_link_libraries(windup-bench PRIVATE EnTT::EnTT)
else()
  message(STATUS "EnTT is not installed: windup-bench will run without its entt peer")
endif()
