#pragma once

#ifdef THRONG_THREAD_SANITIZER
#include <sanitizer/tsan_interface.h>
#endif

namespace throng {

// Tells ThreadSanitizer of an order between threads that a library keeps out of its sight: all that came
// before a give() comes before all that follows a later take(). It does nothing in any other build.
class Handover {
public:
#ifdef THRONG_THREAD_SANITIZER
    void give() {
        __tsan_release(this);
    }
    void take() {
        __tsan_acquire(this);
    }
#else
    void give() {}
    void take() {}
#endif
};

} // namespace throng
