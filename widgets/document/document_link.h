#pragma once

#include "widgets/document/mailbox.h"

namespace throng::studio {

// Keeps a document and its run in step, both ways: edits go to the run, and what the run has at the playhead
// comes to the document. It also holds the muting, which lies between the two.
class DocumentLink : public QObject {
    Q_OBJECT

public:
    DocumentLink(Document& document, Mailbox& mailbox);

    void restart(); // with the present's scenario
    void open(const Recording& recording, const std::filesystem::path& path);
    void setMuting(Muting muting);
    const Muting& muting() const { return shown_.muting; }
    // For a request that branches when the playhead is in the past.
    void change(request::Any request);
    void returnToOriginal();
    // For any other request after which older reports must not move the document.
    void send(request::Any request);
    // The playhead is on its way to the present, so the next edit starts from there.
    void expectPresent();

    // From each report. Stagings older than the last change are left out.
    void hear(const Stagings& stagings, std::uint64_t requestsServed);

signals:
    void mutingChanged();

private:
    void follow(Muting muting);
    void followEdit();
    void catchUp();
    void show(const Staging& staging, const ScenarioPtr& past);

    Document& document_;
    Mailbox& mailbox_;
    Staging present_;
    Staging shown_;
    std::optional<Stagings> heard_; // they wait for the end of a gesture
    std::uint64_t lastChange_ = 0;
    bool leading_ = false;   // the document changes because the run has
    bool returning_ = false; // to the original
};

} // namespace throng::studio
