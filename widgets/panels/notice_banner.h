#pragma once

#include <QFrame>
#include <QStringList>

class QLabel;

namespace throng::studio {

// Warnings that do not stop the work. It is hidden while there are none.
class NoticeBanner : public QFrame {
    Q_OBJECT

public:
    NoticeBanner();

    void add(const QString& message);
    void remove(const QString& message);
    void clear();

private:
    void refresh();

    QLabel* text_;
    QLabel* earlier_;
    QStringList messages_; // oldest first
};

} // namespace throng::studio
