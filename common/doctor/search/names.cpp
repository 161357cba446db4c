// Names that follow from a release, from convention, or from a version file.

#include <algorithm>
#include <unordered_set>

#include "common/base/text.hpp"
#include "common/builds/readers/reading.hpp"
#include "common/doctor/search/leads.hpp"
#include "common/model/urls.hpp"

namespace bundlehost::doctor {
namespace {

// A root bundle comes last, since frameworks leave one behind that names their bundles wrongly.
constexpr std::string_view conventional_names[] = {
    // YooAsset
    "DefaultPackage.version", "PackageManifest_DefaultPackage.version", "{folder}.version",
    "yoo/DefaultPackage/DefaultPackage.version",
    // Addressables: a remote catalog has the player's version in its name
    "catalog_0.1.hash", "catalog_0.1.0.hash", "catalog_1.0.hash", "catalog_1.0.0.hash", "catalog.bin",
    "catalog.json", "aa/catalog.bin", "aa/catalog.json",
    // YouYouFramework
    "VersionFile.bytes", "AssetInfo.bytes",
    // BuildPipeline
    "{folder}", "WebGL", "WeixinMiniGame", "Android", "iOS", "StandaloneWindows64", "StandaloneWindows",
    "Windows", "AssetBundles", "AssetBundle", "StreamingAssets", "WebGL/WebGL", "AssetBundles/AssetBundles"};

}  // namespace

Leads leads_of_release(const Release& release, std::string_view folder, const std::string& source) {
  std::unordered_set<std::string_view> bundles;
  for (const Bundle& bundle : release.bundles) bundles.insert(bundle.path.str());
  Leads leads;
  for (const ReleaseFile& file : release.files) {
    const std::string& path = file.path.str();
    if (!path.starts_with(folder)) continue;
    Kind kind = bundles.contains(path) ? Kind::bundle : kind_of(path);
    if (kind == Kind::bundle && !bundles.empty() && !bundles.contains(path)) {
      kind = Kind::other;  // stale, or a root bundle in lower case
    }
    // Loaders read no text manifest, and studios often upload none.
    if (extension_of(path) == "manifest") continue;
    leads.push_back({path.substr(folder.size()), kind, source, true, file.size, file.sha256});
  }
  return leads;
}

Leads well_known_names(const Url& base, const std::string& folder) {
  constexpr std::string_view placeholder = "{folder}";
  const std::string own_name(file_name(parent_folder(decode_path(base.path) + folder)));
  Leads leads;
  for (const std::string_view name : conventional_names) {
    const bool is_pattern = name.starts_with(placeholder);
    if (is_pattern && own_name.empty()) continue;
    const std::string path =
        is_pattern ? own_name + std::string(name.substr(placeholder.size())) : std::string(name);
    leads.push_back({folder + path, Kind::version, "a well-known name"});
  }
  return leads;
}

Leads leads_of_version(const std::string& path, std::string_view content) {
  const std::string_view text = trim(builds::without_bom(content));
  const std::string stem(without_extension(path));
  if (extension_of(path) == "version" && !text.empty() && text.size() <= 128 &&
      text.find_first_of("<{/\n") == std::string_view::npos) {
    const std::string manifest = fmt::format("{}_{}", stem, text);
    return {{manifest + ".hash", Kind::index, quote(path), true},
            {manifest + ".bytes", Kind::index, quote(path), true}};
  }
  if (extension_of(path) == "hash" && kind_of(path) == Kind::version && find_hash(text) == 0) {
    return {{stem + ".bin", Kind::version, quote(path)}, {stem + ".json", Kind::version, quote(path)}};
  }
  return {};
}

Leads sample(const Leads& leads, Kind kind, std::size_t count) {
  std::vector<const Lead*> all;
  for (const Lead& lead : leads) {
    if (lead.kind == kind) all.push_back(&lead);
  }
  const auto odd =
      std::ranges::find_if(all, [](const Lead* lead) { return encode_path(lead->path) != lead->path; });
  if (odd != all.end()) std::iter_swap(all.begin(), odd);

  Leads chosen;
  count = std::min(count, all.size());
  for (std::size_t i = 0; i < count; ++i) chosen.push_back(*all[i * all.size() / count]);
  return chosen;
}

}  // namespace bundlehost::doctor
