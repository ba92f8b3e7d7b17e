#include "start_up.h"

#include "lab/built_in.h"
#include "lab/execution.h"
#include "widgets/main_window.h"
#include "widgets/panels/files/recovery_offer.h"
#include "widgets/theme/theme.h"

#include <QApplication>
#include <QCommandLineParser>
#include <QThread>

namespace {

using namespace throng;
using namespace throng::studio;

struct Options {
    QString file;
    bool antialias = false;
};

// Uses an application with no GUI, so that --help and --version need no display.
Options readOptions(int argc, char** argv) {
    const QCoreApplication application(argc, argv);
    QCommandLineParser parser;
    parser.setApplicationDescription("Watch a swarm in 3D and tune it while it runs.");
    parser.addPositionalArgument(
        "FILE", "A scenario, recording or study to open, a level to import, or a built-in scenario or study.",
        "[FILE]");
    const QCommandLineOption help({"h", "help"}, "Show this help.");
    const QCommandLineOption version("version", "Show the version.");
    const QCommandLineOption antialias("antialias",
                                       "Smooth edges even without a GPU, at a lower frame rate.");
    parser.addOptions({help, version, antialias});

    if (!parser.parse(QCoreApplication::arguments())) {
        fail(parser.errorText() + " Try --help.");
    }
    if (parser.isSet(help)) {
        parser.showHelp();
    }
    if (parser.isSet(version)) {
        parser.showVersion();
    }
    if (parser.positionalArguments().size() > 1) {
        fail("It opens one file at a time. Try --help.");
    }
    return {.file = parser.positionalArguments().value(0), .antialias = parser.isSet(antialias)};
}

int runStudio(const Options& options) {
    Graphics graphics = requireGraphics();
    graphics.antialiased = graphics.antialiased || options.antialias;

    const bool builtIn = isBuiltInName(options.file.toStdString());
    Document document(builtInScenario(builtIn ? options.file.toStdString() : openingScenario));
    // One core is left for the window.
    LiveSimulation simulation(document, makeExecution(std::max(1, QThread::idealThreadCount() - 1)));
    MainWindow window(document, simulation, graphics);
    Autosave autosave(document, recoveryFolder());
    QObject::connect(&autosave, &Autosave::failed, &window, &MainWindow::warn);
    window.show();
    simulation.setPlaying(true);
    if (!options.file.isEmpty() && !builtIn) {
        window.open(options.file);
    }
    offerRecovery(window, autosave, recoveryFolder());
    const int status = QApplication::exec();
    autosave.finish();
    return status;
}

} // namespace

int main(int argc, char** argv) {
    QCoreApplication::setOrganizationName("Throng");
    QCoreApplication::setApplicationName("throng-studio");
    QCoreApplication::setApplicationVersion(THRONG_VERSION);
    const Options options = readOptions(argc, argv);

    const std::unique_ptr<QApplication> application = requireDisplay(argc, argv);
    applyTheme(*application);
    try {
        return runStudio(options);
    } catch (const InputError& error) {
        fail(error.what());
    }
}
