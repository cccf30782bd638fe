#pragma once

#include "canonical/minlex.hpp"

namespace bitdoku::test {

using namespace engine;

// By the definition: tries all 3,359,232 cell permutations.
MinimalForm exhaustive_minimal_form(const Grid& grid);

}  // namespace bitdoku::test
