#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "server/db/page.hpp"

namespace bundlehost::catalog {

// The name of the server's own token, from BUNDLEHOST_TOKEN or the data folder.
inline constexpr std::string_view root_actor = "root";

// What does not apply is empty.
struct Deed {
  std::string actor;
  std::string action;
  std::string project;
  std::string version;
  std::string channel;
  std::string detail;
};

struct AuditEntry : Deed {
  std::string time;
};

void audit(db::Connection& db, const Deed& deed);
// Newest first. An empty `project` asks for all, and for what concerns none.
Result<db::Page<AuditEntry>> audit_trail(db::Connection& db, std::string_view project,
                                         const db::PageRequest& page);

}  // namespace bundlehost::catalog
