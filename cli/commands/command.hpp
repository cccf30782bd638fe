#pragma once

#include <string>

#include "flags.hpp"
#include "shim.hpp"

namespace bitdoku::cli {

inline constexpr int kExitSuccess = 0;
inline constexpr int kExitBadRecords = 1;  // ran to the end, and found something wrong
inline constexpr int kExitFailure = 2;     // could not run or finish

class Command {
 public:
  virtual ~Command() = default;

  virtual void declare(Flags& flags) = 0;
  virtual std::string examples() const = 0;  // indented lines, for the help

  // Gives the exit code, or throws Error.
  virtual int run() = 0;
};

}  // namespace bitdoku::cli
