#pragma once

#include <QObject>

namespace throng::studio {

// Takes a file that is dropped anywhere on the window, the 3D view included.
class FileDrop : public QObject {
    Q_OBJECT

public:
    explicit FileDrop(QWidget& window);

signals:
    // It comes after the drop has ended, so that a dialog does not hold up the program that was dragged from.
    void dropped(const QStringList& paths);

private:
    bool eventFilter(QObject* watched, QEvent* event) override;
    bool isWithinWindow(const QObject* target) const;

    QWidget& window_;
};

} // namespace throng::studio
