sources = files('cache.cpp')
uses = [layers['os'], layers['text'], layers['rootfs']]
