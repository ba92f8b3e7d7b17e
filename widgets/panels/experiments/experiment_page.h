#pragma once

#include "studies/study.h"
#include "widgets/panels/experiments/job.h"

#include <QWidget>

class QBoxLayout;
class QLabel;
class QProgressBar;
class QPushButton;

namespace throng::studio {

class RunLength;
class Stage;

// What the three kinds of experiment share. From top to bottom: a form, the buttons that run it with its
// progress, and the results.
class ExperimentPage : public QWidget {
    Q_OBJECT

public:
    // What the form asks for, on the stage's subject. Throws InputError, with the cause, if that is invalid.
    Study study() const;
    // Fills the form. The study's scenario must be the stage's subject.
    void showStudy(const Study& study);

    void run(); // unless the form is invalid, or it is running
    void cancel() { job_.cancel(); }
    bool isRunning() const { return job_.isRunning(); }

    // Whether there is an outcome that would change the scenario.
    virtual bool canApply() const { return false; }
    virtual void apply() {}

signals:
    void changed();

protected:
    ExperimentPage(Stage& stage, StudyUse use, const QString& name, const QString& runText);

    // The study comes with the subject, the run's length, and what an opened study has beyond the form.
    virtual void readForm(Study& study) const = 0;
    virtual void fillForm(const Study& study) = 0;
    virtual void start(const Study& study) = 0;
    virtual QString runsCaption(const Study& study) const; // how many it asks for
    virtual void followSubject() {}
    virtual void showState() {}

    void showEvent(QShowEvent* event) override;
    void refresh();
    QPushButton* addButton(const QString& name, const QString& text); // beside the one that runs
    // The outcome in words, and the button that applies it. They come below the results so far.
    void addVerdict();
    // An empty headline hides them.
    void showVerdict(const QString& headline, const QString& text, bool good, const QString& applyText);
    void noteOtherSubject(bool isOther);

    Stage& stage_;
    RunLength* length_;
    QBoxLayout* form_;
    QBoxLayout* results_;
    Job job_;

private:
    QString describe(const Study& study) const;
    void showProgress();
    void showStatus(const QString& text, bool isRefusal);

    StudyUse use_;
    Study opened_;
    QBoxLayout* buttons_;
    QPushButton* run_;
    QPushButton* cancel_;
    QLabel* status_;
    QLabel* failure_;
    QProgressBar* progress_;
    QWidget* verdictBox_ = nullptr;
    QLabel* headline_ = nullptr;
    QLabel* verdict_ = nullptr;
    QLabel* outdated_ = nullptr;
    QPushButton* apply_ = nullptr;
};

} // namespace throng::studio
