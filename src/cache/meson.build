sources = files('cache.cpp', 'folders.cpp')
uses = [layers['os'], layers['text'], layers['rootfs']]
