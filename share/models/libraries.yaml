# ROCm's libraries, in their own spellings and in CUDA's, and glog. Read from the
# headers of ROCm 6.4. RCCL's functions are rows of the API table.
version: 1

members:
  pointer_mode(): int

definitions:
  # A call takes no stream, and uses that of its handle.
  enqueue-on-handle:
    - enqueue: $handle.stream()
    - forget-from: $1

types:
  - names: ["thrust::*::execute_on_stream*"]
    stream: stream()

functions:
  # A new handle uses the null stream, and takes scalars from the host.
  - names: ["roc{blas,sparse,solver}_create_handle", "{hip,cu}{blas,sparse,solver,solverDn,solverSp}Create{,_v2}"]
    unless-defined: true
    effects:
      - set: $0[0] = new()
      - set: $0[0].stream() = 0
      - set: $0[0].pointer_mode() = 0
  - names: ["roc{blas,sparse,solver}_set_stream", "{hip,cu}{blas,sparse,solver,solverDn,solverSp}SetStream{,_v2}"]
    unless-defined: true
    effects:
      - set: $0.stream() = $1
  - names: ["roc{blas,sparse,solver}_get_stream", "{hip,cu}{blas,sparse,solver,solverDn,solverSp}GetStream{,_v2}"]
    unless-defined: true
    effects:
      - set: $1[0] = $0.stream()
  - names: ["roc{blas,sparse}_set_pointer_mode", "{hip,cu}{blas,sparse}SetPointerMode{,_v2}"]
    unless-defined: true
    effects:
      - set: $0.pointer_mode() = $1
  - names: ["roc{blas,sparse}_get_pointer_mode", "{hip,cu}{blas,sparse}GetPointerMode{,_v2}"]
    unless-defined: true
    effects:
      - set: $1[0] = $0.pointer_mode()
  # The identity permutation is a kernel, despite its name.
  - names: [rocsparse_create_identity_permutation, "{hip,cu}sparseCreateIdentityPermutation"]
    unless-defined: true
    effects:
      - include: enqueue-on-handle
  # A descriptor is given back through the first argument.
  - names: ["roc{blas,sparse,solver}_create_*", "{hip,cu}{sparse,solver,solverDn,solverSp}Create*",
            "{hip,cu}{sparse*_createDescr,blasLt*Create,blasLt*Init}"]
    unless-defined: true
    effects:
      - forget-from: $0
  # These launch no kernel.
  - names: ["rocblas_{set,get}_{*_mode,*_size,workspace,*_flags,*_metric,*_events,vector,matrix}",
            "rocblas_{set,get}_{vector,matrix}_async", "{hip,cu}blas{Set,Get}{Vector,Matrix}Async",
            "rocblas_{is,start,stop}_*", "roc{blas,sparse,solver}_destroy_*",
            "rocsparse_{set,get}_*", "rocsparse_*_buffer_size*",
            "{hip,cu}{blas,sparse,solverDn}{Set,Get}{*Mode,Workspace,Version*,Vector,Matrix}",
            "{hip,cu}{blas,sparse,solver,solverDn,solverSp}Destroy*", "{hip,cu}{sparse,solver}*_bufferSize*",
            "{hip,cu}sparse{SetMat*,*_destroyDescr,*SetPointers,*GetSize}",
            "{hip,cu}blasLt*{Destroy,Attribute,Heuristic}"]
    unless-defined: true
    effects:
      - forget-from: $1
  # These take their stream.
  - names: ["{hip,cu}blasLt{Matmul,MatrixTransform}"]
    unless-defined: true
    effects:
      - enqueue: $<stream>
      - forget-from: $1
  # A scalar result for the host is ready on return.
  - names: ["rocblas_[sdczhb]{dot,dotc,dotu,nrm2,asum}", "rocblas_{sc,dz}{nrm2,asum}",
            "rocblas_i[sdcz]{amax,amin}", "{hip,cu}blas[SDCZ]{dot,dotc,dotu,nrm2,asum}{,_v2}",
            "{hip,cu}blasI[sdcz]{amax,amin}{,_v2}"]
    unless-defined: true
    effects:
      - include: enqueue-on-handle
      - if: $handle.pointer_mode() == 0
        block-on-stream: $handle.stream()
  - names: ["roc{blas,sparse,solver}_[a-z]*", "{hip,cu}blas[A-KM-Z]*", "{hip,cu}{sparse,solver}[A-Z]*"]
    unless-defined: true
    effects:
      - include: enqueue-on-handle

  # With no temporary storage, an algorithm only reports how much it needs.
  - names: ["rocprim::*", "{hip,}cub::Device*::*"]
    unless-defined: true
    effects:
      - if: $temporary_storage != 0
        enqueue: $<stream>
      - forget-from: $1
  - names: ["{hip,}cub::Device*::*"]
    unless-defined: true
    effects:
      - if: $d_temp_storage != 0
        enqueue: $<stream>
      - forget-from: $1

  # Thrust's algorithms wait for their stream, unless the policy says otherwise.
  - names: ["thrust::*::on"]
    unless-defined: true
    effects:
      - set: result.stream() = $<stream>
  - names: ["thrust::*"]
    unless-defined: true
    effects:
      - enqueue: $<thrust::hip_rocprim::execute_on_stream_nosync>
      - forget-from: $1
  - names: ["thrust::*"]
    unless-defined: true
    effects:
      - enqueue: $<thrust::hip_rocprim::execute_on_stream>
      - block-on-stream: $<thrust::hip_rocprim::execute_on_stream>
      - forget-from: $1

  # A failed CHECK_LE makes a message, and severity 3 is FATAL.
  - names: ["google::{,logging::internal::}MakeCheckOpString"]
    effects:
      - require: 0
  - names: [google::LogMessageFatal::LogMessageFatal]
    effects:
      - require: 0
  - names: [google::LogMessage::LogMessage]
    effects:
      - require: $severity != 3
