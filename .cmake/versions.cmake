# The oldest release of each package that works, and the one that is fetched if it is not installed.
# tests/packaging/compilers compiles with each, and checks that the manual, vcpkg and Conan agree.
set(windup_oldest_nlohmann_json 3.10.5)
set(windup_pinned_nlohmann_json 3.11.3)
set(windup_oldest_fmt 8.0.1)
set(windup_pinned_fmt 12.1.0)
set(windup_oldest_CLI11 2.1.2)
set(windup_pinned_CLI11 2.4.2)
set(windup_pinned_Catch2 3.7.1)
set(windup_oldest_EnTT 3.13)
set(windup_pinned_EnTT 3.16.0)
# Its repository has no tags. This commit is on its master branch.
set(windup_pinned_libcsv b1d5212831842ee5869d99bc208a21837e4037d5)
