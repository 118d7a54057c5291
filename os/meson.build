sources = files('fd.cpp', 'file.cpp', 'formatting.cpp', 'main_program.cpp', 'places.cpp', 'temporary_folder.cpp')
uses = []
