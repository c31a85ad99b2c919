find_package(GTest REQUIRED)

file(GLOB unit CONFIGURE_DEPENDS unit/*.cpp)
add_executable(UnitTests ${unit})
target_link_libraries(UnitTests PRIVATE HipTidyCore GTest::gtest_main)
set_target_properties(UnitTests PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/unit)

add_subdirectory(companions)

configure_file(lit.site.cfg.py.in lit.site.cfg.py @ONLY)
