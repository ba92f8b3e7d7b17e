find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)

add_executable(throng
    check_command.cpp
    console.cpp
    import_command.cpp
    main.cpp
    parameters_command.cpp
    progress_bar.cpp
    run_command.cpp)
target_link_libraries(throng PRIVATE throng_lab CLI11::CLI11 fmt::fmt)
target_compile_definitions(throng PRIVATE THRONG_VERSION="${PROJECT_VERSION}")
