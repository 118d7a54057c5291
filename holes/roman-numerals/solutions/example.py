for l in open(0):
 s='I'*int(l)
 for a,b,c in'IVX','XLC','CDM':s=s.replace(a*10,c).replace(a*9,a+c).replace(a*5,b).replace(a*4,a+b)
 print(s)
