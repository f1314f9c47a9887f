add_library(bench_fight OBJECT contents.cpp fight.cpp)
target_link_libraries(bench_fight PUBLIC windup::compiled PRIVATE windup::json)

add_executable(windup-bench main.cpp heap_meter.cpp hand.cpp maps.cpp floor.cpp)
target_link_libraries(windup-bench PRIVATE bench_fight windup::json fmt::fmt CLI11::CLI11)

# These take long to compile, and only `bench/run` builds them.
add_library(bench_audience OBJECT EXCLUDE_FROM_ALL audience.cpp)
target_link_libraries(bench_audience PUBLIC windup::compiled)

add_executable(windup-threads EXCLUDE_FROM_ALL threads.cpp)
target_link_libraries(windup-threads PRIVATE bench_fight bench_audience Threads::Threads)

find_package(benchmark QUIET)
if(benchmark_FOUND)
  add_executable(windup-micro EXCLUDE_FROM_ALL calls.cpp cliffs.cpp heap_meter.cpp)
  target_link_libraries(windup-micro PRIVATE bench_fight bench_audience benchmark::benchmark)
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
