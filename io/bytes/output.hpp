#pragma once

#include <memory>
#include <string>
#include <string_view>

namespace bitdoku::io {

// Somewhere that bytes go. Every failure is an Error that names the destination.
class Output {
 public:
  virtual ~Output() = default;

  // Unbuffered: hand over a batch at a time.
  virtual void write(std::string_view bytes) = 0;

  // Whether it takes references to the rows of a columnar input instead of their text.
  virtual bool is_columnar() const { return false; }

  // Completing is apart from publishing, so that a run with several outputs can complete them all
  // before it replaces any file.
  virtual void complete() {}
  virtual void publish() {}
};

// "" or "-" is standard output. A device or FIFO is written to directly. A regular file takes its
// name only at publish(); until then, whatever has that name is untouched. A name that ends in .gz
// or .zst is compressed.
std::unique_ptr<Output> open_output(const std::string& path);

// The extension that tells the format, in lower case: ".csv" for "a.CSV.gz".
std::string format_extension(std::string_view path);

class StringOutput : public Output {
 public:
  void write(std::string_view bytes) override { text += bytes; }

  std::string text;
};

}  // namespace bitdoku::io
