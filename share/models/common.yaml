# The roles that any model file can give to a type.
version: 1

members:
  get_device(): device
  device_index(): int
  previous_device(): int
  is_cuda(): bool
  stream(): stream
  previous_stream(): stream

definitions:
  save-device:
    - set: this.previous_device() = current_device()
  restore-device:
    - set-device: this.previous_device()

roles:
  # A handle whose copies all stand for the same thing.
  value:
    - names: [(copy)]
      effects:
        - set: this = $0
        - return: this
    - names: [(destructor)]

  # Selects the device of its first argument until it is destroyed.
  device-guard:
    - names: [(constructor)]
      effects:
        - include: save-device
        - set-device: $0
    - names: [(constructor)]
      parameters: 0
      effects:
        - include: save-device
    - names: [(destructor)]
      effects:
        - include: restore-device
    - names: [set_device, set_index, reset_device]
      effects:
        - set-device: $0
    - names: [reset]
      effects:
        - include: restore-device

  # Has sizes, and data on the device that the type's model names.
  tensor:
    - names: [size, stride, numel, dim, element_size]
      effects:
        - return: accessor()
    - names: [data_ptr, mutable_data_ptr, const_data_ptr, data]
      effects:
        - return: memory(this.data_ptr(), device(this))
