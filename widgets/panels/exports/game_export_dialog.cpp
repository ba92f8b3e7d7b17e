#include "widgets/panels/exports/game_export_dialog.h"

#include "widgets/panels/file_dialogs.h"
#include "widgets/panels/progress_dialog.h"
#include "widgets/theme/plain_text.h"

#include <QButtonGroup>
#include <QCheckBox>
#include <QDesktopServices>
#include <QDialogButtonBox>
#include <QFileDialog>
#include <QLineEdit>
#include <QPushButton>
#include <QRadioButton>
#include <QSettings>

namespace throng::studio {
namespace {

constexpr const char* targetSetting = "gameExport/target";
constexpr const char* parentSetting = "gameExport/parent";

QLabel* wrappedLabel(const QString& text, const char* role) {
    QLabel* label = plainLabel(text, role);
    label->setWordWrap(true);
    return label;
}

} // namespace

GameExportDialog::GameExportDialog(Scenario scenario, QWidget* parent)
    : QDialog(parent), scenario_(std::move(scenario)), targets_(new QButtonGroup(this)),
      folder_(new QLineEdit), outcome_(wrappedLabel({}, "")) {
    setWindowTitle(tr("Export for Game"));
    outcome_->setObjectName("outcome");
    outcome_->setTextInteractionFlags(Qt::TextSelectableByMouse);
    outcome_->setAlignment(Qt::AlignTop);
    outcome_->setMinimumHeight(fontMetrics().lineSpacing() * 4);

    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    showFolder_ = buttons->addButton(tr("&Show Folder"), QDialogButtonBox::ResetRole);
    showFolder_->setEnabled(false);
    QPushButton* exportButton = buttons->addButton(tr("&Export"), QDialogButtonBox::AcceptRole);
    exportButton->setObjectName("accept");
    connect(showFolder_, &QPushButton::clicked, this,
            [this] { QDesktopServices::openUrl(QUrl::fromLocalFile(written_)); });
    connect(buttons, &QDialogButtonBox::accepted, this, &GameExportDialog::exportNow);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);

    auto* layout = new QVBoxLayout(this);
    layout->setSpacing(10);
    layout->addWidget(plainLabel(tr("Target"), "heading"));
    layout->addLayout(newTargets());
    layout->addWidget(plainLabel(tr("Libraries for"), "heading"));
    layout->addLayout(newPlatforms());
    layout->addWidget(plainLabel(tr("Folder"), "heading"));
    layout->addLayout(newFolderRow());
    layout->addWidget(outcome_, 1);
    layout->addWidget(buttons);
    exportButton->setDefault(true); // only now is it within the dialog
    targets_->checkedButton()->setFocus();
    setMinimumWidth(fontMetrics().averageCharWidth() * 100);
    resize(minimumWidth(), layout->totalHeightForWidth(minimumWidth()));
    connect(targets_, &QButtonGroup::idClicked, this, &GameExportDialog::followTarget);
    followTarget();
}

QLayout* GameExportDialog::newTargets() {
    const QString lastUsed = QSettings().value(targetSetting, "c").toString();
    auto* grid = new QGridLayout;
    grid->setColumnStretch(1, 1);
    grid->setHorizontalSpacing(16);
    for (int row = 0; const ExportTarget& each : exportTargets()) {
        auto* button = new QRadioButton(plainMenuText(toQString(each.title)));
        button->setObjectName(toQString(each.key));
        targets_->addButton(button, row);
        if (row == 0 || button->objectName() == lastUsed) {
            button->setChecked(true);
        }
        grid->addWidget(button, row, 0);
        grid->addWidget(wrappedLabel(toQString(each.summary), "muted"), row++, 1);
    }
    return grid;
}

QLayout* GameExportDialog::newPlatforms() {
    auto* row = new QHBoxLayout;
    row->setSpacing(16);
    for (const ExportPlatform& platform : platforms_) {
        auto* box = platformBoxes_.emplace_back(new QCheckBox(toQString(platform.title)));
        box->setObjectName(toQString(platform.key));
        box->setToolTip(plainToolTip(platform.isHost ? tr("This machine's library is always included.")
                                     : platform.missing.empty()
                                         ? tr("It is compiled once, which takes minutes.")
                                         : toQString(platform.missing)));
        row->addWidget(box);
    }
    row->addStretch();
    return row;
}

QLayout* GameExportDialog::newFolderRow() {
    folder_->setObjectName("folder");
    folder_->setAccessibleName(tr("Folder"));
    auto* button = new QPushButton(tr("&Browse…"));
    button->setAutoDefault(false);
    connect(button, &QPushButton::clicked, this, &GameExportDialog::browse);
    auto* row = new QHBoxLayout;
    row->addWidget(folder_, 1);
    row->addWidget(button);
    return row;
}

const ExportTarget& GameExportDialog::target() const {
    return exportTargets()[static_cast<std::size_t>(targets_->checkedId())];
}

void GameExportDialog::followTarget() {
    for (std::size_t i = 0; i < platforms_.size(); ++i) {
        const ExportPlatform& platform = platforms_[i];
        QCheckBox& box = *platformBoxes_[i];
        box.setChecked(target().native && (platform.isHost || box.isChecked()));
        box.setEnabled(target().native && !platform.isHost && platform.missing.empty());
    }
    if (!folder_->isModified()) {
        const QString stem = fileStemFor(toQString(scenario_.name));
        const QDir parent(QSettings().value(parentSetting, QDir::homePath()).toString());
        folder_->setText(parent.filePath(stem + "-" + toQString(target().key)));
    }
}

void GameExportDialog::browse() {
    const QString chosen =
        QFileDialog::getExistingDirectory(this, tr("Export Into"), QFileInfo(folder_->text()).path());
    if (!chosen.isEmpty()) {
        folder_->setText(chosen);
        folder_->setModified(true);
    }
}

void GameExportDialog::exportNow() {
    if (folder_->text().trimmed().isEmpty()) {
        report(tr("Choose a folder first."), false);
        return;
    }
    const QString typed = folder_->text().trimmed();
    const QString folder =
        QDir::cleanPath(QDir::home().filePath(typed.startsWith("~/") ? typed.mid(2) : typed));
    ExportRequest request{.target = std::string(target().key), .folder = folder.toStdString()};
    for (std::size_t i = 0; i < platforms_.size(); ++i) {
        if (platformBoxes_[i]->isChecked() && !platforms_[i].isHost) {
            request.platforms.emplace_back(platforms_[i].key);
        }
    }
    std::optional<ExportResult> result;
    try {
        runWithProgress(this,
                        tr("Exporting. The first export for the web or for another platform takes minutes."),
                        [&](const KeepGoing& keepGoing) {
                            result = exportForGame(scenario_, request, [&](const ExportProgress& progress) {
                                return keepGoing(progress.fraction);
                            });
                        });
    } catch (const std::exception& error) {
        report(tr("Nothing was written. %1").arg(toQString(error.what())), false);
        return;
    }
    if (!result) {
        report(tr("Cancelled. The folder is as it was."), false);
        return;
    }
    QSettings settings;
    settings.setValue(targetSetting, toQString(target().key));
    settings.setValue(parentSetting, QFileInfo(folder).path());
    written_ = folder;
    QString text =
        tr("Wrote %1 files. Start with README.md.\nAfter %2 ticks the game must reach the hash %3.")
            .arg(groupedDigits(result->files.size()), groupedDigits(request.ticks))
            .arg(result->hash, 16, 16, QChar('0'));
    for (const std::string& warning : result->warnings) {
        text += "\n" + toQString(warning);
    }
    report(text, true);
}

void GameExportDialog::report(const QString& text, bool succeeded) {
    outcome_->setText(text);
    showFolder_->setEnabled(succeeded);
}

} // namespace throng::studio
