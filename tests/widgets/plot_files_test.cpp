#include "dialogs.h"
#include "studio.h"
#include "support/program.h"
#include "support/suite.h"

#include "widgets/panels/plots/plot.h"
#include "widgets/panels/plots/plot_files.h"

#include <QSvgRenderer>
#include <QXmlStreamReader>

namespace throng::studio::test {

using throng::test::Folder;

class PlotFilesTest : public QObject {
    Q_OBJECT

    static QCPGraph* addCurve(Plot& plot, const QString& name, const QVector<double>& x,
                              const QVector<double>& y) {
        QCPGraph* graph = plot.addGraph();
        graph->setName(name);
        graph->setData(x, y);
        return graph;
    }

    // Two columns and three rows of cells. Only the top right one is hot, and red; the rest are blue.
    static void addHeatMap(Plot& plot) {
        auto* map = new QCPColorMap(plot.xAxis, plot.yAxis);
        auto* scale = new QCPColorScale(&plot);
        plot.plotLayout()->addElement(0, 1, scale);
        scale->setLabel("order");
        map->setColorScale(scale);
        map->data()->setSize(2, 3);
        map->data()->setRange({0, 1}, {10, 30});
        map->data()->setCell(1, 2, 0.75);
        QCPColorGradient gradient;
        gradient.setColorStops({{0, Qt::blue}, {1, Qt::red}});
        map->setGradient(gradient);
        map->setDataRange({0, 0.75});
        map->setInterpolate(false);
        plot.xAxis->setRange(-0.5, 1.5);
        plot.yAxis->setRange(5, 35);
    }

    // As other readers see the PNG and the SVG, at one size.
    static std::array<QImage, 2> picturesOf(Plot& plot) {
        const QImage png = QImage::fromData(plotPng(plot), "PNG");
        QImage svg(png.size(), QImage::Format_RGB32);
        svg.fill(Qt::white);
        QPainter painter(&svg);
        QSvgRenderer(plotSvg(plot)).render(&painter);
        painter.end();
        return {png, svg};
    }

    // Of a pure colour, in the plot and not in the key above it.
    static QRect extentOf(const QImage& picture, QColor colour) {
        QRect extent;
        for (int y = picture.height() / 8; y < picture.height(); ++y) {
            for (int x = 0; x < picture.width() * 85 / 100; ++x) {
                extent |= picture.pixel(x, y) == colour.rgb() ? QRect(x, y, 1, 1) : QRect();
            }
        }
        return extent;
    }

    static bool areAlike(QRect one, QRect other) {
        return !one.isEmpty() && (one.topLeft() - other.topLeft()).manhattanLength() <= 6 &&
               (one.bottomRight() - other.bottomRight()).manhattanLength() <= 6;
    }

    static void chooseFromContextMenu(Plot& plot, const QString& format) {
        QContextMenuEvent event(QContextMenuEvent::Mouse, {50, 50}, plot.mapToGlobal(QPoint(50, 50)));
        QCoreApplication::sendEvent(&plot, &event);
        auto* menu = qobject_cast<QMenu*>(QApplication::activePopupWidget());
        QVERIFY(menu != nullptr);
        QTest::mouseClick(menu, Qt::LeftButton, {},
                          menu->actionGeometry(menu->findChild<QAction*>(format)).center());
    }

private slots:
    void aTableHasAColumnForEachNamedSeriesAndLeavesGapsEmpty() {
        Plot plot("plot", "Order", "noise", "order");
        QCPGraph* mean = addCurve(plot, "mean", {1, 2, 3}, {0.1, 1.0 / 3, qQNaN()});
        addCurve(plot, "runs", {2, 2, 4}, {-5, -5, 7});
        addCurve(plot, {}, {9}, {9});
        addCurve(plot, "hidden", {9}, {9})->setVisible(false);
        auto* errors = new QCPErrorBars(plot.xAxis, plot.yAxis);
        errors->setName("95%");
        errors->setDataPlottable(addCurve(plot, {}, {1}, {2}));
        errors->setData({0.5}, {1});
        mean->removeFromLegend();
        QCOMPARE(plot.csv().c_str(), "noise,mean,runs,95% low,95% high\n"
                                     "1,0.1,,1.5,3\n2,0.3333333333333333,-5,,\n2,,-5,,\n3,,,,\n4,,7,,\n");
    }

    void aHeatMapsTableHasARowForEachCellUnderTheAxesLabels() {
        Plot plot("plot", "Order", "sight", "budget");
        addHeatMap(plot);
        const auto labels = QSharedPointer<QCPAxisTickerText>::create();
        labels->addTicks({{0, "-0.5"}, {1, "=on"}});
        plot.xAxis->setTicker(labels);
        QCOMPARE(plot.csv().c_str(), "sight,budget,order\n-0.5,10,0\n-0.5,20,0\n-0.5,30,0\n"
                                     "'=on,10,0\n'=on,20,0\n'=on,30,0.75\n");
    }

    void bothPicturesShowAHeatMapTheRightWayUp() {
        Plot plot("plot", "Order", "sight", "budget");
        addHeatMap(plot);
        const auto [png, svg] = picturesOf(plot);
        const QRect cold = extentOf(png, Qt::blue);
        const QRect hot = extentOf(png, Qt::red);
        QVERIFY(cold.width() > png.width() / 2 && hot.width() > png.width() / 4);
        QVERIFY(hot.left() > cold.left() + cold.width() * 4 / 10 && hot.bottom() < cold.center().y());
        QVERIFY(areAlike(cold, extentOf(svg, Qt::blue)));
        QVERIFY(areAlike(hot, extentOf(svg, Qt::red)));
    }

    void aBandStaysWithinItsAxesInBothPictures() {
        Plot plot("plot", "Order", "noise", "order");
        QCPGraph* high = addCurve(plot, "high", {-50, 50}, {0.5, 0.5});
        high->setChannelFillGraph(addCurve(plot, "low", {-50, 50}, {-9, -9}));
        high->setBrush(Qt::green);
        plot.xAxis->setRange(0, 1);
        plot.yAxis->setRange(0, 1);
        const auto [png, svg] = picturesOf(plot);
        const QRect band = extentOf(png, Qt::green);
        QVERIFY(band.left() > 40 && band.bottom() < png.height() - 40 && band.top() > png.height() * 4 / 10);
        QVERIFY(areAlike(band, extentOf(svg, Qt::green)));
    }

    void picturesLeaveOutThePointerAndThePanelKeepsItsLayout() {
        Plot plot("plot", "Order", "noise", "order");
        plot.resize(300, 200);
        plot.show();
        auto* pointer = new QCPItemRect(&plot);
        pointer->setLayer("overlay");
        pointer->setBrush(Qt::green);
        plot.replot();
        const QImage before = plot.grab().toImage();
        QVERIFY(!extentOf(before, Qt::green).isEmpty());
        for (const QImage& picture : picturesOf(plot)) {
            QVERIFY(extentOf(picture, Qt::green).isEmpty());
        }
        QCOMPARE(plot.grab().toImage(), before);
    }

    void usersTextStaysText() {
        const QString name = "=<b>a</b> & \"é\", ]]>";
        Plot plot("plot", "<i>title\x01</i>", "<x>", "y");
        addCurve(plot, name, {1}, {2});
        QCOMPARE(plot.csv().c_str(), "<x>,\"'=<b>a</b> & \"\"é\"\", ]]>\"\n1,2\n");

        QXmlStreamReader xml(plotSvg(plot));
        QString words;
        while (!xml.atEnd()) {
            if (xml.readNext() == QXmlStreamReader::StartElement && xml.name() == u"text") {
                words += xml.readElementText();
            }
        }
        QVERIFY2(!xml.hasError(), qPrintable(xml.errorString()));
        for (const QString& text : {name, QString("<i>title"), QString("<x>")}) {
            QVERIFY2(words.contains(text), qPrintable(words));
        }
    }

    void aContextMenuOutlivesTheDialogOfItsCommand() {
        Plot plot("plot", "Order", "noise", "order");
        for (int round = 0; round < 2; ++round) {
            QContextMenuEvent event(QContextMenuEvent::Mouse, {50, 50}, {50, 50});
            QApplication::sendEvent(&plot, &event);
            QApplication::activePopupWidget()->close();
            QApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete); // as a dialog's loop may
            QCOMPARE(plot.findChildren<QMenu*>().size(), 1);
        }
    }

    void theContextMenuSavesEachFormatAndReportsAFailure() {
        const Folder folder;
        Plot plot("plot", "Order", "noise", "order");
        addCurve(plot, "mean", {1}, {2});
        plot.show();
        for (const auto& [format, name] :
             {std::pair("png", "a"), {"svg", "a"}, {"csv", "a"}, {"png", "typed.csv"}}) {
            const Dialogs dialogs({QString::fromStdString(folder.pathOf(name))});
            const qsizetype files = folder.files().size();
            chooseFromContextMenu(plot, format);
            QVERIFY(eventually([&] { return folder.files().size() > files; }));
        }
        QCOMPARE(QImage::fromData(folder.read("a.png"), "PNG").size(), QSize(1440, 840));
        QVERIFY(QSvgRenderer(folder.read("a.svg")).isValid());
        QCOMPARE(folder.read("a.csv"), "noise,mean\n1,2\n");
        QCOMPARE(folder.read("typed.csv"), folder.read("a.csv"));

        QVERIFY(QFile::link(QString::fromStdString(folder.pathOf("gone/b.csv")),
                            QString::fromStdString(folder.pathOf("b.csv"))));
        const Dialogs dialogs({QString::fromStdString(folder.pathOf("b.csv")), QMessageBox::Ok});
        chooseFromContextMenu(plot, "csv");
        QVERIFY(eventually([&] { return dialogs.allAnswered(); }));
        QVERIFY(dialogs.messages()[0].contains("b.csv: cannot be written"));
    }
};

THRONG_TEST_SUITE(PlotFilesTest)

} // namespace throng::studio::test

#include "plot_files_test.moc"
