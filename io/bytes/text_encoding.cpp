#include "bytes/text_encoding.hpp"

#include <simdjson.h>

#include <cerrno>

#include "core/error.hpp"

namespace bitdoku::io {
namespace {

// On its first use simdjson allocates where it may not throw, so that must not be left to a run.
const bool kIsSimdjsonReady = simdjson::validate_utf8("", 0);

}  // namespace

const char* name_of(Encoding encoding) {
  if (encoding == Encoding::kBytes) return "UTF-8";
  return encoding == Encoding::kUtf16LittleEndian ? "UTF-16LE" : "UTF-16BE";
}

bool is_utf8(std::string_view text) { return simdjson::validate_utf8(text.data(), text.size()); }

std::string_view as_utf8(std::string_view text, std::string& storage) {
  if (is_utf8(text)) return text;
  thread_local Transcoder from_windows("WINDOWS-1252", "UTF-8");
  return storage = from_windows.convert(text);
}

std::string utf8_of_utf32(std::string_view text) {
  thread_local Transcoder narrowing("UTF-32LE", "UTF-8");
  std::string converted = narrowing.convert(text);
  converted.erase(converted.find_last_not_of('\0') + 1);
  return converted;
}

std::string utf32_of_utf8(std::string_view text) {
  thread_local Transcoder widening("UTF-8", "UTF-32LE");
  return widening.convert(text);
}

Transcoder::Transcoder(const char* from, const char* to)
    : iconv_(iconv_open(to, from)), is_from_utf16_(std::string_view(from).starts_with("UTF-16")) {
  if (reinterpret_cast<std::intptr_t>(iconv_) == -1) {
    throw Error(std::string("this system's iconv cannot convert ") + from + " to " + to);
  }
}

std::size_t Transcoder::convert_some(std::string_view& in, std::span<char> out) {
  char* from = const_cast<char*>(in.data());
  char* to = out.data();
  std::size_t left = in.size();
  std::size_t room = out.size();
  const bool has_stopped = iconv(iconv_, &from, &left, &to, &room) == static_cast<std::size_t>(-1);
  in = {from, left};
  if (has_stopped && errno == EILSEQ && room >= 3) {
    // Half a surrogate pair becomes U+FFFD. The five bytes that Windows-1252 leaves unassigned
    // stand for the code points of the same value, as they do on Windows.
    const std::string substitute = is_from_utf16_ ? "\xef\xbf\xbd" : std::string{'\xc2', in[0]};
    room -= substitute.copy(to, room);
    in.remove_prefix(is_from_utf16_ ? 2 : 1);
  }
  return out.size() - room;
}

std::string Transcoder::convert(std::string_view text) {
  std::string converted(4 * text.size(), '\0');  // no byte grows further
  std::size_t size = 0;
  while (const std::size_t more = convert_some(text, std::span(converted).subspan(size))) {
    size += more;
  }
  converted.resize(size);
  return converted;
}

}  // namespace bitdoku::io
