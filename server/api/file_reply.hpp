#pragma once

#include <functional>

#include "server/http/handler.hpp"

namespace bundlehost::api {

// Sends the whole of the file that `open` gives on a worker. It is not counted as a download.
http::Answer reply_with_file(std::function<Result<File>()> open);

}  // namespace bundlehost::api
