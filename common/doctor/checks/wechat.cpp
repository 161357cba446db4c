// WeChat's documented rules, at their default settings.

#include "common/builds/history_checks.hpp"
#include "common/builds/readers/reading.hpp"
#include "common/doctor/checks/checks.hpp"

namespace bundlehost::doctor {

void check_wechat_address(const Evidence& seen, Verdict& verdict) {
  if (!seen.wechat || seen.base.is_loopback()) return;
  verdict.expect(seen.base.scheme == "https", "The URL is not HTTPS");
  verdict.expect(!seen.base.has_numeric_host(), "The URL has an IP address in place of a domain");
  verdict.expect(seen.base.port != "443", "The URL spells out the port :443");
}

void check_wechat_referer(const Evidence& seen, Verdict& verdict) {
  if (!seen.from_wechat || seen.from_wechat->status == 0) return;
  verdict.expect(seen.from_wechat->status == 200,
                 fmt::format("A request with WeChat's Referer is answered {}", seen.from_wechat->status));
}

void check_wechat_cache(const Evidence& seen, Verdict& verdict) {
  if (!seen.wechat) return;
  for (const Visit& file : seen.files) {
    const std::string url = seen.base.file(file.path).text();
    const bool is_listed = builds::holds(url, "StreamingAssets");
    if (is_listed && !builds::holds(url, "json")) {
      verdict.expect(file.kind == Kind::index || name_promises_content(file.path), file,
                     "is cached, and has no hash in its name, so it is never fetched again");
    } else if (file.kind == Kind::bundle) {
      verdict.expect(false, file,
                     is_listed ? "is never cached: its URL holds \"json\""
                               : "is never cached: its URL lacks \"StreamingAssets\"");
    }
  }
}

}  // namespace bundlehost::doctor
