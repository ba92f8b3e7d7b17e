#pragma once

#include "widgets/document/live_simulation.h"
#include "widgets/play/sights.h"
#include "widgets/viewport/play_view.h"

#include <QTimer>

namespace throng::studio {

// Playing as the player, without its widgets: walking, looking and clicks go in, and commands to the
// simulation and a view come out.
class Game : public QObject {
    Q_OBJECT

public:
    enum class Mode { Off, FirstPerson, FromAbove };

    Game(Document& document, LiveSimulation& simulation, QObject* parent);

    Mode mode() const { return mode_; }
    // Starting adds a player if there is none, and runs the simulation. Off gives the player back to its
    // route.
    void setMode(Mode mode);
    void resize(QSizeF pixels);

    // To the right and ahead, as seen in the view.
    void walk(glm::vec2 way);
    void look(QPointF pixels);   // in first person, by how far the mouse has moved
    void pointAt(QPointF pixel); // from above
    void zoom(float factor);     // from above
    void shoot();                // not while paused

    // Empty while nobody plays, and until the run has the player.
    std::optional<PlayView> view();

signals:
    void modeChanged();
    void viewChanged();

private:
    bool hasPlayer() const { return frame_ && frame_->player; }
    OrbitCamera camera() const;
    Hud hud() const;
    const Ground& ground();
    void followFrame();
    void drive();

    Document& document_;
    LiveSimulation& simulation_;
    Mode mode_ = Mode::Off;
    FramePtr frame_;
    QSizeF size_;
    glm::vec2 way_{};
    std::optional<glm::vec2> driven_; // as last sent
    float bearing_ = 0;               // radians clockwise from north
    float pitch_ = 0;                 // radians below the horizon
    float reach_ = 12;                // metres that are seen to either side of the player from above
    QPointF pointer_;
    Sights sights_;
    QTimer fading_; // redraws the sights, also while the run is paused
    ScenarioPtr surveyed_;
    std::optional<Ground> ground_;
};

} // namespace throng::studio
