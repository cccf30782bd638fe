// What a model's reply gives as its answer.
#pragma once

#include <string_view>

namespace bitdoku::io {

// What stands in the last <answer></answer> or \boxed{}, or the whole reply if it has neither. A
// mark that is never closed, as in a reply that was cut short, runs to the end.
std::string_view marked_answer(std::string_view reply);

}  // namespace bitdoku::io
