#pragma once

#include "widgets/panels/timeline/marks.h"

#include <QMenu>

namespace throng::studio {

// Moving the playhead, the range and its loop, bookmarks and branching.
class TimelineMenu : public QMenu {
    Q_OBJECT

public:
    TimelineMenu(LiveSimulation& simulation, Marks& marks, QWidget* window);

    QAction* stepBack() const { return stepBack_; }
    QList<QAction*> buttons() const { return {addBookmark_, loop_, branch_, toPresent_}; }
    // What can be done at one tick of the track.
    void offerAt(std::uint64_t tick, QPoint onScreen);

private:
    QAction* addCommand(const QString& name, const QString& text, const QKeySequence& shortcut,
                        const std::function<void()>& work);
    void addMoves();
    void addRange();
    void addBookmarks();
    void listBookmarks(QMenu& menu);
    void skip(bool forwards);
    void jump(bool forwards);
    void moveEndOfRange(std::uint64_t TickRange::*end, std::uint64_t tick);
    void refresh();

    LiveSimulation& simulation_;
    Marks& marks_;
    QList<QAction*> needingAPast_;
    QAction* stepBack_ = nullptr;
    QAction* toPresent_ = nullptr;
    QAction* loop_ = nullptr;
    QAction* clearRange_ = nullptr;
    QAction* addBookmark_ = nullptr;
    QAction* removeBookmark_ = nullptr;
    QAction* branch_ = nullptr;
};

} // namespace throng::studio
