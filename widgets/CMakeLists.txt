set(OpenGL_GL_PREFERENCE GLVND)
find_package(OpenGL REQUIRED)
find_package(Threads REQUIRED)
find_package(Qt6 6.2 REQUIRED COMPONENTS Widgets PrintSupport 3DCore 3DRender)
find_package(QCustomPlotQt6 REQUIRED)

throng_add_layer(widgets
    main_window.cpp
    document/document.cpp
    document/live_simulation.cpp
    document/simulation_thread.cpp
    document/tick_pacer.cpp
    panels/control.cpp
    panels/control_list.cpp
    panels/control_row.cpp
    panels/edit_menu.cpp
    panels/file_actions.cpp
    panels/legend.cpp
    panels/notice_banner.cpp
    panels/plots_panel.cpp
    panels/status_bar.cpp
    panels/transport_bar.cpp
    panels/tuning_panel.cpp
    panels/value_inputs.cpp
    panels/view_bar.cpp
    theme/theme.cpp
    viewport/agent_layer.cpp
    viewport/agent_shapes.cpp
    viewport/arena_layer.cpp
    viewport/arena_mesh.cpp
    viewport/camera_controls.cpp
    viewport/colouring.cpp
    viewport/drawable.cpp
    viewport/graphics.cpp
    viewport/orbit_camera.cpp
    viewport/scene_window.cpp
    viewport/tessellation.cpp
    viewport/viewport.cpp)

file(GLOB resources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}
    theme/*.qss theme/icons/*.svg viewport/shaders/*)
qt_add_resources(throng_widgets studio PREFIX / FILES ${resources})

target_link_libraries(throng_widgets
    PUBLIC throng_lab Qt6::Widgets
    PRIVATE Qt6::3DCore Qt6::3DRender QCustomPlotQt6::QCustomPlotQt6 OpenGL::GLU Threads::Threads)

set_target_properties(throng_widgets PROPERTIES AUTOMOC ON)
target_precompile_headers(throng_widgets PRIVATE precompiled.h)
