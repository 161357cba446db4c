#pragma once

#include <string_view>

// The targets for what clients send to the server.
namespace bundlehost::fuzz {

void run_request_target(std::string_view input);
void run_request_head(std::string_view input);

void run_range(std::string_view input);
void run_accept_encoding(std::string_view input);
void run_etag_list(std::string_view input);
void run_forwarded_for(std::string_view input);

void run_release(std::string_view input);

}  // namespace bundlehost::fuzz
