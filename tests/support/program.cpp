#include "support/program.h"

#include <QDir>
#include <QFile>
#include <QJsonDocument>

namespace throng::test {
namespace {

Outcome outcomeOf(QProcess& process) {
    const bool exited = process.waitForFinished(250'000) && process.exitStatus() == QProcess::NormalExit;
    return {exited ? process.exitCode() : -1, process.readAllStandardOutput(),
            process.readAllStandardError()};
}

} // namespace

QJsonObject Outcome::json() const {
    return QJsonDocument::fromJson(out.toUtf8()).object();
}

QByteArray readFile(const QString& path) {
    QFile file(path);
    return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
}

void Folder::write(const QString& name, const QByteArray& bytes) const {
    QFile file(folder_.filePath(name));
    if (!file.open(QIODevice::WriteOnly) || file.write(bytes) != bytes.size()) {
        qFatal("Cannot write %s", qPrintable(file.fileName()));
    }
}

QByteArray Folder::read(const QString& name) const {
    return readFile(folder_.filePath(name));
}

QStringList Folder::files() const {
    return QDir(folder_.path()).entryList(QDir::AllEntries | QDir::Hidden | QDir::NoDotAndDotDot);
}

void Folder::start(QProcess& process, const QStringList& arguments, const QString& simd) const {
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    environment.insert("THRONG_SIMD", simd);
    process.setProcessEnvironment(environment);
    process.setWorkingDirectory(folder_.path());
    process.start(THRONG_PROGRAM, arguments);
}

Outcome Folder::throng(const QStringList& arguments, const QString& simd) const {
    QProcess process;
    start(process, arguments, simd);
    return outcomeOf(process);
}

Outcome Folder::run(const QString& program, const QStringList& arguments) const {
    QProcess process;
    process.setWorkingDirectory(folder_.path());
    process.start(program.contains('/') ? QDir(folder_.path()).filePath(program) : program, arguments);
    return outcomeOf(process);
}

} // namespace throng::test
