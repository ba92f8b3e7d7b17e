#pragma once

#include "widgets/viewport/photographer.h"

#include <optional>

namespace throng::studio {

// Pictures of one run, or of an original and its branch side by side under their names.
class ViewPictures {
public:
    ViewPictures(const Graphics& graphics, QSize size, bool sideBySide);

    // `original` is needed side by side, and ignored otherwise. Throws InputError.
    QImage take(const Frame& frame, const Frame* original, View view);

private:
    QSize size_;
    Photographer ofRun_;
    std::optional<Photographer> ofOriginal_;
};

} // namespace throng::studio
