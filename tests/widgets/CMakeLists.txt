find_package(Qt6 6.2 REQUIRED COMPONENTS Widgets PrintSupport Svg)
find_package(QCustomPlotQt6 REQUIRED)
find_program(THRONG_XVFB_RUN xvfb-run REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
# Each suite has a screen of its own, so that no other window takes its focus or covers its picture.
throng_add_tests(studio_tests
    SOURCES ${sources} ../support/scenes.cpp
    LAUNCHER ${THRONG_XVFB_RUN} --auto-servernum "--server-args=-screen 0 1366x768x24 -nolisten tcp")

target_link_libraries(studio_tests PRIVATE throng_widgets Qt6::Svg QCustomPlotQt6::QCustomPlotQt6)
target_compile_definitions(studio_tests PRIVATE THRONG_STUDIO_PROGRAM="$<TARGET_FILE:throng-studio>")
target_precompile_headers(studio_tests PRIVATE <QTest> ${PROJECT_SOURCE_DIR}/widgets/precompiled.h)
add_dependencies(studio_tests throng-studio)

# The editor's tests also run the command line, and check the ground against the plain one.
target_sources(studio_tests PRIVATE ../support/program.cpp ../support/scenes.cpp ../support/uneven.cpp)
set_source_files_properties(../support/program.cpp editor_city_test.cpp PROPERTIES
    COMPILE_DEFINITIONS "THRONG_PROGRAM=\"$<TARGET_FILE:throng>\";THRONG_DATA_DIR=\"${THRONG_DATA_DIR}\"")
add_dependencies(studio_tests throng)

# Qt 3D and Mesa leave memory behind at the end, from code that is unloaded by then and so cannot be named to
# LeakSanitizer. The suites slow_random_use and slow_repeated_use watch the studio's heap instead.
get_property(suites DIRECTORY PROPERTY TESTS)
if(suites AND CMAKE_CXX_FLAGS MATCHES -fsanitize=address)
    set_property(TEST ${suites} APPEND PROPERTY ENVIRONMENT ASAN_OPTIONS=detect_leaks=0)
endif()
