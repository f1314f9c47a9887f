include(CMakePackageConfigHelpers)
set(WINDUP_PACKAGE_DIR ${CMAKE_INSTALL_DATADIR}/cmake/windup CACHE STRING "Where the CMake package goes")

install(DIRECTORY include/windup DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(TARGETS windup_core EXPORT windup-targets)
install(EXPORT windup-targets NAMESPACE windup:: DESTINATION ${WINDUP_PACKAGE_DIR})

# A later release runs a program that follows an earlier one's manual, but for the changelog's steps.
write_basic_package_version_file(windup-config-version.cmake
  COMPATIBILITY AnyNewerVersion ARCH_INDEPENDENT)
install(FILES .cmake/windup-config.cmake .cmake/optional_targets.cmake .cmake/versions.cmake
  ${PROJECT_BINARY_DIR}/windup-config-version.cmake DESTINATION ${WINDUP_PACKAGE_DIR})
# `windup::program` and `windup::c` are built from these.
install(DIRECTORY examples/cli examples/bindings/c DESTINATION ${WINDUP_PACKAGE_DIR} PATTERN main.cpp EXCLUDE PATTERN CMakeLists.txt EXCLUDE)

install(DIRECTORY docs/schema DESTINATION ${CMAKE_INSTALL_DATADIR}/windup)
install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR})
if(PROJECT_IS_TOP_LEVEL AND WINDUP_PROGRAM)
  # The program has other projects' code in it. Their packages keep no licence where CMake can find it.
  install(DIRECTORY .packaging/notices/ DESTINATION ${CMAKE_INSTALL_DOCDIR})
endif()

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR TGZ)
  set(CPACK_STRIP_FILES ON)
  set(CPACK_SOURCE_GENERATOR TGZ)
  set(CPACK_SOURCE_IGNORE_FILES "/[.]git/" "/build/")
  include(CPack)
endif()
