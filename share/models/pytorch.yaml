# PyTorch, in its CUDA and HIP spellings and its stable ABI. Read from the
# headers of 2.8 and 2.14.
#
# A tensor and its options have the members get_device() and is_cuda(). In a
# c10::Device, the type 1 is CUDA, which a ROCm build uses for AMD GPUs.
#
# The caching allocator takes a block back when its last tensor dies, for the
# stream that was current when it was made. block() is new only while a tensor is
# known to be the one owner: a copy, a view or record_stream ends that.
version: 1

members:
  has_device(): bool
  defined(): bool
  is_pinned(): bool
  is_contiguous(): bool
  block(): pointer
  block_stream(): stream

definitions:
  device-of-tensor:
    - set: result.get_device() = $<at::TensorBase>.get_device()
    - set: result.is_cuda() = $<at::TensorBase>.is_cuda()
  device-of-options:
    - set: result.get_device() = $<c10::TensorOptions>.get_device()
    - set: result.is_cuda() = $<c10::TensorOptions>.is_cuda()
    - set: result.is_pinned() = $<c10::TensorOptions>.is_pinned()
  # Without an index, it is whichever device is current when memory is taken.
  device-of-device:
    - set: result.get_device() = if(device($<c10::Device>) < 0, unknown(), device($<c10::Device>))
    - set: result.is_cuda() = $<c10::Device>.type_ == 1
  give-device:
    - set: result.index_ = $<at::TensorBase>.get_device()
    - set: result.type_ = $<at::TensorBase>.is_cuda()
  same-shape:
    - return: $<at::TensorBase>
    - set: result.data_ptr() = unknown()
    - set: result.scalar_type() = unknown()
    - set: result.element_size() = unknown()
    - set: result.stride() = unknown()
    - set: result.is_pinned() = unknown()
    - set: result.block() = 0
  own-block:
    - set: result.block() = new()
    - set: result.block_stream() = current_stream(pytorch, result.get_device())
  share-block:
    - if: is_new($<at::TensorBase>.block())
      set: $<at::TensorBase>.block() = 0
  # The result is pinned, and is written in stream order.
  download-later:
    - set: result.is_pinned() = 1
    - enqueue: current_stream(pytorch, this)
      writes: ["memory(result.data_ptr(), -1, 1)"]
  # The fields of an IntArrayRef are its pointer and its length. A size of -1
  # is worked out by the library.
  given-shape:
    - set: result.is_contiguous() = 1
    - set: result.dim() = $0.1
    - {if: "$0.1 > 0 && $0.0[0] != -1", set: "result.size()[0] = $0.0[0]"}
    - {if: "$0.1 > 1 && $0.0[1] != -1", set: "result.size()[1] = $0.0[1]"}
    - {if: "$0.1 > 2 && $0.0[2] != -1", set: "result.size()[2] = $0.0[2]"}
    - {if: "$0.1 > 3 && $0.0[3] != -1", set: "result.size()[3] = $0.0[3]"}
  wait-for-tensor:
    - if: $<at::TensorBase>.is_cuda()
      block-on-stream: current_stream(pytorch, $<at::TensorBase>)
  stream-of-device:
    - set: result.device_index() = if(device($0) < 0, current_device(), device($0))
  select-stream:
    - set-device: $0
    - set: this.device_index() = device($0)
    - set: this.previous_stream() = current_stream(pytorch, $0)
    - set: current_stream(pytorch, $0) = $0
  restore-stream:
    - if: this.device_index() >= 0
      set: current_stream(pytorch, this.device_index()) = this.previous_stream()

roles:
  pytorch-stream:
    - names: [(constructor)]
      parameters: 1
      effects:
        - set: this.stream() = stream($<c10::Stream>)
        - set: this.device_index() = device($<c10::Stream>)
    - names: [operator==]
      effects:
        - return: stream(this) == stream($0)
    - names: ["operator!="]
      effects:
        - return: stream(this) != stream($0)
    - names: [synchronize]
      effects:
        - block-on-stream: this
    - names: [device_index]
      effects:
        - return: device(this)
    - names: [nativeHandle]
      effects:
        - return: stream(this)
    - names: ["*"]
      result: stream
      effects:
        - return: stream(this)
    - names: [device]
      effects:
        - set: result.index_ = device(this)
        - set: result.type_ = 1
    - names: [unwrap, hip_stream, "operator *Stream"]
      effects:
        - return: this

  # It selects the stream's device too, and adds no wait.
  pytorch-stream-guard:
    - names: [(constructor)]
      effects:
        - include: save-device
        - set: this.device_index() = -1
        - if: device($0) >= 0
          include: select-stream
    - names: [(constructor)]
      parameters: 0
      effects:
        - include: save-device
        - set: this.device_index() = -1
    - names: [(destructor), reset]
      effects:
        - include: restore-stream
        - include: restore-device
    - names: [reset_stream]
      effects:
        - include: restore-stream
        - include: select-stream

  pytorch-tensor:
    - names: [(copy)]
      effects:
        - if: is_new($0.block())
          set: $0.block() = 0
        - set: this = $0
        - return: this
    - names: [(constructor)]
      effects:
        - set: this = unknown()
    - names: [(destructor)]
      effects:
        - if: is_new(this.block())
          free: memory(this.data_ptr(), if(this.is_cuda(), device(this), -1), this.is_pinned())
          stream: this.block_stream()
    - names: [data_ptr, mutable_data_ptr, const_data_ptr, data]
      effects:
        - return: memory(this.data_ptr(), if(this.is_cuda(), device(this), -1), this.is_pinned())
    - names: ["*packed_accessor*"]
      effects:
        - set: result.data_ptr() = memory(this.data_ptr(), if(this.is_cuda(), device(this), -1), this.is_pinned())
    - names: [get_device, get_device_index]
      effects:
        - return: device(this)
    - names: [is_cuda, is_hip]
      effects:
        - return: this.is_cuda()
    - names: [is_contiguous]
      effects:
        - return: this.is_contiguous()
    - names: [is_cpu]
      effects:
        - return: this.is_cuda() == 0
    - names: [ndimension]
      effects:
        - return: this.dim()
    - names: [sizes]
      effects:
        - set: result.0 = address(this.size()[0])
        - set: result.1 = this.dim()
    - names: [strides]
      effects:
        - set: result.0 = address(this.stride()[0])
        - set: result.1 = this.dim()
    - names: [size, stride, numel, dim, element_size, itemsize, nbytes, storage_offset,
              scalar_type, defined, is_pinned, is_floating_point, requires_grad]
      effects:
        - return: accessor()

  pytorch-options:
    - names: [(constructor)]
      effects:
        - set: this.has_device() = 1
        - set: this.is_pinned() = 0
        - set: this.is_cuda() = $<c10::Device>.type_ == 1
        - set: this.get_device() = if(device($<c10::Device>) < 0, unknown(), device($<c10::Device>))
    - names: [(constructor)]
      effects:
        - set: this.has_device() = 1
        - set: this.is_pinned() = 0
        - set: this.is_cuda() = $<c10::DeviceType> == 1
        - set: this.get_device() = unknown()
    - names: [(constructor)]
      effects:
        - set: this.has_device() = 0
        - set: this.is_cuda() = 0
        - set: this.is_pinned() = 0
        - set: this.get_device() = unknown()
    - names: [device]
      result: c10::Device
      effects:
        - set: result.index_ = this.get_device()
        - set: result.type_ = this.is_cuda()
    - names: [device]
      effects:
        - set: result.has_device() = 1
        - set: result.is_pinned() = this.is_pinned()
        - include: device-of-device
    - names: [device, device_index]
      result: c10::TensorOptions
      effects:
        - set: result.has_device() = 1
    - names: [pinned_memory]
      result: c10::TensorOptions
      effects:
        - return: this
        - set: result.is_pinned() = $0
    - names: ["*"]
      result: c10::TensorOptions
      effects:
        - return: this

types:
  - names: [c10::Device]
    device: index_
  - names: [at::Tensor, at::TensorBase, torch::stable::Tensor]
    roles: [pytorch-tensor]
    device: get_device()
  - names: [c10::TensorOptions]
    roles: [pytorch-options]
    device: get_device()
  - names: [c10::Stream, c10::cuda::CUDAStream, c10::hip::HIPStream,
            c10::hip::HIPStreamMasqueradingAsCUDA, torch::stable::accelerator::Stream]
    roles: [pytorch-stream]
    device: device_index()
    stream: stream()
  - names: [c10::DeviceGuard, c10::OptionalDeviceGuard, c10::cuda::CUDAGuard,
            c10::cuda::OptionalCUDAGuard, c10::hip::HIPGuard, c10::hip::OptionalHIPGuard,
            c10::hip::HIPGuardMasqueradingAsCUDA, c10::hip::OptionalHIPGuardMasqueradingAsCUDA,
            torch::stable::accelerator::DeviceGuard]
    roles: [device-guard]
  - names: [c10::StreamGuard, c10::OptionalStreamGuard, c10::cuda::CUDAStreamGuard,
            c10::cuda::OptionalCUDAStreamGuard, c10::hip::HIPStreamGuard,
            c10::hip::OptionalHIPStreamGuard, c10::hip::HIPStreamGuardMasqueradingAsCUDA,
            c10::hip::OptionalHIPStreamGuardMasqueradingAsCUDA]
    roles: [pytorch-stream-guard]

functions:
  # Devices.
  - names: ["c10::{cuda,hip}::current_device", torch::stable::accelerator::getCurrentDeviceIndex]
    effects:
      - return: current_device()
  - names: ["c10::{cuda,hip}::GetDevice", aoti_torch_get_current_device_index]
    effects:
      - set: $0[0] = current_device()
      - return: 0
  - names: ["c10::{cuda,hip}::{set_device,SetDevice,MaybeSetDevice}"]
    effects:
      - set-device: $0
      - return: 0
  - names: ["c10::{cuda,hip}::{ExchangeDevice,MaybeExchangeDevice}"]
    effects:
      - return: current_device()
      - set-device: $0
  - names: ["c10::{cuda,hip}::device_synchronize"]
    effects:
      - block-on-device: -1
  - names: [torch::cuda::synchronize]
    effects:
      - block-on-device: $0
  - names: [at::device_of]
    effects:
      - include: give-device

  # Streams. Each thread has a current one for each device.
  - names: ["c10::{cuda,hip}::getCurrent{CUDA,HIP}Stream*", torch::stable::accelerator::getCurrentStream]
    effects:
      - include: stream-of-device
      - set: result.stream() = current_stream(pytorch, result.device_index())
  - names: ["c10::{cuda,hip}::getDefault{CUDA,HIP}Stream*"]
    effects:
      - include: stream-of-device
      - set: result.stream() = 0
  - names: ["c10::{cuda,hip}::getStreamFromPool*"]
    effects:
      - set: result.previous_device() = current_device()
      - set-device: $1
      - create-stream: result.stream()
      - set: result.device_index() = if($1 < 0, result.previous_device(), $1)
      - set-device: result.previous_device()
  - names: ["c10::{cuda,hip}::getStreamFromExternal*"]
    effects:
      - set: result.stream() = $0
      - set: result.device_index() = $1
  - names: ["c10::{cuda,hip}::setCurrent{CUDA,HIP}Stream*"]
    effects:
      - set: current_stream(pytorch, $0) = $0
  - names: [aoti_torch_get_current_cuda_stream]
    effects:
      - set: $1[0] = current_stream(pytorch, if($0 < 0, current_device(), $0))
      - return: 0
  - names: [torch_set_current_cuda_stream]
    effects:
      - set: current_stream(pytorch, $1) = $0
      - return: 0
  - names: [torch_cuda_stream_synchronize, "c10::{cuda,hip}::stream_synchronize"]
    effects:
      - block-on-stream: $0
      - return: 0
  # The handle is bound to the current stream at each call.
  - names: ["at::{cuda,hip}::getCurrent{CUDA,HIP}{Blas,Sparse,SolverDn}Handle"]
    effects:
      - return: new()
      - set: result.stream() = current_stream(pytorch, current_device())
  - names: [at::cuda::CUDAGraph::capture_begin]
    effects:
      - set: this.stream() = current_stream(pytorch, current_device())
      - begin-capture: this.stream()
  - names: [at::cuda::CUDAGraph::capture_end]
    effects:
      - end-capture: this.stream()
  - names: [at::cuda::CUDAGraph::replay]
    effects:
      - enqueue: current_stream(pytorch, current_device())

  # Checks that fail without being noreturn. Severity 3 is FATAL.
  - names: [c10::MessageLogger::MessageLogger]
    effects:
      - require: $severity != 3
  - names: ["c10::{cuda,hip}::c10_{cuda,hip}_check_implementation"]
    effects:
      - require: $0 == 0

  # These change nothing that the checks follow.
  - names: ["at::{cuda,hip}::get{Current,}DeviceProperties", "at::check[A-Z]*",
            "c10::{cuda,hip}::device_count*", at::cuda::CUDAGraph::CUDAGraph,
            at::cuda::CUDAGraph::~CUDAGraph, c10::MessageLogger::~MessageLogger,
            c10::MessageLogger::stream, torch::autograd::Function::apply]
  - names: [at::globalContext, "at::Context::{alertNotDeterministic,deterministicAlgorithms,allowTF32*}",
            at::native::canUse32BitIndexMath, "c10::{elementSize,toString,typeMetaToScalarType}"]
  - names: ["at::{cuda,hip}::warp_size"]
    range: [32, 64]

  # Python calls what these are given.
  - names: ["pybind11::{module_,class_}::def*", "torch::Library::{def,impl,fallback}",
            "{c10,torch}::RegisterOperators::{op,RegisterOperators}", "torch::class_::def*",
            "torch::stable::detail::StableLibrary::impl"]
    binds: true

  # Tensors.
  - names: [at::TensorBase::device]
    effects:
      - include: give-device
  - names: [at::TensorBase::options]
    effects:
      - set: result.has_device() = 1
      - include: device-of-tensor
  - names: [c10::device]
    effects:
      - set: result.has_device() = 1
      - include: device-of-device
  - names: [c10::dtype, c10::layout, c10::requires_grad]
    result: c10::TensorOptions
    effects:
      - set: result.has_device() = 0
      - set: result.is_cuda() = 0
      - set: result.is_pinned() = 0
  - names: [at::Tensor::record_stream]
    effects:
      - include: share-block
  - names: [at::Tensor::copy_]
    effects:
      - if: this.is_cuda() == 0 && $0.is_cuda()
        enqueue: current_stream(pytorch, $0)
        writes: ["memory(this.data_ptr(), -1, this.is_pinned())"]
      - if: this.is_cuda() == 0 && $0.is_cuda() && ($non_blocking == 0 || this.is_pinned() == 0)
        block-on-stream: current_stream(pytorch, $0)
      - if: this.is_cuda() && $0.is_cuda() == 0 && $non_blocking && $0.is_pinned()
        enqueue: current_stream(pytorch, this)
        reads: ["memory($0.data_ptr(), -1, 1)"]
      - if: this.is_cuda() && $0.is_cuda() == 0 && $non_blocking == 0
        include: wait-for-tensor
      - return: this
  - names: [at::Tensor::item]
    effects:
      - include: wait-for-tensor
  - names: [at::Tensor::cpu]
    effects:
      - include: wait-for-tensor
      - include: same-shape
      - set: result.is_cuda() = 0
      - set: result.is_pinned() = 0
  - names: [at::Tensor::pin_memory]
    effects:
      - include: same-shape
      - set: result.is_cuda() = 0
      - set: result.is_pinned() = 1
  - names: [at::Tensor::cuda, at::Tensor::hip]
  - names: [at::Tensor::to]
    effects:
      - if: $<c10::Device>.type_ == 0 && $non_blocking == 0
        include: wait-for-tensor
      - include: share-block
      - include: same-shape
      - include: device-of-device
      - if: this.is_cuda() && result.is_cuda() == 0 && $non_blocking
        include: download-later
  - names: [at::Tensor::to]
    effects:
      - if: $<c10::TensorOptions>.has_device() && $<c10::TensorOptions>.is_cuda() == 0 && $non_blocking == 0
        include: wait-for-tensor
      - include: share-block
      - include: same-shape
      - if: $<c10::TensorOptions>.has_device()
        include: device-of-options
      - if: this.is_cuda() && result.is_cuda() == 0 && $non_blocking
        include: download-later
  - names: [at::Tensor::to, at::Tensor::type_as]
    effects:
      - include: share-block
      - include: same-shape
      - set: result.get_device() = $other.get_device()
      - set: result.is_cuda() = $other.is_cuda()
  - names: [at::Tensor::detach]
    effects:
      - include: share-block
      - return: this
  - names: [at::Tensor::contiguous, at::TensorBase::contiguous]
    effects:
      - include: share-block
      - return: this
      - set: result.stride() = unknown()
      - set: result.is_contiguous() = 1
      - if: this.is_contiguous() == 0
        set: result.data_ptr() = unknown()
      - if: this.is_contiguous() == 0
        include: own-block
  - names: ["{at,torch}::{empty,zeros,ones,full,rand,randn}_like"]
    effects:
      - include: same-shape
      - if: $<c10::TensorOptions>.has_device()
        include: device-of-options
      - include: own-block
  - names: ["{at,torch}::{empty,zeros,ones}_like", at::Tensor::clone]
    effects:
      - include: same-shape
      - include: own-block
  - names: ["at::Tensor::{to,toType}"]
    effects:
      - include: share-block
      - include: same-shape
  - names: ["{at,torch}::{empty,zeros,ones,full,rand,randn}"]
    effects:
      - include: device-of-options
      - include: given-shape
      - include: own-block
  - names: ["at::Tensor::new_{empty,zeros,ones,full}"]
    effects:
      - include: device-of-tensor
      - if: $<c10::TensorOptions>.has_device()
        include: device-of-options
      - include: given-shape
      - include: own-block
  - names: ["at::Tensor::{view,reshape}"]
    effects:
      - include: share-block
      - include: device-of-tensor
      - include: given-shape
      - set: result.numel() = this.numel()
      - set: result.data_ptr() = this.data_ptr()
      - set: result.is_pinned() = this.is_pinned()
  - names: ["at::Tensor::{resize_,resize_as_,set_,squeeze_,unsqueeze_,transpose_,t_,as_strided_}"]
    effects:
      - include: share-block
      - set: this.is_contiguous() = unknown()
      - set: this.size() = unknown()
      - set: this.stride() = unknown()
      - set: this.numel() = unknown()
      - set: this.dim() = unknown()
      - return: this
  - names: ["torch::stable::{empty_like,new_empty,new_zeros,contiguous,clone,view,reshape,narrow,transpose}"]
    effects:
      - set: result.get_device() = $0.get_device()
      - set: result.is_cuda() = $0.is_cuda()

  # Any other operator works in place, or gives a tensor on the device of its
  # options or else of its first tensor. It selects that device only for itself.
  - names: ["at::*"]
    result: reference
    unless-defined: true
    effects:
      - return: $<at::Tensor>
  - names: ["at::*", "torch::*"]
    result: at::TensorBase
    unless-defined: true
    effects:
      - include: share-block
      - include: device-of-tensor
      - if: $<c10::TensorOptions>.has_device()
        include: device-of-options
  - names: ["at::*", "torch::*"]
    result: at::TensorBase
    unless-defined: true
    effects:
      - include: device-of-options
  - names: ["at::*", "torch::*"]
    result: at::TensorBase
    unless-defined: true
    effects:
      - include: share-block
      - include: device-of-tensor
  - names: ["at::*", "torch::*"]
    result: at::TensorBase
    unless-defined: true
