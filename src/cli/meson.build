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
  'logins.cpp',
  'main.cpp',
  'new.cpp',
  'parser.cpp',
  'queue_hand_over.cpp',
  'queue_options.cpp',
  'run.cpp',
  'sandbox_options.cpp',
  'serve.cpp',
  'show.cpp',
  'status_line.cpp',
  'task.cpp',
  'verify.cpp',
  'worker.cpp',
)
uses = []
foreach name, layer : layers
  if name not in ['registry', 'queue']
    uses += layer
  endif
endforeach

pull_sources = files('image_progress.cpp', 'image_pull.cpp')
pull_shares = files('image_options.cpp', 'logins.cpp', 'parser.cpp', 'status_line.cpp')
pull_uses = [layers['registry'], layers['language']]

queue_sources = files('queue_main.cpp')
queue_shares = files('batch.cpp', 'batch_progress.cpp', 'logins.cpp', 'parser.cpp', 'queue_options.cpp',
                     'sandbox_options.cpp', 'serve.cpp', 'status_line.cpp', 'worker.cpp')
queue_uses = [layers['batch'], layers['serve'], layers['queue']]
