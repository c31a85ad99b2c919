find_package(GTest REQUIRED)

file(GLOB unit CONFIGURE_DEPENDS unit/*.cpp)
add_executable(UnitTests ${unit})
target_link_libraries(UnitTests PRIVATE HipTidyCore GTest::gtest_main)
set_target_properties(UnitTests PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/unit)

add_library(Interrupter MODULE tool/Interrupter.cpp)
target_link_libraries(Interrupter PRIVATE HipTidyFlags ${CMAKE_DL_LIBS})
set_target_properties(Interrupter PROPERTIES
  LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

add_subdirectory(companions)
add_subdirectory(fuzz)

configure_file(lit.site.cfg.py.in lit.site.cfg.py @ONLY)
