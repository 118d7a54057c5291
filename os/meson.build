sources = files('fd.cpp', 'file.cpp', 'formatting.cpp', 'places.cpp', 'temporary_folder.cpp')
uses = []
