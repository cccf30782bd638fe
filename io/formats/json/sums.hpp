// Cages and sandwiches, as JSON states them. Each function throws Error with the cause of a fault.
#pragma once

#include "core/rules.hpp"
#include "formats/json/document.hpp"

namespace bitdoku::io::json {

// [{"sum": 10, "cells": ["r1c1", [1, 2]]}]
void read_cages(Element list, Rules& rules);

// {"rows": [0, null, ...], "columns": [...]} or [{"cell": "R0C4", "value": "5"}]
void read_sandwiches(Element clues, Rules& rules);

}  // namespace bitdoku::io::json
