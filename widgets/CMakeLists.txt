find_package(Threads REQUIRED)
find_package(Qt6 6.2 REQUIRED COMPONENTS Widgets PrintSupport Svg 3DCore 3DRender)
find_package(QCustomPlotQt6 REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
throng_add_layer(widgets ${sources})

file(GLOB resources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}
    theme/*.qss theme/icons/*.svg viewport/shaders/*)
qt_add_resources(throng_widgets studio PREFIX / FILES ${resources})
file(GLOB gallery CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/presets/gallery/*)
qt_add_resources(throng_widgets gallery PREFIX / BASE ${PROJECT_SOURCE_DIR}/presets FILES ${gallery})

target_link_libraries(throng_widgets
    PUBLIC throng_lab throng_studies throng_exporting Qt6::Widgets
    PRIVATE throng_meshes Qt6::Svg Qt6::3DCore Qt6::3DRender QCustomPlotQt6::QCustomPlotQt6 Threads::Threads)

set_target_properties(throng_widgets PROPERTIES AUTOMOC ON)
target_precompile_headers(throng_widgets PRIVATE precompiled.h)
