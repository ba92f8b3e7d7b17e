#include "capi/game.h"

#include "model/items.h"
#include "model/wording.h"
#include "sim/agent_table.h"

#include <limits>

namespace throng::capi {
namespace {

constexpr std::size_t mostNotices = 100;

// These come at every frame, or for many agents in one, and must not cost a visit to them all.
bool movesNoAgent(const Command& command) {
    const auto* const move = std::get_if<MoveAgent>(&command);
    return (move != nullptr && !move->position) || std::holds_alternative<MovePlayer>(command) ||
           std::holds_alternative<DrivePlayer>(command) || std::holds_alternative<SetTarget>(command) ||
           std::holds_alternative<FreezeAgent>(command);
}

} // namespace

Game::Game(World world, Options options)
    : world_(std::move(world)), options_(std::move(options)), chronicle_(options_.space) {
    noteChanges(Chronicle::Cause::Command);
    noteObstacleIds();
}

void Game::step(std::uint32_t ticks) {
    run(ticks);
    owed_ = 0;
    betweenTicks_ = false;
}

void Game::advance(double seconds) {
    if (!(seconds >= 0 && std::isfinite(seconds))) {
        refuseValue("seconds must be finite and at least 0, not " + numberText(seconds));
    }
    // A sixtieth of a second is a whole tick at 60 a second, even if a float has held it.
    constexpr double allowance = 1e-6;
    const double due = std::min(owed_ + seconds * scenario().settings.tickRate, 1e15);
    const double whole = std::floor(due + allowance);
    run(static_cast<std::uint32_t>(std::min<double>(whole, options_.maxCatchUp)));
    owed_ = std::max(0.0, due - whole);
    // After step(), blending would go back in time until there is a new tick.
    betweenTicks_ = betweenTicks_ || whole > 0;
}

void Game::run(std::uint32_t ticks) {
    chronicle_.dropPublishedEvents();
    for (; ticks > 0; --ticks) {
        world_.step();
        noteChanges(Chronicle::Cause::Tick);
    }
    chronicle_.publishEvents();
}

void Game::apply(const std::vector<Command>& commands) {
    world_.apply(commands);
    if (std::all_of(commands.begin(), commands.end(), movesNoAgent)) {
        chronicle_.notePlayer(world_, Chronicle::Cause::Command);
    } else {
        noteChanges(Chronicle::Cause::Command);
        noteObstacleIds();
    }
}

void Game::apply(Command command) {
    batch_.front() = std::move(command);
    apply(batch_);
}

void Game::noteChanges(Chronicle::Cause cause) {
    chronicle_.noteAgents(world_, cause);
    chronicle_.notePlayer(world_, cause);
    addNotices(world_.takeNotices());
    found_.reserve(world_.agentCount());
}

std::size_t Game::indexOf(std::uint32_t id) const {
    const std::optional<std::size_t> index = world_.indexOf(id);
    if (!index) {
        throw Failure(THRONG_ERROR_NOT_FOUND, "there is no agent with the id " + std::to_string(id));
    }
    return *index;
}

const Species& Game::speciesAt(std::uint32_t number) const {
    if (number >= scenario().species.size()) {
        throw Failure(THRONG_ERROR_NOT_FOUND, "there is no species number " + std::to_string(number));
    }
    return scenario().species[number];
}

PlayerState Game::player() const {
    const std::optional<PlayerState> player = world_.player();
    if (!player) {
        throw Failure(THRONG_ERROR_NOT_FOUND, "the world has no player; throng_set_player() gives it one");
    }
    return *player;
}

ParameterPath Game::pathTo(const char* path) const {
    return failingAs(THRONG_ERROR_NOT_FOUND, [&] { return findPath(scenario(), required(path, "path")); });
}

std::span<const std::uint32_t> Game::idsWithin(glm::vec3 centre, float radius) {
    world_.findWithin(centre, radius, found_);
    const AgentTable& agents = world_.agentTable();
    std::transform(found_.begin(), found_.end(), found_.begin(),
                   [&](std::uint32_t index) { return agents.id[index]; });
    std::sort(found_.begin(), found_.end());
    return found_;
}

void Game::noteObstacleIds() {
    for (const Obstacle& obstacle : scenario().arena.obstacles) {
        highestObstacleId_ = std::max(highestObstacleId_, obstacle.id);
    }
}

// A removed obstacle's id stays stale, as long as there are new ones. Files cannot hold the very highest.
std::uint32_t Game::unusedObstacleId() const {
    const bool exhausted = highestObstacleId_ >= std::numeric_limits<std::uint32_t>::max() - 1;
    return exhausted ? lowestUnusedId(scenario().arena.obstacles) : highestObstacleId_ + 1;
}

void Game::addNotices(Warnings notices) {
    for (std::string& notice : notices) {
        if (notices_.size() == mostNotices) {
            notices_.pop_front();
        }
        notices_.push_back(std::move(notice));
    }
}

const char* Game::takeNotice() {
    if (notices_.empty()) {
        return nullptr;
    }
    takenNotice_ = std::move(notices_.front());
    notices_.pop_front();
    return takenNotice_.c_str();
}

} // namespace throng::capi
