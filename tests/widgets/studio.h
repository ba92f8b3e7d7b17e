#pragma once

#include "widgets/main_window.h"

#include <QAction>
#include <QImage>
#include <QTest>

class QSlider;

namespace throng::studio::test {

// 40 × 30 m with one building, 300 zombies and 20 runners.
Scenario smallTown();

// The state of a world that nobody watches, after `ticks`.
World unwatched(const Scenario& scenario, std::uint64_t ticks);

// Runs the event loop until the condition holds. The time limit only ends a test that has failed.
[[nodiscard]] bool eventually(const std::function<bool()>& condition);

// The frame that shows every edit and step so far.
const Frame& settledFrame(const LiveSimulation& simulation);

// The real window, shown and active, on a paused run.
class Studio {
public:
    explicit Studio(Scenario scenario = smallTown());

    template <typename Type>
    Type& find(const QString& name = {}) const {
        return findIn<Type>(window, name);
    }

    // A part of the row for a parameter, which is unfolded first.
    template <typename Type>
    Type& control(const QString& key) const {
        unfoldGroups();
        return findIn<Type>(findIn<QWidget>(find<QWidget>("tuning"), key), {});
    }

    const Frame& frame() const { return settledFrame(simulation); }
    const Frame& step(int ticks);
    void press(Qt::Key key, Qt::KeyboardModifiers modifiers = Qt::NoModifier);
    void typeInto(QWidget& field, const QString& text);
    void activate();
    // As a second studio would open it after a save.
    Scenario savedAndReopened();
    // What the screen shows in the viewport.
    QImage picture() const;

    Document document;
    LiveSimulation simulation;
    MainWindow window;

private:
    template <typename Type>
    static Type& findIn(const QObject& parent, const QString& name) {
        Type* found = parent.findChild<Type*>(name);
        if (found == nullptr) {
            qFatal("There is no %s called \"%s\".", Type::staticMetaObject.className(), qPrintable(name));
        }
        return *found;
    }

    void unfoldGroups() const;
};

// Places are shares of the slider's length.
void pressSlider(QSlider& slider, double place);
void moveSlider(QSlider& slider, double place);
void releaseSlider(QSlider& slider);
void dragSlider(QSlider& slider, std::initializer_list<double> places);

} // namespace throng::studio::test
