#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

namespace bitdoku::io {

// Somewhere that bytes go. Every failure is an Error that names the destination.
class Output {
 public:
  virtual ~Output() = default;

  // Hand over a batch at a time. In the pipeline's write stage, the work may be left to the stage
  // after it (pipeline/write_behind.hpp).
  virtual void write(std::string_view bytes) = 0;

  // Whether it takes references to the rows of a columnar input instead of their text.
  virtual bool is_columnar() const { return false; }

  // Completing is apart from publishing, so that a run with several outputs can complete them all
  // before it replaces any file.
  virtual void complete() {}
  virtual void publish() {}

  // Puts back what publish() replaced, if it can.
  virtual void retract() noexcept {}
};

// When the bytes reach a regular file.
enum class OutputMode : std::uint8_t {
  kWhenWhole,  // at publish(), as below
  kAtOnce,     // as they are written, into the emptied file
  kAppended,   // as they are written, after what it holds
};

// "" or "-" is standard output. A device, a FIFO or a name for an open descriptor is written to
// directly. A regular file takes its name only at publish(); until then, whatever has that name is
// untouched. A name that ends in .gz or .zst is compressed.
std::unique_ptr<Output> open_output(const std::string& path,
                                    OutputMode mode = OutputMode::kWhenWhole);

bool is_compressed_name(const std::string& path);

// For a program's start. If it was given no standard input, output or error, the first file that it
// opens would take that place. This fills the gap with something that fails as a closed one does.
void reserve_standard_descriptors();

// The extension that tells the format, in lower case: ".csv" for "a.CSV.gz".
std::string format_extension(std::string_view path);

class StringOutput : public Output {
 public:
  void write(std::string_view bytes) override { text += bytes; }

  std::string text;
};

}  // namespace bitdoku::io
