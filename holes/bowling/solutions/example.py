for l in open(0):
 r=[*map(int,l.split())];t=0
 for _ in range(10):t+=sum(r[:2+(r[0]+r[1]>9)]);r=r[2-r[0]//10:]
 print(t)
