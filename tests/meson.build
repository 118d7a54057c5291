# Of the batch and the queue it builds only the files that read.
fuzz_sources = files('fuzz/data.cpp', 'fuzz/files.cpp', 'fuzz/main.cpp', '../src/batch/intake/export_name.cpp',
                     '../src/batch/state.cpp', '../src/queue/access.cpp', '../src/queue/wire.cpp')
fuzz_uses = []
foreach name : ['archive', 'registry', 'event', 'serve', 'task']
  fuzz_uses += layers[name]
endforeach
foreach name : ['batch', 'queue']
  fuzz_uses += layers[name].partial_dependency(compile_args: true)
endforeach
# Only clang links it, for scripts/fuzz.
executable('fuzzer', fuzz_sources, dependencies: fuzz_uses, link_args: '-fsanitize=fuzzer', build_by_default: false)

test_programs = []
# Static, so that they also run in an image that holds nothing else. Never under a sanitizer.
foreach name : ['attempt', 'consume']
  test_programs += executable(name, 'sandbox/programs' / name + '.c', c_args: '-D_GNU_SOURCE',
                              link_args: ['-static', '-pthread'], build_by_default: false,
                              override_options: ['b_sanitize=none'])
endforeach

# Built by `meson compile -C build test-programs`, which scripts/test calls.
# meson looks again for a missing dependency when it reconfigures, but never for a missing header.
if not dependency('catch2', required: false).found()
  subdir_done()
endif

unit_sources = files(
  'main.cpp',
  'compare/models_test.cpp',
  'compare/rows_test.cpp',
  'rootfs/reference_test.cpp',
  'rootfs/registry_test.cpp',
  'rootfs/store_test.cpp',
  'sandbox/policy_test.cpp',
  'sandbox/slot_test.cpp',
  'text/saved_test.cpp',
  'text/text_test.cpp',
)
unit_uses = [layers['compare'], layers['language'], layers['registry']]
test_programs += [
  bunker_pull,
  bunker_queue,
  bunker_http,
  executable('unit', unit_sources, dependencies: unit_uses, build_by_default: false,
             override_options: ['optimization=0']),
]

alias_target('test-programs', test_programs)
