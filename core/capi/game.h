#pragma once

#include "capi/chronicle.h"
#include "capi/options.h"
#include "model/parameter_path.h"

#include <array>
#include <deque>

namespace throng::capi {

// A world as a game sees it: with frames, events and notices.
class Game {
public:
    Game(World world, Options options);

    const World& world() const { return world_; }
    const Scenario& scenario() const { return world_.scenario(); }
    const Options& options() const { return options_; }
    const Space& space() const { return options_.space; }
    const Chronicle& chronicle() const { return chronicle_; }
    float blend() const { return betweenTicks_ ? static_cast<float>(owed_) : 1; }

    void step(std::uint32_t ticks);
    void advance(double seconds);

    // Both throw InputError.
    void apply(const std::vector<Command>& commands);
    void apply(Command command);

    // These throw Failure if there is none.
    std::size_t indexOf(std::uint32_t id) const;
    const Species& speciesAt(std::uint32_t number) const;
    PlayerState player() const;
    ParameterPath pathTo(const char* path) const;

    // Valid until the next call.
    std::span<const std::uint32_t> idsWithin(glm::vec3 centre, float radius);
    std::uint32_t unusedObstacleId() const;

    void addNotices(Warnings notices);
    // Null if there is none.
    const char* takeNotice();

private:
    void run(std::uint32_t ticks);
    void noteChanges(Chronicle::Cause cause);
    void noteObstacleIds();

    World world_;
    Options options_;
    Chronicle chronicle_;
    double owed_ = 0; // the part of a tick that frames have left over
    bool betweenTicks_ = false;
    std::uint32_t highestObstacleId_ = 0;
    std::deque<std::string> notices_;
    std::string takenNotice_;
    // Kept so that a frame need not allocate.
    std::vector<Command> batch_{1};
    std::vector<std::uint32_t> found_;
};

} // namespace throng::capi

struct throng_world {
    std::unique_ptr<throng::capi::Game> game; // never null
    throng_result damage = THRONG_OK;         // the error that cut a change short
    std::array<char, THRONG_MESSAGE_SIZE> message{};
};

namespace throng::capi {

// For calls that leave the simulation as it is.
template <class Work>
throng_result reading(throng_world* world, const Work& work) noexcept {
    if (world == nullptr) {
        return THRONG_ERROR_NULL;
    }
    return world->damage != THRONG_OK ? world->damage : guarded(world->message, [&] { work(*world->game); });
}

template <class Work>
throng_result changing(throng_world* world, const Work& work) noexcept {
    const throng_result result = reading(world, work);
    if (result == THRONG_ERROR_MEMORY || result == THRONG_ERROR_INTERNAL) {
        world->damage = result;
    }
    return result;
}

} // namespace throng::capi
