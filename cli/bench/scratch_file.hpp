#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

#include "bytes/output.hpp"
#include "shim.hpp"

namespace bitdoku::cli::bench {

// A file in TMPDIR that has no name there, so nothing is left behind however the process ends.
class ScratchFile : public Output {
 public:
  ScratchFile();
  ScratchFile(const ScratchFile&) = delete;
  ScratchFile& operator=(const ScratchFile&) = delete;
  ~ScratchFile() override;

  void write(std::string_view bytes) override;

  // Opens the file afresh, in this process or in a child that has not yet run exec.
  const std::string& path() const { return path_; }
  std::uint64_t size() const;

 private:
  std::string folder_;
  int descriptor_;
  std::string path_;
  std::unique_ptr<Output> output_;
};

}  // namespace bitdoku::cli::bench
