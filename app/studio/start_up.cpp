#include "start_up.h"

#include "widgets/panels/file_dialogs.h"

#include <QApplication>

#include <cstdio>
#include <cstdlib>

namespace throng::studio {
namespace {

constexpr int badUsage = 2;

// Qt aborts where it finds no display, or a broken OpenGL driver. While this lives, `giveUp` is called
// instead.
class AbortGuard {
public:
    explicit AbortGuard(void (*giveUp)()) {
        giveUp_ = giveUp;
        warnings_.clear();
        usualHandler_ = qInstallMessageHandler(hear);
    }
    AbortGuard(const AbortGuard&) = delete;
    AbortGuard& operator=(const AbortGuard&) = delete;
    ~AbortGuard() { qInstallMessageHandler(usualHandler_); }

    static QString warnings() { return warnings_; }

private:
    static void hear(QtMsgType type, const QMessageLogContext& /*context*/, const QString& message) {
        if (type == QtFatalMsg) {
            giveUp_();
        } else if (type == QtWarningMsg) {
            warnings_ += "\n  Qt says: " + message.trimmed();
        }
    }

    static inline void (*giveUp_)() = nullptr;
    static inline QString warnings_;
    QtMessageHandler usualHandler_ = nullptr;
};

void print(const QString& message) {
    std::fprintf(stderr, "throng-studio: %s\n", qUtf8Printable(message));
}

[[noreturn]] void failForLackOfDisplay() {
    fail("It cannot open a display. Start it from a desktop, or use `throng run`, which needs none." +
         AbortGuard::warnings());
}

// In a window too, because whoever starts it from a desktop's menu sees no terminal.
[[noreturn]] void failForLackOfOpenGl() {
    const QString message =
        "The display has no OpenGL 3.3. Install its driver, or Mesa's (libgl1-mesa-dri on "
        "Debian). The command line, `throng`, needs none.";
    print(message + AbortGuard::warnings());
    ask(nullptr, message);
    std::_Exit(badUsage);
}

} // namespace

void fail(const QString& message) {
    print(message);
    std::_Exit(badUsage);
}

std::unique_ptr<QApplication> requireDisplay(int& argc, char** argv) {
    const AbortGuard guard(failForLackOfDisplay);
    return std::make_unique<QApplication>(argc, argv);
}

Graphics requireGraphics() {
    const AbortGuard guard(failForLackOfOpenGl);
    const std::optional<Graphics> graphics = probeGraphics();
    if (!graphics) {
        failForLackOfOpenGl();
    }
    return *graphics;
}

} // namespace throng::studio
