sources = files('table.cpp')
uses = [layers['os'], layers['text']]
