#include "limit_trials.h"

#include "geometry/plain_png.h"
#include "lab/recording/live_run.h"
#include "sim/bytes.h"
#include "support/checks.h"
#include "support/program.h"

#include <dlfcn.h>

namespace throng::test {
namespace {

Outcome runCapped(const Folder& folder, const Limit& limit, const QString& value) {
    QStringList caps{"--core=0"};
    if (dlsym(RTLD_DEFAULT, "__asan_init") != nullptr || dlsym(RTLD_DEFAULT, "__tsan_init") != nullptr) {
        qInfo("A sanitized program runs without the caps.");
    } else {
        caps << "--data=" + QString::number(qint64{limit.megabytes} << 20U)
             << "--cpu=" + QString::number(limit.seconds);
    }
    folder.write("in", limit.input(value));
    return folder.run("prlimit",
                      caps << THRONG_PROGRAM << QString(limit.command).replace("VALUE", value).split(' '));
}

// Zeros, as blocks of one repeated byte (RFC 8878), and then the start of a frame that readers skip.
std::string zstdZeros(std::uint64_t size, std::uint64_t padding) {
    std::string frame = "\x28\xB5\x2F\xFD\xE0";
    append(frame, size, 8);
    for (std::uint64_t left = size; left > 0;) {
        const std::uint64_t block = std::min<std::uint64_t>(left, 1U << 17U);
        left -= block;
        append(frame, block << 3U | 2U | (left == 0 ? 1U : 0U), 4);
    }
    append(frame, 0x184D2A50, 4);
    append(frame, padding, 4);
    return frame;
}

} // namespace

std::vector<Limit> joined(std::initializer_list<std::vector<Limit>> lists) {
    std::vector<Limit> all;
    for (const std::vector<Limit>& some : lists) {
        all.insert(all.end(), some.begin(), some.end());
    }
    return all;
}

void addRowsFor(std::span<const Limit> limits) {
    QTest::addColumn<int>("index");
    for (int index = 0; index < std::ssize(limits); ++index) {
        QTest::newRow(limits[index].name) << index;
    }
}

void tryLimit(const Limit& limit) {
    const Outcome within = runCapped(Folder(), limit, limit.at);
    QVERIFY2(within.status == 0, qPrintable(QString::number(within.status) + " " + within.err));
    THRONG_VERIFY_CONTAINS(within.out, limit.success);

    const Folder folder;
    const Outcome beyond = runCapped(folder, limit, limit.beyond);
    THRONG_VERIFY_CONTAINS(beyond.err, limit.refusal);
    QVERIFY2(beyond.err.startsWith("error: in: ") || beyond.err.startsWith("error: --"),
             qPrintable(beyond.err));
    QCOMPARE(beyond.status, 2);
    QCOMPARE(beyond.out, "");
    QCOMPARE(folder.files(), QStringList{"in"});
}

Input filledIn(const QByteArray& text) {
    return [text](const QString& value) { return QByteArray(text).replace("VALUE", value.toUtf8()); };
}

Input listing(const QByteArray& text, const std::function<QByteArray(int)>& item, const char* separator) {
    return [=](const QString& value) {
        QByteArray items;
        for (int index = 0, count = value.toInt(); index < count; ++index) {
            items.append(index == 0 ? "" : separator).append(item(index));
        }
        return filledIn(text)(value).replace("ITEMS", items);
    };
}

QByteArray scenarioWith(const QByteArray& members) {
    return R"({"format": "throng-scenario", "version": 1, "species": [{"name": "z"}], )" + members + "}";
}

QByteArray arenaWith(const QByteArray& members) {
    return scenarioWith(R"("spawns": [{"species": "z", "count": 20}], "arena": {"max": [2000, 2000, 9], )" +
                        members + "}");
}

QByteArray squareAt(int index, int across, const QString& pattern) {
    const int x = index % across * 3;
    const int y = index / across * 3;
    return pattern.arg(QString::number(x), QString::number(y), QString::number(x + 1), QString::number(y + 1))
        .toUtf8();
}

QByteArray pictureOf(int width, int height) {
    const int rowBytes = (width + 7) / 8;
    const QByteArray row = QByteArray(1 + rowBytes / 2, 0) + QByteArray(rowBytes - rowBytes / 2, '\xFF');
    return "\x89PNG\r\n\x1A\n" +
           pngChunk("IHDR", bigEndian(width) + bigEndian(height) + '\1' + QByteArray(4, 0)) +
           pngChunk("IDAT", qCompress(row.repeated(height)).mid(4)) + pngChunk("IEND", {});
}

QByteArray recordingThatUnpacksTo(qint64 bytes, int padding) {
    const Folder folder;
    const std::string path = folder.pathOf("a.throng");
    LiveRun(smallYard(), path).finish();
    const QByteArray packed = QByteArray::fromStdString(zstdZeros(bytes, padding)) + QByteArray(padding, 0);
    runSql(path, "UPDATE snapshots SET data = X'" + packed.toHex().toStdString() + "'");
    return folder.read("a.throng");
}

} // namespace throng::test
