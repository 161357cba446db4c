#pragma once

#include <vector>

#include "common/admin/api_client.hpp"
#include "server/app/data_folder.hpp"

namespace bundlehost::app {

struct BackedUp {
  std::uint64_t files = 0;
  std::uint64_t bytes = 0;
  std::uint64_t copied_files = 0;  // the rest were there from an earlier backup
  std::uint64_t copied_bytes = 0;
  std::vector<Digest> damaged;  // on the server, and so not in the backup
};

// What shows that a file from an earlier backup is still whole.
enum class Trust { sizes, digests };

// Makes `folder` a data folder that holds what the server does, fetching only the content that it lacks. It
// must be new, empty or an earlier backup of the same catalog, which stays whole until this one is.
Result<BackedUp> take_backup(admin::ApiClient& api, const DataFolder& folder, Trust trust);

}  // namespace bundlehost::app
