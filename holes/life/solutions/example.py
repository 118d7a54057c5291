g=open(0).read().split()
e=enumerate
for y,r in e(g):print(''.join('.#'[2<sum(l[x-(x>0):x+2].count('#')for l in g[y-(y>0):y+2])<4+(c<'.')]for x,c in e(r)))
