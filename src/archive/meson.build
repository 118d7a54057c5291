sources = files('zip.cpp')
uses = [layers['os'], layers['text'], libraries]
