#pragma once

#include "widgets/document/live_simulation.h"

#include <QWidget>

namespace throng::studio {

// Says what the overlays' colours mean, and which of them show only a part. It is hidden while none is on.
class OverlayKey : public QWidget {
public:
    explicit OverlayKey(const LiveSimulation& simulation);

    int heightForWidth(int width) const override;
    QSize sizeHint() const override;

private:
    struct Entry {
        QRgb colour = 0;
        bool dashed = false;
        bool cell = false;
        bool filled = false;
        QString label;
        QString shortfall;

        bool operator==(const Entry&) const = default;
    };

    std::vector<Entry> entriesNow() const;
    std::vector<QRect> placesWithin(int width) const;
    void refresh();
    void paintEvent(QPaintEvent* event) override;

    const LiveSimulation& simulation_;
    std::vector<Entry> entries_;
};

} // namespace throng::studio
