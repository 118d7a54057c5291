f=1
for n in range(2,999):
 if f%n:print(n)
 f*=n*n
