#include "records/reader.hpp"

#include <fmt/core.h>

#include "cells/jsudoku.hpp"
#include "cells/spelling.hpp"

namespace bitdoku::io {

void Reader::describe(const Spelling& spelling) {
  const std::string& symbols = spelling.notation.symbols;
  arrangement = fmt::format("{0}x{0} in {1}", spelling.rules.shape.side,
                            symbols.empty() ? "numbers" : symbols);
  if (spelling.is_jsudoku) field_names.emplace(field_names.begin(), kRulesField);
}

}  // namespace bitdoku::io
