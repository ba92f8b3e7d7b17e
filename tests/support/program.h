#pragma once

#include <QJsonObject>
#include <QProcess>
#include <QTemporaryDir>

namespace throng::test {

struct Outcome {
    int status = -1;
    QString out;
    QString err;

    QJsonObject json() const;
};

// A temporary folder, in which the real command line can be run.
class Folder {
public:
    std::string pathOf(const QString& name) const { return folder_.filePath(name).toStdString(); }
    void write(const QString& name, const QByteArray& bytes) const;
    QByteArray read(const QString& name) const;
    QStringList files() const; // hidden ones too

    void start(QProcess& process, const QStringList& arguments, const QString& simd = {}) const;
    Outcome throng(const QStringList& arguments, const QString& simd = {}) const;
    // Any other program: from PATH, or by its path from this folder.
    Outcome run(const QString& program, const QStringList& arguments) const;

private:
    QTemporaryDir folder_;
};

QByteArray readFile(const QString& path);

} // namespace throng::test
