sources = files(
  'compare.cpp',
  'diff.cpp',
  'holes.cpp',
  'image.cpp',
  'image_options.cpp',
  'judge.cpp',
  'languages.cpp',
  'main.cpp',
  'parser.cpp',
  'run.cpp',
  'sandbox_options.cpp',
  'show.cpp',
)
uses = []
foreach name, layer : layers
  uses += layer
endforeach
