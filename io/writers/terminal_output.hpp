#pragma once

#include <algorithm>
#include <string>

#include "bytes/output.hpp"
#include "writers/escape.hpp"

namespace bitdoku::io {

// Spells out the control characters in users' text, which a file keeps and a terminal would obey.
class TerminalOutput : public Output {
 public:
  explicit TerminalOutput(Output& terminal) : terminal_(terminal) {}

  void write(std::string_view bytes) override {
    std::string shown;
    while (!bytes.empty()) {
      const std::size_t end = std::min(bytes.find_first_of("\t\r\n"), bytes.size());
      shown.append(printable(bytes.substr(0, end))).append(bytes.substr(end, 1));
      bytes.remove_prefix(std::min(end + 1, bytes.size()));
    }
    terminal_.write(shown);
  }

 private:
  Output& terminal_;
};

}  // namespace bitdoku::io
