find_package(glm REQUIRED)
find_package(nlohmann_json 3.9 REQUIRED)

throng_add_layer(model
    assignment.cpp
    behaviour.cpp
    item_reader.cpp
    item_writer.cpp
    items.cpp
    json_reader.cpp
    json_writer.cpp
    parameter.cpp
    parameter_path.cpp
    parameters/couzin.cpp
    parameters/fish.cpp
    parameters/horde.cpp
    parameters/leader.cpp
    parameters/scenario.cpp
    parameters/vicsek.cpp
    population.cpp
    scenario_reader.cpp
    scenario_writer.cpp
    validation.cpp
    waves.cpp
    wording.cpp)
target_link_libraries(throng_model PUBLIC glm::glm PRIVATE nlohmann_json::nlohmann_json)
