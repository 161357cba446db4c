#include "common/doctor/reply.hpp"

#include <algorithm>

#include <curl/curl.h>

#include "common/base/text.hpp"
#include "common/builds/readers/reading.hpp"

namespace bundlehost::doctor {

bool Reply::is_html() const {
  const std::string start = lower_ascii(trim(builds::without_bom(std::string_view(body).substr(0, 512))));
  return start.starts_with('<') && (builds::holds(start, "<html") || builds::holds(start, "<!doctype html") ||
                                    lower_ascii(header("Content-Type")).starts_with("text/html"));
}

bool Reply::has(std::string_view name) const {
  return headers.contains(lower_ascii(name));
}

std::string Reply::header(std::string_view name) const {
  const auto found = headers.find(lower_ascii(name));
  return found == headers.end() ? "" : found->second;
}

bool Reply::lists(std::string_view name, std::string_view item) const {
  const std::string value = header(name);
  for (std::string_view rest = value; !rest.empty();) {
    if (equal_ignoring_case(trim(take_until(rest, ',')), item)) return true;
  }
  return false;
}

std::optional<std::uint64_t> Reply::lifetime() const {
  if (lists("Cache-Control", "no-cache") || lists("Cache-Control", "no-store")) return 0;

  std::optional<std::uint64_t> longest;  // of the browser's and the CDN's
  const std::string directives = lower_ascii(header("Cache-Control"));
  for (std::string_view rest = directives; !rest.empty();) {
    std::string_view value = trim(take_until(rest, ','));
    const std::string_view name = take_until(value, '=');
    if (name == "max-age" || name == "s-maxage") {
      longest = std::max(longest.value_or(0), parse_unsigned(value).value_or(0));
    }
  }
  if (longest || !has("Expires")) return longest;

  const auto time_in = [&](std::string_view name) { return curl_getdate(header(name).c_str(), nullptr); };
  if (time_in("Date") < 0) return std::nullopt;
  return std::max<std::int64_t>(time_in("Expires") - time_in("Date"), 0);
}

}  // namespace bundlehost::doctor
