#pragma once

#include <QFrame>
#include <QStringList>

class QLabel;

namespace throng::studio {

// Warnings that do not stop the work. It is hidden while there are none.
class NoticeBanner : public QFrame {
    Q_OBJECT

public:
    explicit NoticeBanner(QWidget* window);

    // It covers the top of the view instead of taking room from it, so nothing shifts under the pointer.
    void floatOver(QWidget& view);
    void add(const QString& message);
    void remove(const QString& message);
    void clear();

private:
    bool eventFilter(QObject* watched, QEvent* event) override;
    void place();
    void refresh();

    QWidget* view_ = nullptr;
    QLabel* text_;
    QLabel* earlier_;
    QAction* dismiss_;
    QStringList messages_; // oldest first
};

} // namespace throng::studio
