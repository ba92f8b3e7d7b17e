#include "widgets/document/recovery_slot.h"

#include "lab/output_file.h"
#include "lab/text_file.h"
#include "model/scenario_json.h"
#include "model/wording.h"

#include <QDir>
#include <QJsonDocument>
#include <QJsonObject>
#include <QStandardPaths>
#include <QUuid>

#include <algorithm>

// The file's first line is a JSON object that describes the work. The rest is the scenario.
namespace throng::studio {

constexpr const char* formatName = "throng-autosave";

QString recoveryFolder() {
    return QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation) + "/recovery";
}

RecoverySlot::RecoverySlot(const QString& folder, const QString& name)
    : place_(folder + "/" + name), lock_(place_ + ".lock") {
    // Every lock then looks stale, which leaves it to the system to say whether its holder lives. Qt's own
    // test trusts a lock for ever once the host has another name.
    lock_.setStaleLockTime(1);
}

RecoverySlot::Ptr RecoverySlot::fresh(const QString& folder) {
    return std::make_unique<RecoverySlot>(folder, QUuid::createUuid().toString(QUuid::WithoutBraces));
}

std::vector<RecoverySlot::Ptr> RecoverySlot::leftBehindIn(const QString& folder) {
    QStringList names;
    for (const QFileInfo& entry : QDir(folder).entryInfoList(QDir::AllEntries | QDir::NoDotAndDotDot)) {
        if (!QUuid::fromString(entry.baseName()).isNull()) {
            names.append(entry.baseName());
        }
    }
    names.removeDuplicates();

    std::vector<Ptr> found;
    for (const QString& name : names) {
        auto slot = std::make_unique<RecoverySlot>(folder, name);
        if (!slot->lock_.tryLock()) {
            continue;
        }
        if (QFile::exists(slot->file())) {
            found.push_back(std::move(slot));
        } else {
            slot->erase();
        }
    }
    std::ranges::sort(found, std::greater(),
                      [](const Ptr& slot) { return QFileInfo(slot->file()).lastModified(); });
    return found;
}

void RecoverySlot::write(const UnsavedWork& work) {
    const QString folder = QFileInfo(place_).path();
    if (!QDir().mkpath(folder) || !(lock_.isLocked() || lock_.tryLock()) || !QDir().mkpath(place_)) {
        throw InputError(folder.toStdString() + ": the folder cannot be made or written to");
    }
    const QJsonObject about{{"format", formatName},
                            {"title", work.title},
                            {"path", work.path},
                            {"time", work.time.toUTC().toString(Qt::ISODateWithMs)}};
    const std::string scenario = toJson(*work.scenario);
    OutputFile output(file().toStdU16String());
    output.write(QJsonDocument(about).toJson(QJsonDocument::Compact).toStdString() + "\n");
    output.write(scenario);
    output.commit();
}

UnsavedWork RecoverySlot::read() const {
    return withErrorPrefix(file().toStdString() + ": ", [&] {
        const std::string text = readTextFile(file().toStdU16String());
        const std::size_t lineEnd = std::min(text.find('\n'), text.size());
        const QJsonObject about =
            QJsonDocument::fromJson(QByteArray(text.data(), static_cast<qsizetype>(lineEnd))).object();
        if (about["format"].toString() != formatName) {
            throw InputError("its first line does not describe the work");
        }
        Warnings warnings; // none can come of a text that Throng wrote
        return UnsavedWork{std::make_shared<const Scenario>(
                               scenarioFromJson(std::string_view(text).substr(lineEnd), warnings)),
                           about["title"].toString(), about["path"].toString(),
                           QDateTime::fromString(about["time"].toString(), Qt::ISODateWithMs)};
    });
}

void RecoverySlot::erase() {
    if (lock_.isLocked()) {
        QDir(place_).removeRecursively();
        lock_.unlock();
    }
}

} // namespace throng::studio
