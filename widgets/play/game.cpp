#include "widgets/play/game.h"

#include "widgets/play/aim.h"
#include "widgets/theme/plain_text.h"
#include "widgets/tools/markers.h"

#include <glm/trigonometric.hpp>

#include <utility>

namespace throng::studio {
namespace {

using namespace std::chrono_literals;

constexpr float radiansPerPixel = glm::radians(0.15F);
constexpr float steepestPitch = glm::radians(85.0F);

QString clockText(double seconds) {
    const auto whole = static_cast<qint64>(seconds);
    return QString("%1:%2").arg(whole / 60).arg(whole % 60, 2, 10, QChar('0'));
}

QString waveText(const WaveProgress& waves) {
    if (waves.total == 0) {
        return "–";
    }
    return waves.begun == 0 ? Game::tr("%1 to come").arg(waves.total)
                            : QString("%1 / %2").arg(waves.begun).arg(waves.total);
}

} // namespace

Game::Game(Document& document, LiveSimulation& simulation, QObject* parent)
    : QObject(parent), document_(document), simulation_(simulation) {
    fading_.setSingleShot(true);
    connect(&fading_, &QTimer::timeout, this, &Game::viewChanged);
    connect(&simulation, &LiveSimulation::frameArrived, this, &Game::followFrame);
    connect(&simulation, &LiveSimulation::restarted, this, [this] {
        driven_.reset();
        drive();
    });
    connect(&document, &Document::replaced, this, [this] { setMode(Mode::Off); });
    connect(&document, &Document::edited, this, [this] {
        if (!document_.scenario().player) {
            setMode(Mode::Off);
        }
    });
}

void Game::setMode(Mode mode) {
    if (mode_ == Mode::Off && mode != Mode::Off) {
        document_.interruptGesture();
        if (!document_.scenario().player) {
            document_.edit(tr("Add Player"), addPlayerAtFreePlace);
        }
        if (!document_.scenario().player) {
            emit modeChanged();
            return;
        }
        simulation_.setPlaying(true);
    }
    if (mode == mode_) {
        return;
    }
    mode_ = mode;
    frame_.reset();
    if (mode == Mode::Off) {
        way_ = {};
        driven_.reset();
        simulation_.act(DrivePlayer{});
    }
    followFrame();
    drive();
    emit modeChanged();
    emit viewChanged();
}

void Game::followFrame() {
    if (mode_ == Mode::Off || !simulation_.frame()) {
        return;
    }
    const FramePtr before = std::exchange(frame_, simulation_.frame());
    if (before && before->player) {
        sights_.noteHits(*before, *frame_);
    } else if (hasPlayer()) {
        const glm::vec3 ahead = wayToSchool(*frame_).value_or(glm::vec3(frame_->player->heading, 0));
        bearing_ = std::atan2(ahead.x, ahead.y);
        pitch_ =
            std::clamp(-std::atan2(ahead.z, std::hypot(ahead.x, ahead.y)), -steepestPitch, steepestPitch);
        drive();
    }
    emit viewChanged();
}

void Game::drive() {
    if (mode_ == Mode::Off) {
        return;
    }
    const float bearing = mode_ == Mode::FirstPerson ? bearing_ : 0;
    const glm::vec2 ahead(std::sin(bearing), std::cos(bearing));
    const glm::vec2 direction = glm::vec2(ahead.y, -ahead.x) * way_.x + ahead * way_.y;
    if (std::exchange(driven_, direction) != direction) {
        simulation_.act(DrivePlayer{direction});
    }
}

void Game::resize(QSizeF pixels) {
    size_ = pixels;
    emit viewChanged();
}

void Game::walk(glm::vec2 way) {
    way_ = way;
    drive();
}

void Game::look(QPointF pixels) {
    bearing_ =
        std::remainder(bearing_ + static_cast<float>(pixels.x()) * radiansPerPixel, glm::radians(360.0F));
    pitch_ =
        std::clamp(pitch_ + static_cast<float>(pixels.y()) * radiansPerPixel, -steepestPitch, steepestPitch);
    drive();
    emit viewChanged();
}

void Game::pointAt(QPointF pixel) {
    pointer_ = pixel;
    emit viewChanged();
}

void Game::zoom(float factor) {
    reach_ = std::clamp(reach_ * factor, 4.0F, 80.0F);
    emit viewChanged();
}

void Game::shoot() {
    if (!hasPlayer() || !simulation_.isPlaying()) {
        return;
    }
    const OrbitCamera seen = camera();
    const QVector3D ahead = seen.forward();
    if (const std::optional<glm::vec3> direction = mode_ == Mode::FirstPerson
                                                       ? glm::vec3(ahead.x(), ahead.y(), ahead.z())
                                                       : aimAtPointer(*frame_, ground(), seen, pointer_)) {
        simulation_.act(Shoot{*direction});
        sights_.noteShot();
        emit viewChanged();
    }
}

const Ground& Game::ground() {
    const ScenarioPtr before = std::exchange(surveyed_, frame_->scenario);
    if (before != surveyed_ && !(before && before->arena.hasGroundOf(surveyed_->arena))) {
        ground_.emplace(surveyed_->arena);
    }
    return *ground_;
}

OrbitCamera Game::camera() const {
    OrbitCamera seen;
    seen.resize(size_);
    seen.frame(frame_->scenario->arena.bounds, OrbitCamera::Angle::Oblique);
    if (mode_ == Mode::FirstPerson) {
        seen.standAt(toQt(eyesOf(*frame_)), bearing_, pitch_);
    } else {
        seen.closeIn(toQt(frame_->player->position), reach_);
    }
    return seen;
}

Hud Game::hud() const {
    return {{{frame_->waves.begun == 0 ? tr("Waves") : tr("Wave"), waveText(frame_->waves)},
             {simulation_.isPlaying() ? tr("Time") : tr("Paused"), clockText(frame_->time)},
             {tr("Reached you"), groupedDigits(frame_->player->reached)},
             {tr("Shot"), groupedDigits(frame_->player->shot)}},
            mode_ == Mode::FirstPerson
                ? tr("WASD walk  ·  mouse looks  ·  click shoots  ·  Space pauses  ·  F6 "
                     "from above  ·  Esc stops")
                : tr("WASD walk  ·  click shoots  ·  wheel zooms  ·  Space pauses  ·  F5 "
                     "first person  ·  Esc stops")};
}

std::optional<PlayView> Game::view() {
    if (!hasPlayer()) {
        return std::nullopt;
    }
    const OrbitCamera seen = camera();
    Sketch sketch(seen, ground());
    if (mode_ == Mode::FirstPerson) {
        sights_.draw(sketch, seen, QRectF({}, size_).center(), std::nullopt);
    } else {
        sights_.draw(sketch, seen, pointer_,
                     seen.pixelOf(toQt((frame_->player->position + eyesOf(*frame_)) / 2.0F)));
    }
    if (sights_.isFading()) {
        fading_.start(16ms);
    }
    return PlayView{seen, sketch.take(), hud()};
}

} // namespace throng::studio
