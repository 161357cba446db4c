#pragma once

#include <map>
#include <string>

#include "server/catalog/releases.hpp"

namespace bundlehost::publishing {

// The releases that the project's channels give out, each with how: "channel live points at it".
std::map<catalog::ReleaseId, std::string> releases_in_use(db::Connection& db, catalog::ProjectId project);

}  // namespace bundlehost::publishing
