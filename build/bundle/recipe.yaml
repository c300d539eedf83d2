# What `townsfolk bundle` puts in a runtime. In a pattern, `*` crosses folders too.

platforms:
  linux:
    conda: linux-64
    system: {__unix: "0", __linux: "4.18", __glibc: "2.28"}
    wheels: x86_64-manylinux_2_28
    markers: {sys_platform: linux, platform_system: Linux, platform_machine: x86_64, os_name: posix}
    standard_library: lib/python{version}
    # Libraries stay where the programs' own search paths expect them.
    extensions: lib/python{version}/lib-dynload
    programs:
      bin/python{version}: bin/townsfolk-sidecar
    sidecar: bin/townsfolk-sidecar
    path_file: bin/townsfolk-sidecar._pth
    shared_libraries: lib/lib*.so.*
    shared_library_folder: lib
    launcher: townsfolk
  windows:
    conda: win-64
    system: {__win: "10"}
    wheels: x86_64-pc-windows-msvc
    markers: {sys_platform: win32, platform_system: Windows, platform_machine: AMD64, os_name: nt}
    standard_library: Lib
    extensions: DLLs
    programs:
      pythonw.exe: townsfolk-sidecar.exe  # opens no console window
      python.exe: townsfolk-console.exe
    sidecar: townsfolk-sidecar.exe
    path_file: python{digits}._pth
    shared_libraries: "*.dll"
    shared_library_folder: .
    # The wheels link to the first three, and a player may never have installed them. numpy needs the last under Wine.
    always: [python3.dll, "msvcp140*.dll", "vcruntime140*.dll", ucrtbase.dll]
    launcher: townsfolk.cmd

# Under `interpreter` and `libraries`, `packages`, `files` and `extensions` list what is left out.
interpreter:
  # Beyond these, every package under a licence of the GPL family is left out.
  packages: [ca-certificates, libpython, ncurses, tk, tzdata]
  files:
    - "*.txt"
    - "*__pycache__/*"
    - "*/test/*"
    - "*/tests/*"
    - "*.orig"
    - "__phello__/*"
    - "config-*"
    - "curses/*"
    - "dbm/*"
    - "distutils/*"
    - "ensurepip/*"
    - "idlelib/*"
    - "lib2to3/*"
    - "msilib/*"
    - "pydoc_data/*"
    - "site-packages/*"
    - "test/*"
    - "tkinter/*"
    - "turtle*"
    - "venv/*"
  extensions:
    - "*test*"
    - "*xx*"
    - "_crypt.*"
    - "_curses*"
    - "_dbm.*"
    - "_gdbm.*"
    - "_msi.*"
    - "_tkinter.*"
    - "nis.*"
    - "readline.*"

libraries:
  # These only download, convert or install.
  packages: [huggingface-hub, pip, safetensors, setuptools]
  without_cuda: {onnxruntime-gpu: onnxruntime}
  # Other people's binaries inside a package, whose licences may forbid any change.
  unmodified: ["*.libs/*.so*", "nvidia/*.so*", "*_cuda.so"]
  files:
    - ".lock"
    - "bin/*"
    - "Scripts/*"
    - "*/tests/*"
    - "*.dist-info/INSTALLER"
    - "*.dist-info/RECORD"
    - "*.dist-info/REQUESTED"
    - "*.dist-info/*/*"
    - "*.a"
    - "*.c"
    - "*.cc"
    - "*.cpp"
    - "*.h"
    - "*.hpp"
    - "*.lib"
    - "*.proto"
    - "*.pxd"
    - "*.pyi"
    - "*.pyx"
    - "*/py.typed"
    - "ctranslate2/cudnn*.dll"
    - "numpy/_core/_*_tests.*"
    - "numpy/_pyinstaller/*"
    - "numpy/distutils/*"
    - "numpy/f2py/*"
    - "numpy/random/_examples/*"
    - "nvidia/*/include/*"
    - "onnx/backend/*"
    - "onnx/fuzz/*"
    - "onnx/reference/*"
    - "onnx/test/*"
    # The Python module has its own copy of this library.
    - "onnxruntime/capi/libonnxruntime.so*"
    - "onnxruntime/capi/onnxruntime.dll"
    - "onnxruntime/capi/*tensorrt*"
    - "onnxruntime/datasets/*"
    - "onnxruntime/quantization/*"
    - "onnxruntime/tools/*"
    - "onnxruntime/transformers/*"

# Townsfolk's own files that a game has no use for.
own_files:
  - "*__pycache__/*"
  - "*/py.typed"
  - "bridge_protocol/vectors.json"
  - "sidecar/LICENSE"
  - "sidecar/build/*"
  - "sidecar/bundle/*"
  - "sidecar/cli/bundle.py"
  - "sidecar/cli/model.py"
  - "sidecar/configs/calibration.yaml"
  - "sidecar/configs/sample_game/*"
  - "sidecar/inference/calibration.py"
  - "sidecar/inference/checkpoint.py"
  - "sidecar/inference/*conversion.py"
  - "sidecar/pyproject.toml"

# Licence texts, from licences/, that a package lacks for itself or for what is linked into it.
missing_licences:
  ctranslate2:
    - CTranslate2.txt
    - CTranslate2-parts.txt
    - Apache-2.0.txt
    - CUDA.txt
    - CUTLASS.txt
    - fmt.txt
    - Intel-OpenMP.txt
    - oneMKL.txt
    - spdlog.txt
  pyzmq: [pyzmq-parts.txt]
