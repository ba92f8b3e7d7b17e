#include "widgets/panels/exports/range_dialog.h"

#include "lab/recording/recording.h"
#include "widgets/panels/exports/video_file.h"
#include "widgets/panels/value_inputs.h"
#include "widgets/theme/plain_text.h"

#include <QDialogButtonBox>
#include <QFormLayout>
#include <QPushButton>
#include <QSpinBox>

namespace throng::studio {
namespace {

int toInt(std::uint64_t tick) {
    return static_cast<int>(std::min<std::uint64_t>(tick, std::numeric_limits<int>::max()));
}

QString sizeText(QSize size) {
    return QString("%1 × %2").arg(size.width()).arg(size.height());
}

} // namespace

RangeDialog::RangeDialog(QWidget* window, const QString& title, Timeline timeline, TickRange suggested,
                         std::optional<QSize> view)
    : QDialog(window), timeline_(std::move(timeline)), form_(new QFormLayout),
      summary_(plainLabel({}, "muted")), note_(plainLabel({}, "warning")),
      buttons_(new QDialogButtonBox(QDialogButtonBox::Cancel)) {
    setWindowTitle(title);
    if (timeline_.original && timeline_.original->recording) {
        QList<std::pair<QString, QVariant>> runs{{tr("Branch"), {}}, {tr("Original"), {}}};
        if (view) {
            runs.append({tr("Both, side by side"), {}});
        }
        run_ = addChoice("run", tr("&Run"), runs, static_cast<int>(view ? Run::Both : Run::Branch));
    }
    from_ = addNumber("from", tr("&From tick"), toInt(suggested.first));
    to_ = addNumber("to", tr("&To tick"), toInt(suggested.last));
    if (view) {
        addVideoRows(*view);
    } else {
        every_ = addNumber("every", tr("E&very nth tick"), 1);
    }
    summary_->setObjectName("summary");
    note_->setObjectName("note");
    note_->setWordWrap(true);
    buttons_->addButton(QDialogButtonBox::Ok)->setText(tr("Export…"));
    connect(buttons_, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons_, &QDialogButtonBox::rejected, this, &QDialog::reject);

    auto* layout = new QVBoxLayout(this);
    layout->setSpacing(10);
    layout->addLayout(form_);
    layout->addWidget(summary_);
    layout->addWidget(note_);
    layout->addWidget(buttons_);
    setMinimumWidth(400);
    if (every_ != nullptr) {
        every_->setMinimum(1);
    }
    refresh();
    from_->selectAll();
}

QSpinBox* RangeDialog::addNumber(const QString& name, const QString& label, int value) {
    auto* box = new QSpinBox;
    box->setObjectName(name);
    box->setButtonSymbols(QAbstractSpinBox::NoButtons);
    box->setCorrectionMode(QAbstractSpinBox::CorrectToNearestValue);
    box->setMaximum(std::numeric_limits<int>::max());
    box->setValue(value);
    connect(box, &QSpinBox::valueChanged, this, &RangeDialog::refresh);
    form_->addRow(label, box);
    return box;
}

QComboBox* RangeDialog::addChoice(const QString& name, const QString& label,
                                  const QList<std::pair<QString, QVariant>>& choices, int chosen) {
    auto* box = new ChoiceBox;
    box->setObjectName(name);
    for (const auto& [text, value] : choices) {
        box->addItem(text, value);
    }
    box->setCurrentIndex(chosen);
    connect(box, &QComboBox::currentIndexChanged, this, &RangeDialog::refresh);
    form_->addRow(label, box);
    return box;
}

void RangeDialog::addVideoRows(QSize view) {
    const QSize usable = VideoFile::usableSize(view);
    QList<std::pair<QString, QVariant>> sizes{{tr("As the view, %1").arg(sizeText(usable)), usable}};
    for (const QSize size : {QSize(1280, 720), QSize(1920, 1080), QSize(3840, 2160)}) {
        sizes.append({sizeText(size), size});
    }
    size_ = addChoice("size", tr("&Size"), sizes, 1);
    rate_ = addChoice("rate", tr("Fra&mes a second"), {{"24", 24}, {"25", 25}, {"30", 30}, {"60", 60}}, 2);
    QList<std::pair<QString, QVariant>> speeds;
    for (const double speed : {0.25, 0.5, 1.0, 2.0, 4.0, 8.0, 16.0}) {
        speeds.append({QString("%1×").arg(speed), speed});
    }
    speed_ = addChoice("speed", tr("S&peed"), speeds, 2);
}

RangeDialog::Run RangeDialog::run() const {
    return run_ != nullptr ? static_cast<Run>(run_->currentIndex()) : Run::Branch;
}

std::shared_ptr<const Recording> RangeDialog::recording() const {
    return run() == Run::Original ? timeline_.original->recording : timeline_.recording;
}

std::shared_ptr<const Recording> RangeDialog::originalBeside() const {
    return run() == Run::Both ? timeline_.original->recording : nullptr;
}

TickRange RangeDialog::range() const {
    return {static_cast<std::uint64_t>(from_->value()), static_cast<std::uint64_t>(to_->value())};
}

std::uint64_t RangeDialog::every() const {
    return static_cast<std::uint64_t>(every_->value());
}

VideoTiming RangeDialog::timing() const {
    return {.range = range(),
            .tickRate = recording()->info().tickRate,
            .framesPerSecond = rate_->currentData().toInt(),
            .speed = speed_->currentData().toDouble()};
}

QSize RangeDialog::videoSize() const {
    return size_->currentData().toSize();
}

QString RangeDialog::summary() const {
    const auto [first, last] = range();
    if (first > last) {
        return {};
    }
    const double tickRate = recording()->info().tickRate;
    const QString span = tr("%1 s to %2 s")
                             .arg(static_cast<double>(first) / tickRate, 0, 'f', 2)
                             .arg(static_cast<double>(last) / tickRate, 0, 'f', 2);
    if (every_ == nullptr) {
        const std::uint64_t frames = timing().frameCount();
        return tr("%1.  Frames: %2.  Length: %3 s.")
            .arg(span, groupedDigits(frames))
            .arg(static_cast<double>(frames) / timing().framesPerSecond, 0, 'f', 1);
    }
    const std::uint64_t ticks = last / every() + 1 - (first + every() - 1) / every();
    return ticks == 0 ? QString() : tr("%1.  Ticks: %2.").arg(span, groupedDigits(ticks));
}

void RangeDialog::refresh() {
    const TickRange kept = run() == Run::Original ? timeline_.original->range : timeline_.range;
    for (QSpinBox* box : {from_, to_}) {
        // Setting the same limits again would rewrite what is being typed.
        if (box->minimum() != toInt(kept.first) || box->maximum() != toInt(kept.last)) {
            box->setRange(toInt(kept.first), toInt(kept.last));
        }
    }
    const QString text = summary();
    summary_->setText(text.isEmpty() ? tr("No tick lies in this range.") : text);
    buttons_->button(QDialogButtonBox::Ok)->setEnabled(!text.isEmpty());
    note_->setText(storedFramesNote(*recording()));
    note_->setVisible(!note_->text().isEmpty());
}

QString storedFramesNote(const Recording& recording) {
    return recording.isExact() ? QString() : toQString(recording.noteOnFrames());
}

} // namespace throng::studio
