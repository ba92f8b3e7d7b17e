#pragma once

#include "widgets/document/timeline.h"
#include "widgets/panels/exports/video_export.h"

#include <QDialog>

class QComboBox;
class QDialogButtonBox;
class QFormLayout;
class QLabel;
class QSpinBox;

namespace throng::studio {

// Asks which part of which run to export, and how densely.
class RangeDialog : public QDialog {
    Q_OBJECT

public:
    // The timeline must have a recording. With the size of a view, it asks for a video; without, for a table.
    RangeDialog(QWidget* window, const QString& title, Timeline timeline, TickRange suggested,
                std::optional<QSize> view);

    std::shared_ptr<const Recording> recording() const;
    std::shared_ptr<const Recording> originalBeside() const; // null unless both runs are wanted
    TickRange range() const;
    std::uint64_t every() const;
    VideoTiming timing() const;
    QSize videoSize() const;

private:
    enum class Run { Branch, Original, Both };

    QSpinBox* addNumber(const QString& name, const QString& label, int value);
    QComboBox* addChoice(const QString& name, const QString& label,
                         const QList<std::pair<QString, QVariant>>& choices, int chosen);
    void addVideoRows(QSize view);
    Run run() const;
    QString summary() const; // empty if there would be nothing to write
    void refresh();

    Timeline timeline_;
    QFormLayout* form_;
    QComboBox* run_ = nullptr;
    QSpinBox* from_ = nullptr;
    QSpinBox* to_ = nullptr;
    QSpinBox* every_ = nullptr;
    QComboBox* size_ = nullptr;
    QComboBox* rate_ = nullptr;
    QComboBox* speed_ = nullptr;
    QLabel* summary_;
    QLabel* note_;
    QDialogButtonBox* buttons_;
};

// Empty if the recording can be simulated again.
QString storedFramesNote(const Recording& recording);

} // namespace throng::studio
