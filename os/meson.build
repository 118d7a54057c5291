sources = files('fd.cpp', 'file.cpp', 'formatting.cpp', 'places.cpp')
uses = []
