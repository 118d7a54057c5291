sources = files(
  'board.cpp',
  'compare.cpp',
  'diff.cpp',
  'doctor.cpp',
  'holes.cpp',
  'image.cpp',
  'image_options.cpp',
  'judge.cpp',
  'languages.cpp',
  'main.cpp',
  'new.cpp',
  'parser.cpp',
  'run.cpp',
  'sandbox_options.cpp',
  'show.cpp',
  'verify.cpp',
)
uses = []
foreach name, layer : layers
  if name != 'registry'
    uses += layer
  endif
endforeach

pull_sources = files('image_progress.cpp', 'image_pull.cpp')
pull_shares = files('image_options.cpp', 'parser.cpp')
pull_uses = [layers['registry'], layers['language']]
