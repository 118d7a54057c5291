sources = files(
  'budget.cpp',
  'digest.cpp',
  'host.cpp',
  'import.cpp',
  'json.cpp',
  'layer.cpp',
  'manifest.cpp',
  'reference.cpp',
  'store.cpp',
  'tar.cpp',
  'tree.cpp',
  'unpack.cpp',
  'view.cpp',
)

# Linked by name, so that `bunker` gets the static libraries, and `bunker-pull` the shared ones that libcurl uses too.
dependency('libarchive')
dependency('libcrypto')
libraries = declare_dependency(link_args: ['-larchive', '-lzstd', '-llzma', '-lbz2', '-lz', '-lcrypto'])
uses = [layers['os'], layers['text'], libraries]
