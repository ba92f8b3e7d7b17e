#include "live_run.h"

#include "lab/recording/integrity.h"
#include "lab/recording/replay.h"
#include "support/checks.h"
#include "support/program.h"
#include "support/suite.h"

#include <QScopeGuard>

#include <sqlite3.h>
#include <sys/stat.h>
#include <unistd.h>

#include <set>

using namespace throng;
using namespace throng::test;

namespace {

namespace fs = std::filesystem;

// While it lives, all that SQLite writes in this process goes through a function of the test's.
class WriteHook {
public:
    using Write = std::function<ssize_t(int, const void*, std::size_t, off_t)>;

    explicit WriteHook(Write write) {
        current() = std::move(write);
        const auto call = +[](int file, const void* bytes, std::size_t size, off_t offset) {
            return current()(file, bytes, size, offset);
        };
        replaceWith(reinterpret_cast<sqlite3_syscall_ptr>(call));
    }
    WriteHook(const WriteHook&) = delete;
    WriteHook& operator=(const WriteHook&) = delete;
    ~WriteHook() { replaceWith(nullptr); }

private:
    static Write& current() {
        static Write write;
        return write;
    }

    static void replaceWith(sqlite3_syscall_ptr call) {
        sqlite3_vfs* const system = sqlite3_vfs_find("unix");
        for (const char* name : {"pwrite", "pwrite64"}) {
            system->xSetSystemCall(system, name, call);
        }
    }
};

QByteArray contentOf(int file) {
    QByteArray bytes(lseek(file, 0, SEEK_END), '\0');
    bytes.resize(pread(file, bytes.data(), bytes.size(), 0));
    return bytes;
}

QByteArray soundFile() {
    const Folder folder;
    LiveRun run(smallYard(), folder.pathOf("a.throng"));
    run.play(50, 1);
    run.recorder.setBookmarks({{5, "name", "note"}});
    run.finish();
    return folder.read("a.throng");
}

QString faultOf(const std::string& path) {
    return errorOf([&] {
        const Recording recording(path);
        checkIntegrity(recording);
        verify(recording);
    });
}

} // namespace

class RecordingFaultsTest : public QObject {
    Q_OBJECT

private slots:
    // The file before each write, and halfway through it, is what a kill at that moment would leave.
    void aKillAtAnyMomentOfACommitLeavesThatCommitOrTheOneBefore() {
        const Folder folder;
        LiveRun run(smallYard(), folder.pathOf("a.throng"));
        std::vector<QByteArray> moments;
        {
            const WriteHook hook([&](int file, const void* bytes, std::size_t size, off_t offset) {
                moments.push_back(contentOf(file));
                if (pwrite(file, bytes, size / 2, offset) > 0) {
                    moments.push_back(contentOf(file));
                }
                return pwrite(file, bytes, size, offset);
            });
            for (int commit = 0; commit < 5; ++commit) {
                run.step(25);
                run.recorder.flush();
            }
            run.finish();
        }
        QVERIFY(moments.size() > 60);
        std::set<std::uint64_t> ends{0};
        const Folder elsewhere;
        const std::string path = elsewhere.pathOf("left.throng");
        int tails = 0;
        for (const QByteArray& moment : moments) {
            elsewhere.write("left.throng", moment);
            QCOMPARE(faultOf(path), "no error");
            QVERIFY(elsewhere.read("left.throng") == moment);
            const std::uint64_t last = Recording(path).range().last;
            QVERIFY(last >= *ends.rbegin());
            ends.insert(last);
            if (moment.endsWith("THRNTAIL") ? ++tails % 5 == 0 : moment.size() % 4096 != 0) {
                saveBookmarks(path, {{0, "later", std::string(9000, 'x')}});
                QCOMPARE(faultOf(path), "no error");
                QCOMPARE(Recording(path).range().last, last);
                QCOMPARE(Recording(path).bookmarks().size(), 1U);
            }
        }
        QVERIFY(ends.contains(25) && ends.contains(50) && ends.contains(75) && tails > 10);
        QCOMPARE(elsewhere.files().size(), 1);
    }

    void bookmarksOfAnySizeGoIntoAFileThatEndsWithinAPage() {
        const Folder folder;
        const QByteArray killed = soundFile() + QByteArray(1000, 'x');
        for (std::size_t size = 3000; size < 12'000; size += 1500) {
            folder.write("a.throng", killed);
            const std::vector<Bookmark> bookmarks{{0, "later", std::string(size, 'y')}};
            saveBookmarks(folder.pathOf("a.throng"), bookmarks);
            QCOMPARE(faultOf(folder.pathOf("a.throng")), "no error");
            QCOMPARE(Recording(folder.pathOf("a.throng")).bookmarks(), bookmarks);
        }
    }

    void aPausedRunReachesTheFileByItself() {
        const Folder folder;
        LiveRun run(smallYard(), folder.pathOf("a.throng"));
        run.step(7);
        run.apply({SetParameter{0, "cohesion", 0.5}});
        const auto stored = [&] {
            const Recording recording(folder.pathOf("a.throng"));
            return recording.scenarioAt(recording.range().last)->species[0].behaviour.cohesion;
        };
        QTRY_COMPARE(stored(), 0.5F);
    }

    void aFullDiskStopsTheRecordingAndKeepsWhatWasWritten() {
        World undisturbed(smallYard());
        test::run(undisturbed, 400);
        for (off_t room = 70'000; room < 150'000; room += 9'001) {
            const Folder folder;
            LiveRun run(smallYard(), folder.pathOf("a.throng"));
            const WriteHook hook(
                [room](int file, const void* bytes, std::size_t size, off_t offset) -> ssize_t {
                    errno = ENOSPC;
                    return offset >= room
                               ? -1
                               : pwrite(file, bytes, std::min<std::size_t>(size, room - offset), offset);
                });
            std::uint64_t kept = 0;
            while (run.world.tick() < 400) {
                run.step(20);
                run.recorder.flush();
                kept = run.recorder.failure() ? kept : run.world.tick();
            }
            QCOMPARE(run.world.hash(), undisturbed.hash());
            QCOMPARE(run.recorder.failure().value_or("none"),
                     folder.pathOf("a.throng") +
                         ": cannot be written: the disk is full. The recording has stopped, " +
                         "and keeps all up to tick " + std::to_string(kept) + ".");
            QCOMPARE(run.finish().range().last, kept);
            QCOMPARE(faultOf(folder.pathOf("a.throng")), "no error");
            QCOMPARE(Recording(folder.pathOf("a.throng")).range().last, kept);
            QVERIFY(!Recording(folder.pathOf("a.throng")).isFinished());
        }
    }

    void aFailedStartLeavesTheOldFile() {
        const Folder folder;
        folder.write("a.throng", "precious");
        const World world(smallYard());
        const WriteHook hook([](int, const void*, std::size_t, off_t) {
            errno = ENOSPC;
            return -1;
        });
        THRONG_VERIFY_CONTAINS(errorOf([&] { const Recorder recorder(world, folder.pathOf("a.throng")); }),
                               "the disk is full");
        QCOMPARE(folder.files(), QStringList{"a.throng"});
        QCOMPARE(folder.read("a.throng"), "precious");
    }

    void anotherProgramThatKeepsReadingDoesNotStopTheRecording() {
        const Folder folder;
        LiveRun run(smallYard(), folder.pathOf("a.throng"));
        sqlite3* shell = nullptr;
        sqlite3_open(folder.pathOf("a.throng").c_str(), &shell);
        QCOMPARE(sqlite3_exec(shell, "BEGIN; SELECT * FROM ticks", nullptr, nullptr, nullptr), SQLITE_OK);
        run.step(10);
        run.finish();
        sqlite3_close(shell);
        QVERIFY(!run.recorder.failure());
        QCOMPARE(verify(Recording(folder.pathOf("a.throng")))->hash(), run.world.hash());
    }

    void openingChangesNothingAndWorksInAReadOnlyFolder() {
        const Folder folder;
        const QByteArray bytes = soundFile();
        folder.write("a.throng", bytes);
        folder.write("a.throng-journal", "stale");
        const std::string path = folder.pathOf("a.throng");
        QCOMPARE(chmod(path.c_str(), 0444) + chmod(folder.pathOf(".").c_str(), 0555), 0);
        const auto times = [&] {
            return std::pair(fs::last_write_time(path), fs::last_write_time(folder.pathOf(".")));
        };
        const auto before = times();
        const uid_t user = geteuid();
        constexpr uid_t nobody = 65534; // root may write anywhere
        const bool isBound = user != 0 || seteuid(nobody) == 0;
        const auto restore =
            qScopeGuard([&] { QCOMPARE(seteuid(user) + chmod(folder.pathOf(".").c_str(), 0700), 0); });
        QCOMPARE(faultOf(path), "no error");
        if (isBound) {
            THRONG_VERIFY_CONTAINS(errorOf([&] { saveBookmarks(path, {}); }),
                                   "a.throng: cannot be written: it is read-only");
        }
        QVERIFY(folder.read("a.throng") == bytes && times() == before);
    }

    void whatIsNoRecordingIsToldApart() {
        const Folder folder;
        const auto fault = [&](const char* name) { return faultOf(folder.pathOf(name)); };
        folder.write("empty", "");
        THRONG_VERIFY_CONTAINS(fault("empty"), "empty: the file is empty");
        folder.write("text", R"({"format": "throng-scenario"})");
        THRONG_VERIFY_CONTAINS(fault("text"), "text: this is not a Throng recording");
        runSql(folder.pathOf("other"), "CREATE TABLE ticks (tick)");
        THRONG_VERIFY_CONTAINS(fault("other"), "other: this is another program's database");
        THRONG_VERIFY_CONTAINS(fault("absent"), "absent: cannot be read: No such file");
        THRONG_VERIFY_CONTAINS(fault("."), "must be an ordinary file");
        QCOMPARE(mkfifo(folder.pathOf("pipe").c_str(), 0600), 0);
        THRONG_VERIFY_CONTAINS(fault("pipe"), "must be an ordinary file");
        THRONG_VERIFY_CONTAINS(
            errorOf([&] { const Recorder recorder(World(smallYard()), folder.pathOf("pipe")); }),
            "must be an ordinary file");
        QVERIFY(fs::is_fifo(folder.pathOf("pipe")));
    }

    void aCutAnywhereIsCalledOne() {
        const Folder folder;
        const QByteArray bytes = soundFile();
        for (qsizetype size = 1; size < bytes.size(); size += size < 120 ? 9 : 1024) {
            folder.write("a.throng", bytes.left(size));
            THRONG_VERIFY_CONTAINS(faultOf(folder.pathOf("a.throng")), "a.throng: the file has been cut off");
        }
    }

    void aForgedFileIsRefused_data() {
        QTest::addColumn<QString>("sql");
        QTest::addColumn<QString>("expected");
        const auto row = [](const char* name, const char* sql, const char* expected) {
            QTest::newRow(name) << sql << expected;
        };
        row("newer", "PRAGMA user_version = 2", "format version 2, and this program reads up to 1");
        row("no version", "PRAGMA user_version = 0", "it has no format version");
        row("another tick rate", "UPDATE recording SET tick_rate = 30", "has another tick rate");
        row("WAL", "PRAGMA journal_mode = WAL", "in WAL mode");
        row("endless view",
            "DROP TABLE ticks; CREATE VIEW ticks AS WITH RECURSIVE n(tick) AS (SELECT 0 UNION ALL SELECT "
            "tick + 1 FROM n) SELECT tick, '0' AS fingerprint FROM n",
            "\"ticks\" is missing, or is not as the format defines it");
        row("computed column",
            "DROP TABLE frames; CREATE TABLE frames (tick INTEGER PRIMARY KEY, key_tick, data AS "
            "(zeroblob(900000000)))",
            "\"frames\" is missing");
        row("a declared terabyte", "UPDATE snapshots SET data = x'28b52ffde00000000000010000010000'",
            "cannot be unpacked");
        row("a declared gigabyte", "UPDATE frames SET data = x'28b52ffda00000003f010000'",
            "cannot be unpacked");
        row("a far last tick", "INSERT INTO ticks VALUES (9223372036854775807, '0')",
            "tick 51 has no fingerprint");
        row("a negative tick", "INSERT INTO ticks VALUES (-1, '0')", "not a whole number");
        row("no ticks", "DELETE FROM ticks", "it has no ticks");
        row("no header", "DELETE FROM recording", "no model revision");
        row("no frame interval", "UPDATE recording SET ticks_per_frame = 0", "must be from 1");
        row("no snapshot", "DELETE FROM snapshots WHERE tick = 0", "no snapshot comes before tick 0");
        row("no scenario", "DELETE FROM scenarios", "it has no scenario");
        row("a missing frame", "DELETE FROM frames WHERE tick = 48", "the frame of tick 48 is missing");
        row("another key frame", "UPDATE frames SET key_tick = 3 WHERE tick = 6", "wrong key frame");
        row("a false key frame", "UPDATE frames SET key_tick = 48 WHERE tick = 48", "is ill-formed");
        row("a missing snapshot", "DELETE FROM snapshots WHERE tick = 40", "snapshot of tick 40 is missing");
        row("a missing command", "DELETE FROM commands WHERE id = 2", "commands are missing");
        row("a changed metric", "UPDATE metrics SET speed_mean = 9 WHERE tick = 12 AND species = 0",
            "the metrics of tick 12 have been changed");
        row("a changed histogram", "UPDATE metrics SET histogram = '[1]' WHERE tick = 6 AND species = -1",
            "the metrics of tick 6 have been changed");
        row("swapped snapshots", "UPDATE snapshots SET data = (SELECT data FROM snapshots WHERE tick = 0)",
            "belongs to another");
        row("a far species", "UPDATE metrics SET species = 4000000000 WHERE species = 0", "are ill-formed");
    }

    void aForgedFileIsRefused() {
        QFETCH(const QString, sql);
        QFETCH(const QString, expected);
        const Folder folder;
        folder.write("a.throng", soundFile());
        runSql(folder.pathOf("a.throng"), sql.toStdString());
        const QString fault = faultOf(folder.pathOf("a.throng"));
        THRONG_VERIFY_CONTAINS(fault, expected);
        THRONG_VERIFY_CONTAINS(fault, "a.throng: ");
    }

    void aFilesTriggersDoNotRun() {
        const Folder folder;
        folder.write("a.throng", soundFile());
        runSql(folder.pathOf("a.throng"),
               "CREATE TRIGGER wipe AFTER INSERT ON bookmarks BEGIN DELETE FROM ticks; END");
        saveBookmarks(folder.pathOf("a.throng"), {{1, "name", ""}});
        QCOMPARE(faultOf(folder.pathOf("a.throng")), "no error");
    }

    void randomDamageIsRefusedOrLeavesTheRunAsItWas() {
        const Folder folder;
        const QByteArray bytes = soundFile();
        const std::string path = folder.pathOf("a.throng");
        folder.write("sound.throng", bytes);
        const Recording sound(folder.pathOf("sound.throng"));
        Dice dice(1);
        int refused = 0;
        for (int trial = 0; trial < 400; ++trial) {
            QByteArray damaged = bytes;
            for (std::size_t left = 1 + dice.below(4); left > 0;) {
                // Most of a small file is unused room, so aim at bytes that are in use, and often at a page's
                // head.
                const std::size_t at = dice.oneIn(2)
                                           ? dice.below(bytes.size())
                                           : dice.below(bytes.size() / 4096) * 4096 + dice.below(120);
                if (damaged[at] != 0) {
                    damaged[at] = static_cast<char>(dice.below(256));
                    --left;
                }
            }
            folder.write("a.throng", damaged);
            if (const QString fault = faultOf(path); fault != "no error") {
                THRONG_VERIFY_CONTAINS(fault, "a.throng: ");
                ++refused;
            } else {
                const World last = *verify(Recording(path));
                QCOMPARE(last.fingerprint(), sound.fingerprintAt(last.tick()));
                for (const MetricSample& sample : Recording(path).samples()) {
                    QVERIFY(sample.measurement.all ==
                            sound.samples({sample.tick, sample.tick}).at(0).measurement.all);
                }
            }
        }
        QVERIFY(refused > 200);
    }
};

THRONG_TEST_SUITE(RecordingFaultsTest)
#include "recording_faults_test.moc"
