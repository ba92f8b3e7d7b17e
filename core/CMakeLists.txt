add_subdirectory(model)
add_subdirectory(sim)
add_subdirectory(geometry)
add_subdirectory(lab)
