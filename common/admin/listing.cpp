#include "common/admin/listing.hpp"

#include <set>

#include "common/model/release_json.hpp"

namespace bundlehost::admin {

Result<Listing> list_release(ApiClient& api, const ProjectName& project, const std::string& release) {
  std::string text = TRY(api.get_text(fmt::format("/projects/{}/releases/{}/manifest", project, release)));
  Manifest manifest = TRY(decode_json<Manifest>(text));
  const json::value files =
      TRY(api.get_all(fmt::format("/projects/{}/releases/{}/files", project, manifest.version), "files"));
  return Listing{manifest.version, TRY(from_json(files, As<std::vector<ReleaseFile>>())),
                 std::move(manifest.bundles), std::move(text)};
}

Result<std::vector<PastHead>> past_heads(ApiClient& api, const ProjectName& project,
                                         const ChannelName& channel) {
  const json::array moves =
      TRY(api.get_all(fmt::format("/projects/{}/channels/{}/history", project, channel), "history"));
  std::vector<PastHead> heads;
  std::set<Version> seen;
  for (const json::value& move : moves) {
    const Version version = TRY(field<Version>(move, "version"));
    const bool deleted = TRY(field_or_default<bool>(move, "deleted"));
    if (seen.insert(version).second) heads.push_back({version, deleted});
  }
  if (heads.empty()) return fail(Code::not_found, "the channel {} points at no release", channel);
  return heads;
}

std::string release_api_path(const ProjectName& project, std::string_view release) {
  return fmt::format("/api/v1/projects/{}/releases/{}", project, release);
}

}  // namespace bundlehost::admin
