// Names in HTML: a player's page, and a directory listing.

#include <algorithm>

#include "common/base/text.hpp"
#include "common/builds/readers/reading.hpp"
#include "common/doctor/search/leads.hpp"

namespace bundlehost::doctor {
namespace {

struct Quoted {
  std::string_view before;  // back to the previous quote
  std::string_view text;
};

// Each short stretch between two quotes of any sort. Not pairing them costs only some stretches that name
// nothing, and keeps an apostrophe in a comment from hiding the rest.
std::vector<Quoted> quoted_in(std::string_view page) {
  constexpr std::size_t longest = 1024;
  constexpr std::size_t most = 20'000;
  std::vector<Quoted> found;
  for (std::string_view before; !page.empty() && found.size() < most;) {
    const std::string_view text = page.substr(0, page.find_first_of("\"'`"));
    if (!text.empty() && text.size() <= longest && text.find_first_of("\n<>") == std::string_view::npos) {
      found.push_back({trim(before), text});
    }
    page.remove_prefix(std::min(text.size() + 1, page.size()));
    before = text;
  }
  return found;
}

// Where a link in the page at `path` leads, if that is under the base.
std::optional<std::string> path_of_link(const Url& base, const std::string& path, std::string_view link) {
  const Result<Url> target = base.file(path).resolve(link);
  if (!target || target->origin() != base.origin()) return std::nullopt;
  const std::string folder = decode_path(base.path);
  const std::string whole = decode_path(target->path);
  return whole.starts_with(folder) ? std::optional(whole.substr(folder.size())) : std::nullopt;
}

bool ends_with_name(std::string_view code, std::string_view name, char sign) {
  return code.ends_with(sign) && trim(code.substr(0, code.size() - 1)).ends_with(name);
}

}  // namespace

Leads leads_of_player(const Url& base, const std::string& path, std::string_view page) {
  Leads leads;
  std::string build_url;  // Unity's default template writes `buildUrl + "/game.wasm"`
  for (const Quoted& quoted : quoted_in(page)) {
    if (ends_with_name(quoted.before, "buildUrl", '=')) build_url = quoted.text;
    std::string link(quoted.text.substr(0, quoted.text.find('?')));
    if (ends_with_name(quoted.before, "buildUrl", '+')) link.insert(0, build_url);
    if (kind_of(link) != Kind::player) continue;
    if (const auto file = path_of_link(base, path, link)) {
      // Any other address may be put together by a script.
      const bool promised = link.starts_with("Build/") && !builds::holds(link, ".symbols.");
      leads.push_back({*file, Kind::player, "the player's page", promised});
    }
  }
  return leads;
}

std::vector<std::string> listed_paths(const Url& base, const std::string& folder, std::string_view page) {
  const std::string top = lower_ascii(page.substr(0, 2048));
  if (!builds::holds(top, "index of ") && !builds::holds(top, "directory listing")) return {};
  std::vector<std::string> paths;
  for (const Quoted& quoted : quoted_in(page)) {
    if (!ends_with_name(quoted.before, "href", '=')) continue;
    const auto path = path_of_link(base, folder, quoted.text);
    if (!path || !path->starts_with(folder) || *path == folder) continue;
    const bool is_hidden = (*path)[folder.size()] == '.';
    const std::string extension = extension_of(*path);
    if (!is_hidden && extension != "meta" && extension != "manifest") paths.push_back(*path);
  }
  return paths;
}

}  // namespace bundlehost::doctor
