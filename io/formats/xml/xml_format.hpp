// OpenSudoku XML: a record in each <game>. Any other XML is refused.
#pragma once

#include <memory>

#include "records/reader.hpp"

namespace bitdoku::io {

LayoutPtr sniff_xml(const Head& head, const ReadOptions& options);
std::shared_ptr<Reader> make_xml_reader(LayoutPtr layout, const ReadOptions& options);

}  // namespace bitdoku::io
