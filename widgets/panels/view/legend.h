#pragma once

#include "widgets/viewport/colouring.h"

#include <QStringList>
#include <QWidget>

namespace throng::studio {

// Says what colours mean: a ramp between its two values, or a dot for each species.
class Legend : public QWidget {
    Q_OBJECT

public:
    Legend();

    void showScale(const ColourScale& scale);
    void showSpecies(const std::vector<Species>& species);
    // As they are written at its present width.
    QStringList shownNames() const;

    QSize sizeHint() const override;
    QSize minimumSizeHint() const override { return {0, sizeHint().height()}; }

private:
    struct Entry {
        QString name;
        QRect place; // of its dot and its name
    };

    bool isCramped() const { return width() < sizeHint().width(); }
    QFont namesFont() const;
    std::vector<Entry> entries() const;
    void paintSpecies(QPainter& painter) const;
    void paintScale(QPainter& painter) const;
    void present(std::span<const QRgb> ramp, const QStringList& labels);
    void paintEvent(QPaintEvent* event) override;

    std::span<const QRgb> ramp_; // empty for species
    QStringList labels_;
};

} // namespace throng::studio
