sources = files('fd.cpp', 'file.cpp', 'places.cpp')
uses = []
