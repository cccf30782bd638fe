#include "formats/foreign_files.hpp"

#include <algorithm>
#include <array>
#include <string>

#include "core/error.hpp"
#include "records/reader.hpp"

namespace bitdoku::io {
namespace {

using namespace std::string_view_literals;

struct Signature {
  std::string_view start;
  std::string_view what_and_remedy;
  bool may_hold_puzzles = true;  // so that a folder or an archive may not skip it
};

constexpr std::string_view kImage = "an image: bitdoku reads puzzles as text only";
constexpr std::string_view kUtf32 = "UTF-32 text: save it as UTF-8";

constexpr auto kSignatures = std::to_array<Signature>({
    {"version https://git-lfs", "a Git LFS pointer, not the data: fetch that with git lfs pull"},
    {"/annex/objects/", "a git-annex pointer, not the data: fetch that with git annex get"},
    {"PAR1",
     "a Parquet file: the Python package (pip install 'bitdoku[parquet]') reads it as a plain "
     "file, not from a pipe or an archive; or export it as CSV"},
    {"\xd0\xcf\x11\xe0", "an Excel workbook: save the sheet as CSV"},
    {"\x04\x22\x4d\x18", "compressed with LZ4: pipe it through lz4 -dc"},
    {"7z\xbc\xaf", "a 7-Zip archive: unpack it first"},
    {"Rar!\x1a", "a RAR archive: unpack it first"},
    {"\x93NUMPY",
     "a NumPy array, which is read only as a .npy or .npz file that is named on its own, not from "
     "a pipe, a folder or an archive"},
    {"ARROW1", "an Arrow file: load it and pass it to the Python package, or export it as CSV"},
    {"\x89HDF", "an HDF5 file: export the puzzles as CSV"},
    {"SQLite format 3", "an SQLite database: export the table as CSV"},
    {"%PDF-", "a PDF document: bitdoku reads puzzles as text only", false},
    {"{\\rtf", "a rich text document: save it as plain text"},
    {"\x89PNG", kImage, false},
    {"\xff\xd8\xff", kImage, false},
    {"GIF8", kImage, false},
    {"\xff\xfe\0\0"sv, kUtf32},
    {"\0\0\xfe\xff"sv, kUtf32},
});

}  // namespace

void refuse_foreign_file(std::string_view head) {
  for (const Signature& signature : kSignatures) {
    if (!head.starts_with(signature.start)) continue;
    const std::string message = "this is " + std::string(signature.what_and_remedy);
    if (signature.may_hold_puzzles) throw Error(message);
    throw NoPuzzles(message);
  }
}

bool may_turn_foreign(std::string_view head) {
  return std::any_of(kSignatures.begin(), kSignatures.end(),
                     [&](const Signature& signature) { return signature.start.starts_with(head); });
}

}  // namespace bitdoku::io
