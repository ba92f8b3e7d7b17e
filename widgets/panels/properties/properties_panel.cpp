#include "widgets/panels/properties/properties_panel.h"

#include "widgets/panels/properties/row_view.h"
#include "widgets/panels/properties/sheets.h"
#include "widgets/panels/scrolling.h"
#include "widgets/theme/plain_text.h"

#include <QBoxLayout>
#include <QRegularExpression>

namespace throng::studio {
namespace {

// Validation names an item by its place in a file, and the outliner by its label.
QString withLabel(const QString& reason, const Scenario& scenario) {
    static const QRegularExpression place(
        R"(^(arena\.obstacles|arena\.slopes|arena\.hills|spawns)\[(\d+)\](?:\.(\w+)(?:\[\d+\])*)?)");
    static const QStringList lists{"arena.obstacles", "arena.slopes", "arena.hills", "spawns"}; // as ItemKind
    const QRegularExpressionMatch match = place.match(reason);
    QString result = reason;
    forEachItemList(scenario, [&](ItemKind kind, const auto& list) {
        if (match.captured(1) == lists[static_cast<int>(kind)]) {
            const QString part = match.captured(3);
            result = toQString(labelOf(scenario, {kind, list.at(match.captured(2).toUInt()).id})) +
                     (part.isEmpty() || part == "polygon" ? QString() : ": " + part) +
                     reason.mid(match.capturedEnd());
        }
    });
    return result;
}

} // namespace

PropertiesPanel::PropertiesPanel(Document& document, Selection& selection)
    : document_(document), selection_(selection), title_(plainLabel({}, "heading")), rows_(new QVBoxLayout) {
    title_->setObjectName("subject");
    rows_->setSpacing(3);
    auto* content = new QWidget;
    auto* layout = new QVBoxLayout(content);
    layout->setContentsMargins(12, 8, 8, 8);
    layout->addWidget(title_);
    layout->addLayout(rows_);
    layout->addStretch();

    setWidget(content);
    makeSidePanel(*this);
    setMinimumWidth(248);
    connect(&document, &Document::changed, this, &PropertiesPanel::refresh);
    connect(&document, &Document::replaced, this, [this] { changeSubject(0); });
    connect(&selection, &Selection::changed, this, [this] { changeSubject(0); });
    refresh();
}

void PropertiesPanel::showSpecies(std::optional<std::size_t> species) {
    species_ = species;
    changeSubject(0);
}

void PropertiesPanel::changeSubject(std::size_t firstPoint) {
    std::ranges::for_each(shown_, &RowView::dropEntries);
    firstPoint_ = firstPoint;
    refresh();
}

void PropertiesPanel::turnPage(int pages) {
    changeSubject(pages > 0 ? firstPoint_ + pointsOnAPage
                            : firstPoint_ - std::min(firstPoint_, pointsOnAPage));
}

void PropertiesPanel::refresh() {
    const Scenario& scenario = document_.scenario();
    const PropertySheet sheet =
        !selection_.items().empty() ? itemSheet(scenario, selection_.items(), firstPoint_)
        : species_ && *species_ < scenario.species.size() ? speciesSheet(scenario, *species_)
                                                          : arenaSheet(scenario);
    firstPoint_ = sheet.firstPoint;
    title_->setText(sheet.title);
    std::vector<RowView*> views;
    for (const PropertyRow& row : sheet.rows) {
        views.emplace_back(viewFor(row))->showRow(row);
    }
    if (views != shown_) {
        arrange(views);
    }
}

RowView* PropertiesPanel::viewFor(const PropertyRow& row) {
    RowView*& view = views_[row.values.front().key];
    if (view == nullptr) {
        view = new RowView(row, {std::bind_front(&PropertiesPanel::enter, this),
                                 std::bind_front(&PropertiesPanel::turnPage, this)});
    }
    return view;
}

void PropertiesPanel::arrange(const std::vector<RowView*>& views) {
    for (RowView* view : std::exchange(shown_, views)) {
        rows_->removeWidget(view);
        if (std::ranges::find(views, view) == views.end()) {
            view->dropEntries();
            // Qt would pass the focus to the next field, which would swallow the one-key shortcuts.
            if (QWidget* focused = view->focusWidget()) {
                focused->clearFocus();
            }
            view->hide();
        }
    }
    for (RowView* view : views) {
        rows_->addWidget(view);
        view->show();
    }
}

QString PropertiesPanel::enter(const Property& value, const QString& text, const QString& description) {
    document_.interruptGesture();
    Scenario next = document_.scenario();
    try {
        value.write(next, text);
        validateEdit(document_.scenario(), next);
    } catch (const InputError& error) {
        return withLabel(toQString(error.what()), next);
    }
    document_.edit(description, [&](Scenario& scenario) { scenario = std::move(next); });
    return {};
}

} // namespace throng::studio
