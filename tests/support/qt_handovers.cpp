// Debian's Qt is not built with ThreadSanitizer, which therefore misses the order that a queued call or a
// pool gives to two threads. The linker sends our calls of those through here; see cmake/Sanitizers.cmake.
#include "lab/handover.h"

#include <QObject>
#include <QThreadPool>

#include <functional>

using Slot = QtPrivate::QSlotObjectBase;

// Declares NAME, which replaces the symbol, and realNAME, which is Qt's.
#define THRONG_WRAP(Result, name, parameters, symbol)                                                        \
    Result real##name parameters asm("__real_" symbol);                                                      \
    Result name parameters asm("__wrap_" symbol)

THRONG_WRAP(
    bool, Invoke, (QObject*, Slot*, Qt::ConnectionType, void*),
    "_ZN11QMetaObject16invokeMethodImplEP7QObjectPN9QtPrivate15QSlotObjectBaseEN2Qt14ConnectionTypeEPv");
THRONG_WRAP(void, Start, (QThreadPool*, std::function<void()>, int),
            "_ZN11QThreadPool5startESt8functionIFvvEEi");
THRONG_WRAP(bool, Wait, (QThreadPool*, int), "_ZN11QThreadPool11waitForDoneEi");
THRONG_WRAP(void, Destroy, (QThreadPool*), "_ZN11QThreadPoolD1Ev");

namespace {

throng::Handover posted;
throng::Handover delivered;
throng::Handover started;
throng::Handover done;

} // namespace

bool Invoke(QObject* receiver, Slot* slot, Qt::ConnectionType type, void* result) {
    const auto deliver = [=] {
        posted.take();
        void* arguments[] = {result};
        slot->call(receiver, arguments);
        slot->destroyIfLastRef();
        delivered.give();
    };
    auto* const relay = new QtPrivate::QFunctorSlotObjectWithNoArgs<decltype(deliver), void>(deliver);
    posted.give();
    const bool sent = realInvoke(receiver, relay, type, nullptr);
    if (type == Qt::BlockingQueuedConnection) {
        delivered.take();
    }
    return sent;
}

void Start(QThreadPool* pool, std::function<void()> work, int priority) {
    // A lone pointer lies within the std::function, so nothing is written on the heap after give().
    auto* const kept = new std::function<void()>(std::move(work));
    started.give();
    const auto relay = [kept] {
        started.take();
        (*kept)();
        delete kept;
        done.give();
    };
    realStart(pool, relay, priority);
}

bool Wait(QThreadPool* pool, int milliseconds) {
    const bool idle = realWait(pool, milliseconds);
    done.take();
    return idle;
}

void Destroy(QThreadPool* pool) {
    realDestroy(pool);
    done.take();
}

// Clang 14's ThreadSanitizer takes every clone() for a fork, and dies of the one by which QProcess starts a
// program. This goes round it.
extern "C" int libcClone(int (*)(void*), void*, int, void*, void*) asm("__clone");
extern "C" __attribute__((visibility("default"))) int plainClone(int (*)(void*), void*, int, void*,
                                                                 void*) asm("clone");

int plainClone(int (*work)(void*), void* stack, int flags, void* argument, void* descriptor) {
    return libcClone(work, stack, flags, argument, descriptor);
}
