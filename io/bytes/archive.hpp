// zip, tar, xz and bzip2, through libarchive. It brings a dozen other libraries with it, which take
// longer to load than a small run does, so it is loaded only when a file needs it.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "bytes/input_stream.hpp"
#include "bytes/output.hpp"

namespace bitdoku::io {

enum class Packing : std::uint8_t { kZip, kTar, kXz, kBzip2 };

std::string_view name_of(Packing packing);

// The members of an archive, one after another. As a stream, it is the bytes of the current one.
// Damage throws Error.
class Archive : public InputStream {
 public:
  struct Member {
    std::string name;
    bool is_file;  // and not a link or a device
  };

  // Nothing after the last. Folders are passed over. What is left of the current member is read
  // first, so that every checksum is checked.
  virtual std::optional<Member> next() = 0;
  virtual std::optional<Member> skip_to_next() = 0;  // the same, unread and unchecked
};

// An xz or bzip2 stream is an archive of one member.
std::unique_ptr<Archive> open_archive(Packing packing, std::unique_ptr<InputStream> bytes);

// Goes by the directory at the end of the file, as unzip does. Adds what it reads to `bytes_read`.
std::unique_ptr<Archive> open_zip_file(std::shared_ptr<const InputFile> file,
                                       std::uint64_t& bytes_read);

// A regular file, however much of it others have read.
std::unique_ptr<InputStream> stream_from_start(std::shared_ptr<const InputFile> file,
                                               std::uint64_t& bytes_read);

// A member is stored as it is. `fill` writes exactly `size` bytes to the Output that it is given.
struct NewMember {
  std::string name;
  std::uint64_t size;
  std::function<void(Output&)> fill;
};
void write_zip(std::span<const NewMember> members, Output& file);

}  // namespace bitdoku::io
