#include "bytes/archive.hpp"

#include <archive.h>
#include <archive_entry.h>
#include <dlfcn.h>
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <clocale>
#include <exception>
#include <new>
#include <vector>

#include "core/error.hpp"

namespace bitdoku::io {
namespace {

constexpr std::size_t kArchiveReadSize = std::size_t{128} << 10;

void* function_named(const char* name) {
  // A self-contained wheel is linked to its own copy, which has another file name.
  if (void* linked = dlsym(RTLD_DEFAULT, name)) return linked;
  static void* const library = dlopen("libarchive.so.13", RTLD_LAZY | RTLD_LOCAL);
  void* function = library != nullptr ? dlsym(library, name) : nullptr;
  if (function == nullptr) {
    throw Error("zip, npz, tar, xz and bzip2 need libarchive.so.13: install it");
  }
  return function;
}

// One of libarchive's functions, with the type that its header declares.
#define LIBARCHIVE(name) reinterpret_cast<decltype(&(name))>(function_named(#name))

// libarchive gives names in the encoding of the thread's locale, and drops those that it lacks.
class Utf8Locale {
 public:
  Utf8Locale() {
    static const locale_t utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
    previous_ = uselocale(utf8);
  }
  Utf8Locale(const Utf8Locale&) = delete;
  Utf8Locale& operator=(const Utf8Locale&) = delete;
  ~Utf8Locale() { uselocale(previous_); }

 private:
  locale_t previous_;
};

// A regular file that libarchive moves about in.
struct FileCursor : InputStream {
  FileCursor(std::shared_ptr<const InputFile> opened, std::uint64_t& counter)
      : file(std::move(opened)), bytes_read(counter) {}

  std::size_t read(char* out, std::size_t most) override {
    const std::size_t count = std::min<std::uint64_t>(most, *file->size() - offset);
    file->read_at(offset, out, count);
    offset += count;
    bytes_read += count;
    return count;
  }

  bool is_ready(int /*milliseconds*/) override { return true; }

  la_int64_t seek(la_int64_t distance, int whence) {
    const auto size = static_cast<la_int64_t>(*file->size());
    const la_int64_t from = whence == SEEK_SET ? 0 : whence == SEEK_CUR ? offset : size;
    if (distance < -from || distance > size - from) return ARCHIVE_FATAL;
    return offset = from + distance;
  }

  std::shared_ptr<const InputFile> file;
  std::uint64_t& bytes_read;
  la_int64_t offset = 0;
};

class LibraryArchive : public Archive {
 public:
  LibraryArchive(Packing packing, std::unique_ptr<InputStream> bytes, bool is_file_cursor)
      : packing_(packing), bytes_(std::move(bytes)) {
    archive* handle = handle_.get();
    if (handle == nullptr) throw std::bad_alloc();
    if (is_file_cursor) {
      LIBARCHIVE(archive_read_support_format_zip_seekable)(handle);
      LIBARCHIVE(archive_read_set_seek_callback)(handle, seek);
    } else if (packing == Packing::kZip) {
      LIBARCHIVE(archive_read_support_format_zip_streamable)(handle);
    } else if (packing == Packing::kTar) {
      LIBARCHIVE(archive_read_support_format_tar)(handle);
      LIBARCHIVE(archive_read_set_options)(handle, "read_concatenated_archives");
    } else {
      (packing == Packing::kXz ? LIBARCHIVE(archive_read_support_filter_xz)
                               : LIBARCHIVE(archive_read_support_filter_bzip2))(handle);
      LIBARCHIVE(archive_read_support_format_raw)(handle);
      LIBARCHIVE(archive_read_support_format_empty)(handle);
    }
    const Utf8Locale locale;
    if (LIBARCHIVE(archive_read_open)(handle, this, nullptr, supply, nullptr) != ARCHIVE_OK) fail();
    // Too short a stream passes for one that is not compressed.
    const bool is_stream = packing == Packing::kXz || packing == Packing::kBzip2;
    if (is_stream && LIBARCHIVE(archive_filter_count)(handle) < 2) fail("it ends too soon");
  }

  std::optional<Member> next() override {
    const Utf8Locale locale;
    while (true) {
      for (std::array<char, 4096> ignored; read(ignored.data(), ignored.size()) != 0;) {
      }
      archive_entry* entry = nullptr;
      const int result = LIBARCHIVE(archive_read_next_header)(handle_.get(), &entry);
      if (result == ARCHIVE_EOF) return check_end();
      if (result != ARCHIVE_OK && result != ARCHIVE_WARN) fail();
      const auto type = LIBARCHIVE(archive_entry_filetype)(entry);
      if (type == AE_IFDIR) continue;
      has_member_ = true;
      const char* name = LIBARCHIVE(archive_entry_pathname)(entry);
      return Member{name != nullptr ? name : "<unnamed>",
                    type == AE_IFREG && LIBARCHIVE(archive_entry_hardlink)(entry) == nullptr};
    }
  }

  std::optional<Member> skip_to_next() override {
    has_member_ = false;
    return next();
  }

  std::size_t read(char* out, std::size_t most) override {
    if (!has_member_) return 0;
    const la_ssize_t count = read_data_(handle_.get(), out, most);
    if (count < 0) fail();
    has_member_ = count > 0;
    return count;
  }

  bool is_ready(int /*milliseconds*/) override { return true; }

 private:
  // No exception may pass through C.
  static la_ssize_t supply(archive* /*handle*/, void* self, const void** bytes) {
    auto& reader = *static_cast<LibraryArchive*>(self);
    try {
      *bytes = reader.buffer_.data();
      return static_cast<la_ssize_t>(reader.bytes_->read(reader.buffer_.data(), kArchiveReadSize));
    } catch (...) {
      reader.failure_ = std::current_exception();
      return ARCHIVE_FATAL;
    }
  }

  static la_int64_t seek(archive* /*handle*/, void* self, la_int64_t distance, int whence) {
    InputStream& bytes = *static_cast<LibraryArchive*>(self)->bytes_;
    return static_cast<FileCursor&>(bytes).seek(distance, whence);
  }

  std::nullopt_t check_end() {
    // A tar ends in blocks of zeros. libarchive also takes one that stops between two members.
    if (packing_ == Packing::kTar && LIBARCHIVE(archive_filter_bytes)(handle_.get(), 0) ==
                                         LIBARCHIVE(archive_read_header_position)(handle_.get())) {
      fail("it ends too soon");
    }
    // A compression around the archive has its checksum at the very end.
    while (bytes_->read(buffer_.data(), kArchiveReadSize) != 0) {
    }
    if (failure_) fail();
    return std::nullopt;
  }

  [[noreturn]] void fail(const char* cause = nullptr) const {
    if (failure_) std::rethrow_exception(failure_);
    if (cause == nullptr) cause = LIBARCHIVE(archive_error_string)(handle_.get());
    std::string_view words = cause != nullptr ? cause : "no cause given";
    words = words.substr(0, words.find('\n'));
    throw Error(
        fmt::format("the {} data is truncated, corrupt or encrypted ({}): fetch or make the file "
                    "again",
                    name_of(packing_), words));
  }

  Packing packing_;
  std::unique_ptr<InputStream> bytes_;
  std::vector<char> buffer_ = std::vector<char>(kArchiveReadSize);
  std::exception_ptr failure_;
  bool has_member_ = false;
  decltype(&archive_read_data) read_data_ = LIBARCHIVE(archive_read_data);
  std::unique_ptr<archive, int (*)(archive*)> handle_{LIBARCHIVE(archive_read_new)(),
                                                      LIBARCHIVE(archive_read_free)};
};

// As an Output, it takes the bytes of the latest member.
class ZipWriter : public Output {
 public:
  explicit ZipWriter(Output& file) : file_(file) {
    if (!handle_) throw std::bad_alloc();
    check(LIBARCHIVE(archive_write_set_format_zip)(handle_.get()));
    check(LIBARCHIVE(archive_write_zip_set_compression_store)(handle_.get()));
    check(LIBARCHIVE(archive_write_set_bytes_per_block)(handle_.get(), 0));
    check(LIBARCHIVE(archive_write_open)(handle_.get(), this, nullptr, deliver, nullptr));
  }

  void begin(const NewMember& member) {
    const std::unique_ptr<archive_entry, void (*)(archive_entry*)> entry(
        LIBARCHIVE(archive_entry_new)(), LIBARCHIVE(archive_entry_free));
    if (!entry) throw std::bad_alloc();
    LIBARCHIVE(archive_entry_set_pathname)(entry.get(), member.name.c_str());
    LIBARCHIVE(archive_entry_set_size)(entry.get(), static_cast<la_int64_t>(member.size));
    LIBARCHIVE(archive_entry_set_mode)(entry.get(), AE_IFREG | 0644);
    check(LIBARCHIVE(archive_write_header)(handle_.get(), entry.get()));
  }

  void write(std::string_view bytes) override {
    check(LIBARCHIVE(archive_write_data)(handle_.get(), bytes.data(), bytes.size()));
  }

  void complete() override { check(LIBARCHIVE(archive_write_close)(handle_.get())); }

 private:
  static la_ssize_t deliver(archive* /*handle*/, void* self, const void* bytes, std::size_t size) {
    auto& writer = *static_cast<ZipWriter*>(self);
    try {
      writer.file_.write({static_cast<const char*>(bytes), size});
      return static_cast<la_ssize_t>(size);
    } catch (...) {
      writer.failure_ = std::current_exception();
      return ARCHIVE_FATAL;
    }
  }

  void check(la_ssize_t result) const {
    if (failure_) std::rethrow_exception(failure_);
    if (result < 0) throw Error("libarchive could not write a zip file");
  }

  Output& file_;
  std::exception_ptr failure_;
  std::unique_ptr<archive, int (*)(archive*)> handle_{LIBARCHIVE(archive_write_new)(),
                                                      LIBARCHIVE(archive_write_free)};
};

}  // namespace

std::string_view name_of(Packing packing) {
  constexpr std::array<std::string_view, 4> kNames = {"zip", "tar", "xz", "bzip2"};
  return kNames[static_cast<std::size_t>(packing)];
}

std::unique_ptr<Archive> open_archive(Packing packing, std::unique_ptr<InputStream> bytes) {
  return std::make_unique<LibraryArchive>(packing, std::move(bytes), false);
}

std::unique_ptr<Archive> open_zip_file(std::shared_ptr<const InputFile> file,
                                       std::uint64_t& bytes_read) {
  return std::make_unique<LibraryArchive>(
      Packing::kZip, std::make_unique<FileCursor>(std::move(file), bytes_read), true);
}

std::unique_ptr<InputStream> stream_from_start(std::shared_ptr<const InputFile> file,
                                               std::uint64_t& bytes_read) {
  return std::make_unique<FileCursor>(std::move(file), bytes_read);
}

void write_zip(std::span<const NewMember> members, Output& file) {
  ZipWriter zip(file);
  for (const NewMember& member : members) {
    zip.begin(member);
    member.fill(zip);
  }
  zip.complete();
}

}  // namespace bitdoku::io
