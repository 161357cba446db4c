#pragma once

#include "server/api/services.hpp"
#include "server/http/request.hpp"

namespace bundlehost::api {

// Reads who asks from the request, if and when a channel wants to know. Both arguments must outlive it.
delivery::Identify identify(const http::Request& request, const Services& services);

}  // namespace bundlehost::api
