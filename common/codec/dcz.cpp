#include "common/codec/dcz.hpp"

#include <algorithm>
#include <bit>
#include <memory>

#include <openssl/evp.h>
#include <zstd.h>

#include "common/codec/streams.hpp"

namespace bundlehost {
namespace {

constexpr std::string_view dcz_magic("\x5e\x2a\x4d\x18\x20\x00\x00\x00", 8);

// A decoder need only accept a window of 8 MiB or 1.25 times the base. A target within that limit is its
// own window, and the encoder may then look back over the whole base.
int window_log(std::uint64_t base_size, std::uint64_t target_size) {
  const std::uint64_t limit = std::max(8 * mib, base_size + base_size / 4);
  if (target_size > limit) return static_cast<int>(std::bit_width(limit)) - 1;
  return std::max(10, static_cast<int>(std::bit_width(base_size + target_size)));
}

}  // namespace

Result<> make_dcz(const File& base, const File& target, Effort effort, const ByteSink& output,
                  const std::optional<Digest>& expected_base) {
  const std::string dictionary = TRY(read_file(base.path(), max_dcz_base_size));
  const Digest base_digest = Digest::of(dictionary);
  if (expected_base && base_digest != *expected_base) return fail(Code::corrupt, "the base is damaged");
  const std::uint64_t size = TRY(target.size());
  const std::unique_ptr<ZSTD_CCtx, std::size_t (*)(ZSTD_CCtx*)> encoder(ZSTD_createCCtx(), &ZSTD_freeCCtx);
  if (!encoder) throw std::bad_alloc();
  ZSTD_CCtx_setParameter(encoder.get(), ZSTD_c_compressionLevel, effort == Effort::best ? 19 : 9);
  ZSTD_CCtx_setParameter(encoder.get(), ZSTD_c_windowLog, window_log(dictionary.size(), size));
  ZSTD_CCtx_setParameter(encoder.get(), ZSTD_c_enableLongDistanceMatching, 1);
  ZSTD_CCtx_setParameter(encoder.get(), ZSTD_c_checksumFlag, 1);
  ZSTD_CCtx_setPledgedSrcSize(encoder.get(), size);
  ZSTD_CCtx_refPrefix(encoder.get(), dictionary.data(), dictionary.size());

  const auto feed = [&](std::string_view piece, ZSTD_EndDirective directive) -> Result<> {
    char buffer[codec::output_buffer_size];
    ZSTD_inBuffer in{piece.data(), piece.size(), 0};
    std::size_t unflushed = 0;
    do {
      ZSTD_outBuffer out{buffer, sizeof buffer, 0};
      unflushed = ZSTD_compressStream2(encoder.get(), &out, &in, directive);
      if (ZSTD_isError(unflushed))
        return fail(Code::io, "cannot make a delta: {}", ZSTD_getErrorName(unflushed));
      TRY(output({buffer, out.pos}));
    } while (in.pos < in.size || (directive == ZSTD_e_end && unflushed > 0));
    return {};
  };
  TRY(output(std::string(dcz_magic).append(base_digest.raw())));
  TRY(target.stream([&](std::string_view piece) { return feed(piece, ZSTD_e_continue); }));
  return feed({}, ZSTD_e_end);
}

Result<> apply_dcz(const File& base, const File& delta, const ByteSink& output) {
  const std::string dictionary = TRY(read_file(base.path(), max_dcz_base_size));
  std::string header(dcz_header_size, '\0');
  header.resize(TRY(delta.read_at(0, header)));
  if (dcz_base(header) != Digest::of(dictionary)) return fail(Code::corrupt, "the delta is for another base");

  const std::unique_ptr<ZSTD_DCtx, std::size_t (*)(ZSTD_DCtx*)> decoder(ZSTD_createDCtx(), &ZSTD_freeDCtx);
  if (!decoder) throw std::bad_alloc();
  ZSTD_DCtx_refPrefix(decoder.get(), dictionary.data(), dictionary.size());
  std::size_t unskipped = dcz_header_size;
  std::size_t wanted = 1;  // zstd's hint, which is zero once the frame is whole
  const auto feed = [&](std::string_view piece) -> Result<> {
    char buffer[codec::output_buffer_size];
    ZSTD_inBuffer in{piece.data(), piece.size(), std::exchange(unskipped, 0)};
    while (in.pos < in.size) {
      ZSTD_outBuffer out{buffer, sizeof buffer, 0};
      wanted = ZSTD_decompressStream(decoder.get(), &out, &in);
      if (ZSTD_isError(wanted))
        return fail(Code::corrupt, "the delta is damaged: {}", ZSTD_getErrorName(wanted));
      TRY(output({buffer, out.pos}));
    }
    return {};
  };
  TRY(delta.stream(feed));
  if (wanted != 0) return fail(Code::corrupt, "the delta ends early");
  return {};
}

std::optional<Digest> dcz_base(std::string_view first_bytes) {
  if (first_bytes.size() < dcz_header_size || !first_bytes.starts_with(dcz_magic)) return std::nullopt;
  return *Digest::from_raw(first_bytes.substr(dcz_magic.size(), dcz_header_size - dcz_magic.size()));
}

std::string dictionary_field(const Digest& digest) {
  unsigned char base64[45];
  EVP_EncodeBlock(base64, reinterpret_cast<const unsigned char*>(digest.bytes.data()), sizeof digest.bytes);
  return fmt::format(":{}:", reinterpret_cast<const char*>(base64));
}

std::optional<Digest> parse_dictionary_field(std::string_view value) {
  if (value.size() != 46 || !value.starts_with(':') || !value.ends_with("=:")) return std::nullopt;
  unsigned char raw[33];
  if (EVP_DecodeBlock(raw, reinterpret_cast<const unsigned char*>(&value[1]), 44) != sizeof raw)
    return std::nullopt;
  return *Digest::from_raw({reinterpret_cast<const char*>(raw), 32});
}

}  // namespace bundlehost
