sources = files(
  'compare.cpp',
  'diff.cpp',
  'image.cpp',
  'image_options.cpp',
  'main.cpp',
  'parser.cpp',
)
uses = [layers['os'], layers['text'], layers['compare']]
uses += layers['rootfs']
