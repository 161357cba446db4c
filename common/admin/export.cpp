#include "common/admin/export.hpp"

#include <map>
#include <set>

#include "common/admin/listing.hpp"
#include "common/admin/static_tree.hpp"
#include "common/base/parallel.hpp"
#include "common/model/release_json.hpp"
#include "common/model/urls.hpp"

namespace bundlehost::admin {
namespace {

constexpr unsigned parallel_downloads = 8;

using ContentByPath = std::map<std::string, Digest, std::less<>>;

// On disk, a name cannot be both a file and a folder.
bool clashes(const ContentByPath& files, const std::string& path) {
  for (std::string_view folder = parent_folder(path); !folder.empty(); folder = parent_folder(folder)) {
    if (files.contains(folder)) return true;
  }
  const auto inside = files.lower_bound(path + '/');
  return inside != files.end() && inside->first.starts_with(path + '/');
}

class Exporter {
 public:
  Exporter(ApiClient& api, ProjectName project, StaticTree tree)
      : api_(api), project_(std::move(project)), tree_(std::move(tree)) {}

  // Latest first.
  Result<> add_release(const Version& version) {
    const Listing release = TRY(list_release(api_, project_, version.str()));
    TRY(download_missing(release.files));
    for (const Bundle& bundle : release.bundles) {
      const auto [path, is_new] = hashed_paths_.insert(hashed_path(bundle));
      if (is_new) TRY(place(fmt::format("/h/{}/{}", project_, *path), bundle.sha256));
    }
    for (const ReleaseFile& file : release.files) {
      TRY(place(fmt::format("/v/{}/{}/{}", project_, version, file.path), file.sha256));
      if (!clashes(in_channel_, file.path.str())) in_channel_.emplace(file.path.str(), file.sha256);
    }
    const std::string described = release_api_path(project_, version.str());
    TRY(place(described + "/files",
              json::serialize(json::object{{"files", to_json(release.files)}, {"next", nullptr}})));
    TRY(place(described + "/manifest", release.manifest));
    if (done_.versions.empty()) channel_manifest_ = Digest::of(release.manifest);
    done_.versions.push_back(version);
    return {};
  }

  // Files with a hash in their name go first, since the others may name them.
  Result<Exported> add_channel(const ChannelName& channel) {
    for (const bool hash_named : {true, false}) {
      for (const auto& [path, content] : in_channel_) {
        if (find_hash(file_name(path)).has_value() != hash_named) continue;
        TRY(place(fmt::format("/c/{}/{}/{}", project_, channel, path), content));
      }
    }
    TRY(place(release_api_path(project_, "@" + channel.str()) + "/manifest", channel_manifest_));
    return done_;
  }

 private:
  Result<> download_missing(const std::vector<ReleaseFile>& files) {
    std::vector<const ReleaseFile*> missing;
    std::set<Digest> seen;
    for (const ReleaseFile& file : files) {
      if (!seen.insert(file.sha256).second || tree_.holds({file.sha256, file.size})) continue;
      missing.push_back(&file);
      done_.downloaded_bytes += file.size;
    }
    return parallel_for(missing.size(), parallel_downloads, [&](std::size_t index) {
      const ReleaseFile& file = *missing[index];
      const auto fetch = [&](const ByteSink& sink) {
        return api_.download("/blobs/" + file.sha256.hex(), sink);
      };
      return about(file.path.str(), tree_.add({file.sha256, file.size}, fetch));
    });
  }

  Result<> place(const std::string& url_path, const Digest& content) {
    const FilePath path = TRY(FilePath::parse(url_path.substr(1)));
    ++done_.files;
    done_.written_files += TRY(tree_.link(path, content)) ? 1 : 0;
    return {};
  }

  Result<> place(const std::string& url_path, std::string_view text) {
    const Blob blob{Digest::of(text), text.size()};
    if (!tree_.holds(blob)) TRY(tree_.add(blob, [&](const ByteSink& sink) { return sink(text); }));
    return place(url_path, blob.sha256);
  }

  ApiClient& api_;
  ProjectName project_;
  StaticTree tree_;
  std::set<std::string> hashed_paths_;  // releases share most of them
  ContentByPath in_channel_;            // each path as the latest release that has it
  Digest channel_manifest_;
  Exported done_;
};

}  // namespace

Result<Exported> export_channel(ApiClient& api, const ProjectName& project, const ChannelName& channel,
                                std::size_t count, const fs::path& folder) {
  const std::vector<PastHead> heads = TRY(past_heads(api, project, channel));
  std::vector<Version> versions;
  for (const PastHead& head : heads) {
    if (!head.deleted) versions.push_back(head.version);
  }
  Exporter exporter(api, project, TRY(StaticTree::open(folder)));
  for (std::size_t i = 0; i < std::min(count, versions.size()); ++i) TRY(exporter.add_release(versions[i]));
  return exporter.add_channel(channel);
}

}  // namespace bundlehost::admin
