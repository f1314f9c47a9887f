# An overlay port, which installs the checkout that it is in.
get_filename_component(SOURCE_PATH "${CMAKE_CURRENT_LIST_DIR}/../../.." ABSOLUTE)
set(VCPKG_BUILD_TYPE release) # There are only headers.

vcpkg_cmake_configure(SOURCE_PATH "${SOURCE_PATH}" DISABLE_PARALLEL_CONFIGURE
  OPTIONS -DWINDUP_PROGRAM=OFF -DWINDUP_PACKAGE_DIR=share/windup)
vcpkg_cmake_install()

file(RENAME "${CURRENT_PACKAGES_DIR}/share/doc/windup/LICENSE" "${CURRENT_PACKAGES_DIR}/share/windup/copyright")
file(REMOVE_RECURSE "${CURRENT_PACKAGES_DIR}/share/doc")
file(WRITE "${CURRENT_PACKAGES_DIR}/share/windup/usage" [[
    find_package(windup CONFIG REQUIRED)
    target_link_libraries(main PRIVATE windup::windup)
]])
