#include "common/builds/read_build.hpp"
#include "server/api/resources.hpp"
#include "server/publishing/validation.hpp"

namespace bundlehost::api {

Result<json::value> post_inspection(const Call& call) {
  const std::string target = TRY(field<std::optional<std::string>>(call.body, "target")).value_or("web");
  if (target != "web" && target != "wechat") return fail(Code::invalid, "target must be web or wechat");
  Release bare{TRY(field<std::vector<ReleaseFile>>(call.body, "files"))};
  bare = TRY(publishing::validated(std::move(bare)));

  const Store& store = call.services.store;
  Listing listing;
  for (const ReleaseFile& file : bare.files) {
    TRY(check_reach(call.services, call.caller, file.sha256));
    if (!store.holds({file.sha256, file.size}))
      return fail(Code::conflict, "{} is not uploaded yet", quote(file.path.str()));
    listing.push_back({file.path, store.path_of(file.sha256), file.size, file.sha256});
  }
  return to_json(TRY(describe_build(std::move(listing), {.wechat = target == "wechat"})));
}

}  // namespace bundlehost::api
