#include "common/client/remote.hpp"

#include <algorithm>
#include <optional>
#include <thread>
#include <unordered_map>
#include <utility>

#include "common/base/text.hpp"
#include "common/client/http.hpp"
#include "common/model/limits.hpp"
#include "common/model/release_json.hpp"
#include "common/model/urls.hpp"

namespace bundlehost::client {
namespace {

Result<json::value> get_json(Http& http, const std::string& url) {
  std::string body;
  const auto append = [&](std::string_view bytes) -> Result<> {
    if (body.size() + bytes.size() > limits::description_size) {
      return fail(Code::too_large, "the reply is larger than {}", format_size(limits::description_size));
    }
    body += bytes;
    return {};
  };
  TRY(http.get({.url = url, .on_body = append}));
  // What is not JSON comes from something on the way, such as a Wi-Fi login page.
  return parse_json(body).map_error([](const Error& error) {
    return Error{Code::unavailable, error.message};
  });
}

// It is not_found only if every host says so.
Result<json::value> ask(const Options& options, const std::string& target, unsigned rounds) {
  Http http(options);
  for (unsigned round = 1;; ++round) {
    std::optional<Error> error;
    for (const std::string& host : options.hosts) {
      Result<json::value> reply = about(printable(host + target), get_json(http, host + target));
      if (reply) return reply;
      if (!error || error->code != Code::unavailable) error = reply.error();
    }
    if (error->code != Code::unavailable || round >= rounds) return Failure(*error);
    std::this_thread::sleep_for(options.backoff * (1 << std::min(round - 1, 6U)));
  }
}

std::string release_target(std::string_view project, std::string_view release) {
  return fmt::format("/api/v1/projects/{}/releases/{}", project, release);
}

// The query that says who asks for a channel's release.
std::string identity_query(const Options& options) {
  std::string query;
  const auto add = [&](std::string_view key, const std::string& value) {
    if (!value.empty()) query += fmt::format("{}{}={}", query.empty() ? '?' : '&', key, encode_path(value));
  };
  add("client", options.client_id);
  add("game_version", options.game_version);
  return query;
}

// A version is the same for everyone, so its URL is too, and caches can share the reply.
Result<json::value> ask_for_manifest(const Options& options, unsigned rounds) {
  const bool by_channel = options.version.empty();
  const std::string release = by_channel ? "@" + options.channel : options.version;
  const std::string target =
      release_target(options.project, release) + "/manifest" + (by_channel ? identity_query(options) : "");
  return about(fmt::format("cannot read {} {} of the project {}", by_channel ? "channel" : "version",
                           by_channel ? options.channel : options.version, options.project),
               ask(options, target, rounds));
}

Result<std::shared_ptr<const Catalog>> share_catalog(Result<Manifest> manifest) {
  Catalog catalog = TRY(about("the manifest", std::move(manifest).and_then(&Catalog::from)));
  return std::make_shared<const Catalog>(std::move(catalog));
}

}  // namespace

Result<std::string> parse_host(std::string_view url) {
  const std::string lower = lower_ascii(url);
  if (!lower.starts_with("http://") && !lower.starts_with("https://")) {
    return fail(Code::invalid, "the host {} must start with http:// or https://", quote(url));
  }
  while (url.ends_with('/')) url.remove_suffix(1);
  return std::string(url);
}

Result<Options> checked(Options options) {
  if (options.hosts.empty()) return fail(Code::invalid, "no host is given");
  for (std::string& host : options.hosts) host = TRY(parse_host(host));
  TRY(ProjectName::parse(options.project));
  TRY(options.version.empty() ? rules::Channel::check(options.channel)
                              : rules::Version::check(options.version));
  if (options.concurrency == 0 || options.attempts == 0) {
    return fail(Code::invalid, "concurrency and attempts must be at least 1");
  }
  return options;
}

Result<std::shared_ptr<const Catalog>> fetch_catalog(const Options& options, unsigned rounds) {
  const json::value manifest = TRY(ask_for_manifest(options, rounds));
  return share_catalog(from_json(manifest, As<Manifest>()));
}

// The pages are asked for by version, since the channel may move meanwhile. A bundle keeps its /h/ URL,
// which caches on the way are likelier to hold.
Result<std::shared_ptr<const Catalog>> fetch_file_list(const Options& options) {
  const auto catalog = TRY(fetch_catalog(options, options.attempts));
  Manifest list{catalog->manifest().project, catalog->manifest().version};
  std::unordered_map<FilePath, std::string> urls;
  for (const Bundle& bundle : catalog->manifest().bundles) urls[bundle.path] = bundle.url;

  const std::string pages = release_target(options.project, list.version.str()) + "/files?limit=10000";
  for (std::optional<std::string> after = ""; after;) {
    const std::string query = after->empty() ? "" : "&after=" + encode_path(*after);
    const json::value page = TRY(ask(options, pages + query, options.attempts));
    const auto files = TRY(field<std::vector<ReleaseFile>>(page, "files"));
    for (const ReleaseFile& file : files) {
      const std::string url = urls.contains(file.path)
                                  ? urls[file.path]
                                  : version_url(list.project, list.version, file.path.str());
      list.bundles.push_back({.path = file.path, .size = file.size, .sha256 = file.sha256, .url = url});
    }
    after = TRY(field<std::optional<std::string>>(page, "next"));
    if (list.bundles.size() > limits::files || (after && files.empty())) {
      return fail(Code::invalid, "the server's list of files does not end");
    }
  }
  return share_catalog(std::move(list));
}

Result<std::shared_ptr<const Catalog>> parse_catalog(std::string_view text) {
  return share_catalog(decode_json<Manifest>(text));
}

}  // namespace bundlehost::client
