#include "tool/support/Compress.h"
#include "checks/ir/Archive.h"
#include "llvm/Support/Compression.h"
#include "llvm/Support/Error.h"

using namespace llvm;
namespace zstd = llvm::compression::zstd;

namespace hiptidy::driver {

std::string compress(StringRef Bytes) {
  SmallVector<uint8_t, 0> Packed;
  zstd::compress(arrayRefFromStringRef(Bytes), Packed,
                 zstd::BestSpeedCompression);
  return ir::encode(Bytes.size(), toStringRef(Packed).str());
}

std::string decompress(StringRef Packed) {
  const auto Parts = ir::decode<std::pair<uint32_t, std::string>>(Packed);
  if (!Parts)
    return "";
  size_t Size = Parts->first;
  std::string Bytes(Size, '\0');
  if (errorToBool(zstd::decompress(arrayRefFromStringRef(Parts->second),
                                   reinterpret_cast<uint8_t *>(Bytes.data()),
                                   Size)))
    return "";
  return Bytes;
}

} // namespace hiptidy::driver
