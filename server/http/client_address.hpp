#pragma once

#include <span>

#include "server/http/ip_address.hpp"
#include "server/http/request.hpp"

namespace bundlehost::http {

// Who asks. Each proxy appends its own peer to X-Forwarded-For, so the list is read from the right, and only
// while the hop that wrote the entry is trusted. An entry that is no address ends the walk at its writer.
IpAddress client_address(const Request& request, std::span<const Network> trusted_proxies);

}  // namespace bundlehost::http
