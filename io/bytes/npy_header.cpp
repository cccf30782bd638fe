#include "bytes/npy_header.hpp"

#include <fmt/format.h>

#include <array>
#include <charconv>

#include "core/error.hpp"

namespace bitdoku::io {
namespace {

constexpr std::uint32_t kLongestNpyHeader = 1 << 16;
constexpr std::size_t kLongestNpyItem = 1 << 20;
constexpr const char* kDamagedNpyHeader = "its NumPy header is damaged";

// What follows a key of the header's dict.
std::string_view npy_value(std::string_view dict, std::string_view key) {
  const std::size_t at = dict.find(key);
  const std::size_t value = at == dict.npos ? at : dict.find_first_not_of("'\": ", at + key.size());
  if (value == dict.npos) throw Error(kDamagedNpyHeader);
  return dict.substr(value);
}

void read_npy_type(std::string_view type, NpyHeader& header) {
  if (type.size() < 3 || std::string_view("uifbSU").find(type[1]) == type.npos) {
    throw Error("it holds objects or records: save plain arrays of integers or strings");
  }
  if (type[0] == '>') throw Error("it is big-endian: save array.astype(numpy.uint8)");
  header.kind = type[1];
  std::size_t size = 0;
  std::from_chars(type.data() + 2, type.data() + type.size(), size);
  const bool is_text = header.kind == 'S' || header.kind == 'U';
  const bool is_known =
      is_text ? size > 0 && size <= kLongestNpyItem
              : size == 8 || size == 4 || (header.kind != 'f' && (size == 2 || size == 1));
  if (!is_known) throw Error("its items have an unusual size: save array.astype(numpy.uint8)");
  header.item_size = header.kind == 'U' ? 4 * size : size;
}

}  // namespace

void read_exactly(InputStream& bytes, char* out, std::size_t count) {
  for (std::size_t done = 0; done < count;) {
    const std::size_t more = bytes.read(out + done, count - done);
    if (more == 0) throw Error("the array is cut short: fetch or make the file again");
    done += more;
  }
}

NpyHeader NpyHeader::read(InputStream& bytes) {
  std::array<char, kNpyMagic.size() + 2> start{};
  read_exactly(bytes, start.data(), start.size());
  if (!std::string_view(start.data(), start.size()).starts_with(kNpyMagic)) {
    throw Error("this is no NumPy array");
  }
  std::uint32_t length = 0;
  read_exactly(bytes, reinterpret_cast<char*>(&length), start[kNpyMagic.size()] == 1 ? 2 : 4);
  if (length > kLongestNpyHeader) throw Error(kDamagedNpyHeader);
  std::string dict(length, ' ');
  read_exactly(bytes, dict.data(), length);

  NpyHeader header;
  read_npy_type(npy_value(dict, "descr"), header);
  std::string_view shape = npy_value(dict, "shape");
  shape = shape.substr(0, shape.find(')'));
  for (std::size_t at = 0; (at = shape.find_first_of("0123456789", at)) != shape.npos;) {
    const auto [end, fault] =
        std::from_chars(&shape[at], shape.data() + shape.size(), header.shape.emplace_back());
    if (fault != std::errc()) throw Error(kDamagedNpyHeader);
    at = end - shape.data();
  }
  if (header.shape.size() > 1 && npy_value(dict, "fortran_order").starts_with("True")) {
    throw Error("it is in Fortran order: save numpy.ascontiguousarray(array)");
  }
  return header;
}

std::string NpyHeader::spell() const {
  constexpr std::size_t kAlignment = 64;
  constexpr std::size_t kBeforeDict = kNpyMagic.size() + 4;
  std::string dict = fmt::format("{{'descr': '{}{}{}', 'fortran_order': False, 'shape': ({},), }}",
                                 item_size == 1 ? '|' : '<', kind,
                                 kind == 'U' ? item_size / 4 : item_size, fmt::join(shape, ", "));
  dict.append(kAlignment - 1 - (kBeforeDict + dict.size()) % kAlignment, ' ');
  dict += '\n';
  const std::array<char, 4> version_and_length = {1, 0, static_cast<char>(dict.size() % 256),
                                                  static_cast<char>(dict.size() / 256)};
  return std::string(kNpyMagic).append(version_and_length.data(), 4) + dict;
}

}  // namespace bitdoku::io
