#pragma once

#include <QByteArray>
#include <QtEndian>

#include <array>
#include <cstdlib>
#include <functional>

// PNG as its specification gives it, to check against. It does not use libpng.
namespace throng::test {

inline QByteArray bigEndian(quint32 value) {
    QByteArray bytes(4, 0);
    qToBigEndian(value, bytes.data());
    return bytes;
}

inline QByteArray pngChunk(const QByteArray& type, const QByteArray& content) {
    quint32 crc = ~0U;
    for (const char byte : type + content) {
        crc ^= static_cast<quint8>(byte);
        for (int bit = 0; bit < 8; ++bit) {
            crc = (crc >> 1U) ^ ((crc & 1U) * 0xEDB88320U);
        }
    }
    return bigEndian(content.size()) + type + content + bigEndian(~crc);
}

struct PngKind {
    int bits = 8;     // 8 or 16
    int channels = 1; // grey, grey and alpha, RGB or RGBA
    bool interlaced = false;
    QByteArray palette;
    QByteArray otherChunks;
};

// `sample` takes the column, the row from the top and the channel.
inline QByteArray pngOf(int width, int height, const PngKind& kind,
                        const std::function<int(int, int, int)>& sample) {
    using Pass = std::array<int, 4>; // the first column and row, and their steps
    const std::vector<Pass> adam7{{0, 0, 8, 8}, {4, 0, 8, 8}, {0, 4, 4, 8}, {2, 0, 4, 4},
                                  {0, 2, 2, 4}, {1, 0, 2, 2}, {0, 1, 1, 2}};
    QByteArray rows;
    for (const Pass& pass : kind.interlaced ? adam7 : std::vector<Pass>{{0, 0, 1, 1}}) {
        for (int y = pass[1]; y < height && pass[0] < width; y += pass[3]) {
            rows += '\0';
            for (int x = pass[0]; x < width; x += pass[2]) {
                for (int channel = 0; channel < kind.channels; ++channel) {
                    rows += bigEndian(sample(x, y, channel)).right(kind.bits / 8);
                }
            }
        }
    }
    const char colourType = kind.palette.isEmpty() ? std::array<char, 4>{0, 4, 2, 6}[kind.channels - 1] : 3;
    const QByteArray header = bigEndian(width) + bigEndian(height) + static_cast<char>(kind.bits) +
                              colourType + QByteArray(2, 0) + static_cast<char>(kind.interlaced);
    return "\x89PNG\r\n\x1A\n" + pngChunk("IHDR", header) + kind.otherChunks +
           (kind.palette.isEmpty() ? QByteArray() : pngChunk("PLTE", kind.palette)) +
           pngChunk("IDAT", qCompress(rows).mid(4)) + pngChunk("IEND", {});
}

inline int pngPrediction(int filter, int left, int above, int corner) {
    int nearest = left;
    for (const int other : {above, corner}) {
        const int estimate = left + above - corner;
        nearest = std::abs(estimate - other) < std::abs(estimate - nearest) ? other : nearest;
    }
    return std::array{0, left, above, (left + above) / 2, nearest}.at(filter);
}

// The rows, from the top, of a grey picture that is not interlaced.
inline std::vector<std::vector<int>> greysOfPng(const QByteArray& png) {
    const auto numberAt = [&](qsizetype place) { return qFromBigEndian<qint32>(png.constData() + place); };
    const int step = png[24] / 8;
    const int rowBytes = numberAt(16) * step;
    QByteArray packed = bigEndian((rowBytes + 1) * numberAt(20));
    for (qsizetype place = 8; place < png.size(); place += numberAt(place) + 12) {
        packed += png.mid(place + 4, 4) == "IDAT" ? png.mid(place + 8, numberAt(place)) : QByteArray();
    }
    const QByteArray filtered = qUncompress(packed);
    std::vector<std::vector<int>> rows;
    std::vector<int> above(step + rowBytes);
    for (qsizetype start = 0; start < filtered.size(); start += rowBytes + 1) {
        std::vector<int> bytes(step + rowBytes);
        std::vector<int>& row = rows.emplace_back(rowBytes / step);
        for (int i = 0; i < rowBytes; ++i) {
            const int predicted = pngPrediction(filtered[start], bytes[i], above[i + step], above[i]);
            bytes[i + step] = (static_cast<quint8>(filtered[start + 1 + i]) + predicted) % 256;
            row[i / step] = row[i / step] * 256 + bytes[i + step];
        }
        above = bytes;
    }
    return rows;
}

} // namespace throng::test
