#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "operations/corpus/class_index.hpp"
#include "operations/run/request.hpp"
#include "vicinity/stems.hpp"

namespace bitdoku::ops {

struct VicinityRequest : Request {
  engine::Move move;
  std::uint64_t rounds = 1;  // the finds of each are the seeds of the next

  bool is_minimal = false;
  std::vector<std::string> conditions;  // on the columns of `analyze`
  std::vector<std::string> not_in_files;

  std::uint64_t most_finds = kNoLimit;
  double most_seconds = 0;  // 0 is no limit
  bool resumes = false;     // goes on from what the same search left in the output file
  SpillOptions spill;
};

}  // namespace bitdoku::ops
