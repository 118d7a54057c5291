project(
  'bunker',
  'cpp', 'c',
  version: '0.1.0',
  license: 'MIT',
  meson_version: '>=1.0',
  default_options: ['optimization=2', 'debug=false', 'warning_level=2', 'b_staticpic=false'],
)

# meson 1.0 rejects cpp_std=c++23. Option structs leave out the fields that keep their defaults.
add_project_arguments(
  '-std=c++23', '-Wshadow', '-Wno-missing-field-initializers', '-ffunction-sections', '-fdata-sections',
  '-fstack-protector-strong', '-D_GLIBCXX_ASSERTIONS',
  language: 'cpp',
)

# Loading shared libraries costs more than a whole sandbox launch. The sanitizers need them.
link_static = get_option('b_sanitize') == 'none'
program_link_args = link_static ? ['-static', '-Wl,--gc-sections'] : []

cpp = meson.get_compiler('cpp')
threads = dependency('threads')
foreach header : ['CLI/CLI.hpp', 'fmt/format.h', 'kainjow/mustache.hpp', 'nlohmann/json.hpp', 'toml++/toml.h']
  cpp.has_header(header, required: true)
endforeach

# Each folder sets `sources` and `uses`, and becomes a library. Its headers are reached only through a link
# under layers/, which is on the include path of the folders that declare it: an undeclared include fails.
layers = {}
foreach folder : [
  'os',
  'text',
  'sandbox',
  'rootfs',
  'rootfs/registry',
  'src/archive',
  'src/cache',
  'src/config',
  'src/compare',
  'src/language',
  'src/hole',
  'src/judge',
  'src/report',
  'src/verify',
  'src/board',
  'src/batch',
  'src/serve',
  'src/task',
  'src/doctor',
]
  subdir(folder)
  name = folder.split('/')[-1]
  run_command('scripts/link', meson.current_source_dir() / folder,
              meson.current_build_dir() / 'layers' / name / name, check: true)
  headers = declare_dependency(compile_args: '-I' + meson.current_build_dir() / 'layers' / name)
  archive = static_library(name, sources, dependencies: [headers, uses], implicit_include_directories: false)
  layers += {name: declare_dependency(link_with: archive, dependencies: [headers, uses])}
endforeach

subdir('src/cli')
bunker = executable('bunker', sources, dependencies: uses, link_args: program_link_args,
                    cpp_args: '-DBUNKER_VERSION="@0@"'.format(meson.project_version()),
                    implicit_include_directories: false, install: true)
bunker_pull = executable('bunker-pull', pull_sources, objects: bunker.extract_objects(pull_shares),
                         dependencies: pull_uses, link_args: '-Wl,--gc-sections',
                         implicit_include_directories: false, install: true)
foreach name : ['diff-strict', 'diff-loose']
  run_command('scripts/link', 'bunker', meson.current_build_dir() / name, check: true)
  install_symlink(name, pointing_to: 'bunker', install_dir: get_option('bindir'))
endforeach

# bunker finds its data beside itself, so the build folder gets the shape of an installation.
foreach folder : ['profiles', 'holes', 'checkers', 'pages', 'templates']
  run_command('scripts/link', meson.current_source_dir() / folder,
              meson.current_build_dir() / 'share/bunker' / folder, check: true)
  install_subdir(folder, install_dir: 'share/bunker')
endforeach

install_subdir('schemas', install_dir: 'share/bunker')

subdir('tests')
