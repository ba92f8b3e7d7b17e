#include "exporting/export_folder.h"

#include "exporting/manifest.h"
#include "exporting/progress.h"
#include "model/wording.h"

#include <fmt/format.h>

#include <set>
#include <stdexcept>

namespace throng {
namespace {

namespace fs = std::filesystem;

fs::file_type typeAt(const fs::path& path) {
    std::error_code error;
    const fs::file_type type = fs::symlink_status(path, error).type();
    if (type == fs::file_type::none) {
        throw InputError(path.string() + ": cannot be looked at: " + error.message());
    }
    return type;
}

// What stands at a path within the folder, or in the way to it.
struct Occupant {
    enum Kind { Nothing, Ours, Foreign };

    Kind kind = Nothing;
    std::string why; // it is foreign
};

class EarlierExport {
public:
    explicit EarlierExport(fs::path folder) : folder_(std::move(folder)) {
        std::error_code ignored;
        if (typeAt(folder_) != fs::file_type::not_found && !fs::is_directory(folder_, ignored)) {
            throw InputError(folder_.string() + ": is not a folder");
        }
        if (const fs::path manifest = folder_ / manifestName; typeAt(manifest) == fs::file_type::regular) {
            const std::string text = readBytes(manifest);
            try {
                files_ = filesInManifest(text);
            } catch (const InputError& error) {
                throw InputError(manifest.string() + ": " + error.what() +
                                 ". Nothing was changed; export to another folder.");
            }
            files_[manifestName] = fingerprintOf(text);
        }
    }

    const Fingerprints& files() const { return files_; }

    Occupant at(const std::string& path) const {
        fs::path reached;
        for (const fs::path& name : fs::path(path)) {
            reached /= name;
            const fs::file_type type = typeAt(folder_ / reached);
            const bool isLast = reached == path;
            if (type == fs::file_type::not_found) {
                return {};
            }
            if (type != (isLast ? fs::file_type::regular : fs::file_type::directory)) {
                return {Occupant::Foreign,
                        reached.string() + (type == fs::file_type::symlink ? " is a symbolic link"
                                            : isLast                       ? " is not a plain file"
                                                                           : " is not a folder")};
            }
        }
        const auto written = files_.find(path);
        if (written == files_.end()) {
            return {Occupant::Foreign, path + " was not written by an export"};
        }
        if (written->second != fingerprintOf(readBytes(folder_ / path))) {
            return {Occupant::Foreign, path + " has been changed since it was exported"};
        }
        return {Occupant::Ours};
    }

    void requireRoomFor(std::vector<std::string> paths) const {
        constexpr std::size_t mostListed = 8;
        paths.emplace_back(manifestName);
        std::set<std::string> reasons;
        for (const std::string& path : paths) {
            if (!staysWithinFolder(path)) {
                throw std::logic_error("an export's path leaves its folder: " + path);
            }
            if (Occupant occupant = at(path); occupant.kind == Occupant::Foreign) {
                reasons.insert(std::move(occupant.why));
            }
        }
        if (reasons.empty()) {
            return;
        }
        std::vector<std::string> listed(reasons.begin(), reasons.end());
        if (listed.size() > mostListed) {
            listed.resize(mostListed);
            listed.push_back("and " + countText(reasons.size() - mostListed) + " more");
        }
        throw InputError(
            fmt::format("{}: the export would replace what is not its own: {}. Nothing was changed; "
                        "move {} away, or export to another folder.",
                        folder_.string(), fmt::join(listed, "; "), reasons.size() == 1 ? "it" : "them"));
    }

private:
    fs::path folder_;
    Fingerprints files_;
};

// Changes to the file system, which are taken back, last first, unless they are kept.
class Changes {
public:
    Changes() = default;
    Changes(const Changes&) = delete;
    Changes& operator=(const Changes&) = delete;

    ~Changes() {
        std::error_code ignored;
        for (; !steps_.empty(); steps_.pop_back()) {
            if (const auto& step = steps_.back(); step.movedFrom.empty()) {
                fs::remove(step.path, ignored);
            } else {
                fs::rename(step.path, step.movedFrom, ignored);
            }
        }
    }

    void makeFolders(const fs::path& folder) {
        fs::path reached;
        for (const fs::path& name : folder) {
            reached /= name;
            std::error_code error;
            if (!fs::is_directory(reached, error) && fs::create_directory(reached, error)) {
                steps_.push_back({reached});
            }
            check(error, reached);
        }
    }

    void move(const fs::path& from, const fs::path& to, const fs::path& shownAs) {
        std::error_code error;
        fs::rename(from, to, error);
        check(error, shownAs);
        steps_.push_back({to, from});
    }

    void keep() { steps_.clear(); }

private:
    struct Step {
        fs::path path;
        fs::path movedFrom; // empty for a new folder
    };

    static void check(std::error_code error, const fs::path& path) {
        if (error) {
            throw InputError(path.string() + ": cannot be written: " + error.message());
        }
    }

    std::vector<Step> steps_;
};

void removeEmptyFoldersAbove(const fs::path& folder, const fs::path& path) {
    std::error_code ignored; // one that holds anything stays
    for (fs::path above = path.parent_path(); !above.empty(); above = above.parent_path()) {
        fs::remove(folder / above, ignored);
    }
}

} // namespace

void checkFolder(const fs::path& folder, const std::vector<std::string>& paths) {
    EarlierExport(folder).requireRoomFor(paths);
}

ExportResult writeFolder(const fs::path& folder, Files files, const json::Members& about,
                         const ExportWatcher& watcher) {
    Fingerprints fingerprints;
    for (const auto& [path, bytes] : files) {
        fingerprints[path] = fingerprintOf(bytes);
    }
    files[manifestName] = manifestText(about, fingerprints);

    Changes newFolder;
    newFolder.makeFolders(folder);
    const ScratchFolder scratch(folder);
    ExportResult result;
    const auto staged = [&](std::size_t index) { return scratch.path() / std::to_string(index); };
    for (const auto& [path, bytes] : files) {
        report(watcher, "Writing the files", static_cast<double>(result.files.size()) / files.size());
        writeNewFile(staged(result.files.size()), bytes, folder / path);
        result.files.push_back(path);
        result.bytes += bytes.size();
    }

    // From here on files are only renamed, which is quick and can be taken back.
    const EarlierExport earlier(folder);
    earlier.requireRoomFor(result.files);
    Changes changes;
    std::size_t used = files.size();
    std::vector<std::string> removed;
    std::set<std::string> untouched; // so that a game's build has nothing to do again
    for (const auto& [path, fingerprint] : earlier.files()) {
        const Occupant occupant = earlier.at(path);
        const auto successor = files.find(path);
        if (occupant.kind == Occupant::Foreign) {
            result.warnings.push_back(path + " is no part of this export, but was kept: " + occupant.why);
        } else if (occupant.kind == Occupant::Nothing) {
            continue;
        } else if (successor != files.end() && fingerprintOf(successor->second) == fingerprint) {
            untouched.insert(path);
        } else {
            changes.move(folder / path, staged(used++), folder / path);
            removed.push_back(path);
        }
    }
    for (std::size_t index = 0; index < result.files.size(); ++index) {
        if (const fs::path path = folder / result.files[index]; !untouched.contains(result.files[index])) {
            changes.makeFolders(path.parent_path());
            changes.move(staged(index), path, path);
        }
    }
    changes.keep();
    newFolder.keep();
    for (const std::string& path : removed) {
        removeEmptyFoldersAbove(folder, path);
    }
    return result;
}

} // namespace throng
