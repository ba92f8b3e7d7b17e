#pragma once

#include <QTextBrowser>

namespace throng::studio {

// The folder of the manual's pages, in an installation or in a checkout. Empty if there is none.
QString manualFolder();

// Shows those pages beside the studio.
class ManualWindow : public QTextBrowser {
public:
    explicit ManualWindow(QWidget* studio);

private:
    void doSetSource(const QUrl& page, QTextDocument::ResourceType type) override;
    QVariant loadResource(int type, const QUrl& name) override;
    void spaceOut();
    void scrollToHeading(const QString& anchor);
};

} // namespace throng::studio
