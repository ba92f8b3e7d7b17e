#include "support/suite.h"
#include "widgets/theme/theme.h"

#include <QApplication>
#include <QTemporaryDir>

int main(int argc, char** argv) {
    // Settings, autosaves and caches go here instead of the user's, also for the programs that tests start.
    const QTemporaryDir home;
    for (const char* variable : {"XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME", "XDG_RUNTIME_DIR"}) {
        qputenv(variable, home.path().toLocal8Bit());
    }
    // On a Wayland or a scaled desktop, too, the windows belong on the test's own screen.
    qputenv("QT_QPA_PLATFORM", "xcb");
    qputenv("QT_SCALE_FACTOR", qEnvironmentVariable("THRONG_TEST_SCALE", "1").toLatin1());
    qunsetenv("QT_SCREEN_SCALE_FACTORS");

    QApplication application(argc, argv);
    QApplication::setOrganizationName("Throng");
    QApplication::setApplicationName("studio-tests");
    QApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
    throng::studio::applyTheme(application);
    return throng::test::runSuites(argc, argv);
}
