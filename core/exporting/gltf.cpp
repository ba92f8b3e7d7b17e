#include "exporting/gltf.h"

#include "exporting/level_mesh.h"
#include "model/json_writer.h"
#include "sim/bytes.h"

#include <fmt/core.h>
#include <glm/common.hpp>

namespace throng {
namespace {

using json::inlineList;
using json::inlineObject;

// OpenGL's numbers, which glTF uses.
constexpr int floatComponents = 5126;
constexpr int wordComponents = 5125;
constexpr int vertexBuffer = 34962;
constexpr int indexBuffer = 34963;

// A turn about x, and no reflection, so triangles keep their winding.
glm::vec3 yUp(glm::vec3 vector) {
    return {vector.x, vector.z, -vector.y};
}

// With all the digits of a double, since readers compare a mesh's bounds with its floats exactly.
std::string exactJson(glm::dvec3 vector) {
    return fmt::format("[{}, {}, {}]", vector.x, vector.y, vector.z);
}

std::string material(std::string_view name, std::string_view colour) {
    return fmt::format(R"({{"name": "{}", "pbrMetallicRoughness": {{"baseColorFactor": [{}, 1], )"
                       R"("metallicFactor": 0, "roughnessFactor": 0.9}}}})",
                       name, colour);
}

// Each accessor has a view of its own, with the same number.
struct Buffer {
    std::string bytes;
    std::vector<std::string> views;
    std::vector<std::string> accessors;

    std::string addVectors(const std::vector<glm::vec3>& vectors) {
        const std::size_t start = bytes.size();
        glm::vec3 min = yUp(vectors.front());
        glm::vec3 max = min;
        for (const glm::vec3 vector : vectors) {
            appendVector(bytes, yUp(vector));
            min = glm::min(min, yUp(vector));
            max = glm::max(max, yUp(vector));
        }
        return describe(start, vertexBuffer, floatComponents, vectors.size(),
                        {{"type", json::text("VEC3")}, {"min", exactJson(min)}, {"max", exactJson(max)}});
    }

    std::string addIndices(const std::vector<std::uint32_t>& indices) {
        const std::size_t start = bytes.size();
        for (const std::uint32_t index : indices) {
            append(bytes, index, 4);
        }
        return describe(start, indexBuffer, wordComponents, indices.size(), {{"type", json::text("SCALAR")}});
    }

    std::string describe(std::size_t start, int target, int components, std::size_t count,
                         json::Members accessor) {
        std::string number = std::to_string(views.size());
        views.push_back(inlineObject({{"buffer", "0"},
                                      {"byteOffset", std::to_string(start)},
                                      {"byteLength", std::to_string(bytes.size() - start)},
                                      {"target", std::to_string(target)}}));
        accessor.insert(accessor.end(), {{"bufferView", number},
                                         {"componentType", std::to_string(components)},
                                         {"count", std::to_string(count)}});
        accessors.push_back(inlineObject(accessor));
        return number;
    }
};

std::string container(std::string description, const std::string& binary) {
    description.append((4 - description.size() % 4) % 4, ' ');
    constexpr std::size_t headers = 12 + 8 + 8;
    std::string file = "glTF";
    append(file, 2, 4);
    append(file, headers + description.size() + binary.size(), 4);
    append(file, description.size(), 4);
    file += "JSON" + description;
    append(file, binary.size(), 4);
    file += std::string_view("BIN\0", 4);
    file += binary;
    return file;
}

} // namespace

std::string levelGlb(const Scenario& scenario) {
    Buffer buffer;
    std::vector<std::string> meshes;
    std::vector<std::string> nodes;
    std::vector<std::string> numbers;
    for (const LevelPart& part : levelMesh(scenario.arena)) {
        const std::string primitive =
            inlineObject({{"attributes", inlineObject({{"POSITION", buffer.addVectors(part.positions)},
                                                       {"NORMAL", buffer.addVectors(part.normals)}})},
                          {"indices", buffer.addIndices(part.indices)},
                          {"material", std::to_string(static_cast<int>(part.material))}});
        numbers.push_back(std::to_string(meshes.size()));
        meshes.push_back(
            inlineObject({{"name", json::text(part.name)}, {"primitives", inlineList({primitive})}}));
        json::Members node{{"name", json::text(part.name)}, {"mesh", numbers.back()}};
        if (part.id) {
            const bool isSlope = part.material == LevelMaterial::Slope;
            node.emplace_back("extras",
                              inlineObject({{isSlope ? "slope" : "obstacle", std::to_string(*part.id)}}));
        }
        nodes.push_back(inlineObject(node));
    }
    const std::string scene =
        inlineObject({{"name", json::text(scenario.name)}, {"nodes", inlineList(numbers)}});
    return container(
        inlineObject(
            {{"asset", R"({"version": "2.0", "generator": "Throng"})"},
             {"scene", "0"},
             {"scenes", inlineList({scene})},
             {"nodes", inlineList(nodes)},
             {"meshes", inlineList(meshes)},
             // In the order of LevelMaterial.
             {"materials",
              inlineList({material("Ground", "0.07, 0.09, 0.11"), material("Slope", "0.13, 0.16, 0.19"),
                          material("Obstacle", "0.26, 0.29, 0.35")})},
             {"accessors", inlineList(buffer.accessors)},
             {"bufferViews", inlineList(buffer.views)},
             {"buffers", inlineList({inlineObject({{"byteLength", std::to_string(buffer.bytes.size())}})})}}),
        buffer.bytes);
}

} // namespace throng
