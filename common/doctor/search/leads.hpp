#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "common/doctor/evidence.hpp"
#include "common/model/release.hpp"

// Where the names of files come from. Nothing here makes a request.
namespace bundlehost::doctor {

using Leads = std::vector<Lead>;

// The files of a release that lie in `folder`, which is empty or ends in a slash.
Leads leads_of_release(const Release& release, std::string_view folder, const std::string& source);

// What Unity's tools call their version files, in `folder` of the base.
Leads well_known_names(const Url& base, const std::string& folder);

// What a loader asks for after this YooAsset `.version` or Addressables `.hash`.
Leads leads_of_version(const std::string& path, std::string_view content);

// The bundles that this file lists. Absent if it is no index.
std::optional<Leads> leads_of_index(const std::string& path, std::string_view content);

// The files of a WebGL player that the page at `path` names.
Leads leads_of_player(const Url& base, const std::string& path, std::string_view page);

// What the page at `folder` links to inside that folder, if it is a directory listing. Folders end in a
// slash.
std::vector<std::string> listed_paths(const Url& base, const std::string& folder, std::string_view page);

// At most `count` of `kind`, spread over the list. A name that needs escaping is among them if there is one.
Leads sample(const Leads& leads, Kind kind, std::size_t count);

}  // namespace bundlehost::doctor
