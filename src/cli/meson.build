sources = files(
  'batch.cpp',
  'batch_progress.cpp',
  'board.cpp',
  'compare.cpp',
  'diff.cpp',
  'doctor.cpp',
  'hand_over.cpp',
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
  'serve.cpp',
  'show.cpp',
  'status_line.cpp',
  'task.cpp',
  'verify.cpp',
)
uses = []
foreach name, layer : layers
  if name != 'registry'
    uses += layer
  endif
endforeach

pull_sources = files('image_progress.cpp', 'image_pull.cpp')
pull_shares = files('image_options.cpp', 'parser.cpp', 'status_line.cpp')
pull_uses = [layers['registry'], layers['language']]
