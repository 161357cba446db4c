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

Result<std::vector<Version>> channel_versions(ApiClient& api, const ProjectName& project,
                                              const ChannelName& channel) {
  const json::array moves =
      TRY(api.get_all(fmt::format("/projects/{}/channels/{}/history", project, channel), "history"));
  std::vector<Version> versions;
  std::set<Version> seen;
  for (const json::value& move : moves) {
    const Version version = TRY(field<Version>(move, "version"));
    if (TRY(field_or_default<bool>(move, "deleted"))) continue;
    if (seen.insert(version).second) versions.push_back(version);
  }
  if (versions.empty()) return fail(Code::not_found, "the channel {} points at no release", channel);
  return versions;
}

std::string release_api_path(const ProjectName& project, std::string_view release) {
  return fmt::format("/api/v1/projects/{}/releases/{}", project, release);
}

}  // namespace bundlehost::admin
