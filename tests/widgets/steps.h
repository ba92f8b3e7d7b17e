#pragma once

#include "dialogs.h"
#include "studio.h"
#include "support/program.h"

#include <QScreen>

// What many tests ask of a studio.
namespace throng::studio::test {

inline QImage screenOf(const QWidget& view) {
    const QPoint corner = view.mapToGlobal(QPoint());
    return view.screen()->grabWindow(0, corner.x(), corner.y(), view.width(), view.height()).toImage();
}

inline QString pathIn(const throng::test::Folder& folder, const QString& name) {
    return QString::fromStdString(folder.pathOf(name));
}

// To the exact state, in the past or beyond the present.
inline void goTo(Studio& studio, std::uint64_t tick) {
    studio.simulation.seek(tick);
    QVERIFY(eventually([&] { return studio.frame().tick == tick && studio.frame().exact; }));
}

// Triggers an action, answers its dialogs, and returns the text of its message boxes.
inline QStringList run(Studio& studio, const QString& action, std::deque<Dialogs::Answer> answers) {
    const Dialogs dialogs(std::move(answers));
    studio.find<QAction>(action).trigger();
    [&] { QVERIFY2(dialogs.allAnswered(), "A dialog never opened."); }();
    return dialogs.messages();
}

} // namespace throng::studio::test
