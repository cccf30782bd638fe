// Text encodings. In memory, all text is UTF-8 or Windows-1252.
#pragma once

#include <iconv.h>

#include <span>
#include <string>
#include <string_view>

#include "core/origin.hpp"

namespace bitdoku::io {

// As iconv spells it, such as "UTF-16LE". Encoding::kBytes is "UTF-8".
const char* name_of(Encoding encoding);

bool is_utf8(std::string_view text);

// The text itself if it is UTF-8. Otherwise it is taken for Windows-1252, as Windows programs save
// it, and converted into `storage`.
std::string_view as_utf8(std::string_view text, std::string& storage);

// As NumPy holds strings: little-endian, and perhaps with zeros after the text.
std::string utf8_of_utf32(std::string_view text);
std::string utf32_of_utf8(std::string_view text);

// From one encoding to another, for one thread.
class Transcoder {
 public:
  Transcoder(const char* from, const char* to);
  Transcoder(const Transcoder&) = delete;
  Transcoder& operator=(const Transcoder&) = delete;
  ~Transcoder() { iconv_close(iconv_); }

  // Takes whole characters from the front of `in`, and returns how many bytes it wrote.
  std::size_t convert_some(std::string_view& in, std::span<char> out);

  std::string convert(std::string_view text);

 private:
  iconv_t iconv_;
  bool is_from_utf16_;
};

}  // namespace bitdoku::io
