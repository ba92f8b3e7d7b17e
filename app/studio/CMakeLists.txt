find_package(Qt6 6.2 REQUIRED COMPONENTS Widgets)

add_executable(throng-studio main.cpp start_up.cpp)
target_link_libraries(throng-studio PRIVATE throng_widgets)
target_compile_definitions(throng-studio PRIVATE THRONG_VERSION="${PROJECT_VERSION}")
