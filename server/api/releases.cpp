#include "common/model/diff_json.hpp"
#include "server/api/resources.hpp"
#include "server/catalog/compare.hpp"
#include "server/catalog/files.hpp"

namespace bundlehost::api {
namespace {

// Returns a function, so that a list reads the project's channels once.
auto release_writer(db::Connection& db, const catalog::Project& project) {
  return [project, heads = catalog::list_channels(db, project.id, {}).items](
             const catalog::ReleaseInfo& release) -> json::value {
    json::array channels;
    for (const catalog::Move& head : heads) {
      if (head.release == release.id) channels.push_back(to_json(head.channel));
    }
    return json::object{{"project", project.name.str()},      {"version", release.version.str()},
                        {"created_at", release.created_at},   {"channels", std::move(channels)},
                        {"file_count", release.file_count},   {"bundle_count", release.bundle_count},
                        {"asset_count", release.asset_count}, {"size", release.size}};
  };
}

Result<catalog::ReleaseInfo> release_in_query(const Call& call, db::Connection& db,
                                              const catalog::Project& project, const std::string& parameter) {
  const auto name = call.query.get(parameter);
  if (!name) return fail(Code::invalid, "the query needs {}=, with a version or @channel", parameter);
  return catalog::require_release(db, project, *name);
}

}  // namespace

Result<json::value> get_releases(const Call& call, db::Connection& db) {
  const catalog::Project project = TRY(call.project(db));
  const db::PageRequest page = TRY(call.page());
  const auto releases = TRY(catalog::list_releases(db, project.id, page));
  return page_json("releases", releases, release_writer(db, project));
}

Result<json::value> get_release(const Call& call, db::Connection& db) {
  const catalog::Project project = TRY(call.project(db));
  const catalog::ReleaseInfo release = TRY(call.release(db));
  return release_writer(db, project)(release);
}

Result<json::value> delete_release(const Call& call) {
  const Version version = TRY(Version::parse(call.path["version"]));
  TRY(call.services.publisher.remove(call.path["project"], version, call.caller.name));
  return json::object{{"project", call.path["project"]}, {"version", version.str()}};
}

Result<json::value> get_files(const Call& call, db::Connection& db) {
  const catalog::ReleaseId release = TRY(call.release(db)).id;
  const db::PageRequest page = TRY(call.page());
  return page_json("files", catalog::list_files(db, release, page));
}

Result<json::value> get_findings(const Call& call, db::Connection& db) {
  const catalog::ReleaseId release = TRY(call.release(db)).id;
  const db::PageRequest page = TRY(call.page());
  return page_json("findings", TRY(catalog::list_findings(db, release, page)));
}

Result<json::value> get_diff(const Call& call, db::Connection& db) {
  const catalog::Project project = TRY(call.project(db));
  const catalog::ReleaseInfo from = TRY(release_in_query(call, db, project, "from"));
  const catalog::ReleaseInfo to = TRY(release_in_query(call, db, project, "to"));
  const Release before = TRY(catalog::load_release(db, project.name, from.id));
  const Release after = TRY(catalog::load_release(db, project.name, to.id));

  json::value diff = to_json(catalog::compare(db, before, after));
  diff.as_object()["from"] = from.version.str();
  diff.as_object()["to"] = to.version.str();
  return diff;
}

http::Answer get_manifest(const Exchange& exchange) {
  return exchange.downloads.serve_manifest(exchange.request, exchange.path["project"],
                                           exchange.path["version"]);
}

}  // namespace bundlehost::api
