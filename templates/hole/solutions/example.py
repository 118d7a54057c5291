for l in open(0):print(sum(map(int,l.split())))
