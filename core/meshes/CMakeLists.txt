set(OpenGL_GL_PREFERENCE GLVND)
find_package(OpenGL REQUIRED)

throng_add_layer(meshes
    shapes.cpp
    tessellation.cpp)
# GLU's tessellator is plain arithmetic, and needs no display.
target_link_libraries(throng_meshes PUBLIC throng_sim PRIVATE OpenGL::GLU)
