#pragma once

#include <sys/stat.h>

#include <string>

namespace bitdoku::io {

// Gives a new file the owner, group, mode, access control list and extended attributes of the one
// that it replaces. An owner or a group that this user may not give a file to is named in the list
// instead. Where the file system has no such lists, it errs on the side of less access.
void copy_access(const std::string& old_path, const struct stat& old, int descriptor);

}  // namespace bitdoku::io
