#include "small_studies.h"
#include "support/checks.h"
#include "support/suite.h"

#include <QFile>
#include <QJsonDocument>

#include <list>

using namespace throng;
using namespace throng::test;

namespace {

constexpr const char* python = "/usr/bin/python3";
constexpr int patience = 120'000;

// Dask's scheduler and workers, which listen on the loopback alone, in a folder that the sweep does not know.
class Cluster {
public:
    Cluster() {
        start(scheduler_,
              {"distributed.cli.dask_scheduler", "--port", "0", "--scheduler-file", "scheduler.json"});
        std::ignore = QTest::qWaitFor([&] { return !address().isEmpty(); }, patience);
    }

    ~Cluster() {
        for (QProcess& worker : workers_) {
            end(worker);
        }
        end(scheduler_);
    }

    QString address() const {
        return QJsonDocument::fromJson(folder_.read("scheduler.json"))["address"].toString();
    }
    void loseScheduler() { end(scheduler_); }

    // Its `throng` is a shell script that runs these lines first. With none, it has no `throng`.
    QProcess& addWorker(const std::optional<QByteArray>& lines) {
        const QString program = QString("throng-%1").arg(workers_.size());
        const QString path = folder_.pathOf(program).c_str();
        if (lines) {
            folder_.write(program, "#!/bin/sh\n" + *lines + "\nexec '" THRONG_PROGRAM "' \"$@\"\n");
            QFile::setPermissions(path, QFile::ReadOwner | QFile::ExeOwner);
        }
        QProcess& worker = workers_.emplace_back();
        QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
        environment.insert("THRONG_PROGRAM", path);
        worker.setProcessEnvironment(environment);
        start(worker, {"distributed.cli.dask_worker", address(), "--nthreads", "1", "--no-nanny",
                       "--local-directory", "."});
        QByteArray log;
        while (!log.contains("Registered to") && worker.waitForReadyRead(patience)) {
            log += worker.readAll();
        }
        return worker;
    }

    QByteArray read(const QString& name) const { return folder_.read(name); }

private:
    void start(QProcess& process, const QStringList& arguments) const {
        process.setWorkingDirectory(folder_.pathOf(".").c_str());
        process.setProcessChannelMode(QProcess::MergedChannels);
        process.start(python, QStringList{"-m"} + arguments +
                                  QStringList{"--host", "127.0.0.1", "--dashboard-address", "127.0.0.1:0",
                                              "--no-dashboard"});
    }

    static void end(QProcess& process) {
        process.kill();
        process.waitForFinished();
    }

    Folder folder_;
    QProcess scheduler_;
    std::list<QProcess> workers_;
};

QStringList sweepOn(const QString& address) {
    return {"sweep", "study.json", "-o", "out", "--scheduler", address};
}

QByteArray localRuns(const Folder& folder) {
    folder.throng({"sweep", "study.json", "-o", "local", "--jobs", "1"});
    return folder.read("local/runs.csv");
}

} // namespace

class ClusterTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() {
        if (QProcess::execute(python, {"-c", "import distributed"}) != 0) {
            QSKIP("It needs python3-distributed.");
        }
    }

    void init() { qputenv("THRONG_PYTHON", python); }
    void cleanupTestCase() { qunsetenv("THRONG_PYTHON"); }

    void losingAWorkerInMidRunChangesNoByte() {
        Study study = smallStudy();
        study.seeds = 6;
        const StudyFolder folder(study);
        Cluster cluster;
        // In its second run, the one kills its worker. The other holds its own first run back until then.
        QProcess& doomed = cluster.addWorker(
            R"(if [ "$1" = work ]; then [ -e first ] && kill -KILL $PPID && : > lost; : > first; fi)");
        cluster.addWorker(R"(if [ "$1" = work ]; then
            tries=0; until [ -e lost ] || [ $((tries += 1)) -gt 600 ]; do sleep 0.1; done; echo >> survivor; fi)");
        const Outcome outcome = folder.throng(sweepOn(cluster.address()));
        QVERIFY2(outcome.status == 0, qPrintable(outcome.err));
        QVERIFY(doomed.state() == QProcess::NotRunning || doomed.waitForFinished(patience));
        QCOMPARE(doomed.exitStatus(), QProcess::CrashExit);
        QVERIFY(cluster.read("survivor").size() >= 35);
        QCOMPARE(folder.read("out/journal.txt").count('\n'), 36);
        QCOMPARE(folder.read("out/runs.csv"), localRuns(folder));
    }

    void unfitWorkersAndACrashingRunAreReportedWhileTheRestGoOn() {
        const StudyFolder folder;
        Cluster cluster;
        cluster.addWorker(std::nullopt);
        cluster.addWorker("echo 'throng 0.0.1 (model revision 1)'; exit");
        const Outcome refused = folder.throng(sweepOn(cluster.address()));
        QCOMPARE(refused.status, 2);
        THRONG_VERIFY_CONTAINS(refused.err, "has no throng at ");
        THRONG_VERIFY_CONTAINS(refused.err, "has throng 0.0.1 (model revision 1) at ");
        THRONG_VERIFY_CONTAINS(refused.err, "error: " + cluster.address() + ": no worker has throng ");

        cluster.addWorker(
            R"(if [ "$1" = work ]; then cat > job; grep -q '^4 ' job && exit 70; exec < job; fi)");
        const Outcome outcome = folder.throng(sweepOn(cluster.address()));
        THRONG_VERIFY_CONTAINS(outcome.err, "the run with zombie.wander=0.1, update_budget=7, seed 2 failed: "
                                            "throng ended with status 70 on tcp://127.0.0.1");
        QCOMPARE(outcome.status, 1);

        const Outcome resumed = folder.throng({"sweep", "study.json", "-o", "out"});
        THRONG_VERIFY_CONTAINS(resumed.out, "18 runs, 17 of them from before");
        QCOMPARE(folder.read("out/runs.csv"), localRuns(folder));
        QVERIFY(folder.read("out/failures.csv").isEmpty());
    }

    void aSweepWaitsForWorkersButNotForALostScheduler() {
        const StudyFolder folder;
        Cluster cluster;
        QProcess process;
        folder.start(process, sweepOn(cluster.address()));
        process.setReadChannel(QProcess::StandardError);
        QString said;
        while (!said.contains("has no workers; waiting") && process.waitForReadyRead(patience)) {
            said += process.readAll();
        }
        cluster.loseScheduler();
        QVERIFY(process.waitForFinished(patience));
        QCOMPARE(process.exitCode(), 2);
        THRONG_VERIFY_CONTAINS(process.readAll(), "the scheduler was lost");
    }

    void aBadAddressOrNoPythonIsNamedAndALocalSweepNeedsNeither() {
        const StudyFolder folder;
        const QStringList arguments = sweepOn("nonsense://127.0.0.1");
        THRONG_VERIFY_CONTAINS(folder.throng(arguments).err,
                               "nonsense://127.0.0.1: no Dask scheduler answers");
        qputenv("THRONG_PYTHON", folder.pathOf("no-python").c_str());
        const Outcome outcome = folder.throng(arguments);
        QCOMPARE(outcome.status, 2);
        THRONG_VERIFY_CONTAINS(outcome.err, "no-python has none; install python3-distributed");
        QCOMPARE(rowsOf(localRuns(folder)).size(), 19);
    }
};

THRONG_TEST_SUITE(ClusterTest)
#include "cluster_test.moc"
