sources = files('names.cpp', 'unicode.cpp', 'units.cpp')
uses = [layers['os']]
