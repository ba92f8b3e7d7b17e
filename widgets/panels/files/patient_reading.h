#pragma once

#include "model/input_error.h"
#include "widgets/panels/progress_dialog.h"

#include <QFileInfo>

#include <filesystem>

namespace throng::studio {

// Gives what `read(file, warnings)` gives, or nothing if the user tires of waiting for it.
template <class Read>
auto readPatiently(QWidget* window, const QString& path, Read read, Warnings* warnings = nullptr) {
    const auto found = std::make_shared<Warnings>();
    auto content = awaitResult(
        window, QObject::tr("Reading “%1”…").arg(QFileInfo(path).fileName()),
        [read, found, file = std::filesystem::path(path.toStdU16String())] { return read(file, *found); });
    if (content && warnings != nullptr) {
        *warnings = std::move(*found);
    }
    return content;
}

} // namespace throng::studio
