#include "lab/recording/atomic_commits.h"

#include "model/limits.h"
#include "sim/bytes.h"

#include <sqlite3.h>

#include <cstring>
#include <map>
#include <memory>
#include <utility>
#include <vector>

namespace throng {
namespace {

constexpr std::string_view tailMark = "THRNTAIL";
constexpr std::int64_t footerBytes = 24;    // the tail's length and checksum, and the mark
constexpr std::size_t largestPiece = 65536; // SQLite's own layer reads and writes no more at once
constexpr int patienceMilliseconds = 500;

sqlite3_vfs& systemLayer() {
    static sqlite3_vfs* const system = sqlite3_vfs_find(nullptr);
    return *system;
}

// Carries one of SQLite's result codes.
struct Failure {
    int code = SQLITE_IOERR;
};

void require(int code) {
    if (code != SQLITE_OK) {
        throw Failure{code};
    }
}

class AtomicFile {
public:
    AtomicFile() = default;
    AtomicFile(const AtomicFile&) = delete;
    AtomicFile& operator=(const AtomicFile&) = delete;
    ~AtomicFile() {
        if (real()->pMethods != nullptr) {
            io().xClose(real());
        }
    }

    sqlite3_file* real() { return reinterpret_cast<sqlite3_file*>(memory_.data()); }
    const sqlite3_io_methods& io() { return *real()->pMethods; }

    int read(void* into, int size, std::int64_t offset) {
        if (auto page = held_.upper_bound(offset); page != held_.begin()) {
            --page;
            if (offset + size <= page->first + std::ssize(page->second)) {
                std::memcpy(into, page->second.data() + (offset - page->first), size);
                return SQLITE_OK;
            }
        }
        return io().xRead(real(), into, size, offset);
    }

    int write(const void* bytes, int size, std::int64_t offset) {
        if (hasTail_) { // an earlier writer's
            replacePages();
        }
        isChanging_ = true;
        if (offset >= end_) {
            return io().xWrite(real(), bytes, size, offset);
        }
        held_[offset].assign(static_cast<const char*>(bytes), size);
        return SQLITE_OK;
    }

    std::int64_t size() { return hasTail_ ? end_ : realSize(); }

    int lock(int level) {
        int code = io().xLock(real(), level);
        if (level == SQLITE_LOCK_SHARED && code == SQLITE_OK) {
            findTail();
        }
        // A reader that never lets go, such as somebody's SQL shell, must not stop a recording.
        for (int waited = 0; level == SQLITE_LOCK_EXCLUSIVE && code == SQLITE_BUSY; ++waited) {
            systemLayer().xSleep(&systemLayer(), 1000);
            code = waited < patienceMilliseconds ? io().xLock(real(), level) : SQLITE_OK;
        }
        return code;
    }

    int unlock(int level) {
        if (std::exchange(isChanging_, false) && !hasTail_) { // the commit has failed
            held_.clear();
            io().xTruncate(real(), end_);
        }
        return io().xUnlock(real(), level);
    }

    void commit() {
        if (!isChanging_) {
            return;
        }
        std::string tail;
        std::int64_t end = realSize();
        for (const auto& [offset, page] : held_) {
            end = std::max(end, offset + std::ssize(page)); // a kill may have left part of a page at the end
            append(tail, offset, 8);
            append(tail, page.size(), 4);
            tail += page;
        }
        const std::uint64_t checksum = checksumOf(tail);
        append(tail, tail.size(), 8);
        append(tail, checksum, 8);
        tail += tailMark;

        writeAt(end, tail);
        require(io().xSync(real(), SQLITE_SYNC_NORMAL | SQLITE_SYNC_DATAONLY));
        end_ = end;
        hasTail_ = true;
        replacePages();
        isChanging_ = false;
    }

private:
    std::int64_t realSize() {
        sqlite3_int64 size = 0;
        require(io().xFileSize(real(), &size));
        return size;
    }

    std::string readAt(std::int64_t offset, std::size_t size) {
        std::string bytes(size, '\0');
        for (std::size_t done = 0; done < size; done += largestPiece) {
            require(
                io().xRead(real(), bytes.data() + done, std::min(largestPiece, size - done), offset + done));
        }
        return bytes;
    }

    void writeAt(std::int64_t offset, std::string_view bytes) {
        for (std::size_t done = 0; done < bytes.size(); done += largestPiece) {
            require(io().xWrite(real(), bytes.data() + done, std::min(largestPiece, bytes.size() - done),
                                offset + done));
        }
    }

    // The first page goes first, so that a reader who knows no tails never meets a page beyond the stated
    // end.
    void replacePages() {
        for (const auto& [offset, page] : held_) {
            writeAt(offset, page);
        }
        require(io().xSync(real(), SQLITE_SYNC_NORMAL | SQLITE_SYNC_DATAONLY));
        require(io().xTruncate(real(), end_));
        held_.clear();
        hasTail_ = false;
    }

    void findTail() {
        held_.clear();
        hasTail_ = false;
        end_ = realSize();
        const std::string footer = end_ < footerBytes ? "" : readAt(end_ - footerBytes, footerBytes);
        if (!footer.ends_with(tailMark)) {
            return;
        }
        ByteReader numbers(footer);
        const std::uint64_t length = numbers.number(8);
        if (length > std::min<std::uint64_t>(end_ - footerBytes, limits::fileBytes)) {
            return;
        }
        const std::int64_t start = end_ - footerBytes - static_cast<std::int64_t>(length);
        const std::string tail = readAt(start, length);
        if (checksumOf(tail) != numbers.number(8)) {
            return;
        }
        for (ByteReader pages(tail); pages.left() > 0;) {
            const std::uint64_t offset = pages.number(8);
            require(std::cmp_less(offset, start) ? SQLITE_OK : SQLITE_CORRUPT);
            held_[static_cast<std::int64_t>(offset)] = pages.take(pages.word());
        }
        end_ = start;
        hasTail_ = true;
    }

    std::vector<std::byte> memory_ = std::vector<std::byte>(systemLayer().szOsFile);
    std::map<std::int64_t, std::string> held_; // by offset: pages that are newer than those in place
    std::int64_t end_ = 0;                     // of what is committed, without a tail
    bool hasTail_ = false;                     // held_ is committed, and lies behind end_
    bool isChanging_ = false;
};

struct Handle {
    sqlite3_file base;
    AtomicFile* file;
};

AtomicFile& fileOf(sqlite3_file* handle) {
    return *reinterpret_cast<Handle*>(handle)->file;
}

// No exception may pass through SQLite.
template <class Action>
int guarded(const Action& action) {
    try {
        return action();
    } catch (const Failure& failure) {
        return failure.code;
    } catch (const InputError&) {
        return SQLITE_CORRUPT;
    } catch (const std::bad_alloc&) {
        return SQLITE_NOMEM;
    }
}

int control(sqlite3_file* handle, int request, void* argument) {
    AtomicFile& file = fileOf(handle);
    if (request == SQLITE_FCNTL_COMMIT_PHASETWO) {
        return guarded([&] {
            file.commit();
            return SQLITE_OK;
        });
    }
    return request == SQLITE_FCNTL_LAST_ERRNO ? file.io().xFileControl(file.real(), request, argument)
                                              : SQLITE_NOTFOUND;
}

constexpr sqlite3_io_methods methods{
    .iVersion = 1,
    .xClose =
        [](sqlite3_file* handle) {
            delete &fileOf(handle);
            return SQLITE_OK;
        },
    .xRead = [](sqlite3_file* handle, void* into, int size,
                sqlite3_int64 offset) { return fileOf(handle).read(into, size, offset); },
    .xWrite =
        [](sqlite3_file* handle, const void* bytes, int size, sqlite3_int64 offset) {
            return guarded([&] { return fileOf(handle).write(bytes, size, offset); });
        },
    // Only a rollback asks for it, and unlock() follows.
    .xTruncate = [](sqlite3_file*, sqlite3_int64) { return SQLITE_OK; },
    .xSync = [](sqlite3_file*, int) { return SQLITE_OK; },
    .xFileSize =
        [](sqlite3_file* handle, sqlite3_int64* size) {
            return guarded([&] {
                *size = fileOf(handle).size();
                return SQLITE_OK;
            });
        },
    .xLock = [](sqlite3_file* handle,
                int level) { return guarded([&] { return fileOf(handle).lock(level); }); },
    .xUnlock = [](sqlite3_file* handle, int level) { return fileOf(handle).unlock(level); },
    .xCheckReservedLock =
        [](sqlite3_file* handle, int* reserved) {
            return fileOf(handle).io().xCheckReservedLock(fileOf(handle).real(), reserved);
        },
    .xFileControl = control,
    .xSectorSize = [](sqlite3_file*) { return 512; },
    .xDeviceCharacteristics = [](sqlite3_file*) { return SQLITE_IOCAP_POWERSAFE_OVERWRITE; }};

int openFile(sqlite3_vfs* /*layer*/, const char* name, sqlite3_file* handle, int flags, int* flagsUsed) {
    handle->pMethods = nullptr;
    return guarded([&] {
        require((flags & SQLITE_OPEN_MAIN_DB) != 0 ? SQLITE_OK : SQLITE_CANTOPEN);
        auto file = std::make_unique<AtomicFile>();
        require(systemLayer().xOpen(&systemLayer(), name, file->real(), flags, flagsUsed));
        *reinterpret_cast<Handle*>(handle) = {{&methods}, file.release()};
        return SQLITE_OK;
    });
}

} // namespace

const char* atomicCommitsLayer() {
    static sqlite3_vfs layer = [] {
        sqlite3_vfs changed = systemLayer();
        changed.zName = "throng";
        changed.szOsFile = sizeof(Handle);
        changed.xOpen = openFile;
        // Whatever lies beside the file is no part of it.
        changed.xAccess = [](sqlite3_vfs*, const char*, int, int* exists) {
            *exists = 0;
            return SQLITE_OK;
        };
        changed.xDelete = [](sqlite3_vfs*, const char*, int) { return SQLITE_OK; };
        return changed;
    }();
    [[maybe_unused]] static const int registered = sqlite3_vfs_register(&layer, 0);
    return layer.zName;
}

} // namespace throng
