#pragma once

#include "capi/throng.h"
#include "model/scenario_json.h"
#include "support/checks.h"
#include "support/hunts.h"
#include "support/world_after.h"

#include <memory>
#include <stdexcept>

// What the suites of the C runtime share.
namespace throng::test {

// Unlike QVERIFY, it goes on after a failure, and so suits any function.
inline void expect(throng_result result, throng_result expected = THRONG_OK, int line = __builtin_LINE(),
                   const char* file = __builtin_FILE()) {
    if (result != expected) {
        const QString text(R"("%1" instead of "%2")");
        QTest::qFail(qPrintable(text.arg(throng_result_text(result), throng_result_text(expected))), file,
                     line);
    }
}

// Of a call that has no world to keep its message.
struct Reply {
    throng_result result = THRONG_OK;
    QString message;
};

inline throng_options optionsWith(std::uint32_t axes = THRONG_AXES_STUDIO) {
    throng_options options = THRONG_DEFAULT_OPTIONS;
    options.axes = axes;
    return options;
}

inline glm::vec3 vectorOf(throng_vec3 vector) {
    return {vector.x, vector.y, vector.z};
}

// For an argument: at(1, 2) stands for a pointer to that point, until the end of the statement.
struct Pointed {
    throng_vec3 point;

    operator const throng_vec3*() const { return &point; }
};

inline Pointed at(float x, float y, float z = 0) {
    return {{x, y, z}};
}

// Owns a world, as a game does.
class Host {
public:
    explicit Host(std::string_view document, const throng_options& options = optionsWith()) {
        throng_world* world = nullptr;
        char message[THRONG_MESSAGE_SIZE];
        if (throng_create(document.data(), document.size(), &options, &world, message, sizeof message) !=
            THRONG_OK) {
            throw std::runtime_error(message);
        }
        world_.reset(world);
    }
    explicit Host(const Scenario& scenario, const throng_options& options = optionsWith())
        : Host(toJson(scenario), options) {}

    operator throng_world*() const { return world_.get(); }

    QString message() const { return throng_message(*this); }
    throng_status status() const { return answerOf(throng_get_status); }
    throng_player player() const { return answerOf(throng_get_player); }
    std::uint64_t hash() const { return answerOf(throng_get_hash); }

    throng_agent agent(std::uint32_t id) const {
        throng_agent agent{};
        expect(throng_get_agent(*this, id, &agent));
        return agent;
    }

    double parameter(const char* path) const {
        double value = -1;
        expect(throng_get_parameter(*this, path, &value));
        return value;
    }

    template <class Value = glm::vec3>
    std::vector<Value> read(std::uint32_t field) const {
        return listOf<Value>([&](Value* values, std::uint32_t capacity, std::uint32_t* count) {
            return throng_read(*this, field, values, 0, capacity, count);
        });
    }

    std::vector<throng_event> events() const {
        return listOf<throng_event>([&](auto... array) { return throng_read_events(*this, array...); });
    }

    std::string save() const {
        const auto bytes = listOf<char>([&](auto... array) { return throng_save(*this, array...); });
        return {bytes.begin(), bytes.end()};
    }

    // It asks for the number, and gives just enough room.
    template <class Item, class Call>
    static std::vector<Item> listOf(const Call& call) {
        std::uint32_t count = 0;
        const throng_result counted = call(static_cast<Item*>(nullptr), 0U, &count);
        expect(counted, count == 0 ? THRONG_OK : THRONG_ERROR_SHORT_BUFFER);
        std::vector<Item> items(count);
        expect(call(items.data(), count, &count));
        return items;
    }

private:
    template <class Answer>
    Answer answerOf(throng_result (*call)(throng_world*, Answer*)) const {
        Answer answer{};
        expect(call(*this, &answer));
        return answer;
    }

    std::unique_ptr<throng_world, void (*)(throng_world*)> world_{nullptr, throng_destroy};
};

// Zombies (ids 0 to 39), leaders, fish, a wall and a player on its round.
inline Scenario menagerie() {
    Scenario scenario = field(24, 16);
    scenario.species.push_back({"brute", Behaviour(Model::Leader)});
    scenario.species.push_back({"fish", Behaviour(Model::Fish)});
    addObstacle(scenario, box(10, 4, 12, 12));
    addCrowd(scenario, 40);
    addCrowd(scenario, 2, {}, 1);
    addCrowd(scenario, 18, {}, 2);
    addPlayer(scenario, {3, 3}, {{20, 2}, {20, 14}, {3, 14}, {3, 3}}).loop = true;
    return scenario;
}

} // namespace throng::test
