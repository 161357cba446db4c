#pragma once

#include <optional>

#include "common/base/file.hpp"
#include "common/base/sizes.hpp"
#include "common/codec/coding.hpp"

// Deltas in RFC 9842's dcz form: a header that names the base by SHA-256, then a zstd stream that uses the
// base as its dictionary. The base is held in memory; the rest streams.
namespace bundlehost {

inline constexpr std::size_t dcz_header_size = 40;
// Chromium keeps no larger dictionary.
inline constexpr std::uint64_t max_dcz_base_size = 100 * mib;

// Gives Code::corrupt, and no output, if the base has another digest than `expected_base`.
Result<> make_dcz(const File& base, const File& target, Effort effort, const ByteSink& output,
                  const std::optional<Digest>& expected_base = {});

// Gives Code::corrupt if the delta is damaged or was made against another base.
Result<> apply_dcz(const File& base, const File& delta, const ByteSink& output);

// The base that a delta names in its first dcz_header_size bytes, or nothing if it is no delta.
std::optional<Digest> dcz_base(std::string_view first_bytes);

// A digest as the value of an Available-Dictionary header, and back.
std::string dictionary_field(const Digest& digest);
std::optional<Digest> parse_dictionary_field(std::string_view value);

}  // namespace bundlehost
