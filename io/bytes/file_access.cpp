#include "bytes/file_access.hpp"

#include <linux/limits.h>
#include <linux/posix_acl.h>
#include <linux/posix_acl_xattr.h>
#include <sys/xattr.h>
#include <unistd.h>

#include <bit>
#include <cstdint>
#include <cstring>
#include <map>
#include <utility>

namespace bitdoku::io {
namespace {

static_assert(std::endian::native == std::endian::little, "as a stored list is");

constexpr const char* kListAttribute = "system.posix_acl_access";
constexpr auto kNoId = static_cast<std::uint32_t>(ACL_UNDEFINED_ID);

// Rights, as three bits, by tag and id: the order that Linux asks for.
using AccessList = std::map<std::pair<std::uint16_t, std::uint32_t>, std::uint16_t>;

std::string attribute_of(const std::string& path, const char* name) {
  std::string value(XATTR_SIZE_MAX, '\0');
  const ssize_t size = getxattr(path.c_str(), name, value.data(), value.size());
  value.resize(size < 0 ? 0 : size);
  return value;
}

void copy_attributes(const std::string& path, int descriptor) {
  std::string names(XATTR_LIST_MAX, '\0');
  const ssize_t size = listxattr(path.c_str(), names.data(), names.size());
  for (const char* name = names.data(); name < names.data() + size; name += std::strlen(name) + 1) {
    const std::string_view kind = name;
    // Others, such as capabilities and signatures, vouch for the old content.
    if (!kind.starts_with("user.") && !kind.starts_with("system.") && kind != "security.selinux") {
      continue;
    }
    const std::string value = attribute_of(path, name);
    fsetxattr(descriptor, name, value.data(), value.size(), 0);
  }
}

bool is_masked(std::uint16_t tag) { return (tag & (ACL_USER | ACL_GROUP_OBJ | ACL_GROUP)) != 0; }

// The rights in effect, and so without a mask.
AccessList list_of(const std::string& path, mode_t mode) {
  const auto rights_at = [&](int shift) { return static_cast<std::uint16_t>(mode >> shift & 7); };
  AccessList list = {{{ACL_USER_OBJ, kNoId}, rights_at(6)},
                     {{ACL_GROUP_OBJ, kNoId}, rights_at(3)},
                     {{ACL_OTHER, kNoId}, rights_at(0)}};
  const std::string stored = attribute_of(path, kListAttribute);
  posix_acl_xattr_entry entry{};
  for (std::size_t at = sizeof(posix_acl_xattr_header); at + sizeof entry <= stored.size();
       at += sizeof entry) {
    std::memcpy(&entry, &stored[at], sizeof entry);
    if (is_masked(entry.e_tag)) list[{entry.e_tag, entry.e_id}] = entry.e_perm & rights_at(3);
  }
  return list;
}

bool set_list(int descriptor, AccessList list) {
  std::uint16_t mask = 0;
  for (const auto& [key, rights] : list) mask |= is_masked(key.first) ? rights : 0;
  list[{ACL_MASK, kNoId}] = mask;
  const posix_acl_xattr_header header{POSIX_ACL_XATTR_VERSION};
  std::string stored(reinterpret_cast<const char*>(&header), sizeof header);
  for (const auto& [key, rights] : list) {
    const posix_acl_xattr_entry entry{key.first, rights, key.second};
    stored.append(reinterpret_cast<const char*>(&entry), sizeof entry);
  }
  return fsetxattr(descriptor, kListAttribute, stored.data(), stored.size(), 0) == 0;
}

}  // namespace

void copy_access(const std::string& old_path, const struct stat& old, int descriptor) {
  const bool keeps_group = fchown(descriptor, static_cast<uid_t>(-1), old.st_gid) == 0;
  const bool keeps_owner = fchown(descriptor, old.st_uid, static_cast<gid_t>(-1)) == 0;
  fremovexattr(descriptor, kListAttribute);  // the folder's default
  copy_attributes(old_path, descriptor);
  mode_t mode = old.st_mode & ACCESSPERMS;
  if (!keeps_owner || !keeps_group) {
    AccessList list = list_of(old_path, mode);
    if (!keeps_owner) list[{ACL_USER, old.st_uid}] = list[{ACL_USER_OBJ, kNoId}];
    if (!keeps_group) {
      // The new group's members were others to the old file.
      list[{ACL_GROUP, old.st_gid}] |=
          std::exchange(list[{ACL_GROUP_OBJ, kNoId}], list[{ACL_OTHER, kNoId}]);
      mode &= ~S_IRWXG | (mode & S_IRWXO) << 3;
    }
    if (set_list(descriptor, list)) return;
  }
  fchmod(descriptor, mode);
}

}  // namespace bitdoku::io
