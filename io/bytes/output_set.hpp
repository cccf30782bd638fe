#pragma once

#include <memory>
#include <string>
#include <vector>

#include "bytes/output.hpp"

namespace bitdoku::io {

// The outputs of one run. No file is replaced unless all of them are.
class OutputSet {
 public:
  // `inputs` are the paths that the run reads, "-" for standard input.
  explicit OutputSet(std::vector<std::string> inputs = {}) : inputs_(std::move(inputs)) {}

  // As open_output(), but refuses a file that is an input or is already an output.
  Output& open(const std::string& path, OutputMode mode = OutputMode::kWhenWhole);

  void publish();

 private:
  std::vector<std::string> inputs_;
  std::vector<std::string> identities_;
  std::vector<std::unique_ptr<Output>> outputs_;
};

}  // namespace bitdoku::io
