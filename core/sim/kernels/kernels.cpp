// Compiled once for each instruction set; see CMakeLists.txt.
#include "sim/kernels/kernels.h"

#include "sim/kernels/contact.h"
#include "sim/kernels/motion.h"
#include "sim/kernels/progress.h"
#include "sim/kernels/steering.h"
#include "sim/kernels/swimming.h"

namespace throng {

const Kernels THRONG_KERNELS{
    HWY_NAMESPACE::steer,         HWY_NAMESPACE::findContacts, HWY_NAMESPACE::move,
    HWY_NAMESPACE::giveWay,       HWY_NAMESPACE::moveAnchors,  HWY_NAMESPACE::explain,
    HWY_NAMESPACE::steerSwimmers, HWY_NAMESPACE::swim,         HWY_NAMESPACE::explainSwimmer};

} // namespace throng
