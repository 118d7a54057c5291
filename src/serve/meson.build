sources = files('juries.cpp', 'message.cpp', 'order.cpp', 'parent.cpp', 'service.cpp', 'streams.cpp')
uses = [
  layers['os'], layers['text'], layers['sandbox'], layers['cache'], layers['compare'], layers['language'],
  layers['hole'], layers['judge'], layers['report'],
]
