s='s=%r;print(end=s%%s)';print(end=s%s)
